//! Maps made in Tiled or LDtk. The tiles stay here; a script holds only a layer's name and its own changes.

pub(crate) mod changes;
pub(crate) mod edits;
mod find;
mod lattice;
pub(crate) mod layer;
mod ldtk;
mod loading;
pub(crate) mod object;
mod paths;
pub(crate) mod stacks;
pub(crate) mod tile;
mod tiled;

use std::ops::Range;
use std::rc::Rc;

use lattice::{Lattice, Orientation};
use object::ShownObject;
use rustc_hash::FxHashMap;
use stacks::{Frame, Stacks};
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
    /// In drawing order, each group before what it holds.
    pub(crate) layers: Vec<Layer>,
    /// Whether columns, and rows, are drawn from the last.
    pub(crate) backwards: [bool; 2],
    pub(crate) parallax_origin: Point,
    pub(crate) background: Option<Color>,
    /// In pixels. Nothing if it is infinite.
    pub(crate) size: Option<Point>,
    data: Value,
}

/// By their numbers.
pub(crate) type Tiles = FxHashMap<u32, Rc<Tile>>;

/// Where a layer's cells are, and what its numbers stand for. The layers of a Tiled map share one.
pub(crate) struct Tiling {
    pub(crate) lattice: Lattice,
    /// Its columns and rows. In an infinite map they may start below 0.
    pub(crate) area: [Range<i64>; 2],
    pub(crate) tiles: Rc<Tiles>,
    /// How many pixels a tile's picture can reach outside its cell.
    pub(crate) overhang: f64,
}

pub(crate) struct Layer {
    /// Unique in the map.
    pub(crate) name: String,
    pub(crate) group: Option<usize>,
    pub(crate) visible: bool,
    pub(crate) style: Style,
    properties: Value,
    pub(crate) content: Content,
    pub(crate) tiling: Rc<Tiling>,
    pub(crate) frame: Option<Frame>,
    /// Drawn in place of the tiles in its cells.
    pub(crate) stacks: Option<Stacks>,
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
    /// All of its tiling's `area`, row by row.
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
}

impl Tiling {
    /// Of square cells, with no tiles.
    fn square(side: u32, counts: [u32; 2]) -> Self {
        let lattice = Lattice { orientation: Orientation::Orthogonal, size: [side.into(); 2] };
        Self { lattice, area: counts.map(|count| 0..count.into()), tiles: Rc::default(), overhang: 0.0 }
    }

    /// Of the box from the origin round its cells.
    fn size(&self) -> Point {
        // In a staggered map, the last line but one may reach furthest.
        let [columns, rows] = self.area.clone().map(|all| [0, (all.end - 2).max(0), all.end - 1]);
        let corners =
            columns.into_iter().flat_map(|column| rows.map(|row| self.lattice.corner([column, row])));
        [0, 1].map(|axis| {
            corners.clone().map(|corner| corner[axis] + self.lattice.size[axis]).fold(0.0, f64::max)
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
