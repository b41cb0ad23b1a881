//! Freezing a world, at the cost of only its new tables and closures.
//!
//! An object is marked before it is looked into, so a cycle ends, and one that is met again is marked as shared.
#![allow(unsafe_code)]

use gamehost_engine::value::{Code, Kind, Names, Watch};
use mlua::ffi;

use super::layout::{RawClosure, RawTable, RawVariable, Slot};
use super::marks::{CLASS, CONSTANT, FLAT, POINTED_TO, ROOT, SEALED, SHARED};

/// Looking into an object at once finds it in the cache. Below this many levels it waits, so that no chain fills the stack.
const LEVELS_AT_ONCE: u8 = 32;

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
        if let Some(table) = self.slot.table().filter(|table| table.has(SEALED)) {
            let kept = table.readonly.get() & (4 << Watch::TopLevel as u8 | 4 << Watch::Constant as u8);
            table.readonly.set(kept | u8::from(self.was_read_only));
            table.safeenv.set(table.safeenv.get() & !SEALED);
        }
    }
}

struct Walk<'a> {
    names: &'a Names,
    /// Sealed, and not yet looked into.
    waiting: Vec<Slot>,
    constants: Vec<Constant>,
    can_hold: bool,
}

/// Freezes `value` all the way down. Says whether a world can hold it, and gives the top-level tables that it froze.
pub fn seal_in_place(value: &Slot, names: &Names) -> (bool, Vec<Constant>) {
    if value.table().is_some_and(|table| table.has(ROOT)) {
        return (true, Vec::new());
    }
    let is_new = value.table().is_some_and(|table| !table.has(SEALED));
    let mut walk = Walk { names, waiting: Vec::new(), constants: Vec::new(), can_hold: true };
    walk.meet(value, LEVELS_AT_ONCE);
    walk.finish_waiting();
    let (mut can_hold, mut next) = (walk.can_hold, 0);
    while let Some(Constant { slot, .. }) = walk.constants.get(next).cloned() {
        (walk.can_hold, next) = (true, next + 1);
        walk.look_inside(&slot, LEVELS_AT_ONCE);
        walk.finish_waiting();
        // One that is stored only by its name may hold anything.
        can_hold &= walk.can_hold || slot.address().and_then(|address| names.table_name(address)).is_some();
    }
    if let Some(table) = value.table().filter(|table| can_hold && table.has(SEALED) && !table.has(CONSTANT)) {
        table.mark(if is_new && table.has(SHARED) { ROOT | POINTED_TO } else { ROOT });
    }
    (can_hold, walk.constants)
}

impl Walk<'_> {
    fn finish_waiting(&mut self) {
        while let Some(slot) = self.waiting.pop() {
            self.look_inside(&slot, LEVELS_AT_ONCE);
        }
    }

    /// Says whether `thaw` may copy it.
    #[inline(always)]
    fn meet(&mut self, value: &Slot, room: u8) -> bool {
        if value.tag == ffi::LUA_TNUMBER {
            return false;
        }
        let Some(table) = value.table() else { return self.meet_other(value, room) };
        if table.has(SEALED | CLASS) {
            let is_constant = table.has(CONSTANT);
            table.mark(if is_constant { 0 } else { SHARED });
            return !is_constant;
        }
        if table.is_from_loading() {
            self.meet_constant(value, table);
            return false;
        }
        seal(table);
        // Most of a large world is records of numbers, which the collector need never read again.
        if has_lasting_metatable(table) && table.has_only_lasting_fields() {
            table.mark(FLAT);
            // SAFETY: nothing makes a handler's sealed table writable, and the VM keeps every constant.
            unsafe { table.mark_as_leaf() };
        } else {
            self.enter(value, room);
        }
        true
    }

    #[inline(always)]
    fn enter(&mut self, object: &Slot, room: u8) {
        match room.checked_sub(1) {
            Some(room) => self.look_inside(object, room),
            None => self.waiting.push(object.clone()),
        }
    }

    #[cold]
    fn meet_constant(&mut self, value: &Slot, table: &RawTable) {
        // `_G` has no mark, since its `safeenv` is Luau's.
        if value.address().and_then(|address| self.names.kind(Code::Address(address))) != Some(Kind::Class) {
            self.constants
                .push(Constant { slot: value.clone(), was_read_only: table.readonly.get() & 1 != 0 });
            seal(table);
            table.mark(CONSTANT);
        }
    }

    /// `meet`, for what is no number or table.
    #[inline(never)]
    fn meet_other(&mut self, value: &Slot, room: u8) -> bool {
        if let Some(variable) = value.variable() {
            return self.meet_variable(variable, room);
        }
        let Some(closure) = value.closure() else {
            self.can_hold &=
                matches!(value.tag, ffi::LUA_TVECTOR | ffi::LUA_TSTRING | ffi::LUA_TBOOLEAN | ffi::LUA_TNIL);
            return false;
        };
        if !closure.is_lua() {
            self.can_hold &= self.names.number(Code::Address(closure.address())).is_some();
        }
        if !closure.is_lua() || closure.is_from_loading() {
            return false;
        }
        if closure.marks.has(SEALED) {
            closure.marks.add(SHARED);
        } else {
            closure.marks.add(SEALED);
            self.enter(value, room);
        }
        true
    }

    fn meet_variable(&mut self, variable: &RawVariable, room: u8) -> bool {
        if variable.marks.has(CONSTANT) {
            return false;
        }
        if variable.readonly.replace(1) == 0 {
            self.meet(variable.value(), room);
        } else {
            variable.marks.add(SHARED);
        }
        true
    }

    fn look_inside(&mut self, object: &Slot, room: u8) {
        let Some(table) = object.table() else {
            return object.closure().into_iter().for_each(|closure| self.look_at_captured(closure, room));
        };
        let mut has_parts =
            table.metatable().is_some_and(|metatable| self.meet_unless_code(&metatable, room));
        for (place, item) in table.items().iter().enumerate() {
            if item.table().is_some_and(|item| !item.has(SEALED)) {
                table.prefetch_after(place, item);
            }
            has_parts |= self.meet(item, room);
        }
        for (key, value) in table.fields() {
            has_parts |= key.tag != ffi::LUA_TSTRING && self.meet(&key, room);
            has_parts |= self.meet(value, room);
        }
        table.mark(if has_parts || table.has(CONSTANT) { 0 } else { FLAT });
    }

    fn look_at_captured(&mut self, closure: &RawClosure, room: u8) {
        for (place, captured) in (0..).zip(closure.captured()) {
            // A top-level variable belongs to the code, so what it holds is not in the world.
            let may_be_code =
                captured.table().is_some_and(|table| table.has(CONSTANT) && !table.has(SEALED | CLASS));
            if !(may_be_code && closure.upvalue(place).is_some_and(|upvalue| upvalue.is_top_level)) {
                self.meet(captured, room);
            }
        }
        self.meet_unless_code(&closure.environment(), room);
    }

    /// For a metatable or an environment, which is a part of the code if the top level made it.
    #[inline]
    fn meet_unless_code(&mut self, value: &Slot, room: u8) -> bool {
        value.table().is_some_and(|table| !table.has(CONSTANT) && !table.is_from_loading())
            && self.meet(value, room)
    }
}

#[inline(always)]
fn seal(table: &RawTable) {
    table.readonly.set(table.readonly.get() | 1);
    table.mark(SEALED);
}

#[inline(always)]
fn has_lasting_metatable(table: &RawTable) -> bool {
    table.metatable().is_none_or(|metatable| metatable.table().is_some_and(|table| table.has(CONSTANT)))
}
