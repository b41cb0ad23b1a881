//! Makes Lua values from the host's, on the stack.
//!
//! Every function here takes a live `lua_State` inside a protected call. Luau reports errors as C++ exceptions,
//! which unwind Rust frames and run their destructors.
#![allow(unsafe_code)]

mod graph;

use std::cell::RefCell;
use std::ffi::{CStr, c_int};

use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::context::Context;
use gamehost_engine::value::{ArrayPart, Key, Names, Value};
use mlua::{Lua, ffi};
use rustc_hash::FxHashMap;

use super::layout::{self, Slot};

/// In the registry: all that has a name, by its number.
pub const NAMED: &CStr = c"gamehost.named";
/// A closure of each site, by its number, that has only its top-level variables.
pub const BLANKS: &CStr = c"gamehost.blanks";
/// A function that gives such closures for the text of a chunk.
pub const LOAD_BLANKS: &CStr = c"gamehost.load_blanks";

pub fn keep(lua: &Lua, key: &CStr, value: impl mlua::IntoLua) -> mlua::Result<()> {
    lua.set_named_registry_value(&key.to_string_lossy(), value)
}

/// `value` as a new, writable Lua value, in which shared tables are still shared.
pub fn build(lua: &Lua, value: &Value, context: &RefCell<Context>) -> mlua::Result<mlua::Value> {
    match value {
        Value::Nil => Ok(mlua::Value::Nil),
        Value::Float(number) => Ok(mlua::Value::Number(*number)),
        // SAFETY: `exec_raw` gives a protected call with at least `LUA_MINSTACK` free slots.
        _ => unsafe { lua.exec_raw((), |state| push(state, value, context, true)) },
    }
}

/// Nil for a table or a function.
///
/// # Safety
/// There must be room for one more value.
#[inline(always)]
pub unsafe fn push_plain(state: *mut ffi::lua_State, value: &Value) {
    // SAFETY: the caller has made room, and Luau copies the bytes.
    unsafe {
        match value {
            Value::Bool(flag) => ffi::lua_pushboolean(state, c_int::from(*flag)),
            Value::Int(number) => ffi::lua_pushnumber(state, *number as f64),
            Value::Float(number) => ffi::lua_pushnumber(state, *number),
            Value::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
            Value::Bytes(bytes) => ffi::lua_pushlstring_(state, bytes.as_ptr().cast(), bytes.len()),
            Value::Vec2(point) => ffi::lua_pushvector(state, point.x, point.y, 0.0),
            Value::Nil | Value::List(_) | Value::Map(_) | Value::Code(_) | Value::Graph(_) => {
                ffi::lua_pushnil(state)
            }
        }
    }
}

/// # Safety
/// There must be room for one more value.
#[cold]
pub unsafe fn raise(state: *mut ffi::lua_State, problem: Problem) -> ! {
    // SAFETY: the caller has made room for the message.
    unsafe {
        push_plain(state, &problem.to_string().into());
        drop(problem);
        ffi::lua_error(state)
    }
}

/// Unless it `keeps_identity`, each place where a table appears gets its own.
///
/// # Safety
/// There must be room for two more values.
#[inline(always)]
pub unsafe fn push(
    state: *mut ffi::lua_State,
    value: &Value,
    context: &RefCell<Context>,
    keeps_identity: bool,
) {
    // SAFETY: the caller has made room for the table of made tables and for the result, which replaces it.
    unsafe {
        if !matches!(value, Value::List(_) | Value::Map(_) | Value::Code(_) | Value::Graph(_)) {
            return push_plain(state, value);
        }
        ffi::lua_newtable(state);
        let (names, made) = (&context.borrow().loaded.names.clone(), ffi::lua_gettop(state));
        let (tables, chunks) = Default::default();
        Builder { state, names, keeps_identity, made, tables, chunks }.push(value);
        ffi::lua_remove(state, -2);
    }
}

struct Builder<'a> {
    state: *mut ffi::lua_State,
    names: &'a Names,
    keeps_identity: bool,
    /// Where the stack has a list of what may be needed again.
    made: c_int,
    /// The places in that of shared tables, by their addresses, and of compiled chunks' blanks, by their texts.
    tables: FxHashMap<usize, c_int>,
    chunks: FxHashMap<Key, c_int>,
}

impl Builder<'_> {
    unsafe fn push(&mut self, value: &Value) {
        let state = self.state;
        // SAFETY: room is made for a table, a key and a value. Each set pops what was pushed for it. A list is made
        // with a place for each item.
        unsafe {
            ffi::lua_rawcheckstack(state, 4);
            match value {
                Value::List(_) | Value::Map(_) => {}
                Value::Code(name) => return self.push_named(name),
                Value::Graph(graph) => return self.push_graph(graph),
                _ => return push_plain(state, value),
            }
            let address = value.shared_address().filter(|_| self.keeps_identity);
            if let Some(place) = address.and_then(|address| self.tables.get(&address)) {
                ffi::lua_rawgeti_(state, self.made, *place);
                return;
            }
            if let Value::List(items) = value {
                ffi::lua_createtable(state, items.len() as c_int, 0);
                for (place, item) in items.iter().enumerate() {
                    if let Some((number, list)) =
                        item.as_number().zip(layout::stack(state).last().and_then(Slot::table))
                    {
                        list.set_number(place, number);
                    } else {
                        self.push(item);
                        ffi::lua_rawseti_(state, -2, place as c_int + 1);
                    }
                }
            } else if let Value::Map(map) = value {
                self.push_empty_map(map.keys().map(|key| Some(key.clone())), map.array_part);
                for (key, item) in map.iter() {
                    push_plain(state, &key.to_value());
                    self.push(item);
                    ffi::lua_rawset(state, -3);
                }
                self.finish_map(map.array_part, |this| {
                    map.class.iter().for_each(|class| this.push_named(class))
                });
            }
            if let Some(address) = address {
                let place = self.remember();
                self.tables.insert(address, place);
            }
        }
    }

    /// Adds what is on top of the stack to those made, and gives its place.
    unsafe fn remember(&self) -> c_int {
        let place = (self.tables.len() + self.chunks.len()) as c_int + 1;
        // SAFETY: the caller has made room for a copy, which the set pops.
        unsafe {
            ffi::lua_pushvalue(self.state, -1);
            ffi::lua_rawseti_(self.state, self.made, place);
        }
        place
    }

    unsafe fn push_empty_map(
        &self,
        keys: impl ExactSizeIterator<Item = Option<Key>>,
        array_part: Option<ArrayPart>,
    ) {
        let (count, capacity) = (keys.len(), array_part.map_or(0, |part| part.capacity));
        let is_item =
            |key: &Option<Key>| matches!(key, Some(Key::Int(index)) if (1..=capacity.into()).contains(index));
        let items = if capacity > 0 { keys.filter(is_item).count() } else { 0 };
        // SAFETY: the caller has made room.
        unsafe { ffi::lua_createtable(self.state, capacity as c_int, (count - items) as c_int) };
    }

    /// Gives the table on top of the stack its length, and the metatable that `push_metatable` may push.
    unsafe fn finish_map(&mut self, array_part: Option<ArrayPart>, push_metatable: impl FnOnce(&mut Self)) {
        // SAFETY: the caller has made room. Only a table is made a metatable.
        unsafe {
            let table = ffi::lua_gettop(self.state);
            if let Some(ArrayPart { length, .. }) = array_part {
                gamehost_luau::gamehost_set_length(self.state, length as c_int);
            }
            push_metatable(self);
            if ffi::lua_gettop(self.state) > table && ffi::lua_type(self.state, -1) == ffi::LUA_TTABLE {
                ffi::lua_setmetatable(self.state, table);
            }
            ffi::lua_settop(self.state, table);
        }
    }

    /// Nil for a name that the game does not have.
    unsafe fn push_named(&self, name: &str) {
        // SAFETY: the caller has made room for two values.
        unsafe { self.push_listed(NAMED, self.names.find(name)) }
    }

    unsafe fn push_listed(&self, list: &CStr, number: Option<usize>) {
        // SAFETY: the caller has made room for two values. With any names at all, the registry has their lists.
        unsafe {
            let Some(number) = number else { return ffi::lua_pushnil(self.state) };
            ffi::lua_rawgetfield(self.state, ffi::LUA_REGISTRYINDEX, list.as_ptr());
            ffi::lua_rawgeti_(self.state, -1, number as c_int + 1);
            ffi::lua_remove(self.state, -2);
        }
    }
}
