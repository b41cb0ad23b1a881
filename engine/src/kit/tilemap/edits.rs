//! `tiles.set`: what to change in a layer. Each language makes the copy, so that many cells cost only one.

use super::changes::{self, Writes};
use super::layer::TileLayer;
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Cell, read_point};
use crate::value::{Arg, Shape, Value};

impl TileLayer {
    /// The cell at a point. A box that `find` gave means its own cell, which its corner is outside on some maps.
    pub fn read_cell(&self, place: Arg<'_>) -> Result<Cell> {
        let ([x, y], mut found) = (read_point(place)?, [f64::NAN; 3]);
        if let Arg::Table(table) = place {
            table.read_numbers(&["w", "h", "tile"], &mut found);
        }
        let [w, h, tile] = found;
        let is_found = [w, h] == self.tiling().lattice.size && !tile.is_nan();
        Ok(self.cell_at(if is_found { [x + w / 2.0, y + h / 2.0] } else { [x, y] }))
    }

    /// `places` is a point or a list of them, in which the last for a cell counts. With no `tile`, each has its own.
    pub fn read_edits(&self, places: Arg<'_>, tile: Option<u32>) -> Result<Writes> {
        let mut edits = Writes::new();
        let mut add = |place: Arg<'_>| {
            let (cell, tile) = (self.read_cell(place)?, tile.map_or_else(|| self.own_tile(place), Ok)?);
            if tile != 0 && !self.has(cell) {
                let [x, y] = read_point(place)?;
                return Err(Problem::new(format!("the point {x}, {y} is outside the map")));
            }
            edits.insert(cell, Some(tile).filter(|tile| *tile != self.tile(cell)));
            Ok(())
        };
        if is_list(places) { places.each_item(add) } else { add(places) }?;
        Ok(edits)
    }

    fn own_tile(&self, place: Arg<'_>) -> Result<u32> {
        let mut number = None;
        if let Arg::Table(table) = place {
            table.with_field(&"tile".into(), &mut |tile| number = Some(tile.integer()));
        }
        let missing = || {
            Problem::new("there is no tile to put at this point")
                .hint("give one as the third argument, or give each point a field `tile`")
        };
        self.known(number.ok_or_else(missing)?.map_err(|problem| problem.within("`tile`"))?)
    }

    /// `{map, cells}`, where `cells` is what to write in `layer`'s changes, or with `afresh` in an empty table.
    pub fn changes_for(&self, layer: Arg<'_>, edits: Writes) -> Result<Value> {
        let (cells, is_afresh) = changes::written(layer, edits)?;
        let fields = [("map", self.map.path.as_str().into()), ("cells", Value::list(cells))];
        Ok(Value::map(fields.into_iter().chain(is_afresh.then_some(("afresh", true.into())))))
    }
}

/// A Lua table is a list if it has a first item and is no point, or has nothing at all.
fn is_list(places: Arg<'_>) -> bool {
    let Arg::Table(table) = places else { return false };
    let mut has_item = false;
    table.with_item(0, &mut |_| has_item = true);
    match table.shape() {
        Shape::List => true,
        Shape::Map => false,
        Shape::Either => has_item && read_point(places).is_err() || table.count() == 0,
    }
}
