//! Calls between Luau and the host, through the C API. A draw call costs a fraction of what it does through mlua's
//! safe layer.
//!
//! Every function here takes a live `lua_State` inside a protected call. Luau reports errors as C++ exceptions,
//! which unwind Rust frames and run their destructors.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, c_int};
use std::rc::Rc;

use gamehost_engine::base::math::vec2;
use gamehost_engine::base::panics;
use gamehost_engine::game::context::{Context, Phase, SharedContext};
use gamehost_engine::value::{Arg, Names, Value};
use mlua::{Lua, ffi};
use rustc_hash::FxHashMap;

use super::builder::raise;
use super::layout::Token;
use super::{builder, freeze, heap, layout, marks};
use crate::api::{self, MOST_ARGUMENTS};

/// In the registry: the closures that the running handler has given to timers and the like, by their names.
pub const NEW_CLOSURES: &CStr = c"gamehost.new_closures";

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
        let closures = context.borrow().calls.new_closures.len();
        let result = function.call(&mut context.borrow_mut(), &args[..count]);
        if function.access == api::Access::Changes {
            pin_closures(state, context, closures);
        }
        match result {
            Ok(Value::Nil) if function.returns.is_none() => {
                // There is nothing to drop, but the compiler would call out to find that.
                std::mem::forget(result);
                0
            }
            Ok(value) if function.cached => {
                let mut path = args[0].text().unwrap_or_default().to_owned();
                if count > 1 {
                    path += &args[1].describe();
                }
                heap::numbered_apart(state, function.name, &path, || {
                    builder::push(state, &value, context, false)
                });
                // So that no caller can spoil it for the next.
                if let Some(result) = layout::stack(state).last() {
                    freeze::seal_in_place(result, &Names::default());
                }
                1
            }
            Ok(value @ Value::Map(_)) if !function.spread.is_empty() => {
                for field in function.spread {
                    builder::push(state, value.get(field).unwrap_or(&Value::Nil), context, false);
                }
                function.spread.len() as c_int
            }
            Ok(value) => {
                builder::push(state, &value, context, function.keeps_identity);
                1
            }
            Err(problem) => raise(state, problem),
        }
    }
}

/// Keeps the new closures from the `first` on alive.
///
/// # Safety
/// They must be in the running call's arguments, with room above those for three values.
unsafe fn pin_closures(state: *mut ffi::lua_State, context: &RefCell<Context>, first: usize) {
    let new = context.borrow().calls.new_closures[first..].to_vec();
    for (name, Token(closure)) in new.iter().filter_map(|(name, token)| Some((name, token.downcast_ref()?))) {
        // SAFETY: the caller's promise. The registry has the table, and the set pops the name and the closure.
        unsafe {
            ffi::lua_rawgetfield(state, ffi::LUA_REGISTRYINDEX, NEW_CLOSURES.as_ptr());
            ffi::lua_pushlstring_(state, name.as_ptr().cast(), name.len());
            gamehost_luau::gamehost_push(state, std::ptr::from_ref(closure).cast());
            ffi::lua_rawset(state, -3);
            ffi::lua_pop(state, 1);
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

/// What the VM's bindings point to, as its app data.
pub struct Bound {
    context: SharedContext,
    /// Each with the address of its closure.
    functions: Vec<(usize, Rc<api::ApiFunction>)>,
}

impl Bound {
    pub fn new(context: SharedContext) -> Self {
        Self { context, functions: Vec::new() }
    }
}

/// `function` as a Lua function.
pub fn bind(lua: &Lua, function: &Rc<api::ApiFunction>) -> mlua::Result<mlua::Function> {
    let bound = || lua.app_data_mut::<Bound>().ok_or_else(|| mlua::Error::runtime("the VM has no context"));
    let dispatch = if function.name == "gfx.sprite" { dispatch_sprite } else { dispatch };
    let binding = Binding { function: Rc::as_ptr(function), context: Rc::as_ptr(&bound()?.context) };
    // SAFETY: `exec_raw` gives a protected call with free slots. Luau aligns userdata for pointers.
    let closure: mlua::Function = unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_newuserdata(state, size_of::<Binding>()).cast::<Binding>().write(binding);
            ffi::lua_pushcclosure(state, dispatch, 1);
        })?
    };
    bound()?.functions.push((closure.to_pointer().addr(), function.clone()));
    Ok(closure)
}

/// By the addresses of their closures.
pub fn bound(lua: &Lua) -> FxHashMap<usize, Rc<api::ApiFunction>> {
    lua.app_data_ref::<Bound>().map(|bound| bound.functions.iter().cloned().collect()).unwrap_or_default()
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

/// A Lua function that says whether a table is a class.
pub unsafe extern "C-unwind" fn is_class(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the argument is read before the VM is used, and Luau leaves `LUA_MINSTACK` free slots.
    unsafe {
        let table = layout::stack(state).first().and_then(layout::Slot::table);
        ffi::lua_pushboolean(state, table.is_some_and(|table| table.has(marks::CLASS)).into());
    }
    1
}
