//! Drawing into an offscreen image that lasts one frame.

use super::{Painter, State};
use crate::assets::Assets;
use crate::base::color::Color;
use crate::base::geometry::{Affine, Pixels, Point};
use crate::base::limits::{LAYER_SCREENS, LAYER_SIDE, LAYERS, MADE_PIXELS, exceeded};
use crate::base::math::Vec2;
use crate::base::pixel::WHITE;
use crate::base::problem::{Problem, Result, nearest, quoted};
use crate::draw::frame::Layer;
use crate::draw::list::{Blend, List, Patch, Style, Texture};
use crate::draw::shader::Shading;
use crate::draw::sheet::Sheet;

/// The finished frame, as `post_draw` names it.
const SCENE: &str = "@frame";

#[derive(Default)]
pub struct LayerOptions {
    pub clear: Option<Color>,
    /// This and the shader are those in force, unless given.
    pub blend: Option<Blend>,
    pub shading: Option<Shading>,
    pub opacity: Option<f64>,
    /// Without its `@`.
    pub name: Option<String>,
    /// In pixels of its own, whatever the device.
    pub size: Option<Vec2>,
}

pub(super) struct OpenLayer {
    below: List,
    screen_below: State,
    /// With its `@`.
    path: Option<String>,
    has_own_size: bool,
    /// How it is laid down.
    style: Style,
    opacity: u8,
}

impl OpenLayer {
    pub fn describe(&self) -> String {
        self.path
            .as_ref()
            .map_or("a `gfx.layer`".to_owned(), |path| format!("the layer {}", quoted(&path[1..])))
    }
}

#[derive(Default)]
pub(in crate::draw) struct Layers {
    pub finished: Vec<Layer>,
    /// By path, each the last of its name.
    named: Vec<(String, usize)>,
    /// Those of earlier frames, kept for their memory.
    spare: Vec<List>,
    /// In logical pixels.
    view_area: f64,
    covered: f64,
    made_pixels: u64,
}

impl Layers {
    pub fn restart(&mut self, view: Vec2) {
        for mut layer in self.finished.drain(..) {
            layer.list.restart(None);
            self.spare.push(layer.list);
        }
        self.spare.truncate(LAYER_SCREENS as usize);
        self.named.clear();
        (self.view_area, self.covered, self.made_pixels) = (f64::from(view.x * view.y), 0.0, 0);
    }

    /// Counts an image that is made for this frame, at a size that the script chose.
    pub fn count_made(&mut self, pixels: u64) -> Result<()> {
        self.made_pixels += pixels;
        if self.made_pixels > MADE_PIXELS {
            let what = "the area of one frame's sized layers and `gfx.pixels`";
            return Err(exceeded(what, format_args!("{MADE_PIXELS} pixels"))
                .hint("make them smaller, and scale them up"));
        }
        Ok(())
    }

    fn is_over(&self, share: f64) -> bool {
        self.finished.len() as f64 >= LAYERS as f64 * share
            || self.covered > self.view_area * LAYER_SCREENS as f64 * share
    }
}

impl Painter {
    /// A `push` that also sends drawing to a new layer.
    pub fn layer(&mut self, options: LayerOptions) -> Result<()> {
        let LayerOptions { clear, blend, shading, opacity, name, size } = options;
        let path = name.map(|name| format!("@{}", name.strip_prefix('@').unwrap_or(&name)));
        if path.as_deref() == Some(SCENE) {
            return Err(Problem::new("\"frame\" is the name of the finished frame").hint("choose another"));
        }
        if self.layers.finished.len() >= LAYERS {
            return Err(exceeded("the number of layers in one frame", LAYERS).hint("put more things in each"));
        }
        let mut inside = State { style: self.screen.style, outer_clip: None, ..self.state };
        if let Some(size) = size {
            if size.x.max(size.y) > LAYER_SIDE as f32 {
                return Err(exceeded("the layer's size", format_args!("{LAYER_SIDE} pixels a side")));
            }
            inside = State::covering(size, 1.0, self.screen.style.smooth);
            self.layers.count_made(inside.style.clip.area())?;
        }
        let mut style = Style { blend: blend.unwrap_or(self.state.style.blend), ..self.state.style };
        if let Some(shading) = shading {
            style.shading = Some(self.add_shading(shading)?);
        }
        let opacity = opacity.map_or(255, |opacity| (opacity * 255.0 + 0.5) as u8);
        self.open_layer(inside, path, size.is_some(), style, opacity)?;
        self.list.background = clear.map(|color| self.ink(color));
        Ok(())
    }

    fn open_layer(
        &mut self,
        inside: State,
        path: Option<String>,
        has_own_size: bool,
        style: Style,
        opacity: u8,
    ) -> Result<()> {
        self.push()?;
        let below = self.take_list();
        self.scopes.attach(OpenLayer {
            below,
            screen_below: self.screen,
            path,
            has_own_size,
            style,
            opacity,
        });
        self.state = inside;
        if has_own_size {
            self.screen = inside;
        }
        Ok(())
    }

    pub(super) fn close_layer(&mut self, layer: OpenLayer) -> Result<()> {
        let OpenLayer { below, screen_below, path, has_own_size, style, opacity } = layer;
        let (mut list, density) = (std::mem::replace(&mut self.list, below), self.density());
        let mut area = std::mem::replace(&mut self.screen, screen_below).style.clip;
        // A shader could tell that its pixels had moved.
        let has_shader =
            style.shading.is_some() || list.batches.iter().any(|batch| batch.style.shading.is_some());
        if path.is_none() && list.background.is_none() && !has_shader {
            area = list.crop(area);
        }
        if !has_own_size {
            self.layers.covered += (area.area() as f64 / (density * density)).min(self.layers.view_area);
        }
        if self.layers.covered > self.layers.view_area * LAYER_SCREENS as f64 + 0.5 {
            return Err(exceeded("the area of one frame's layers", format_args!("{LAYER_SCREENS} screens"))
                .hint(
                    "put more things in each layer, or give the large ones a `name` and a smaller `size`",
                ));
        }
        let number = self.layers.finished.len();
        self.layers.finished.push(Layer { list, area, density });
        match path {
            Some(path) => self.name_layer(path, number),
            None => self.lay_down(number, style, opacity),
        }
        self.end_call()
    }

    fn name_layer(&mut self, path: String, number: usize) {
        self.layers.named.retain(|(known, _)| *known != path);
        self.layers.named.push((path, number));
    }

    fn lay_down(&mut self, number: usize, style: Style, opacity: u8) {
        let (area, saved) =
            (self.layers.finished[number].area, std::mem::replace(&mut self.state.style, style));
        let draw = |painter: &mut Self, opacity: u8| {
            painter.quad(area, &Texture::Layer(number), [0, 0], u32::from(opacity) * 0x0101_0101)
        };
        // A shader may well ignore its colour.
        if style.shading.is_some() && opacity < 255 {
            self.as_one(opacity, draw)
        } else {
            draw(self, opacity)
        }
        self.state.style = saved;
    }

    /// Makes what `draw` draws fade and blend as one thing, however its parts overlap. It is given the opacity to draw with,
    /// which is full unless the frame has too many layers for one more.
    pub(in crate::draw) fn as_one(&mut self, opacity: u8, draw: impl FnOnce(&mut Self, u8)) {
        let style = self.state.style;
        let inside = State { style: Style { blend: Blend::Alpha, ..style }, ..self.state };
        // Half of each limit is left for the script's own layers.
        let is_direct = (opacity == 255 && style.blend == Blend::Alpha) || self.layers.is_over(0.5);
        if is_direct
            || self
                .open_layer(inside, None, false, Style { shading: None, flash: 0, ..style }, opacity)
                .is_err()
        {
            return draw(self, opacity);
        }
        draw(self, 255);
        // Only a limit on the whole frame can fail this, and the caller checks those next.
        let _ = self.pop();
    }

    /// Leaves an empty one in its place.
    fn take_list(&mut self) -> List {
        let mut empty = self.layers.spare.pop().unwrap_or_default();
        (empty.call, empty.background_call) = (self.call, 0);
        std::mem::replace(&mut self.list, empty)
    }

    /// What has been drawn so far, as a layer.
    fn take_screen(&mut self) -> usize {
        let list = self.take_list();
        self.layers.finished.push(Layer { list, area: self.screen.style.clip, density: self.density() });
        self.layers.finished.len() - 1
    }

    pub(super) fn keep_as_scene(&mut self) {
        let scene = self.take_screen();
        self.name_layer(SCENE.to_owned(), scene);
    }

    /// From the logical size to the device's, in blocks.
    pub(super) fn enlarge(&mut self) {
        let (source, small) = (self.screen.style.clip, self.take_screen());
        self.screen = State::covering(self.view.size, self.view.scale, false);
        self.reset_state();
        self.list.background = self.layers.finished[small].list.background;
        let corners =
            Affine::scaling(1.0, 1.0).corners(Point::default(), self.screen.style.clip.bottom_right());
        self.patch(&Texture::Layer(small), Patch { corners, source, color: WHITE });
    }

    /// Nothing if `path` names a file, which may start with `@` too.
    pub fn named_layer(&self, assets: &Assets, path: &str) -> Result<Option<Sheet>> {
        if !path.starts_with('@') {
            return Ok(None);
        }
        if let Some(open) = self.scopes.layers().find(|layer| layer.path.as_deref() == Some(path)) {
            return Err(Problem::new(format!("{} cannot be drawn into itself", open.describe()))
                .hint("end it with `gfx.pop` first, or draw it into a layer of another name"));
        }
        if let Some((_, number)) = self.layers.named.iter().find(|(known, _)| known == path) {
            let Layer { area, density, .. } = self.layers.finished[*number];
            let texels = Pixels::sized(0, 0, area.width() as i32, area.height() as i32);
            return Ok(Some(Sheet { texture: Texture::Layer(*number), texels, density }));
        }
        if path == SCENE {
            return Err(Problem::new("\"@frame\" is the finished frame, so it exists only in `post_draw`")
                .hint("draw it from a `post_draw` handler"));
        }
        if assets.find(path)?.is_some() {
            return Ok(None);
        }
        let hint = match nearest(path, self.layers.named.iter().map(|(known, _)| known.as_str())) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => {
                "a layer lasts one frame: draw it first, between `gfx.layer` with that `name` and `gfx.pop`"
                    .to_owned()
            }
        };
        Err(Problem::new(format!("there is no layer {} in this frame", quoted(path))).hint(hint))
    }

    /// So that a handler that does not draw sees none, as in a run with no display.
    pub fn forget_names(&mut self) {
        self.layers.named.clear();
        self.scopes.clear();
    }
}
