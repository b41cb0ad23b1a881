//! Calls between Luau and the host, through the C API. A draw call costs a fraction of what it does through mlua's
//! safe layer.
//!
//! Every function here takes a live `lua_State` inside a protected call. Luau reports errors as C++ exceptions,
//! which unwind Rust frames and run their destructors.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CStr, c_int};
use std::rc::Rc;

use gamehost_engine::base::math::vec2;
use gamehost_engine::base::panics;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::context::{Context, Phase, SharedContext};
use gamehost_engine::value::{Arg, ArrayPart, Key, Names, Value};
use mlua::{Lua, ffi};

use super::{freeze, heap, layout};
use crate::api::{self, MOST_ARGUMENTS};

/// In the registry: all that has a name, by its number.
const NAMED_KEY: &CStr = c"gamehost.named";

pub fn keep_named(lua: &Lua, things: &mlua::Table) -> mlua::Result<()> {
    lua.set_named_registry_value(&NAMED_KEY.to_string_lossy(), things)
}

/// Pushes `value`. Tables already made are kept in the table at `made`, by address, so shared ones stay shared.
struct Builder<'a> {
    state: *mut ffi::lua_State,
    names: &'a Names,
    made: c_int,
    places: HashMap<usize, c_int>,
}

impl Builder<'_> {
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
                Value::Nil | Value::List(_) | Value::Map(_) | Value::Code(_) => ffi::lua_pushnil(state),
            }
        }
    }

    /// # Safety
    /// There must be room for two more values.
    #[inline(always)]
    unsafe fn push_any(state: *mut ffi::lua_State, value: &Value, context: &RefCell<Context>) {
        // SAFETY: the caller has made room for the table of made tables and for the result, which replaces it.
        unsafe {
            if !matches!(value, Value::List(_) | Value::Map(_) | Value::Code(_)) {
                return Self::push_plain(state, value);
            }
            ffi::lua_newtable(state);
            let names = &context.borrow().loaded.names.clone();
            Builder { state, names, made: ffi::lua_gettop(state), places: HashMap::new() }.push(value);
            ffi::lua_remove(state, -2);
        }
    }

    /// Nil for a name that the game does not have.
    ///
    /// # Safety
    /// There must be room for two more values.
    unsafe fn push_named(&self, name: &str) {
        // SAFETY: the caller has made room. With any names at all, the registry has their list.
        unsafe {
            let Some(number) = self.names.find(name) else { return ffi::lua_pushnil(self.state) };
            ffi::lua_rawgetfield(self.state, ffi::LUA_REGISTRYINDEX, NAMED_KEY.as_ptr());
            ffi::lua_rawgeti_(self.state, -1, number as c_int + 1);
            ffi::lua_remove(self.state, -2);
        }
    }

    unsafe fn push(&mut self, value: &Value) {
        let state = self.state;
        // SAFETY: room is made for a table, a key and a value. Each set pops what was pushed for it.
        unsafe {
            ffi::lua_rawcheckstack(state, 3);
            if let Value::Code(name) = value {
                return self.push_named(name);
            }
            let Some(address) = value.address() else { return Self::push_plain(state, value) };
            if let Some(place) = self.places.get(&address) {
                ffi::lua_rawgeti_(state, self.made, *place);
                return;
            }
            let array_part = if let Value::Map(map) = value { map.array_part } else { None };
            match (value, array_part) {
                (Value::List(items), _) => ffi::lua_createtable(state, items.len() as c_int, 0),
                (Value::Map(map), Some(ArrayPart { capacity, .. })) => {
                    let items = map.range(Key::Int(1)..Key::Int(i64::from(capacity) + 1)).count();
                    ffi::lua_createtable(state, capacity as c_int, (map.len() - items) as c_int);
                }
                _ => ffi::lua_createtable(state, 0, value.entries(1).size_hint().0 as c_int),
            }
            let items = if let Value::List(items) = value { &items[..] } else { &[] };
            for (place, item) in (1..).zip(items) {
                match item {
                    Value::Int(_) | Value::Float(_) => Self::push_plain(state, item),
                    _ => self.push(item),
                }
                ffi::lua_rawseti_(state, -2, place);
            }
            for (key, item) in items.is_empty().then(|| value.entries(1)).into_iter().flatten() {
                match key {
                    Key::Int(index) => ffi::lua_pushnumber(state, index as f64),
                    Key::Text(text) => Self::push_plain(state, &Value::Text(text)),
                    Key::Bytes(bytes) => Self::push_plain(state, &Value::Bytes(bytes)),
                }
                self.push(item);
                ffi::lua_rawset(state, -3);
            }
            if let Some(ArrayPart { length, .. }) = array_part {
                gamehost_luau::gamehost_set_length(state, length as c_int);
            }
            if let Some(class) = value.code_name() {
                self.push_named(class);
                match ffi::lua_type(state, -1) {
                    ffi::LUA_TTABLE => _ = ffi::lua_setmetatable(state, -2),
                    _ => ffi::lua_pop(state, 1),
                }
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
pub fn build(lua: &Lua, value: &Value, context: &RefCell<Context>) -> mlua::Result<mlua::Value> {
    match value {
        Value::Nil => Ok(mlua::Value::Nil),
        Value::Float(number) => Ok(mlua::Value::Number(*number)),
        // SAFETY: `exec_raw` gives a protected call with at least `LUA_MINSTACK` free slots.
        _ => unsafe { lua.exec_raw((), |state| Builder::push_any(state, value, context)) },
    }
}

struct Binding {
    function: *const api::ApiFunction,
    context: *const RefCell<Context>,
}

/// The C function behind every shared API function. Its upvalue is a `Binding`.
#[inline(never)]
unsafe extern "C-unwind" fn dispatch(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `bind` set the upvalue, with a function and a context that the VM keeps. The VM is idle while the
    // arguments are in use, since its `Gate` is shut. Luau leaves `LUA_MINSTACK` free slots above them.
    unsafe {
        let Binding { function, context } = gamehost_luau::gamehost_own_data(state).cast::<Binding>().read();
        let (function, context) = (&*function, &*context);
        let slots = layout::stack(state);
        let mut count = slots.len().min(MOST_ARGUMENTS);
        let mut args = [Arg::Nil; MOST_ARGUMENTS];
        for (arg, slot) in args.iter_mut().zip(slots) {
            *arg = slot.arg();
        }
        // Lua passes what it has: `list.map(items, vec.length)` adds an index, and nobody means it as an argument.
        // The compiler refuses those that are written in a call. These are no callbacks, or are methods, which it cannot see.
        let is_strict = function.access == api::Access::Draws
            || function.parameters.first().is_none_or(|first| first.kind == "game");
        if !is_strict || args[count.saturating_sub(1)].is_nil() {
            count = count.min(function.parameters.len());
        }
        let result = function.call(&mut context.borrow_mut(), &args[..count]);
        match result {
            Ok(Value::Nil) if function.returns.is_none() => {
                // There is nothing to drop, but the compiler would call out to find that.
                std::mem::forget(result);
                0
            }
            Ok(value) if function.cached && count == 1 => {
                let path = args[0].text().unwrap_or_default().to_owned();
                heap::numbered_apart(state, function.name, &path, || {
                    Builder::push_any(state, &value, context)
                });
                // So that no caller can spoil it for the next.
                if let Some(result) = layout::stack(state).last() {
                    freeze::seal_in_place(result, &Names::default());
                }
                1
            }
            Ok(value) => {
                Builder::push_any(state, &value, context);
                1
            }
            Err(problem) => raise(state, problem),
        }
    }
}

/// `dispatch` for `gfx.sprite`, most of which the last image again can skip.
unsafe extern "C-unwind" fn dispatch_sprite(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: as in `dispatch`.
    unsafe {
        let Binding { function, context } = gamehost_luau::gamehost_own_data(state).cast::<Binding>().read();
        if let [path, x, y] = layout::stack(state)
            && let (Some(bytes), Some(x), Some(y)) = (path.as_bytes(), x.as_number(), y.as_number())
        {
            let (mut context, at) = ((*context).borrow_mut(), vec2(x as f32, y as f32));
            if context.phase == Phase::Draw && at.is_finite() {
                match panics::caught(|| context.painter.repeated_sprite(bytes, at).transpose()) {
                    Ok(Some(())) => return 0,
                    Ok(None) => {}
                    Err(problem) => {
                        drop(context);
                        raise(state, (*function).explain(problem));
                    }
                }
            }
        }
        dispatch(state)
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

/// What the VM's bindings point to, as its app data.
pub struct Bound {
    context: SharedContext,
    functions: Vec<Rc<api::ApiFunction>>,
}

impl Bound {
    pub fn new(context: SharedContext) -> Self {
        Self { context, functions: Vec::new() }
    }
}

/// `function` as a Lua function.
pub fn bind(lua: &Lua, function: &Rc<api::ApiFunction>) -> mlua::Result<mlua::Function> {
    let mut bound =
        lua.app_data_mut::<Bound>().ok_or_else(|| mlua::Error::runtime("the VM has no context"))?;
    bound.functions.push(function.clone());
    let dispatch = if function.name == "gfx.sprite" { dispatch_sprite } else { dispatch };
    let (function, context) = (Rc::as_ptr(function), Rc::as_ptr(&bound.context));
    drop(bound);
    // SAFETY: `exec_raw` gives a protected call with free slots. Luau aligns userdata for pointers.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_newuserdata(state, size_of::<Binding>())
                .cast::<Binding>()
                .write(Binding { function, context });
            ffi::lua_pushcclosure(state, dispatch, 1);
        })
    }
}

/// One of the functions in `gamehost-luau`.
pub fn c_function(
    lua: &Lua,
    function: ffi::lua_CFunction,
    upvalue: Option<mlua::Function>,
) -> mlua::Result<mlua::Function> {
    // SAFETY: `exec_raw` gives a protected call whose stack is the upvalue, which may be nil.
    unsafe { lua.exec_raw(upvalue, |state| ffi::lua_pushcclosure(state, function, 1)) }
}

/// A Lua function that says whether the world holds a table by its name.
pub unsafe extern "C-unwind" fn is_named(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the argument is read before the VM is used, and Luau leaves `LUA_MINSTACK` free slots.
    unsafe {
        let is_named =
            layout::stack(state).first().and_then(layout::Slot::table).is_some_and(freeze::is_named);
        ffi::lua_pushboolean(state, is_named.into());
    }
    1
}
