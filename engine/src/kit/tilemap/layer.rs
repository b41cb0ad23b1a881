//! A layer as a script holds it: `{map, name, changes}`, where `changes` maps "column,row" to a tile's number.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Content, Layer, NUMBER, TileMap};
use crate::assets::Assets;
use crate::base::limits::{self, LAYER_CHANGES, TILES_FOUND};
use crate::base::math::Rect;
use crate::base::problem::{Problem, Result, quoted};
use crate::kit::shapes::{Cell, Obstacle, Point};
use crate::value::{Arg, Key, Value};

pub(crate) type Changes = FxHashMap<Cell, u32>;

pub(super) fn handle(path: &str, name: &str, changes: &Changes) -> Value {
    let change = |([x, y], tile): (&Cell, &u32)| (Key::Text(format!("{x},{y}").into()), Value::from(*tile));
    Value::map([
        ("map", path.into()),
        ("name", name.into()),
        ("changes", Value::map(changes.iter().map(change))),
    ])
}

fn read_changes(arg: Arg<'_>) -> Result<Changes> {
    let mut changes = Changes::default();
    arg.each_field(|place, tile| {
        let cell = place.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
        let cell =
            cell.ok_or_else(|| Problem::new(format!("{} is not a column and a row", quoted(place))))?;
        changes.insert(cell, tile.integer_between(0, NUMBER.into())? as u32);
        limits::check_count("the number of changed tiles", changes.len() as u64, LAYER_CHANGES)
    })?;
    Ok(changes)
}

pub struct TileLayer {
    pub(crate) map: Rc<TileMap>,
    pub(crate) place: usize,
    pub(crate) changes: Changes,
}

impl TileLayer {
    /// Whether `arg` is meant as a layer, rather than as a box or a grid.
    pub fn is_one(arg: Arg<'_>) -> bool {
        let mut marks = 0;
        let fields = arg.each_field(|name, _| {
            marks += usize::from(matches!(name, "map" | "changes"));
            Ok(())
        });
        fields.is_ok() && marks == 2
    }

    /// A layer of tiles.
    pub fn read(arg: Arg<'_>, assets: &Assets) -> Result<Self> {
        let layer = Self::read_any(arg, assets)?;
        if matches!(layer.layer().content, Content::Tiles(_)) {
            return Ok(layer);
        }
        Err(Problem::new(format!("the layer {} is not a tile layer", quoted(&layer.layer().name)))
            .hint("the objects of every object layer are in `assets.map(path).objects`"))
    }

    /// A layer of any kind.
    pub fn read_any(arg: Arg<'_>, assets: &Assets) -> Result<Self> {
        let not_a_layer = || {
            arg.mismatch("a map's layer")
                .hint("take one from `assets.map(path).layers`, by its name in Tiled")
        };
        let Arg::Table(table) = arg else { return Err(not_a_layer()) };
        let (mut map, mut name, mut changes) = (None, None, Changes::default());
        table.visit(&mut |key, value| {
            match (key, value) {
                (Arg::Text("map"), Arg::Text(path)) => map = Some(assets.load::<TileMap>(path)?),
                (Arg::Text("name"), Arg::Text(text)) => name = Some(text.to_owned()),
                (Arg::Text("changes"), _) => {
                    changes = read_changes(value).map_err(|problem| problem.within("`changes`"))?
                }
                _ => {}
            }
            Ok(())
        })?;
        let (map, name) = map.zip(name).ok_or_else(not_a_layer)?;
        Ok(Self { place: map.find_layer(&name)?, map, changes })
    }

    fn layer(&self) -> &Layer {
        &self.map.layers[self.place]
    }

    pub fn cell_at(&self, point: Point) -> Cell {
        let offset = self.layer().style.offset;
        // Through 32 bits, so that arithmetic on a cell cannot overflow.
        [0, 1].map(|axis| (((point[axis] - offset[axis]) / self.map.tile_size[axis]).floor() as i32).into())
    }

    pub fn bounds_of(&self, [column, row]: Cell) -> Rect {
        let ([x, y], [w, h]) = (self.layer().style.offset, self.map.tile_size);
        Rect { x: x + column as f64 * w, y: y + row as f64 * h, w, h }
    }

    /// The columns (axis 0) or rows from pixel `low` to `high`, and `margin` more each way.
    pub fn span(&self, axis: usize, low: f64, high: f64, margin: i64) -> Range<i64> {
        let offset = self.layer().style.offset[axis];
        self.map.span(axis, low - offset, high - offset, margin)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.map.index(cell).is_some()
    }

    /// The number of the tile in `cell`, or 0.
    pub fn tile(&self, cell: Cell) -> u32 {
        let (Content::Tiles(cells), Some(index)) = (&self.layer().content, self.map.index(cell)) else {
            return 0;
        };
        self.changes.get(&cell).unwrap_or(&cells[index]) & NUMBER
    }

    pub fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        let number = Some(self.tile(cell)).filter(|number| *number != 0)?;
        let tile = self.map.tiles.get(&number).filter(|tile| tile.solid)?;
        // From the next cell's corner, so that neighbours share an edge exactly, whatever the layer's offset.
        let (this, next) = (self.bounds_of(cell), self.bounds_of([cell[0] + 1, cell[1] + 1]));
        let one_way = tile.one_way.unwrap_or(self.layer().style.one_way);
        Some(Obstacle { low: [this.x, this.y], high: [next.x, next.y], one_way })
    }

    fn known(&self, number: i64) -> Result<u32> {
        u32::try_from(number)
            .ok()
            .filter(|number| *number == 0 || self.map.tiles.contains_key(number))
            .ok_or_else(|| {
                Problem::new(format!("{} has no tile {number}", quoted(&self.map.path)))
                    .hint("0 is no tile, and a tile of the first tileset is its ID in Tiled plus 1")
            })
    }

    /// The layer with another tile at `point`.
    pub fn with_tile(mut self, point: Point, number: i64) -> Result<Value> {
        let (cell, number) = (self.cell_at(point), self.known(number)?);
        self.changes.remove(&cell);
        if self.tile(cell) != number {
            if !self.has(cell) {
                return Err(Problem::new(format!("the point {}, {} is outside the map", point[0], point[1])));
            }
            self.changes.insert(cell, number);
            limits::check_count("the number of changed tiles", self.changes.len() as u64, LAYER_CHANGES)?;
        }
        Ok(handle(&self.map.path, &self.layer().name, &self.changes))
    }

    /// A tile's custom properties with its `class`, or with no tile the layer's own.
    pub fn properties(&self, number: Option<i64>) -> Result<Value> {
        let Some(number) = number else { return Ok(self.layer().properties.clone()) };
        let tile = self.map.tiles.get(&self.known(number)?);
        let class = ("class".into(), tile.map_or("".into(), |tile| Value::Text(tile.class.clone())));
        let own = tile.into_iter().flat_map(|tile| tile.properties.entries(0));
        Ok(Value::map(std::iter::once(class).chain(own.map(|(name, value)| (name, value.clone())))))
    }

    /// The tiles that overlap `area`, or all of them, row by row as `{x, y, w, h, tile}`.
    pub fn find(&self, area: Option<Rect>) -> Result<Value> {
        let [columns, rows] = area.map_or_else(
            || self.map.area.clone(),
            |area| [self.span(0, area.x, area.x + area.w, 0), self.span(1, area.y, area.y + area.h, 0)],
        );
        let is_inside =
            |cell| area.is_none_or(|area| crate::kit::shapes::overlaps(area, self.bounds_of(cell)));
        let cells = rows.flat_map(|row| columns.clone().map(move |column| [column, row]));
        let found: Vec<Cell> =
            cells.filter(|cell| self.tile(*cell) != 0 && is_inside(*cell)).take(TILES_FOUND + 1).collect();
        limits::check_count("the number of tiles found", found.len() as u64, TILES_FOUND)?;
        Ok(Value::list(found.into_iter().map(|cell| {
            let Rect { x, y, w, h } = self.bounds_of(cell);
            Value::map([
                ("x", x.into()),
                ("y", y.into()),
                ("w", w.into()),
                ("h", h.into()),
                ("tile", self.tile(cell).into()),
            ])
        })))
    }
}
