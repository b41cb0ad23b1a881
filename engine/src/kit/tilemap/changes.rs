//! A layer's `changes`, which map "column,row" to a tile's number.
//!
//! Each `tiles.set` copies the table that it changes, so many changes are kept in blocks within blocks, such as
//! "0..63,64..127", beside their `count`. The same tiles give the same table, in whatever order they were set.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::NUMBER;
use crate::base::limits::{self, LAYER_CHANGES};
use crate::base::problem::{Problem, Result, quoted};
use crate::base::sort;
use crate::kit::shapes::Cell;
use crate::value::{Arg, Key, Value};

pub(crate) type Changes = FxHashMap<Cell, u32>;

/// The tile that each cell is to have, or none if it is to have the file's.
pub type Writes = BTreeMap<Cell, Option<u32>>;

const MOST_WITHOUT_BLOCKS: usize = 1024;
/// In cells, outermost first.
const BLOCK_SIDES: [i64; 2] = [64, 8];

fn key_of([x, y]: Cell) -> String {
    format!("{x},{y}")
}

fn block_of(cell: Cell, side: i64) -> String {
    let [x, y] = cell.map(|place| place - place.rem_euclid(side));
    format!("{x}..{},{y}..{}", x + (side - 1), y + (side - 1))
}

fn read_tile(tile: Arg<'_>) -> Result<u32> {
    Ok(tile.integer_between(0, NUMBER.into())? as u32)
}

fn check_count(count: usize) -> Result<()> {
    limits::check_count("the number of changed tiles", count as u64, LAYER_CHANGES)
}

fn field<T>(map: Arg<'_>, name: &str, mut read: impl FnMut(Arg<'_>) -> Result<T>) -> Result<Option<T>> {
    let (Arg::Table(table), mut found) = (map, Ok(None)) else { return Err(map.mismatch("a map")) };
    table.with_field(&Key::from(name), &mut |value| {
        found = (!value.is_nil()).then(|| read(value)).transpose();
    });
    found
}

fn with_changes<T: Default>(layer: Arg<'_>, read: impl FnMut(Arg<'_>) -> Result<T>) -> Result<T> {
    Ok(field(layer, "changes", read).map_err(|problem| problem.within("`changes`"))?.unwrap_or_default())
}

/// How many there are, if they are in blocks.
fn count_in_blocks(changes: Arg<'_>) -> Result<Option<usize>> {
    field(changes, "count", |count| Ok(count.integer_between(0, LAYER_CHANGES as i64)? as usize))
}

fn sides_of(changes: Arg<'_>) -> Result<&'static [i64]> {
    Ok(if count_in_blocks(changes)?.is_some() { &BLOCK_SIDES } else { &[] })
}

pub(super) fn read_all(layer: Arg<'_>) -> Result<Changes> {
    fn read(block: Arg<'_>, sides: &[i64], changes: &mut Changes) -> Result<()> {
        block.each_field(|key, value| match sides {
            [_, ..] if key == "count" => Ok(()),
            [_, inner @ ..] => read(value, inner, changes),
            [] => {
                let cell = key.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
                let cell =
                    cell.ok_or_else(|| Problem::new(format!("{} is not a column and a row", quoted(key))))?;
                changes.insert(cell, read_tile(value)?);
                check_count(changes.len())
            }
        })
    }
    with_changes(layer, |table| {
        let mut changes = Changes::default();
        read(table, sides_of(table)?, &mut changes).map(|()| changes)
    })
}

pub(super) fn read_one(layer: Arg<'_>, cell: Cell) -> Result<Option<u32>> {
    fn read(block: Arg<'_>, sides: &[i64], cell: Cell) -> Result<Option<u32>> {
        let [side, inner @ ..] = sides else { return field(block, &key_of(cell), read_tile) };
        Ok(field(block, &block_of(cell, *side), |block| read(block, inner, cell))?.flatten())
    }
    with_changes(layer, |table| read(table, sides_of(table)?, cell))
}

/// What to write in `layer`'s changes: each key, and then its value, false to remove it, or such a list for a block.
/// A block that this empties is to be removed. With `true`, they are to be written in an empty table instead.
pub(super) fn written(layer: Arg<'_>, mut writes: Writes) -> Result<(Vec<Value>, bool)> {
    let in_blocks = with_changes(layer, count_in_blocks)?;
    let loose = |changes: Arg<'_>| Ok(if let Arg::Table(table) = changes { table.count() } else { 0 });
    let mut count = in_blocks.map_or_else(|| with_changes(layer, loose), Ok)?;
    for (cell, tile) in &writes {
        count += usize::from(tile.is_some());
        count = count.saturating_sub(read_one(layer, *cell)?.is_some().into());
    }
    check_count(count)?;

    let needs_blocks = count > MOST_WITHOUT_BLOCKS;
    let is_afresh = needs_blocks != in_blocks.is_some();
    if is_afresh {
        for (cell, tile) in read_all(layer)? {
            writes.entry(cell).or_insert(Some(tile));
        }
    }
    let mut writes: Vec<_> = writes.into_iter().collect();
    let mut list = listed(&mut writes, if needs_blocks { &BLOCK_SIDES } else { &[] });
    if needs_blocks {
        list.extend(["count".into(), (count as u64).into()]);
    }
    Ok((list, is_afresh))
}

fn listed(writes: &mut [(Cell, Option<u32>)], sides: &[i64]) -> Vec<Value> {
    let mut list = Vec::new();
    let [side, inner @ ..] = sides else {
        for (cell, tile) in writes {
            list.extend([key_of(*cell).into(), tile.map_or(Value::Bool(false), Value::from)]);
        }
        return list;
    };
    let block = |(cell, _): &(Cell, _)| cell.map(|place| place.div_euclid(*side));
    sort::by_key(writes, block);
    for writes in writes.chunk_by_mut(|a, b| block(a) == block(b)) {
        list.extend([block_of(writes[0].0, *side).into(), Value::list(listed(writes, inner))]);
    }
    list
}
