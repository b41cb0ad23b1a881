//! A layer as a script holds it: `{map, name, changes}`.

use std::ops::Range;
use std::rc::Rc;

use super::changes::{self, Changes};
use super::lattice::Orientation;
use super::{Content, Layer, NUMBER, TileMap, Tiling};
use crate::assets::Assets;
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::problem::{Problem, Result, quoted};
use crate::kit::shapes::{Cell, Obstacle, Point};
use crate::value::{Arg, Value};

pub(super) fn handle(path: &str, name: &str) -> Value {
    Value::map([("map", path.into()), ("name", name.into()), ("changes", Value::Map(Default::default()))])
}

#[derive(Clone)]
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
        Self::read_any(arg, assets)?.of_tiles()
    }

    /// One whose cells are boxes.
    pub fn read_square(arg: Arg<'_>, assets: &Assets) -> Result<Self> {
        let layer = Self::read(arg, assets)?;
        if layer.tiling().lattice.orientation == Orientation::Orthogonal {
            return Ok(layer);
        }
        let (path, kind) = (quoted(&layer.map.path), layer.tiling().lattice.name());
        Err(Problem::new(format!(
            "{path} is {kind}, and only an orthogonal map's tiles can be collided with"
        ))
        .hint("test points with `tiles.at`, or draw the obstacles as objects in Tiled"))
    }

    pub fn of_tiles(self) -> Result<Self> {
        if matches!(self.layer().content, Content::Tiles(_)) {
            return Ok(self);
        }
        Err(Problem::new(format!("the layer {} is not a tile layer", quoted(&self.layer().name)))
            .hint("the objects of every object layer are in `assets.map(path).objects`"))
    }

    /// A layer of any kind.
    pub fn read_any(arg: Arg<'_>, assets: &Assets) -> Result<Self> {
        let layer = Self::unchanged(arg, assets)?;
        Ok(Self { changes: changes::read_all(arg)?, ..layer })
    }

    /// The layer as its file has it, for calls whose cost must not grow with its changes.
    pub fn unchanged(arg: Arg<'_>, assets: &Assets) -> Result<Self> {
        let not_a_layer = || {
            arg.mismatch("a map's layer")
                .hint("take one from `assets.map(path).layers`, by its name in the editor")
        };
        let Arg::Table(table) = arg else { return Err(not_a_layer()) };
        let (mut map, mut name) = (None, None);
        table.visit(&mut |key, value| {
            match (key, value) {
                (Arg::Text("map"), Arg::Text(path)) => map = Some(assets.load::<TileMap>(path)?),
                (Arg::Text("name"), Arg::Text(text)) => name = Some(text.to_owned()),
                _ => {}
            }
            Ok(())
        })?;
        let (map, name) = map.zip(name).ok_or_else(not_a_layer)?;
        Ok(Self { place: map.find_layer(&name)?, map, changes: Changes::default() })
    }

    pub fn is_same_layer(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.map, &other.map) && self.place == other.place
    }

    pub fn overhang(&self) -> f64 {
        self.tiling().overhang
    }

    pub(super) fn layer(&self) -> &Layer {
        &self.map.layers[self.place]
    }

    pub(crate) fn tiling(&self) -> &Tiling {
        &self.layer().tiling
    }

    pub fn cell_at(&self, point: Point) -> Cell {
        let offset = self.layer().style.offset;
        self.tiling().lattice.cell_at([point[0] - offset[0], point[1] - offset[1]])
    }

    pub fn bounds_of(&self, cell: Cell) -> Rect {
        let ([x, y], [dx, dy], [w, h]) =
            (self.layer().style.offset, self.tiling().lattice.corner(cell), self.tiling().lattice.size);
        Rect { x: x + dx, y: y + dy, w, h }
    }

    pub fn center_of(&self, cell: Cell) -> Vec2 {
        let Rect { x, y, w, h } = self.bounds_of(cell);
        vec2((x + w / 2.0) as f32, (y + h / 2.0) as f32)
    }

    /// The columns (axis 0) or rows from pixel `low` to `high`, and `margin` more each way.
    pub fn span(&self, axis: usize, low: f64, high: f64, margin: i64) -> Range<i64> {
        let offset = self.layer().style.offset[axis];
        self.tiling().span(axis, low - offset, high - offset, margin)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.tiling().index(cell).is_some()
    }

    /// The number of the tile in `cell`, or 0.
    pub fn tile(&self, cell: Cell) -> u32 {
        self.with_flags(cell) & NUMBER
    }

    fn with_flags(&self, cell: Cell) -> u32 {
        let (Content::Tiles(cells), Some(index)) = (&self.layer().content, self.tiling().index(cell)) else {
            return 0;
        };
        *self.changes.get(&cell).unwrap_or(&cells[index])
    }

    /// The tile in `cell`, with the changes that `layer` holds.
    pub fn changed_tile(&self, layer: Arg<'_>, cell: Cell) -> Result<u32> {
        let changed = changes::read_one(layer, cell)?;
        Ok(changed.filter(|_| self.has(cell)).unwrap_or_else(|| self.tile(cell)))
    }

    /// The tile's own collision shapes, from the cell's top-left.
    pub fn collision_outlines(&self, cell: Cell) -> Vec<Vec<Point>> {
        let tile = self.tiling().tiles.get(&self.tile(cell));
        tile.map_or_else(Vec::new, |tile| tile.outlines_in(self.tiling().lattice.size, self.with_flags(cell)))
    }

    pub fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        let number = Some(self.tile(cell)).filter(|number| *number != 0)?;
        let tile = self.tiling().tiles.get(&number).filter(|tile| tile.solid)?;
        // From the next cell's corner, so that neighbours share an edge exactly, whatever the layer's offset.
        let (this, next) = (self.bounds_of(cell), self.bounds_of([cell[0] + 1, cell[1] + 1]));
        let one_way = tile.one_way.unwrap_or(self.layer().style.one_way);
        Some(Obstacle { low: [this.x, this.y], high: [next.x, next.y], one_way })
    }

    /// `number`, if it is 0 or one of the map's tiles.
    pub fn known(&self, number: i64) -> Result<u32> {
        u32::try_from(number)
            .ok()
            .filter(|number| *number == 0 || self.tiling().tiles.contains_key(number))
            .ok_or_else(|| {
                let hint = match self.layer().frame {
                    Some(_) => "0 is no tile; any other is a value of the integer grid, or its ID in the layer's tileset plus 1",
                    None => "0 is no tile, and a tile of the first tileset is its ID in Tiled plus 1",
                };
                Problem::new(format!("{} has no tile {number}", quoted(&self.map.path))).hint(hint)
            })
    }

    /// A tile's custom properties with its `class`, or with no tile the layer's own.
    pub fn properties(&self, number: Option<i64>) -> Result<Value> {
        let Some(number) = number else { return Ok(self.layer().properties.clone()) };
        let tile = self.tiling().tiles.get(&self.known(number)?);
        let class = ("class".into(), tile.map_or("".into(), |tile| Value::Text(tile.class.clone())));
        let own = tile.into_iter().flat_map(|tile| tile.properties.entries(0));
        Ok(Value::map(std::iter::once(class).chain(own.map(|(name, value)| (name, value.clone())))))
    }
}
