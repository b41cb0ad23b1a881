//! Values on Luau's stack, read and written through the C API. A draw call costs a third of what it does through
//! mlua's safe layer, and reading a table allocates nothing.
//!
//! Every function here takes a live `lua_State` inside a protected call. Luau reports errors as C++ exceptions,
//! which unwind Rust frames and run their destructors.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::c_int;

use gamehost_host::context::Context;
use gamehost_host::math::vec2;
use gamehost_host::problem::{Problem, Result};
use gamehost_host::value::{Arg, Key, Shape, Table, Value, Visitor};
use mlua::{Lua, ffi};

use crate::api::{self, MOST_ARGUMENTS};

/// A stack slot. It must keep its value for as long as this is used.
#[derive(Clone, Copy)]
struct Slot {
    state: *mut ffi::lua_State,
    /// Absolute, so that pushes do not move it.
    index: c_int,
}

impl Slot {
    #[inline(always)]
    fn arg(&self) -> Arg<'_> {
        let Self { state, index } = *self;
        // SAFETY: the slot holds a value of the type just asked for, which keeps a string or vector alive and in place
        // while `self` is borrowed. No script runs meanwhile.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TNUMBER => Arg::Number(ffi::lua_tonumber(state, index)),
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(state, index, &mut length);
                    let bytes = std::slice::from_raw_parts(start.cast::<u8>(), length);
                    std::str::from_utf8(bytes).map_or(Arg::Bytes(bytes), Arg::Text)
                }
                ffi::LUA_TTABLE => Arg::Table(self),
                ffi::LUA_TVECTOR => {
                    let parts = ffi::lua_tovector(state, index);
                    Arg::Vec2(vec2(*parts, *parts.add(1)))
                }
                ffi::LUA_TBOOLEAN => Arg::Bool(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNIL | ffi::LUA_TNONE => Arg::Nil,
                ffi::LUA_TFUNCTION => Arg::Other("a function"),
                ffi::LUA_TTHREAD => Arg::Other("a coroutine"),
                ffi::LUA_TBUFFER => Arg::Other("a buffer"),
                _ => Arg::Other("a special value"),
            }
        }
    }
}

impl Table for Slot {
    fn shape(&self) -> Shape {
        Shape::Either
    }

    fn visit(&self, each: &mut Visitor<'_>) -> Result<()> {
        let state = self.state;
        // SAFETY: the slot holds a table. Room is made for a key and a value, and both are popped after each use.
        unsafe {
            if ffi::lua_checkstack(state, 3) == 0 {
                return Err(Problem::new("not enough memory"));
            }
            let top = ffi::lua_gettop(state);
            let (key, value) = (Self { state, index: top + 1 }, Self { state, index: top + 2 });
            let mut visit_pushed = || {
                let result = each(key.arg(), value.arg());
                ffi::lua_settop(state, top);
                result
            };
            // A list's items may sit in the hash part, where iteration does not meet them in order.
            let length = ffi::lua_objlen(state, self.index) as c_int;
            let mut in_order = 0;
            while in_order < length {
                ffi::lua_pushnumber(state, f64::from(in_order + 1));
                if ffi::lua_rawgeti_(state, self.index, in_order + 1) == ffi::LUA_TNIL {
                    ffi::lua_settop(state, top);
                    break;
                }
                in_order += 1;
                visit_pushed()?;
            }
            let mut cursor = 0;
            loop {
                cursor = ffi::lua_rawiter(state, self.index, cursor);
                if cursor < 0 {
                    return Ok(());
                }
                match key.arg() {
                    Arg::Number(index)
                        if index.fract() == 0.0 && (1.0..=f64::from(in_order)).contains(&index) =>
                    {
                        ffi::lua_settop(state, top);
                    }
                    _ => visit_pushed()?,
                }
            }
        }
    }

    fn identity(&self) -> Option<usize> {
        // SAFETY: the slot holds a table.
        Some(unsafe { ffi::lua_topointer(self.state, self.index) } as usize)
    }

    fn has_metatable(&self) -> bool {
        // SAFETY: the slot holds a table.
        !unsafe { ffi::lua_getmetatablepointer(self.state, self.index) }.is_null()
    }
}

/// Shows `value` to `reader`, which must not run script code.
pub fn inspect<T>(lua: &Lua, value: &mlua::Value, reader: impl FnOnce(Arg<'_>) -> Result<T>) -> Result<T> {
    let mut result = Err(Problem::new("not enough memory"));
    // SAFETY: `exec_raw` gives a protected call whose only stack entry is `value`.
    let _ = unsafe { lua.exec_raw::<()>(value, |state| result = reader(Slot { state, index: 1 }.arg())) };
    result
}

/// Pushes `value`. Tables already made are kept in the table at `made`, by address, so shared ones stay shared.
struct Builder {
    state: *mut ffi::lua_State,
    made: c_int,
    places: HashMap<usize, c_int>,
}

impl Builder {
    /// # Safety
    /// There must be room for one more value.
    #[inline(always)]
    unsafe fn push_plain(state: *mut ffi::lua_State, value: &Value) {
        // SAFETY: the caller has made room, and Luau copies the bytes.
        unsafe {
            match value {
                Value::Bool(flag) => ffi::lua_pushboolean(state, c_int::from(*flag)),
                Value::Int(number) => ffi::lua_pushnumber(state, *number as f64),
                Value::Float(number) => ffi::lua_pushnumber(state, *number),
                Value::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
                Value::Bytes(bytes) => ffi::lua_pushlstring_(state, bytes.as_ptr().cast(), bytes.len()),
                Value::Vec2(point) => ffi::lua_pushvector(state, point.x, point.y, 0.0),
                Value::Nil | Value::List(_) | Value::Map(_) => ffi::lua_pushnil(state),
            }
        }
    }

    /// # Safety
    /// There must be room for two more values.
    #[inline(always)]
    unsafe fn push_any(state: *mut ffi::lua_State, value: &Value) {
        // SAFETY: the caller has made room for the table of made tables and for the result, which replaces it.
        unsafe {
            if value.address().is_none() {
                return Self::push_plain(state, value);
            }
            ffi::lua_newtable(state);
            Self { state, made: ffi::lua_gettop(state), places: HashMap::new() }.push(value);
            ffi::lua_remove(state, -2);
        }
    }

    unsafe fn push(&mut self, value: &Value) {
        let state = self.state;
        // SAFETY: room is made for a table, a key and a value. Each set pops what was pushed for it.
        unsafe {
            ffi::lua_rawcheckstack(state, 3);
            let Some(address) = value.address() else { return Self::push_plain(state, value) };
            if let Some(place) = self.places.get(&address) {
                ffi::lua_rawgeti_(state, self.made, *place);
                return;
            }
            match value {
                Value::List(items) => ffi::lua_createtable(state, items.len() as c_int, 0),
                _ => ffi::lua_createtable(state, 0, value.entries(1).size_hint().0 as c_int),
            }
            for (key, item) in value.entries(1) {
                match key {
                    Key::Int(index) => ffi::lua_pushnumber(state, index as f64),
                    Key::Text(text) => Self::push_plain(state, &Value::Text(text)),
                    Key::Bytes(bytes) => Self::push_plain(state, &Value::Bytes(bytes)),
                }
                self.push(item);
                ffi::lua_rawset(state, -3);
            }
            if value.is_shared() {
                let place = self.places.len() as c_int + 1;
                self.places.insert(address, place);
                ffi::lua_pushvalue(state, -1);
                ffi::lua_rawseti_(state, self.made, place);
            }
        }
    }
}

/// `value` as a new, writable Lua value.
pub fn build(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    match value {
        Value::Nil => Ok(mlua::Value::Nil),
        Value::Float(number) => Ok(mlua::Value::Number(*number)),
        // SAFETY: `exec_raw` gives a protected call with at least `LUA_MINSTACK` free slots.
        _ => unsafe { lua.exec_raw((), |state| Builder::push_any(state, value)) },
    }
}

/// The C function behind every shared API function. Its upvalues are the description and the context.
unsafe extern "C-unwind" fn dispatch(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `bind` set both upvalues, to a static and to a context that outlives the VM. Slots up to the top hold
    // the arguments for the whole call, and Luau leaves `LUA_MINSTACK` free slots above them.
    unsafe {
        let function = &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)).cast::<api::Function>();
        let context = &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(2)).cast::<RefCell<Context>>();
        let slots: [Slot; MOST_ARGUMENTS] =
            std::array::from_fn(|place| Slot { state, index: place as c_int + 1 });
        let mut count = (ffi::lua_gettop(state) as usize).min(MOST_ARGUMENTS);
        let mut args = [Arg::Nil; MOST_ARGUMENTS];
        for (arg, slot) in args.iter_mut().zip(&slots[..count]) {
            *arg = slot.arg();
        }
        // Lua passes what it has: `list.map(items, vec.length)` adds an index, and nobody means it as an argument.
        if function.access != api::Access::Draws || args[count.saturating_sub(1)].is_nil() {
            count = count.min(function.parameters.len());
        }
        let result = function.call(&mut context.borrow_mut(), &args[..count]);
        match result {
            Ok(Value::Nil) if function.returns.is_none() => 0,
            Ok(value) => {
                Builder::push_any(state, &value);
                1
            }
            Err(problem) => raise(state, problem),
        }
    }
}

/// # Safety
/// There must be room for one more value.
#[cold]
pub unsafe fn raise(state: *mut ffi::lua_State, problem: Problem) -> ! {
    // SAFETY: the caller has made room for the message.
    unsafe {
        Builder::push_plain(state, &problem.to_string().into());
        drop(problem);
        ffi::lua_error(state)
    }
}

/// `function` as a Lua function. The VM keeps `context` alive, as its app data.
pub fn bind(lua: &Lua, function: &'static api::Function) -> mlua::Result<mlua::Function> {
    let context = lua
        .app_data_ref::<gamehost_host::context::SharedContext>()
        .map(|context| std::rc::Rc::as_ptr(&context));
    let context = context.ok_or_else(|| mlua::Error::runtime("the VM has no context"))?;
    // SAFETY: `exec_raw` gives a protected call with free slots. The pointers are only ever read, by `dispatch`.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_pushlightuserdata(state, std::ptr::from_ref(function).cast_mut().cast());
            ffi::lua_pushlightuserdata(state, context.cast_mut().cast());
            ffi::lua_pushcclosure(state, dispatch, 2);
        })
    }
}
