//! The locals and upvalues of the calls that are running.

#![allow(unsafe_code)]

use std::ffi::CStr;
use std::ptr;

use gamehost_engine::base::limits;
use gamehost_engine::base::math::vec2;
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::ValueRef;
use gamehost_engine::game::probe::{Local, Scopes};
use gamehost_engine::value::{Arg, Value};
use gamehost_luau::debug::{gamehost_folded_constant, gamehost_local};
use mlua::Table;

use super::Frame;
use crate::lua::layout::{RawClosure, Slot};
use crate::lua::{LuaScript, heap, held, slots};

pub struct LuaScopes<'a> {
    script: &'a LuaScript,
    frames: &'a [Frame],
}

impl<'a> LuaScopes<'a> {
    pub(super) fn new(script: &'a LuaScript, frames: &'a [Frame]) -> Self {
        Self { script, frames }
    }

    fn frame(&self, level: usize) -> Option<&Frame> {
        self.frames.iter().rev().filter(|frame| frame.is_the_games).nth(level)
    }

    /// Those that the compiler has written into the function, from the functions around it. The patch that notes them has
    /// their form.
    fn constants(&self, level: usize) -> Vec<(String, Value)> {
        let notes = (1..).map_while(|number| {
            // SAFETY: its call is running, and a function keeps its names alive.
            let note =
                unsafe { gamehost_folded_constant(self.frame(level)?.last.function, number).as_ref()? };
            // SAFETY: Luau's strings end with a zero.
            Some(unsafe { CStr::from_ptr(note) }.to_string_lossy().into_owned())
        });
        let read = |note: String| {
            let (name, written) = note.split_once('=')?;
            let bits = || u64::from_str_radix(&written[1..], 16).ok();
            let value = match written.chars().next() {
                Some('#') => Value::read_plain(Arg::Number(f64::from_bits(bits()?)))?,
                Some('^') => {
                    vec2(f32::from_bits(bits()? as u32), f32::from_bits((bits()? >> 32) as u32)).into()
                }
                Some('\'') => written[1..].into(),
                _ => written.parse::<bool>().ok().into(),
            };
            Some((name.to_owned(), value))
        };
        notes.filter_map(read).collect()
    }

    /// The upvalues, and then the locals, so that a later one hides an earlier. Each says whether it is an upvalue. Their
    /// call keeps them alive.
    fn variables(&self, level: usize) -> Vec<(String, Slot, bool)> {
        let Some(frame) = self.frame(level) else { return Vec::new() };
        // SAFETY: its call is running.
        let upvalues = unsafe { &*frame.last.function.cast::<RawClosure>() }.upvalues();
        let upvalues =
            upvalues.filter_map(|upvalue| Some((upvalue.name?.0.to_owned(), upvalue.value().clone(), true)));
        let locals = (1..).map_while(|number| {
            let mut name = ptr::null();
            // SAFETY: the thread is running or waits for one that is. A local has a name, which its function keeps alive.
            unsafe {
                let value = gamehost_local(frame.thread, frame.last.depth, number, &mut name)
                    .cast::<Slot>()
                    .as_ref()?;
                Some((CStr::from_ptr(name).to_string_lossy().into_owned(), value.clone(), false))
            }
        });
        upvalues.chain(locals).collect()
    }

    fn scope(&self, level: usize, world: Option<&ValueRef>) -> mlua::Result<Table> {
        let lua = &self.script.lua;
        let scope = lua.create_table_from(world.map(|world| ("world", &held(world).value)))?;
        scope.set_metatable(Some(lua.create_table_from([("__index", self.script.console_scope()?)])?))?;
        for (name, value) in self.constants(level) {
            scope.raw_set(name, self.script.build_unsealed(&value).unwrap_or_default())?;
        }
        for (name, slot, _) in self.variables(level) {
            // SAFETY: `exec_raw` gives a protected call with free slots, and the value is alive.
            let value: mlua::Value = unsafe {
                lua.exec_raw((), |state| gamehost_luau::gamehost_push(state, ptr::from_ref(&slot).cast()))?
            };
            scope.raw_set(name, value)?;
        }
        Ok(scope)
    }
}

impl Scopes for LuaScopes<'_> {
    fn locals(&mut self, level: usize) -> Vec<Local> {
        let local = |(name, slot, is_upvalue): (String, Slot, bool)| {
            let value = Value::read_shown(slot.arg(), &name, &self.script.names);
            Local {
                value: value.unwrap_or_else(|_| Value::Code(slot.arg().describe().into())),
                name,
                is_upvalue,
            }
        };
        let constants =
            self.constants(level).into_iter().map(|(name, value)| Local { name, value, is_upvalue: true });
        constants.chain(self.variables(level).into_iter().map(local)).collect()
    }

    fn eval(&mut self, level: usize, code: &str, world: Option<&ValueRef>) -> Result<Value> {
        let (script, mut value) = (self.script, Err(limits::out_of_script_memory()));
        let (lua, names) = (&script.lua, &*script.names);
        heap::unnumbered(lua, || {
            let Ok(scope) = self.scope(level, world) else { return };
            let result = script
                .compile_in(&scope, &format!("return {code}"))
                .and_then(|code| script.run_expression(&code, ()));
            value = result.and_then(|result| {
                slots::inspect(lua, &result, |result| Value::read_shown(result, "the result", names))
            });
        });
        value
    }
}
