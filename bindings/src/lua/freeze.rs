//! Freezing a world, at the cost of only its new tables.
//!
//! "Read-only" cannot mean "checked": `table.freeze` is shallow, and library tables are read-only too. So a checked
//! table is marked with its height, which also lets a world that deepens by a level each step be refused in time.
//! The mark lives in the table's `safeenv` byte, which Luau reads only on function environments, where it is 0 or 1.

use gamehost_engine::base::limits::WORLD_DEPTH;
use gamehost_engine::base::math::Maths;
use gamehost_engine::value::Table;
use mlua::{Lua, ffi};

use super::layout::{RawTable, Slot};
use super::slots;

/// Added to a height, to keep a mark apart from the two values that Luau writes.
const MARK_BASE: u8 = 1;

#[inline(always)]
pub fn is_sealed(table: &RawTable) -> bool {
    table.safeenv.get() > MARK_BASE
}

/// The height of `value`, if it is plain data no taller than `room`.
#[inline(always)]
fn freeze(value: &Slot, room: u8) -> Option<u8> {
    if value.tag == ffi::LUA_TNUMBER {
        return Some(0);
    }
    match value.table() {
        Some(table) if is_sealed(table) => {
            Some(table.safeenv.get() - MARK_BASE).filter(|height| *height <= room)
        }
        Some(table) => freeze_new(table, room.checked_sub(1)?),
        None if value.tag == ffi::LUA_TVECTOR => {
            // Dividing leaves NaN or infinity in the part that a vec2 does not have. `==` would see it, until a reload.
            if value.third_part.get() != 0 && Maths::in_use() != Maths::System {
                value.third_part.set(0);
            }
            Some(0)
        }
        None => matches!(value.tag, ffi::LUA_TSTRING | ffi::LUA_TBOOLEAN | ffi::LUA_TNIL).then_some(0),
    }
}

/// A table is marked after its children, so a cycle runs out of room.
fn freeze_new(table: &RawTable, room_inside: u8) -> Option<u8> {
    if table.has_metatable() {
        return None;
    }
    let mut tallest = 0;
    for item in table.items() {
        tallest = tallest.max(freeze(item, room_inside)?);
    }
    for (key, value) in table.fields() {
        if key.tag != ffi::LUA_TSTRING {
            key.whole_number()?;
        }
        tallest = tallest.max(freeze(value, room_inside)?);
    }
    table.readonly.set(table.readonly.get() | 1);
    table.safeenv.set(tallest + 1 + MARK_BASE);
    Some(tallest + 1)
}

/// Freezes `value` all the way down, and says whether it is plain data.
pub fn seal_in_place(value: &Slot) -> bool {
    freeze(value, WORLD_DEPTH as u8).is_some()
}

pub fn seal(lua: &Lua, value: &mlua::Value) -> bool {
    slots::with_slots(lua, value, |slots| seal_in_place(&slots[0])).unwrap_or(false)
}
