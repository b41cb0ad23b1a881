//! Maps made in Tiled. The tiles stay here; a script holds only a layer's name and its own changes.

mod draw;
mod inspect;
mod layer;
mod load;
mod objects;
mod properties;
mod tileset;

use std::ops::Range;
use std::rc::Rc;

pub use draw::Canvas;
pub use layer::TileLayer;
use rustc_hash::FxHashMap;
use tileset::Tile;

use crate::collide::Point;
use crate::grid::Cell;
use crate::problem::{Problem, Result};
use crate::value::Value;

/// A cell holds a tile's number, 0 for none, under these flags: the same bits as in Tiled's files.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const NUMBER: u32 = FLIP_DIAGONAL - 1;

pub struct TileMap {
    path: String,
    tile_size: Point,
    /// The columns and rows of every tile layer. In an infinite map they may start below 0.
    area: [Range<i64>; 2],
    tiles: FxHashMap<u32, Rc<Tile>>,
    /// In drawing order, each group before what it holds.
    layers: Vec<Layer>,
    /// Whether columns, and rows, are drawn from the last.
    backwards: [bool; 2],
    parallax_origin: Point,
    /// How many pixels a tile's picture can reach outside its cell.
    overhang: f64,
    data: Value,
}

struct Layer {
    /// Unique in the map.
    name: String,
    group: Option<usize>,
    visible: bool,
    style: Style,
    properties: Value,
    content: Content,
}

/// What a layer combines with the groups around it.
#[derive(Clone, Copy)]
struct Style {
    offset: Point,
    parallax: Point,
    /// Red, green, blue and opacity, in 0..1.
    tint: [f32; 4],
    one_way: bool,
}

enum Content {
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

    fn find_layer(&self, name: &str) -> Result<usize> {
        self.layers.iter().position(|layer| layer.name == name).ok_or_else(|| {
            Problem::unknown("layer", name, self.layers.iter().map(|layer| &layer.name))
                .within(crate::problem::quoted(&self.path))
        })
    }

    /// The place of `cell` in a tile layer.
    fn index(&self, [x, y]: Cell) -> Option<usize> {
        let [columns, rows] = &self.area;
        (columns.contains(&x) && rows.contains(&y))
            .then(|| ((y - rows.start) * (columns.end - columns.start) + x - columns.start) as usize)
    }

    /// The columns or rows from pixel `low` to `high` of a layer, and `margin` more each way.
    fn span(&self, axis: usize, low: f64, high: f64, margin: i64) -> Range<i64> {
        let cell = |pixel: f64| (pixel / self.tile_size[axis]).floor() as i64;
        let all = &self.area[axis];
        cell(low).saturating_sub(margin).max(all.start)..cell(high).saturating_add(margin + 1).min(all.end)
    }
}
