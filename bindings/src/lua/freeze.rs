//! Freezing a world, at the cost of only its new tables.
//!
//! "Read-only" cannot mean "checked": `table.freeze` is shallow, and library tables are read-only too. So a checked
//! table is marked with its height, which also lets a world that deepens by a level each step be refused in time.
//! The mark lives in the table's `safeenv` byte, which Luau reads only on function environments, where it is 0 or 1.
//! A table that the world holds by its name has a mark there too, and is never frozen.
#![allow(unsafe_code)]

use gamehost_engine::base::limits::WORLD_DEPTH;
use gamehost_engine::value::{Code, Names, Watch};
use gamehost_luau::layout::{MARK_CLASS, MARK_TEMPLATE};
use mlua::ffi;

use super::layout::{RawTable, Slot};

/// Added to a height, to keep a mark apart from the two values that Luau writes.
const MARK_BASE: u8 = 1;

const _: () = assert!(WORLD_DEPTH + (MARK_BASE as usize) < MARK_TEMPLATE);

#[inline(always)]
pub fn is_sealed(table: &RawTable) -> bool {
    table.safeenv.get() > MARK_BASE && !is_named(table)
}

#[inline(always)]
pub fn is_named(table: &RawTable) -> bool {
    table.safeenv.get() >= MARK_TEMPLATE as u8
}

/// `thaw` never copies a class.
pub fn mark_named(table: &RawTable, is_class: bool) {
    table.safeenv.set(if is_class { MARK_CLASS } else { MARK_TEMPLATE } as u8);
}

/// A top-level table that has been frozen, which `constants` may undo.
#[derive(Clone)]
pub struct Constant {
    pub slot: Slot,
    /// By the game's own `table.freeze`.
    was_read_only: bool,
}

impl Constant {
    /// What was worked out from it while it could not change is forgotten, with the bits that watched it.
    pub fn unfreeze(&self) {
        if let Some(table) = self.slot.table().filter(|table| is_sealed(table)) {
            let kept = table.readonly.get() & 4 << Watch::TopLevel as u8;
            table.readonly.set(kept | u8::from(self.was_read_only));
            table.safeenv.set(0);
        }
    }
}

struct Walk<'a> {
    names: &'a Names,
    constants: Vec<Constant>,
}

/// The height of `value`, if a world can hold it and it is no taller than `room`.
#[inline(always)]
fn freeze(value: &Slot, room: u8, walk: &mut Walk<'_>) -> Option<u8> {
    if value.tag == ffi::LUA_TNUMBER {
        return Some(0);
    }
    let Some(table) = value.table() else { return freeze_other(value, walk.names).then_some(0) };
    if table.safeenv.get() <= MARK_BASE {
        let room_inside = room.checked_sub(1)?;
        if !table.is_surely_from_a_handler() && value.is_from_loading() {
            return freeze_constant(value, table, room_inside, walk);
        }
        return if freeze_leaf(table) { Some(1) } else { freeze_new(table, room_inside, walk) };
    }
    if is_named(table) {
        Some(0)
    } else {
        Some(table.safeenv.get() - MARK_BASE).filter(|height| *height <= room)
    }
}

/// Says whether a world can hold `value`, which is no number or table.
#[inline(never)]
fn freeze_other(value: &Slot, names: &Names) -> bool {
    if let Some(function) = value.object(ffi::LUA_TFUNCTION) {
        return names.number(Code::Address(function.addr())).is_some();
    }
    matches!(value.tag, ffi::LUA_TVECTOR | ffi::LUA_TSTRING | ffi::LUA_TBOOLEAN | ffi::LUA_TNIL)
}

/// Most of a large world is records of numbers, which the collector need never read again. Says whether this is one.
#[inline(always)]
fn freeze_leaf(table: &RawTable) -> bool {
    let is_leaf = table.metatable().is_none_or(|class| class.table().is_some_and(is_named))
        && table.has_only_lasting_fields();
    if is_leaf {
        mark_sealed(table, 1);
        // SAFETY: nothing makes a handler's sealed table writable, and the VM keeps all that has a name.
        unsafe { table.mark_as_leaf() };
    }
    is_leaf
}

#[inline(always)]
fn mark_sealed(table: &RawTable, height: u8) {
    table.readonly.set(table.readonly.get() | 1);
    table.safeenv.set(height + MARK_BASE);
}

#[cold]
fn freeze_constant(value: &Slot, table: &RawTable, room_inside: u8, walk: &mut Walk<'_>) -> Option<u8> {
    let was_read_only = table.readonly.get() & 1 != 0;
    freeze_new(table, room_inside, walk)
        .inspect(|_| walk.constants.push(Constant { slot: value.clone(), was_read_only }))
}

/// A table is marked after its children, so a cycle runs out of room.
fn freeze_new(table: &RawTable, room_inside: u8, walk: &mut Walk<'_>) -> Option<u8> {
    if let Some(class) = table.metatable().filter(|class| !class.table().is_some_and(is_named)) {
        walk.names.number(Code::Address(class.address()?))?;
    }
    let mut tallest = 0;
    for (place, item) in table.items().iter().enumerate() {
        if item.table().is_some_and(|item| item.safeenv.get() <= MARK_BASE) {
            table.prefetch_after(place, item);
        }
        tallest = tallest.max(freeze(item, room_inside, walk)?);
    }
    for (key, value) in table.fields() {
        if key.tag != ffi::LUA_TSTRING {
            key.whole_number()?;
        }
        tallest = tallest.max(freeze(value, room_inside, walk)?);
    }
    mark_sealed(table, tallest + 1);
    Some(tallest + 1)
}

/// Freezes `value` all the way down. Says whether a world can hold it, and gives the top-level tables that it froze.
pub fn seal_in_place(value: &Slot, names: &Names) -> (bool, Vec<Constant>) {
    let mut walk = Walk { names, constants: Vec::new() };
    (freeze(value, WORLD_DEPTH as u8, &mut walk).is_some(), walk.constants)
}
