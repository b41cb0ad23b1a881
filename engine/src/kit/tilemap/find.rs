//! `tiles.find`, which a game may call for a whole room in each frame.

use std::ops::Range;
use std::sync::Arc;

use super::lattice::Orientation;
use super::{Content, NUMBER, TileLayer};
use crate::base::limits::{self, TILES_FOUND};
use crate::base::math::Rect;
use crate::base::problem::Result;
use crate::kit::shapes::{Cell, overlaps};
use crate::value::{Map, Value};

impl TileLayer {
    /// The tiles that overlap `area`, or all of them, row by row as `{x, y, w, h, tile}`.
    pub fn find(&self, area: Option<Rect>) -> Result<Value> {
        let (tiling, [dx, dy]) = (self.tiling(), self.layer().style.offset);
        let (mut found, mut blank) = (Vec::new(), None);
        let mut add = |cell: Cell, tile: u32| {
            let bounds = self.bounds_of(cell);
            if area.is_some_and(|area| !overlaps(area, bounds)) {
                return Ok(());
            }
            // A copy shares its names, and needs no sorting.
            let names = ["h", "tile", "w", "x", "y"];
            let mut map: Map = blank
                .get_or_insert_with(|| Map::from_iter(names.map(|name| (name.into(), Value::Nil))))
                .clone();
            let values = [bounds.h.into(), tile.into(), bounds.w.into(), bounds.x.into(), bounds.y.into()];
            for (field, value) in map.fields.values_mut().zip(values) {
                *field = value;
            }
            found.push(Value::Map(Arc::new(map)));
            limits::check_count("the number of tiles found", found.len() as u64, TILES_FOUND)
        };
        match area.map(|area| Rect { x: area.x - dx, y: area.y - dy, ..area }) {
            Some(view) if tiling.lattice.orientation != Orientation::Orthogonal => {
                let cells = tiling.lattice.cells_in(view, &tiling.area, [false; 2]);
                for (cell, tile) in cells.map(|cell| (cell, self.tile(cell))).filter(|(_, tile)| *tile != 0) {
                    add(cell, tile)?;
                }
            }
            Some(view) => self.each_tile_in(tiling.lattice.box_of_cells(view, &tiling.area), &mut add)?,
            None => self.each_tile_in(tiling.area.clone(), &mut add)?,
        }
        Ok(Value::List(Arc::new(found)))
    }

    fn each_tile_in(
        &self,
        [columns, rows]: [Range<i64>; 2],
        each: &mut dyn FnMut(Cell, u32) -> Result<()>,
    ) -> Result<()> {
        let (Content::Tiles(cells), false) = (&self.layer().content, columns.is_empty()) else {
            return Ok(());
        };
        for row in rows {
            let Some(start) = self.tiling().index([columns.start, row]) else { continue };
            for (column, in_file) in columns.clone().zip(&cells[start..]) {
                let tile = self.changes.get(&[column, row]).unwrap_or(in_file) & NUMBER;
                if tile != 0 {
                    each([column, row], tile)?;
                }
            }
        }
        Ok(())
    }
}
