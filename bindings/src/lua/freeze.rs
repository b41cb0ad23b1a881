//! Freezing a world, at the cost of only its new tables.
//!
//! "Read-only" cannot mean "checked": `table.freeze` is shallow, and library tables are read-only too. So a checked
//! table is marked with its height, which also lets a world that deepens by a level each step be refused in time.
//! The mark lives in the table's `safeenv` byte, which Luau reads only on function environments, where it is 0 or 1.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::OnceLock;

use gamehost_host::limits::WORLD_DEPTH;
use gamehost_host::value::whole;
use mlua::{Lua, ffi};

/// Added to a height, to keep a mark apart from the two values that Luau writes.
const MARK_BASE: u8 = 1;

/// Where the `safeenv` byte is in a table, found by watching Luau set it rather than by assuming a layout.
///
/// # Safety
/// `state` must be in a protected call, with a free slot.
unsafe fn mark_offset(state: *mut ffi::lua_State) -> usize {
    static OFFSET: OnceLock<usize> = OnceLock::new();
    // SAFETY: a table is far larger than 8 bytes, and stays in place while it is on the stack.
    *OFFSET.get_or_init(|| unsafe {
        ffi::lua_newtable(state);
        let header = ffi::lua_topointer(state, -1).cast::<[u8; 8]>();
        let before = header.read_volatile();
        ffi::lua_setsafeenv(state, -1, 1);
        let after = header.read_volatile();
        ffi::lua_pop(state, 1);
        (0..8)
            .find(|place| before[*place] != after[*place])
            .expect("`safeenv` is in a Luau table's first bytes")
    })
}

/// The height of the value at the top of the stack, which is at `index`, if it is plain data no taller than `room`.
/// A table is marked after its children, so a cycle runs out of room.
///
/// # Safety
/// There must be two free slots for each level of `room`.
unsafe fn freeze(state: *mut ffi::lua_State, index: c_int, mark_offset: usize, room: u8) -> Option<u8> {
    // SAFETY: the value's type is checked before each use, and the caller has made room for each key and value.
    // A failure leaves entries on the stack, which the caller discards.
    unsafe {
        match ffi::lua_type(state, index) {
            ffi::LUA_TNUMBER | ffi::LUA_TSTRING | ffi::LUA_TBOOLEAN | ffi::LUA_TVECTOR => return Some(0),
            ffi::LUA_TTABLE => {}
            _ => return None,
        }
        let mark = ffi::lua_topointer(state, index).cast::<u8>().cast_mut().add(mark_offset);
        if *mark > MARK_BASE {
            return Some(*mark - MARK_BASE).filter(|height| *height <= room);
        }
        let room = room.checked_sub(1)?;
        if !ffi::lua_getmetatablepointer(state, index).is_null() {
            return None;
        }
        let (mut cursor, mut height) = (0, 1);
        loop {
            cursor = ffi::lua_rawiter(state, index, cursor);
            if cursor < 0 {
                break;
            }
            match ffi::lua_type(state, index + 1) {
                ffi::LUA_TSTRING => {}
                ffi::LUA_TNUMBER => _ = whole(ffi::lua_tonumber(state, index + 1))?,
                _ => return None,
            }
            height = height.max(1 + freeze(state, index + 2, mark_offset, room)?);
            ffi::lua_settop(state, index);
        }
        ffi::lua_setreadonly(state, index, 1);
        *mark = height + MARK_BASE;
        Some(height)
    }
}

/// Freezes `value` all the way down, and says whether it is plain data.
pub fn seal(lua: &Lua, value: &mlua::Value) -> bool {
    let mut is_plain = false;
    // SAFETY: `exec_raw` gives a protected call whose only stack entry is `value`, and the room is made here.
    let _ = unsafe {
        lua.exec_raw::<()>(value, |state| {
            ffi::lua_rawcheckstack(state, 2 * WORLD_DEPTH as c_int + 4);
            is_plain = freeze(state, 1, mark_offset(state), WORLD_DEPTH as u8).is_some();
            ffi::lua_settop(state, 0);
        })
    };
    is_plain
}
