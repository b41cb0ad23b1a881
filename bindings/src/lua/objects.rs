//! Coroutines and buffers, read where they lie, and keeping values alive to be read. As in `layout`, what these give lasts only until the VM next
//! runs or allocates.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::{ptr, slice};

use gamehost_luau::{gamehost_buffer, gamehost_coroutine, gamehost_line_of_global, gamehost_push};
use mlua::{Lua, ffi};

use super::layout::{self, Slot};

impl Slot {
    /// What `tostring` shows of an object, which counts up as they are made.
    pub fn serial(&self) -> u64 {
        // SAFETY: it is a live value.
        unsafe { gamehost_luau::gamehost_serial(ptr::from_ref(self).cast()) }
    }

    /// A coroutine's stack, and a number that tells where it has stopped.
    pub fn coroutine(&self) -> Option<(&[Slot], usize)> {
        let (mut count, mut progress) = (0, 0);
        // SAFETY: it is a coroutine, whose stack has this many live values.
        unsafe {
            let stack = gamehost_coroutine(self.object(ffi::LUA_TTHREAD)?, &mut count, &mut progress);
            Some((slice::from_raw_parts(stack.cast(), count), progress))
        }
    }

    pub fn buffer(&self) -> Option<&[u8]> {
        let mut length = 0;
        // SAFETY: it is a buffer of this length.
        unsafe {
            let bytes = gamehost_buffer(self.object(ffi::LUA_TBUFFER)?, &mut length);
            Some(slice::from_raw_parts(bytes, length))
        }
    }

    /// The first line at which this, a file's top level, assigns a global.
    pub fn line_of_global(&self, name: &str) -> Option<u32> {
        let (chunk, name) =
            (self.closure().filter(|chunk| chunk.is_lua())?.pointer(), CString::new(name).ok()?);
        // SAFETY: it is a Lua function.
        u32::try_from(unsafe { gamehost_line_of_global(chunk, name.as_ptr()) }).ok().filter(|line| *line > 0)
    }
}

/// Values that stay alive as long as this does, so that they can be read in place at any time between handlers.
pub struct Pinned {
    slots: Vec<Slot>,
    table: mlua::Table,
    _lua: Lua,
}

impl Pinned {
    /// Pins what `choose` finds from `roots`. It must not use the VM.
    pub fn new(
        lua: &Lua,
        roots: impl mlua::IntoLuaMulti,
        choose: impl FnOnce(&[Slot]) -> Vec<Slot>,
    ) -> mlua::Result<Self> {
        let mut slots = Vec::new();
        // SAFETY: `exec_raw` gives a protected call whose stack is `roots`, with free slots above. The roots keep
        // what was chosen alive until the table does.
        let table = unsafe {
            lua.exec_raw(roots, |state| {
                slots = choose(layout::stack(state));
                ffi::lua_createtable(state, slots.len() as _, 0);
                for (place, slot) in (1..).zip(&slots) {
                    gamehost_push(state, ptr::from_ref(slot).cast());
                    ffi::lua_rawseti_(state, -2, place);
                }
                ffi::lua_insert(state, 1);
                ffi::lua_settop(state, 1);
            })?
        };
        Ok(Self { slots, table, _lua: lua.clone() })
    }

    /// As a Lua list.
    pub fn table(&self) -> &mlua::Table {
        &self.table
    }

    pub fn get(&self, place: usize) -> &Slot {
        &self.slots[place]
    }
}
