//! Draws the part of a map that is in view, so that a large map costs no more than a small one.

mod stacks;

use std::ops::Range;
use std::rc::Rc;

use super::{Painter, SpriteOptions};
use crate::assets::{Assets, Image};
use crate::base::color::Color;
use crate::base::extras;
use crate::base::math::{Rect, vec2};
use crate::base::pixel::faded;
use crate::base::problem::{Result, quoted};
use crate::kit::shapes::Point;
use crate::kit::tilemap::changes::Changes;
use crate::kit::tilemap::object::{Label, Look, ShownObject};
use crate::kit::tilemap::tile::{Picture, Tile};
use crate::kit::tilemap::{
    Content, FLIP_DIAGONAL, FLIP_X, FLIP_Y, Layer, NUMBER, TURN_120, TileLayer, TileMap,
};

/// Where and when a map is drawn.
pub struct Canvas<'a> {
    pub painter: &'a mut Painter,
    pub assets: &'a Assets,
    /// Where the map's top-left goes.
    pub at: Point,
    /// The time of animated tiles.
    pub seconds: f64,
}

impl TileMap {
    /// Draws the background and every visible layer, or the layer or group called `only`, even if it is hidden.
    pub fn draw(&self, only: Option<&str>, canvas: Canvas<'_>) -> Result<()> {
        let root = only.map(|name| self.find_layer(name)).transpose()?;
        if let Some(color) = self.background.filter(|_| root.is_none()) {
            let [x, y] = canvas.at;
            let Rect { x, y, w, h } =
                self.size.map_or_else(|| canvas.painter.visible_area(), |[w, h]| Rect { x, y, w, h });
            canvas.painter.rect(vec2(x as f32, y as f32), vec2(w as f32, h as f32), color)?;
        }
        self.draw_from(root, &Changes::default(), canvas)
    }

    fn draw_from(&self, root: Option<usize>, changes: &Changes, mut canvas: Canvas<'_>) -> Result<()> {
        if !extras::has_common() {
            return Err(extras::missing());
        }
        let mut shown = Vec::with_capacity(self.layers.len());
        for (place, layer) in self.layers.iter().enumerate() {
            let is_in_shown_group = layer.group.map_or(root.is_none(), |group| shown[group]);
            shown.push(root == Some(place) || (layer.visible && is_in_shown_group));
            if shown[place] {
                let draw = |canvas: &mut Canvas<'_>| Pen::new(self, layer, canvas).layer(changes);
                let drawn = match layer.frame {
                    Some(frame) if extras::are_linked() => canvas.in_frame(frame, draw),
                    _ => draw(&mut canvas),
                };
                drawn.map_err(|problem| problem.within(quoted(&self.path)))?;
            }
        }
        Ok(())
    }
}

impl TileLayer {
    pub fn draw(&self, canvas: Canvas<'_>) -> Result<()> {
        self.map.draw_from(Some(self.place), &self.changes, canvas)
    }
}

/// Draws one layer, in the layer's own coordinates.
struct Pen<'a> {
    map: &'a TileMap,
    layer: &'a Layer,
    painter: &'a mut Painter,
    assets: &'a Assets,
    milliseconds: u64,
    origin: Point,
    /// The corners of what can be seen.
    low: Point,
    high: Point,
}

impl<'a> Pen<'a> {
    fn new(map: &'a TileMap, layer: &'a Layer, canvas: &'a mut Canvas<'_>) -> Self {
        let Rect { x, y, w, h } = canvas.painter.visible_area();
        let centre = [x + w / 2.0, y + h / 2.0];
        let origin = [0, 1].map(|axis| {
            let from_rest = centre[axis] - canvas.at[axis] - map.parallax_origin[axis];
            canvas.at[axis] + layer.style.offset[axis] + from_rest * (1.0 - layer.style.parallax[axis])
        });
        let low = [x - origin[0], y - origin[1]];
        // The nudge keeps a time that should be a frame's very start out of the frame before.
        let milliseconds = (canvas.seconds * 1000.0 + 1e-6) as u64;
        let high = [low[0] + w, low[1] + h];
        Self { map, layer, painter: canvas.painter, assets: canvas.assets, milliseconds, origin, low, high }
    }

    fn layer(&mut self, changes: &Changes) -> Result<()> {
        match &self.layer.content {
            Content::Tiles(cells) => match &self.layer.stacks {
                Some(stacks) if extras::are_linked() => self.stacks(stacks, changes),
                _ => self.tiles(cells, changes),
            },
            Content::Image { picture, repeats } => self.image(picture, *repeats),
            Content::Objects(objects) => objects.iter().try_for_each(|object| self.object(object)),
            Content::Nothing => Ok(()),
        }
    }

    fn tint(&self, opacity: f32) -> Color {
        let [r, g, b, a] = self.layer.style.tint;
        let [r, g, b, a] = [r, g, b, a * opacity].map(|part| (part * 255.0).round() as u8);
        Color { r, g, b, a }
    }

    fn image_of(&mut self, picture: &Picture) -> Result<Rc<Image>> {
        picture.keyed.clone().map_or_else(|| self.painter.image(self.assets, &picture.path), Ok)
    }

    fn stamp(&mut self, picture: &Picture, [x, y]: Point, options: &SpriteOptions) -> Result<()> {
        let image = self.image_of(picture)?;
        self.painter.sprite(&image, vec2((self.origin[0] + x) as f32, (self.origin[1] + y) as f32), options)
    }

    fn tiles(&mut self, cells: &[u32], changes: &Changes) -> Result<()> {
        let (tiling, tint) = (&self.layer.tiling, self.tint(1.0));
        let ([x, y], [right, bottom]) =
            (self.low.map(|low| low - tiling.overhang), self.high.map(|high| high + tiling.overhang));
        let view = Rect { x, y, w: right - x, h: bottom - y };
        tiling.lattice.cells_in(view, &tiling.area, self.map.backwards).try_for_each(|place| {
            let in_file = || tiling.index(place).and_then(|index| cells.get(index).copied()).unwrap_or(0);
            match changes.get(&place).copied().unwrap_or_else(in_file) {
                0 => Ok(()),
                cell => self.tile(cell, tiling.lattice.corner(place), tint),
            }
        })
    }

    fn tile(&mut self, cell: u32, [x, y]: Point, tint: Color) -> Result<()> {
        let Some(tile) = self.layer.tiling.tiles.get(&(cell & NUMBER)) else { return Ok(()) };
        let Some(picture) = tile.picture(self.milliseconds) else { return Ok(()) };
        let [flip_x, flip_y, diagonal, third] =
            [FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120].map(|flag| cell & flag != 0);
        let (Rect { w, h, .. }, lattice) = (picture.source, self.layer.tiling.lattice);
        let flip_diagonal = diagonal && !lattice.is_hexagonal();
        let (scale, [dx, dy]) = tile.placed(if flip_diagonal { [h, w] } else { [w, h] }, lattice.size);
        let sixths = if lattice.is_hexagonal() { u8::from(diagonal) + 2 * u8::from(third) } else { 0 };
        let origin = if sixths == 0 { [0.0; 2] } else { [w / 2.0, h / 2.0] };
        let options = SpriteOptions {
            source: Some(picture.source),
            origin: vec2(origin[0] as f32, origin[1] as f32),
            scale: vec2(scale[0] as f32, scale[1] as f32),
            rotation: f64::from(sixths) * std::f64::consts::FRAC_PI_3,
            tint,
            flip_x,
            flip_y,
            flip_diagonal,
            ..SpriteOptions::default()
        };
        self.stamp(picture, [x + dx + origin[0] * scale[0], y + dy + origin[1] * scale[1]], &options)
    }

    fn image(&mut self, picture: &Picture, repeats: [bool; 2]) -> Result<()> {
        let image = self.image_of(picture)?;
        let size = [image.width(), image.height()].map(f64::from);
        let [columns, rows]: [Range<i64>; 2] = [0, 1].map(|axis| {
            let copy = |pixel: f64| i64::from((pixel / size[axis]).floor() as i32);
            if repeats[axis] {
                copy(self.low[axis])..copy(self.high[axis]).max(copy(self.low[axis])) + 1
            } else {
                0..1
            }
        });
        let options = SpriteOptions { tint: self.tint(1.0), ..SpriteOptions::default() };
        let mut copies = rows.flat_map(|row| columns.clone().map(move |column| [column as f64, row as f64]));
        copies.try_for_each(|[column, row]| self.stamp(picture, [column * size[0], row * size[1]], &options))
    }

    fn object(&mut self, object: &ShownObject) -> Result<()> {
        match &object.look {
            Look::Tile { tile, flip } => self.tile_object(object, tile, *flip),
            Look::Text(label) => self.text_object(object, label),
        }
    }

    /// Whether anything within `reach` of `point` can be seen.
    fn is_near(&self, point: Point, reach: f64) -> bool {
        [0, 1].iter().all(|&axis| (self.low[axis] - reach..self.high[axis] + reach).contains(&point[axis]))
    }

    fn text_object(&mut self, object: &ShownObject, label: &Label) -> Result<()> {
        let Rect { x, y, w, h } = object.bounds;
        // It may overflow its box, by two ems a byte at the very most.
        if !self.is_near([x, y], w.abs() + h.abs() + f64::from(label.size) * 2.0 * label.text.len() as f64) {
            return Ok(());
        }
        let (own, tint, saved) = (label.color, self.tint(object.opacity), self.painter.state.transform);
        let times = |a: u8, b: u8| faded(a.into(), b.into()) as u8;
        let color = Color {
            r: times(own.r, tint.r),
            g: times(own.g, tint.g),
            b: times(own.b, tint.b),
            a: times(own.a, tint.a),
        };
        self.painter.translate(vec2((self.origin[0] + x) as f32, (self.origin[1] + y) as f32));
        self.painter.rotate(object.rotation);
        let drawn = self.painter.label(label, vec2(w as f32, h as f32), color);
        self.painter.state.transform = saved;
        drawn
    }

    fn tile_object(&mut self, object: &ShownObject, tile: &Tile, [flip_x, flip_y]: [bool; 2]) -> Result<()> {
        let Some(picture) = tile.picture(self.milliseconds) else { return Ok(()) };
        let (Rect { x, y, w, h }, anchor) = (object.bounds, object.anchor);
        let (scale, [dx, dy]) = tile.fitted([picture.source.w, picture.source.h], [w, h]);
        // However it is turned, it stays within this distance of its anchor.
        if !self.is_near(anchor, w.abs() + h.abs() + dx.abs() + dy.abs()) {
            return Ok(());
        }
        let origin = [(anchor[0] - x - dx) / scale[0], (anchor[1] - y - dy) / scale[1]];
        let options = SpriteOptions {
            source: Some(picture.source),
            origin: vec2(origin[0] as f32, origin[1] as f32),
            scale: vec2(scale[0] as f32, scale[1] as f32),
            rotation: object.rotation,
            tint: self.tint(object.opacity),
            flip_x,
            flip_y,
            ..SpriteOptions::default()
        };
        self.stamp(picture, anchor, &options)
    }
}
