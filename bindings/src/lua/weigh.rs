//! What a keyframe costs. The walk skips whatever two worlds share, so it too costs only what changed.

use std::collections::HashMap;

use gamehost_engine::base::limits::WORLD_DEPTH;
use mlua::ffi;

use super::freeze::is_sealed;
use super::layout::{RawTable, Slot};

/// Roughly the bytes of `new` that `old` does not share. `budget` bounds the walk of a table that appears many times.
pub fn weigh(new: &Slot, old: Option<&Slot>, budget: usize) -> usize {
    weigh_within(new, old, budget, WORLD_DEPTH)
}

#[inline(always)]
fn weigh_within(new: &Slot, old: Option<&Slot>, budget: usize, levels: usize) -> usize {
    if new.address().is_none() || new.address() == old.and_then(Slot::address) {
        return 0;
    }
    match new.table() {
        // Any other, such as a class, belongs to the code.
        Some(table) if is_sealed(table) && levels > 0 => {
            weigh_table(table, old.and_then(Slot::table), budget, levels - 1)
        }
        _ => new.text_length(),
    }
}

fn weigh_table(new: &RawTable, old: Option<&RawTable>, budget: usize, levels: usize) -> usize {
    let mut bytes = new.bytes();
    let mut add = |value, kept| {
        if bytes < budget {
            bytes += weigh_within(value, kept, budget - bytes, levels);
        }
    };
    for (place, item) in new.items().iter().enumerate() {
        add(item, old.and_then(|old| old.items().get(place)));
    }
    let name = |key: &Slot| (key.address(), key.whole_number());
    let mut old_fields: Option<HashMap<_, _>> = None;
    for (key, value) in
        new.fields().filter(|(_, value)| matches!(value.tag, ffi::LUA_TTABLE | ffi::LUA_TSTRING))
    {
        let fields = || old.into_iter().flat_map(RawTable::fields).map(|(key, value)| (name(&key), value));
        let kept = if old.is_some_and(|old| old.bytes() > SEARCHED_BYTES) {
            old_fields.get_or_insert_with(|| fields().collect()).get(&name(&key)).copied()
        } else {
            fields().find(|(old_name, _)| *old_name == name(&key)).map(|(_, value)| value)
        };
        add(value, kept);
    }
    bytes
}

/// A table up to this size is quicker to search than to index.
const SEARCHED_BYTES: usize = 2048;
