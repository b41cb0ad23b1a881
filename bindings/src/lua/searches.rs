//! A bound on Lua's string searches. Each can compare the whole pattern at every place in the text with no chance of
//! an interrupt, which for megabytes of both takes hours.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};

use gamehost_engine::base::limits::{self, SEARCH_WORK};
use mlua::{Function, Lua, Table, ffi};

use super::builder;
use super::layout::{self, Slot};

/// The members of `string` that take a text and then what to look for in it.
const SEARCHES: [&CStr; 5] = [c"find", c"match", c"gmatch", c"gsub", c"split"];

pub fn bound(lua: &Lua) -> mlua::Result<()> {
    let library: Table = lua.globals().raw_get("string")?;
    for name in SEARCHES {
        let key = name.to_string_lossy();
        let original: Function = library.raw_get(&*key)?;
        // SAFETY: `exec_raw` gives a protected call whose stack is the original, which becomes the upvalue. The name
        // is static.
        let bounded: Function = unsafe {
            lua.exec_raw(original, |state| ffi::lua_pushcclosured(state, search, name.as_ptr(), 1))
        }?;
        library.raw_set(&*key, bounded)?;
    }
    Ok(())
}

/// Runs the original in this same call, so that its speed and its error messages stay as they were.
unsafe extern "C-unwind" fn search(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the lengths are read before anything else uses the VM, and Luau leaves `LUA_MINSTACK` free slots. None
    // of the originals has upvalues of its own.
    unsafe {
        let length = |place| layout::stack(state).get(place).map_or(0, Slot::text_length) as u64;
        if length(0) * length(1) > SEARCH_WORK {
            let problem = limits::exceeded("the text's length times the pattern's", SEARCH_WORK);
            builder::raise(state, problem.hint("look for a shorter pattern, or in a part of the text"));
        }
        ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)).map_or(0, |original| original(state))
    }
}
