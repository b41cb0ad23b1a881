//! A tile layer as static shapes, a chunk at a time, so that only what bodies come near costs anything.

use std::ops::Range;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::cache::Work;
use super::hash::Hash;
use super::hull::{Hull, Rotation, of_point};
use super::pieces::{Chunk, convex_parts};
use crate::base::problem::Result;
use crate::kit::shapes::{Cell, Point, X, Y};
use crate::kit::tilemap::TileLayer;

const CHUNK_CELLS: i64 = 16;

/// The `id` that tiles have in a contact or a hit.
pub const TILES: &str = "tiles";

pub struct Ground {
    layer: TileLayer,
    /// Of which layer it is.
    name: Hash,
    /// A hash of the changed tiles of each chunk that has any.
    changes: FxHashMap<Cell, u64>,
}

impl Ground {
    pub fn new(layer: TileLayer) -> Self {
        let mut changes = FxHashMap::<Cell, u64>::default();
        for (cell, tile) in &layer.changes {
            // A sum, since the order of a hash map differs between systems.
            let sum = changes.entry(cell.map(|place| place.div_euclid(CHUNK_CELLS))).or_default();
            *sum = sum.wrapping_add(hash_of(*cell).word((*tile).into()).0);
        }
        Self { name: Hash(xxh3_64(layer.map.path.as_bytes())).word(layer.place as u64), changes, layer }
    }

    pub fn hash(&self) -> u64 {
        self.changes.values().copied().fold(self.name.0, u64::wrapping_add)
    }

    pub fn chunks_over(&self, [low, high]: [Point; 2]) -> impl Iterator<Item = Cell> + use<> {
        let margin = self.layer.overhang();
        let [columns, rows] =
            [X, Y].map(|axis| match self.layer.span(axis, low[axis] - margin, high[axis] + margin, 0) {
                cells if cells.is_empty() => 0..0,
                Range { start, end } => start.div_euclid(CHUNK_CELLS)..(end - 1).div_euclid(CHUNK_CELLS) + 1,
            });
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }

    pub fn chunk(&self, chunk: Cell, work: &Work<'_>) -> Result<Chunk> {
        let key = self.name.word(hash_of(chunk).0).word(self.changes.get(&chunk).copied().unwrap_or(0)).0;
        let pieces = work.cache.chunks.get(&key).unwrap_or_else(|| {
            let pieces = pieces_of(&self.layer, chunk);
            work.cache.chunks.keep(key, pieces.clone(), 1 + pieces.len());
            pieces
        });
        work.spend(256 + 16 * pieces.len())?;
        Ok(pieces)
    }
}

pub fn hash_of([column, row]: Cell) -> Hash {
    Hash::default().word(column as u64).word(row as u64)
}

/// Whole tiles are joined into as few boxes as a greedy search finds.
fn pieces_of(layer: &TileLayer, chunk: Cell) -> Chunk {
    const SIDE: usize = CHUNK_CELLS as usize;
    let cell_at = |x: usize, y: usize| [chunk[X] * CHUNK_CELLS + x as i64, chunk[Y] * CHUNK_CELLS + y as i64];
    let (mut whole, mut shapes) = ([[None; SIDE]; SIDE], Vec::new());
    for (x, y) in (0..SIDE * SIDE).map(|place| (place % SIDE, place / SIDE)) {
        let Some(obstacle) = layer.obstacle(cell_at(x, y)) else { continue };
        let outlines = layer.collision_outlines(cell_at(x, y));
        whole[y][x] = outlines.is_empty().then_some(obstacle.one_way);
        // An outline with no area, or one that crosses itself, is nothing to stand on.
        let hulls = outlines.iter().flat_map(|points| convex_parts(points).unwrap_or_default());
        shapes.extend(hulls.map(|hull| (hull, obstacle.low, obstacle.one_way)));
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
            Hull::rectangle(to.x - from.x, to.y - from.y),
            [(from.x + to.x) / 2.0, (from.y + to.y) / 2.0],
            one_way,
        ));
    }
    shapes
        .into_iter()
        .map(|(hull, at, one_way)| (hull.placed(of_point(at), Rotation::of(0.0)), one_way))
        .collect()
}
