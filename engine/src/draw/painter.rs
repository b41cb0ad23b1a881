//! The state of drawing, and the way from a script's coordinates into the draw list.

use std::rc::Rc;

use super::atlas::{Atlas, Key, Mask};
use super::frame::{self, Frame};
use super::list::{Blend, List, Primitive, Quad, Style, Texture};
use super::palette::Palette;
use super::shader::Shading;
use crate::assets::Image;
use crate::base::color::Color;
use crate::base::geometry::{Affine, Lens, Pixels, Point, extent, floor, point};
use crate::base::limits::{
    DEVICE_SIDE, DRAW_CALLS, LARGEST_SCREEN, MASK_PAGES, OVERDRAW, PRIMITIVES, PUSH_DEPTH, SHADINGS, exceeded,
};
use crate::base::math::{Rect, Vec2};
use crate::base::pixel::premultiplied;
use crate::base::problem::{Problem, Result};

/// What a frame is drawn into.
#[derive(Clone, Debug)]
pub struct View {
    /// In logical pixels.
    pub size: Vec2,
    /// Device pixels to a logical pixel.
    pub scale: f32,
    pub pixel_art: bool,
    /// `None` draws over what the target holds.
    pub background: Option<Color>,
    pub lens: Option<Lens>,
    /// From, to. Matched on red, green and blue; the first match wins, and is not matched again.
    pub palette: Vec<(Color, Color)>,
}

impl View {
    /// A view at scale 1 with no background, lens or palette.
    pub fn new(size: Vec2) -> Self {
        Self { size, scale: 1.0, pixel_art: false, background: None, lens: None, palette: Vec::new() }
    }
}

/// What `push` saves.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// From drawing coordinates to device pixels.
    pub transform: Affine,
    pub clip: Pixels,
    pub blend: Blend,
    pub shading: Option<u16>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            transform: Affine::scaling(1.0, 1.0),
            clip: Pixels::default(),
            blend: Blend::Alpha,
            shading: None,
        }
    }
}

/// What the frame has used of its limits.
#[derive(Default)]
pub(super) struct Spent {
    pub calls: usize,
    pub primitives: usize,
    pub pixels: u64,
}

/// Records frames. Making one allocates nothing.
#[derive(Default)]
pub struct Painter {
    /// Logical coordinates, with no lens and no clip.
    pub(super) screen: State,
    pub(super) pixel_art: bool,
    background: Option<Color>,
    pub(super) state: State,
    stack: Vec<State>,
    /// What `pop` goes back to after a `screen` with no `push`.
    before_screen: Option<State>,
    pub(super) list: List,
    /// The frame's finished layers, and then those of earlier frames, which are kept for their memory.
    layers: Vec<List>,
    pub(super) layer_count: usize,
    /// The layer that is "@frame", once `post_draw` has begun.
    pub(super) scene: Option<usize>,
    shadings: Vec<Shading>,
    pub(super) spent: Spent,
    most_screens: u64,
    most_pixels: u64,
    pub(super) atlas: Atlas,
    pub(super) palette: Palette,
    /// Space for an outline and its offsets, kept between calls.
    pub(super) loops: [Vec<Point>; 4],
    /// The image last asked for in this frame, and its path.
    pub(super) last_image: Option<Rc<Image>>,
    pub(super) last_path: String,
}

fn opaque(color: Color) -> u32 {
    premultiplied(Color { a: 255, ..color })
}

impl Painter {
    /// Starts a frame of `size * scale` device pixels, rounded.
    pub fn begin(&mut self, view: View) {
        let scale = f64::from(view.scale);
        let side = |logical: f32| ((logical * view.scale).round() as i32).clamp(1, DEVICE_SIDE);
        let clip = Pixels::sized(0, 0, side(view.size.x), side(view.size.y));
        self.screen =
            State { transform: Affine::scaling(scale, scale), clip, blend: Blend::Alpha, shading: None };
        (self.pixel_art, self.background) = (view.pixel_art, view.background);
        (self.layer_count, self.scene) = (0, None);
        self.shadings.clear();
        self.palette.set(view.palette);
        for layer in &mut self.layers {
            layer.restart(None);
        }
        self.list.restart(view.background.map(|color| opaque(self.palette.color(color))));
        self.reset_state();
        self.spent = Spent::default();
        self.most_screens =
            OVERDRAW * LARGEST_SCREEN / ((view.size.x * view.size.y) as u64).max(LARGEST_SCREEN);
        self.most_pixels = clip.area().max(640 * 480) * self.most_screens;
        self.atlas.tidy();
        self.last_image = None;
        if let Some(Lens { center, zoom }) = view.lens {
            let zoom = f64::from(zoom);
            // On whole pixels, so that things which stand still in the world move together on the screen.
            let origin = self.snapped(Point::from(view.size) * (scale / 2.0))
                - self.snapped(Point::from(center) * (zoom * scale));
            self.state.transform = Affine { origin, ..Affine::scaling(zoom * scale, zoom * scale) };
        }
    }

    /// Makes what was drawn so far a layer, whose number it gives, and goes on with nothing drawn.
    pub fn finish_layer(&mut self) -> usize {
        if self.layers.len() == self.layer_count {
            self.layers.push(List::default());
        }
        std::mem::swap(&mut self.layers[self.layer_count], &mut self.list);
        self.layer_count += 1;
        self.layer_count - 1
    }

    /// Makes what was drawn the image "@frame", and starts again on a cleared screen with no lens or palette.
    pub fn begin_post(&mut self) {
        if self.scene.is_none() {
            self.scene = Some(self.finish_layer());
        }
        self.list.restart(self.background.map(opaque));
        self.palette.set(Vec::new());
        self.reset_state();
    }

    fn reset_state(&mut self) {
        (self.state, self.before_screen) = (self.screen, None);
        self.stack.clear();
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame {
            width: self.screen.clip.width(),
            height: self.screen.clip.height(),
            smooth: !self.pixel_art,
            passes: frame::passes(&self.layers[..self.layer_count], &self.list),
            shadings: &self.shadings,
            pages: &self.atlas.pages,
        }
    }

    /// Blends `color` over the whole view, whatever the state and the palette.
    pub fn cover(&mut self, color: Color) {
        self.flood(self.screen.clip, premultiplied(color));
    }

    /// Fills the view, or the clip if there is one, whatever the transform and the blend mode.
    pub fn clear(&mut self, color: Color) -> Result<()> {
        let pixel = self.ink(color);
        if pixel >> 24 == 255 && self.state.clip == self.screen.clip {
            self.list.restart(Some(pixel));
        } else {
            self.flood(self.state.clip, pixel);
        }
        self.end_call()
    }

    fn flood(&mut self, clip: Pixels, pixel: u32) {
        let state = std::mem::replace(&mut self.state, State { clip, ..self.screen });
        self.quad(clip, Texture::Plain, [0, 0], pixel);
        self.state = state;
    }

    pub fn push(&mut self) -> Result<()> {
        if self.stack.len() >= PUSH_DEPTH {
            return Err(exceeded("the depth of `push`", PUSH_DEPTH).hint("end each `push` with a `pop`"));
        }
        self.stack.push(self.state);
        Ok(())
    }

    pub fn pop(&mut self) -> Result<()> {
        self.state = self.stack.pop().or_else(|| self.before_screen.take()).ok_or_else(|| {
            Problem::new("there is no `push` for this `pop`").hint("call `push` first, once for each `pop`")
        })?;
        Ok(())
    }

    pub fn translate(&mut self, by: Vec2) {
        self.state.transform = self.state.transform.translated(by.into());
    }

    pub fn rotate(&mut self, angle: f64) {
        self.state.transform = self.state.transform.rotated(angle);
    }

    pub fn scale(&mut self, by: Vec2) {
        self.state.transform = self.state.transform.scaled(by.into());
    }

    /// Goes back to the screen's own coordinates: no lens, and no transform.
    pub fn screen(&mut self) {
        if self.stack.is_empty() {
            self.before_screen.get_or_insert(self.state);
        }
        self.state.transform = self.screen.transform;
    }

    pub fn set_blend(&mut self, blend: Blend) {
        self.state.blend = blend;
    }

    /// Later drawing goes through this, until the next `pop`.
    pub fn set_shading(&mut self, shading: Option<Shading>) -> Result<()> {
        if shading.is_some() && self.shadings.len() >= SHADINGS {
            return Err(exceeded("the number of changes of shader in one frame", SHADINGS)
                .hint("draw the things that share a shader one after another"));
        }
        self.state.shading = shading.is_some().then_some(self.shadings.len() as u16);
        self.shadings.extend(shading);
        Ok(())
    }

    /// Narrows the clip to a box, or if that is rotated to the upright box round it.
    pub fn clip(&mut self, at: Vec2, size: Vec2) {
        let (low, high) = extent(&self.state.transform.corners(at.into(), Point::from(at) + size.into()));
        self.state.clip = Pixels::between(self.snapped(low), self.snapped(high)).within(self.state.clip);
    }

    /// The box, in drawing coordinates, outside which nothing can be seen. It has no size if nothing can.
    pub fn visible_area(&self) -> Rect {
        let State { transform, clip, .. } = self.state;
        let Some(inverse) = transform.inverse().filter(|_| !clip.is_empty()) else { return Rect::default() };
        // Snapping can pull in what lies just outside.
        let slack = if self.pixel_art { self.screen.transform.x.x } else { 0.5 };
        let (low, high) =
            extent(&inverse.corners(clip.top_left(), clip.bottom_right() + point(slack, slack)));
        Rect { x: low.x, y: low.y, w: high.x - low.x, h: high.y - low.y }
    }

    /// The nearest corner of a device pixel. In pixel art, the corner of the logical pixel that `at` is in.
    #[inline(always)]
    pub(super) fn snapped(&self, at: Point) -> Point {
        // Keeps a number that should be whole, or a half, from falling either way.
        const NUDGE: f64 = 1.0 / 4096.0;
        let scale = self.screen.transform.x.x;
        let snap = |device: f64| {
            let device = if self.pixel_art { floor(device / scale + NUDGE) * scale } else { device };
            floor(device + (0.5 + NUDGE))
        };
        point(snap(at.x), snap(at.y))
    }

    /// Where `at` lands on the device: exactly, unless pixel art floors it.
    #[inline(always)]
    pub(super) fn placed(&self, at: Point) -> Point {
        let device = self.state.transform.apply(at);
        if self.pixel_art && self.state.transform.keeps_axes() { self.snapped(device) } else { device }
    }

    /// The pixel that a shape or text of this colour is drawn with.
    #[inline(always)]
    pub(super) fn ink(&self, color: Color) -> u32 {
        premultiplied(self.palette.color(color))
    }

    /// Records what is in view of `area`, whose top-left shows `texel`.
    #[inline(always)]
    pub(super) fn quad(&mut self, area: Pixels, texture: Texture<&Rc<Image>>, texel: [u16; 2], color: u32) {
        let seen = area.within(self.state.clip);
        if seen.is_empty() || color == 0 {
            return;
        }
        self.record(Primitive::Quads, texture, seen.area());
        let skip = |texel: u16, from: i32, to: i32| texel.wrapping_add(to.wrapping_sub(from) as u16);
        self.list.quads.push(Quad {
            left: seen.left as u16,
            top: seen.top as u16,
            width: (seen.right - seen.left) as u16,
            height: (seen.bottom - seen.top) as u16,
            texel: [skip(texel[0], area.left, seen.left), skip(texel[1], area.top, seen.top)],
            color,
        });
    }

    /// Call before adding a primitive that paints about `pixels` to the list.
    #[inline(always)]
    pub(super) fn record(&mut self, primitive: Primitive, texture: Texture<&Rc<Image>>, pixels: u64) {
        self.spent.primitives += 1;
        self.spent.pixels += pixels;
        let State { blend, clip, shading, .. } = self.state;
        self.list.extend_batch(primitive, texture, Style { blend, clip, shading });
    }

    /// Stamps a mask that covers `area`, measured from the device pixel `origin`. A large one is cut into
    /// tiles, and only those in view are painted.
    pub(super) fn stamp(
        &mut self,
        origin: Point,
        area: Pixels,
        color: u32,
        key: impl Fn([i32; 2]) -> Key,
        paint: impl Fn(Pixels) -> Vec<u8>,
    ) -> Result<()> {
        const TILE: i32 = 256;
        let clip = self.state.clip;
        let seen = area.within(Pixels::between(clip.top_left() - origin, clip.bottom_right() - origin));
        if seen.is_empty() || clip.is_empty() {
            return Ok(());
        }
        let first =
            |seen: i32, edge: i32| seen - (i64::from(seen) - i64::from(edge)).rem_euclid(TILE.into()) as i32;
        for top in (first(seen.top, area.top)..seen.bottom).step_by(TILE as usize) {
            for left in (first(seen.left, area.left)..seen.right).step_by(TILE as usize) {
                let tile = Pixels::sized(left, top, TILE, TILE).within(area);
                let Mask { page, texel } =
                    self.atlas.mask(key([left, top]), tile, || paint(tile)).ok_or_else(|| {
                        let limit = format_args!("{MASK_PAGES} million pixels");
                        exceeded("the lettering in one frame", limit)
                            .hint("use fewer sizes and angles of text at once")
                    })?;
                let place = Pixels::between(origin + tile.top_left(), origin + tile.bottom_right());
                self.quad(place, Texture::Masks(page), texel, color);
            }
        }
        self.check_limits()
    }

    /// Counts a call that draws.
    #[inline(always)]
    pub(super) fn end_call(&mut self) -> Result<()> {
        self.spent.calls += 1;
        self.check_limits()
    }

    #[inline(always)]
    fn check_limits(&mut self) -> Result<()> {
        let Spent { calls, primitives, pixels } = self.spent;
        if calls > DRAW_CALLS || primitives > PRIMITIVES || pixels > self.most_pixels {
            return Err(self.refuse_frame());
        }
        Ok(())
    }

    /// Drops the frame, so that neither showing it nor a script that catches the error costs more.
    #[cold]
    fn refuse_frame(&mut self) -> Problem {
        self.list.restart(self.list.background);
        if self.spent.calls > DRAW_CALLS {
            exceeded("the number of draw calls in one frame", DRAW_CALLS)
        } else if self.spent.primitives > PRIMITIVES {
            exceeded("the number of triangles, glyphs and sprites in one frame", PRIMITIVES)
        } else {
            exceeded("the area painted in one frame", format_args!("{} screens", self.most_screens))
        }
        .hint("look for a loop in `draw` that runs more often than you meant")
    }
}
