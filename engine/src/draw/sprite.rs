//! Drawing images.

use std::rc::Rc;

use super::Painter;
use super::list::{Patch, Primitive, Texture};
use crate::assets::{Aseprite, Assets, Image, Trim, frame_number};
use crate::base::color::Color;
use crate::base::geometry::{Affine, Pixels, Point, are_workable, floor, point};
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::pixel::premultiplied;
use crate::base::problem::{Problem, Result};

/// Applied in this order: `source`, the diagonal flip, the other flips, `origin`, `scale`, `rotation`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteOptions {
    /// The part to draw, rounded to whole pixels. Whatever lies outside the image is empty.
    pub source: Option<Rect>,
    pub trim: Option<Trim>,
    /// The point, in source pixels from the top-left, that lands on the position.
    pub origin: Vec2,
    pub scale: Vec2,
    pub rotation: f64,
    pub tint: Color,
    pub flip_x: bool,
    pub flip_y: bool,
    /// Swaps x and y, and so width and height, as Tiled does.
    pub flip_diagonal: bool,
}

impl Default for SpriteOptions {
    #[inline]
    fn default() -> Self {
        Self {
            source: None,
            trim: None,
            origin: Vec2::ZERO,
            scale: vec2(1.0, 1.0),
            rotation: 0.0,
            tint: Color::WHITE,
            flip_x: false,
            flip_y: false,
            flip_diagonal: false,
        }
    }
}

impl SpriteOptions {
    /// Draws one of `sheet`'s frames from its image.
    pub fn select_frame(&mut self, sheet: &Aseprite, frame: usize) {
        let (source, trim) = sheet.frame(frame);
        (self.source, self.trim) = (Some(source), Some(trim));
    }

    /// Narrows `source`, or a whole image of `image_size`, to one cell of a grid, counted along its rows from 0.
    pub fn select_cell(&mut self, image_size: Vec2, cell: Vec2, number: f64) -> Result<()> {
        let whole = Rect { x: 0.0, y: 0.0, w: image_size.x.into(), h: image_size.y.into() };
        let (grid, w, h) = (self.source.unwrap_or(whole), f64::from(cell.x), f64::from(cell.y));
        if !(w >= 1.0 && h >= 1.0 && w <= grid.w && h <= grid.h) {
            let message =
                format!("frames of {} by {} do not fit in {} by {} pixels", cell.x, cell.y, grid.w, grid.h);
            return Err(Problem::new(message).hint("give the width and height of one frame as `frame_size`"));
        }
        let (columns, rows) = ((grid.w / w) as usize, (grid.h / h) as usize);
        let number = frame_number(number, columns.saturating_mul(rows))?;
        let (column, row) = ((number % columns) as f64, (number / columns) as f64);
        self.source = Some(Rect { x: grid.x + column * w, y: grid.y + row * h, w, h });
        Ok(())
    }
}

/// A texture as a script sees it.
struct Sheet<'a> {
    texture: Texture<&'a Rc<Image>>,
    texels: Pixels,
    /// Texels to one of the script's pixels.
    density: f64,
}

impl Painter {
    /// The image at `path`. Asking for the same one again, as most loops do, skips the lookup.
    #[inline]
    pub fn image(&mut self, assets: &Assets, path: &str) -> Result<Rc<Image>> {
        if let Some(image) = self.last_image.as_ref().filter(|_| self.last_path == path) {
            return Ok(image.clone());
        }
        let image = assets.load::<Image>(path)?;
        path.clone_into(&mut self.last_path);
        Ok(self.last_image.insert(image).clone())
    }

    /// Draws `image` with its origin at `at`. Upright sprites have each edge snapped to a device pixel, so
    /// tiles that share an edge have no seam at any zoom.
    #[inline]
    pub fn sprite(&mut self, image: &Rc<Image>, at: Vec2, options: &SpriteOptions) -> Result<()> {
        let recolored = self.palette.image(image);
        let texture = Texture::Image(recolored.as_ref().unwrap_or(image));
        let texels = Pixels::sized(0, 0, image.width() as i32, image.height() as i32);
        self.sheet(&Sheet { texture, texels, density: 1.0 }, at, options);
        self.end_call()
    }

    /// `sprite` with no options, which is most sprites. At its own size, one is a single quad.
    #[inline]
    pub fn plain_sprite(&mut self, image: &Rc<Image>, at: Vec2) -> Result<()> {
        let transform = &self.state.transform;
        if transform.x != point(1.0, 0.0) || transform.y != point(0.0, 1.0) || self.pixel_art {
            return self.sprite(image, at, &SpriteOptions::default());
        }
        let recolored = self.palette.image(image);
        let corner = self.snapped(self.state.transform.apply(at.into()));
        let area = Pixels::between(corner, corner + point(image.width().into(), image.height().into()));
        self.quad(area, Texture::Image(recolored.as_ref().unwrap_or(image)), [0, 0], u32::MAX);
        self.end_call()
    }

    fn scene(&self) -> Result<usize> {
        self.scene.ok_or_else(|| {
            Problem::new("\"@frame\" is the finished frame, so it exists only in `post_draw`")
                .hint("draw it from a `post_draw` handler")
        })
    }

    /// The logical size of the image "@frame", which exists only after `begin_post`.
    pub fn scene_size(&self) -> Result<Vec2> {
        self.scene()?;
        let size = self.screen.clip.bottom_right() * (1.0 / self.screen.transform.x.x);
        Ok(vec2(size.x.round() as f32, size.y.round() as f32))
    }

    pub fn scene_sprite(&mut self, at: Vec2, options: &SpriteOptions) -> Result<()> {
        self.layer_sprite(self.scene()?, at, options)
    }

    /// Draws a finished layer like any sprite. It is measured in logical pixels, but keeps all its device pixels.
    pub fn layer_sprite(&mut self, layer: usize, at: Vec2, options: &SpriteOptions) -> Result<()> {
        assert!(layer < self.layer_count, "only a finished layer can be drawn");
        let (texels, density) = (self.screen.clip, self.screen.transform.x.x);
        self.sheet(&Sheet { texture: Texture::Layer(layer), texels, density }, at, options);
        self.end_call()
    }

    #[inline(always)]
    fn sheet(&mut self, sheet: &Sheet<'_>, at: Vec2, options: &SpriteOptions) {
        let whole = sheet.texels.bottom_right() * (1.0 / sheet.density);
        // The texels to draw, and the part of the sprite's own box that they fill.
        let (source, mut from, mut to, mut size) = match options.source {
            None => (sheet.texels, Point::default(), whole, whole),
            Some(Rect { x, y, w, h }) => {
                let round = |at: Point| point(floor(at.x + 0.5), floor(at.y + 0.5));
                let inside = |x: f64, y: f64| point(x.max(0.0).min(whole.x), y.max(0.0).min(whole.y));
                let (corner, size) = (round(point(x, y)), round(point(w.max(0.0), h.max(0.0))));
                let (from, to) = (inside(corner.x, corner.y), inside(corner.x + size.x, corner.y + size.y));
                let source = Pixels::between(round(from * sheet.density), round(to * sheet.density));
                (source.within(sheet.texels), from - corner, to - corner, size)
            }
        };
        if let Some(trim) = options.trim {
            (from, to, size) = (from + trim.offset.into(), to + trim.offset.into(), trim.size.into());
        }
        let color = premultiplied(options.tint);
        if source.is_empty() || color == 0 {
            return;
        }
        let transform = self.sprite_transform(at, size, options);
        if !transform.keeps_axes() {
            let shift = self.placed(at.into()) - self.state.transform.apply(at.into());
            let corners = transform.corners(from, to).map(|corner| (corner + shift).on_fine_grid());
            return self.patch(sheet.texture, Patch { corners, source, color });
        }
        let (first, last) = (self.snapped(transform.apply(from)), self.snapped(transform.apply(to)));
        let is_turned = transform.x.x == 0.0;
        if !is_turned && last - first == source.bottom_right() - source.top_left() {
            let texel = [source.left as u16, source.top as u16];
            return self.quad(Pixels::between(first, last), sheet.texture, texel, color);
        }
        let (across, down) = (point(last.x, first.y), point(first.x, last.y));
        let corners = if is_turned { [first, down, last, across] } else { [first, across, last, down] };
        self.patch(sheet.texture, Patch { corners, source, color });
    }

    /// From a sprite's own box, of `size`, to the device.
    #[inline(always)]
    fn sprite_transform(&self, at: Vec2, size: Point, options: &SpriteOptions) -> Affine {
        let mut transform = self.state.transform.translated(at.into());
        if options.rotation != 0.0 {
            transform = transform.rotated(options.rotation);
        }
        if options.scale != vec2(1.0, 1.0) || options.origin != Vec2::ZERO {
            transform = transform.scaled(options.scale.into()).translated((-options.origin).into());
        }
        let size = if options.flip_diagonal { point(size.y, size.x) } else { size };
        if options.flip_x {
            transform = transform.translated(point(size.x, 0.0)).scaled(point(-1.0, 1.0));
        }
        if options.flip_y {
            transform = transform.translated(point(0.0, size.y)).scaled(point(1.0, -1.0));
        }
        if options.flip_diagonal { Affine { x: transform.y, y: transform.x, ..transform } } else { transform }
    }

    fn patch(&mut self, texture: Texture<&Rc<Image>>, patch: Patch) {
        let [a, b, _, d] = patch.corners;
        let (seen, area) =
            (Pixels::around(&patch.corners).within(self.state.clip), (b - a).cross(d - a).abs());
        if !seen.is_empty() && area > 0.0 && are_workable(&patch.corners) {
            self.record(Primitive::Patches, texture, seen.area().min(area as u64) + 8 * seen.height() as u64);
            self.list.patches.push(patch);
        }
    }
}
