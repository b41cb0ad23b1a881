//! Maps made in Tiled. The tiles stay here; a script holds only a layer's name and its own changes.

mod inspect;
pub(crate) mod layer;
mod load;
pub(crate) mod objects;
mod properties;
pub(crate) mod tileset;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tileset::Tile;

use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Cell, Point};
use crate::value::Value;

pub use layer::TileLayer;

/// A cell holds a tile's number, 0 for none, under these flags: the same bits as in Tiled's files.
pub(crate) const FLIP_X: u32 = 1 << 31;
pub(crate) const FLIP_Y: u32 = 1 << 30;
pub(crate) const FLIP_DIAGONAL: u32 = 1 << 29;
pub(crate) const NUMBER: u32 = FLIP_DIAGONAL - 1;

pub struct TileMap {
    pub(crate) path: String,
    pub(crate) tile_size: Point,
    /// The columns and rows of every tile layer. In an infinite map they may start below 0.
    pub(crate) area: [Range<i64>; 2],
    pub(crate) tiles: FxHashMap<u32, Rc<Tile>>,
    /// In drawing order, each group before what it holds.
    pub(crate) layers: Vec<Layer>,
    /// Whether columns, and rows, are drawn from the last.
    pub(crate) backwards: [bool; 2],
    pub(crate) parallax_origin: Point,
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
        picture: tileset::Picture,
        repeats: [bool; 2],
    },
    Objects(Vec<objects::TileObject>),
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

    /// The columns or rows from pixel `low` to `high` of a layer, and `margin` more each way.
    pub(crate) fn span(&self, axis: usize, low: f64, high: f64, margin: i64) -> Range<i64> {
        let cell = |pixel: f64| (pixel / self.tile_size[axis]).floor() as i64;
        let all = &self.area[axis];
        cell(low).saturating_sub(margin).max(all.start)..cell(high).saturating_add(margin + 1).min(all.end)
    }
}
