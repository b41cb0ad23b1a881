//! Drawing images.

use std::rc::Rc;

use super::Painter;
use super::list::{Patch, Primitive, Texture};
use super::sheet::Sheet;
use crate::assets::{Aseprite, Assets, Image, Trim, frame_number};
use crate::base::color::Color;
use crate::base::geometry::{Affine, Pixels, Point, are_workable, floor, point};
use crate::base::math::{Rect, Vec2, lerp, vec2};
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
    pub flash: Option<Color>,
    pub outline: Option<Outline>,
    /// What the sprite is stretched to, before all but `source`.
    pub size: Option<Vec2>,
    /// The left, top, right and bottom edges that `size` leaves as thick as they are.
    pub border: [f32; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub color: Color,
    pub thickness: f32,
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
            flash: None,
            outline: None,
            size: None,
            border: [0.0; 4],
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

/// Texels, and the part of a sprite's own box that they fill.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub source: Pixels,
    pub from: Point,
    pub to: Point,
}

impl Painter {
    /// The image at `path`. Asking for the same one again, as most loops do, skips the lookup.
    #[inline]
    pub fn image(&mut self, assets: &Assets, path: &str) -> Result<Rc<Image>> {
        if let Some(Sheet { texture: Texture::Image(image), .. }) = &self.last_image
            && self.last_path == path
        {
            return Ok(image.clone());
        }
        let image = assets.load::<Image>(path)?;
        // `repeated_sprite` must not take a sheet for a plain image.
        if !Aseprite::is_named_by(path) {
            path.clone_into(&mut self.last_path);
            self.last_image = Some(Sheet::of(image.clone()));
        }
        Ok(image)
    }

    /// Draws `image` with its origin at `at`. Upright sprites have each edge snapped to a device pixel, so
    /// tiles that share an edge have no seam at any zoom.
    #[inline]
    pub fn sprite(&mut self, image: &Rc<Image>, at: Vec2, options: &SpriteOptions) -> Result<()> {
        let sheet = self.sheet_of(image.clone());
        self.sheet_sprite(&sheet, at, options)
    }

    /// The layer or the image file at `path`, in the frame's palette.
    pub fn sheet(&mut self, assets: &Assets, path: &str) -> Result<Sheet> {
        if let Some(layer) = self.named_layer(assets, path)? {
            return Ok(layer);
        }
        let image = self.image(assets, path)?;
        Ok(self.sheet_of(image))
    }

    pub fn sheet_of(&mut self, image: Rc<Image>) -> Sheet {
        Sheet::of(self.palette.image(&image).unwrap_or(image))
    }

    #[inline]
    pub fn sheet_sprite(&mut self, sheet: &Sheet, at: Vec2, options: &SpriteOptions) -> Result<()> {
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
            return self.end_call();
        }
        let part = Part { source, from, to };
        if options.flash.is_some() || options.outline.is_some() || options.size.is_some() {
            self.dressed(&sheet.texture, part, size, at, options);
        } else {
            self.part(&sheet.texture, part, self.sprite_transform(at, size, options), at, color);
        }
        self.end_call()
    }

    /// A sprite with a flash, an outline or another size.
    #[inline(never)]
    fn dressed(&mut self, texture: &Texture, whole: Part, size: Point, at: Vec2, options: &SpriteOptions) {
        let new_size =
            options.size.map_or(size, |size| point(size.x.max(0.0).into(), size.y.max(0.0).into()));
        let transform = self.sprite_transform(at, new_size, options);
        let parts =
            if options.size.is_some() { slices(whole, size, new_size, options.border) } else { vec![whole] };
        let draw = |painter: &mut Self, shift: Point, color: u32| {
            for part in &parts {
                painter.part(texture, *part, transform.translated(shift), at, color);
            }
        };
        let flashing = |painter: &mut Self, tint: Color| {
            painter.state.style.flash = options.flash.map_or(0, premultiplied);
            draw(painter, Point::default(), premultiplied(tint));
            painter.state.style.flash = 0;
        };
        let Some(Outline { color, thickness }) = options.outline else { return flashing(self, options.tint) };
        // The outline lies under the sprite too, so the two must fade as one.
        self.as_one(options.tint.a, |painter, a| {
            let color = painter.palette.color(color);
            painter.silhouettes(
                color.with_alpha(f64::from(color.a) * f64::from(a) / 65_025.0),
                thickness.into(),
                draw,
            );
            flashing(painter, Color { a, ..options.tint });
        });
    }

    /// Whatever `draw` draws, in one flat colour, shifted every way by up to `thickness`.
    pub(super) fn silhouettes(&mut self, color: Color, thickness: f64, draw: impl Fn(&mut Self, Point, u32)) {
        let rings = thickness.ceil().clamp(0.0, 8.0) as u8;
        self.as_one(color.a, |painter, a| {
            painter.state.style.flash = premultiplied(Color { a: 255, ..color });
            let tint = premultiplied(Color { a, ..Color::WHITE });
            for ring in 1..=rings {
                let reach = thickness * f64::from(ring) / f64::from(rings);
                let corner = if ring == 1 { reach } else { (reach * 0.75).floor().max(reach * 0.5) };
                for [x, y] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
                    draw(painter, point(x, y) * reach, tint);
                    draw(painter, point(x - y, x + y) * corner, tint);
                }
            }
            painter.state.style.flash = 0;
        });
    }

    /// `transform` is from the sprite's box to the device.
    #[inline(always)]
    pub(super) fn part(&mut self, texture: &Texture, part: Part, transform: Affine, at: Vec2, color: u32) {
        let Part { source, from, to } = part;
        if !transform.keeps_axes() {
            let shift = self.placed(at.into()) - self.state.transform.apply(at.into());
            let corners = transform.corners(from, to).map(|corner| (corner + shift).on_fine_grid());
            return self.patch(texture, Patch { corners, source, color });
        }
        let (first, last) = (self.snapped(transform.apply(from)), self.snapped(transform.apply(to)));
        let is_turned = transform.x.x == 0.0;
        if !is_turned && last - first == source.bottom_right() - source.top_left() {
            let texel = [source.left as u16, source.top as u16];
            return self.quad(Pixels::between(first, last), texture, texel, color);
        }
        let (across, down) = (point(last.x, first.y), point(first.x, last.y));
        let corners = if is_turned { [first, down, last, across] } else { [first, across, last, down] };
        self.patch(texture, Patch { corners, source, color });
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

    pub(super) fn patch(&mut self, texture: &Texture, patch: Patch) {
        let [a, b, _, d] = patch.corners;
        let (seen, area) =
            (Pixels::around(&patch.corners).within(self.state.style.clip), (b - a).cross(d - a).abs());
        if !seen.is_empty() && area > 0.0 && are_workable(&patch.corners) {
            self.record(Primitive::Patches, texture, seen.area().min(area as u64) + 8 * seen.height() as u64);
            self.list.patches.push(patch);
        }
    }
}

/// `whole`, which lies in a box of `size`, cut at the border and laid out in one of `new_size`.
fn slices(whole: Part, size: Point, new_size: Point, [left, top, right, bottom]: [f32; 4]) -> Vec<Part> {
    // Along one axis, for each slice: its texels, and where they go.
    let cut = |borders: [f32; 2], size: f64, new_size: f64, [from, to]: [f64; 2], texels: [i32; 2]| {
        // Borders that overlap share the image between them.
        let [first, last] = borders.map(|border| f64::from(border).max(0.0));
        let fitting = (size / (first + last)).min(1.0);
        let first = floor(first * fitting + 0.5).min(size);
        let last = floor(last * fitting + 0.5).min(size - first);
        // With no middle, the line of pixels where the borders meet is stretched.
        let middle =
            if first + last < size { [first, size - last] } else { [first.max(1.0) - 1.0, first.max(1.0)] };
        // A panel too small for its borders squeezes them.
        let share = (new_size / (first + last)).min(1.0);
        let (old, new) = (
            [[0.0, first], middle, [size - last, size]],
            [0.0, first * share, new_size - last * share, new_size],
        );
        let texel = |at: f64| {
            texels[0] + floor((at - from) / (to - from) * f64::from(texels[1] - texels[0]) + 0.5) as i32
        };
        let slice = |place: usize| {
            let [start, end] = old[place];
            let ends = [start.max(from), end.min(to)];
            let moved = |at: f64| lerp(new[place], new[place + 1], (at - start) / (end - start));
            (texel(ends[0]) < texel(ends[1])).then(|| (ends.map(texel), ends.map(moved)))
        };
        (0..3).filter_map(slice).collect::<Vec<_>>()
    };
    let Part { source, from, to } = whole;
    let columns = cut([left, right], size.x, new_size.x, [from.x, to.x], [source.left, source.right]);
    let mut parts = Vec::new();
    for ([top, bottom], y) in
        cut([top, bottom], size.y, new_size.y, [from.y, to.y], [source.top, source.bottom])
    {
        parts.extend(columns.iter().map(|&([left, right], x)| Part {
            source: Pixels { left, top, right, bottom }.within(source),
            from: point(x[0], y[0]),
            to: point(x[1], y[1]),
        }));
    }
    parts.retain(|part| !part.source.is_empty());
    parts
}
