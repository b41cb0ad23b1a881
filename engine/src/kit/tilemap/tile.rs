//! One tile of a tileset: how it looks, and how it collides.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{FLIP_DIAGONAL, FLIP_X, FLIP_Y};
use crate::assets::Image;
use crate::base::math::Rect;
use crate::kit::shapes::{Point, X, Y};
use crate::value::Value;

/// A part of an image.
#[derive(Clone)]
pub struct Picture {
    pub path: Rc<str>,
    /// The image without its transparent colour, if it has one.
    pub keyed: Option<Rc<Image>>,
    pub source: Rect,
}

pub struct Tile {
    /// Each picture with the millisecond at which it ends. A still tile has one, and a broken one has none.
    pub(super) frames: Vec<(Picture, u64)>,
    pub offset: Point,
    /// Where an object's position is in its box, if its tileset says.
    pub alignment: Option<Point>,
    pub fills_cell: bool,
    /// When it is scaled to a cell or an object.
    pub keeps_shape: bool,
    pub class: Arc<str>,
    pub properties: Value,
    pub solid: bool,
    pub one_way: Option<bool>,
    /// Its collision shapes, in its picture.
    pub outlines: Vec<Vec<Point>>,
}

/// Tiles by their ids.
pub type Tileset = BTreeMap<u32, Rc<Tile>>;

impl Tile {
    /// A solid one that stays still, and has no class or properties.
    pub(super) fn showing(picture: Option<Picture>) -> Self {
        Self {
            frames: picture.map(|picture| (picture, 0)).into_iter().collect(),
            offset: [0.0; 2],
            alignment: None,
            fills_cell: false,
            keeps_shape: false,
            class: "".into(),
            properties: Value::Nil,
            solid: true,
            one_way: None,
            outlines: Vec::new(),
        }
    }

    /// The scale of a picture of `size` in a box of `room`, and where its top-left goes.
    pub fn fitted(&self, size: Point, room: Point) -> (Point, Point) {
        let scale = [X, Y].map(|axis| room[axis] / size[axis]);
        let scale = if self.keeps_shape { [scale[X].min(scale[Y]); 2] } else { scale };
        (
            scale,
            [X, Y]
                .map(|axis| (room[axis] - size[axis] * scale[axis]) / 2.0 + self.offset[axis] * scale[axis]),
        )
    }

    /// The same in a cell, on whose bottom left a tile of another size stands.
    pub fn placed(&self, size: Point, cell: Point) -> (Point, Point) {
        if self.fills_cell {
            self.fitted(size, cell)
        } else {
            ([1.0; 2], [self.offset[X], cell[Y] - size[Y] + self.offset[Y]])
        }
    }

    /// Its collision shapes from the top-left of a cell that has these `flags`.
    pub fn outlines_in(&self, cell: Point, flags: u32) -> Vec<Vec<Point>> {
        let swapped = |[x, y]: Point| if flags & FLIP_DIAGONAL == 0 { [x, y] } else { [y, x] };
        let size = swapped(self.picture(0).map_or(cell, |picture| [picture.source.w, picture.source.h]));
        let (scale, corner) = self.placed(size, cell);
        let along = |point: Point, axis: usize| {
            if flags & [FLIP_X, FLIP_Y][axis] == 0 { point[axis] } else { size[axis] - point[axis] }
        };
        let place =
            |point: &Point| [X, Y].map(|axis| corner[axis] + along(swapped(*point), axis) * scale[axis]);
        self.outlines.iter().map(|outline| outline.iter().map(place).collect()).collect()
    }

    pub fn picture(&self, milliseconds: u64) -> Option<&Picture> {
        let Some(time) = milliseconds.checked_rem(self.frames.last()?.1) else {
            return Some(&self.frames[0].0);
        };
        Some(&self.frames[self.frames.partition_point(|(_, end)| *end <= time)].0)
    }

    /// How far any of its pictures, turned any way, can reach outside a cell.
    pub fn overhang(&self, cell: Point) -> f64 {
        let sides = self.frames.iter().map(|(picture, _)| picture.source.w.max(picture.source.h));
        let longest = if self.fills_cell { cell[0].max(cell[1]) } else { sides.fold(0.0, f64::max) };
        (longest - cell[0].min(cell[1])).max(0.0) + self.offset[0].abs().max(self.offset[1].abs())
    }
}
