//! A tile layer as static shapes, a chunk at a time, so that only what bodies come near costs anything.

use std::ops::Range;

use super::body::{Form, Shape};
use super::pieces::{Piece, pieces};
use crate::kit::shapes::{Cell, Point, X, Y};
use crate::kit::tilemap::TileLayer;

const CHUNK_CELLS: i64 = 16;

/// The `id` that tiles have in a contact or a hit.
pub const TILES: &str = "tiles";

pub fn chunk_of(cell: Cell) -> Cell {
    cell.map(|place| place.div_euclid(CHUNK_CELLS))
}

pub fn chunks_over(layer: &TileLayer, low: Point, high: Point) -> impl Iterator<Item = Cell> + use<> {
    let margin = layer.overhang();
    let [columns, rows] =
        [X, Y].map(|axis| match layer.span(axis, low[axis] - margin, high[axis] + margin, 0) {
            cells if cells.is_empty() => 0..0,
            Range { start, end } => start.div_euclid(CHUNK_CELLS)..(end - 1).div_euclid(CHUNK_CELLS) + 1,
        });
    rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
}

/// Each with whether it is solid only from above. Whole tiles are joined into as few boxes as a greedy search finds.
pub fn pieces_of(layer: &TileLayer, chunk: Cell) -> Vec<(Piece, bool)> {
    const SIDE: usize = CHUNK_CELLS as usize;
    let cell_at = |x: usize, y: usize| [chunk[X] * CHUNK_CELLS + x as i64, chunk[Y] * CHUNK_CELLS + y as i64];
    let (mut whole, mut shapes) = ([[None; SIDE]; SIDE], Vec::new());
    for (x, y) in (0..SIDE * SIDE).map(|place| (place % SIDE, place / SIDE)) {
        let Some(obstacle) = layer.obstacle(cell_at(x, y)) else { continue };
        let outlines = layer.collision_outlines(cell_at(x, y));
        whole[y][x] = outlines.is_empty().then_some(obstacle.one_way);
        shapes.extend(
            outlines.into_iter().map(|points| (Form::Polygon(points), obstacle.low, obstacle.one_way)),
        );
    }
    for (x, y) in (0..SIDE * SIDE).map(|place| (place % SIDE, place / SIDE)) {
        let Some(one_way) = whole[y][x] else { continue };
        let right = x + whole[y][x..].iter().take_while(|other| **other == Some(one_way)).count();
        // Each row of one-way tiles is a floor of its own.
        let is_full =
            |row: &&[Option<bool>; SIDE]| !one_way && row[x..right].iter().all(|other| *other == Some(false));
        let bottom = y + 1 + whole[y + 1..].iter().take_while(is_full).count();
        whole[y..bottom].iter_mut().for_each(|row| row[x..right].fill(None));
        let (from, to) = (layer.bounds_of(cell_at(x, y)), layer.bounds_of(cell_at(right, bottom)));
        shapes.push((
            Form::Box { w: to.x - from.x, h: to.y - from.y },
            [(from.x + to.x) / 2.0, (from.y + to.y) / 2.0],
            one_way,
        ));
    }
    // An outline with no area, or one that crosses itself, is nothing to stand on.
    let convex = |(form, at, one_way)| {
        pieces(&[Shape { form, at, angle: 0.0 }]).into_iter().flatten().map(move |piece| (piece, one_way))
    };
    shapes.into_iter().flat_map(convex).collect()
}
