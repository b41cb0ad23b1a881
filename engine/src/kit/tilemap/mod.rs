//! Maps made in Tiled. The tiles stay here; a script holds only a layer's name and its own changes.

pub(crate) mod edits;
mod lattice;
pub(crate) mod layer;
pub(crate) mod object;
pub(crate) mod tile;
mod tiled;

use std::ops::Range;
use std::rc::Rc;

use lattice::Lattice;
use object::ShownObject;
use rustc_hash::FxHashMap;
use tile::{Picture, Tile};

use crate::base::color::Color;
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Cell, Point};
use crate::value::Value;

pub use layer::TileLayer;

/// A cell holds a tile's number, 0 for none, under these flags: the same bits as in Tiled's files.
pub(crate) const FLIP_X: u32 = 1 << 31;
pub(crate) const FLIP_Y: u32 = 1 << 30;
pub(crate) const FLIP_DIAGONAL: u32 = 1 << 29;
/// On a hexagonal map, where `FLIP_DIAGONAL` is a turn of 60 degrees.
pub(crate) const TURN_120: u32 = 1 << 28;
pub(crate) const NUMBER: u32 = TURN_120 - 1;

pub struct TileMap {
    pub(crate) path: String,
    pub(crate) lattice: Lattice,
    /// The columns and rows of every tile layer. In an infinite map they may start below 0.
    pub(crate) area: [Range<i64>; 2],
    pub(crate) tiles: FxHashMap<u32, Rc<Tile>>,
    /// In drawing order, each group before what it holds.
    pub(crate) layers: Vec<Layer>,
    /// Whether columns, and rows, are drawn from the last.
    pub(crate) backwards: [bool; 2],
    pub(crate) parallax_origin: Point,
    pub(crate) background: Option<Color>,
    pub(crate) is_infinite: bool,
    /// How many pixels a tile's picture can reach outside its cell.
    pub(crate) overhang: f64,
    data: Value,
}

pub(crate) struct Layer {
    /// Unique in the map.
    pub(crate) name: String,
    pub(crate) group: Option<usize>,
    pub(crate) visible: bool,
    pub(crate) style: Style,
    properties: Value,
    pub(crate) content: Content,
}

/// What a layer combines with the groups around it.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) offset: Point,
    pub(crate) parallax: Point,
    /// Red, green, blue and opacity, in 0..1.
    pub(crate) tint: [f32; 4],
    pub(crate) one_way: bool,
}

pub(crate) enum Content {
    /// All of the map's `area`, row by row.
    Tiles(Vec<u32>),
    Image {
        picture: Picture,
        repeats: [bool; 2],
    },
    Objects(Vec<ShownObject>),
    Nothing,
}

impl TileMap {
    /// What `assets.map` gives.
    pub fn data(&self) -> &Value {
        &self.data
    }

    pub(crate) fn find_layer(&self, name: &str) -> Result<usize> {
        self.layers.iter().position(|layer| layer.name == name).ok_or_else(|| {
            Problem::unknown("layer", name, self.layers.iter().map(|layer| &layer.name))
                .within(crate::base::problem::quoted(&self.path))
        })
    }

    /// The place of `cell` in a tile layer.
    pub(crate) fn index(&self, [x, y]: Cell) -> Option<usize> {
        let [columns, rows] = &self.area;
        (columns.contains(&x) && rows.contains(&y))
            .then(|| ((y - rows.start) * (columns.end - columns.start) + x - columns.start) as usize)
    }

    /// In an orthogonal map, the columns or rows from pixel `low` to `high` of a layer, and `margin` more each way.
    pub(crate) fn span(&self, axis: usize, low: f64, high: f64, margin: i64) -> Range<i64> {
        let cell = |pixel: f64| (pixel / self.lattice.size[axis]).floor() as i64;
        let all = &self.area[axis];
        cell(low).saturating_sub(margin).max(all.start)..cell(high).saturating_add(margin + 1).min(all.end)
    }
}
