//! Building a graph: its cycles, its closures and their variables.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::Arc;

use gamehost_engine::base::problem::Problem;
use gamehost_engine::value::{Clues, Code, Form, Graph, Item, Key, Kind, LOADED, Object, Value};
use gamehost_luau::{gamehost_capture, gamehost_clone_closure, gamehost_push, gamehost_to_variable};
use mlua::ffi;

use super::{BLANKS, Builder, LOAD_BLANKS, NAMED, push_plain, raise};
use crate::lua::layout::{self, ENVIRONMENT_FIELD, NUMBER_FIELD, RawClosure, Slot, TEXT_FIELD};

impl Builder<'_> {
    /// Every object is made before any is filled, so the order in which they hold each other does not matter.
    pub(super) unsafe fn push_graph(&mut self, graph: &Graph) {
        let (state, objects) = (self.state, graph.objects());
        // SAFETY: room is made for the list of objects, one of them, a key, and a value with two to spare. That list has
        // each object, so `all` finds it.
        unsafe {
            ffi::lua_rawcheckstack(state, 8);
            ffi::lua_createtable(state, objects.len() as c_int, 0);
            let all = Objects { list: ffi::lua_gettop(state), objects };
            let mut new = Vec::new();
            for (place, object) in (1..).zip(objects).filter(|(_, object)| object.form != Form::Variable) {
                new.extend(self.push_empty(object).then_some((place, object)));
                ffi::lua_rawseti_(state, all.list, place);
            }
            for (place, variable) in (1..).zip(objects).filter(|(_, object)| object.form == Form::Variable) {
                self.push_item(
                    &all,
                    variable.entries.first().map_or(&Item::Value(Value::Nil), |(_, held)| held),
                );
                gamehost_to_variable(state);
                ffi::lua_rawseti_(state, all.list, place);
            }
            for (place, object) in new {
                ffi::lua_rawgeti_(state, all.list, place);
                if object.is_table() {
                    self.fill_table(&all, object)
                } else {
                    self.fill_closure(&all, object)
                }
                ffi::lua_pop(state, 1);
            }
            self.push_item(&all, &Item::Object(0));
            ffi::lua_remove(state, -2);
        }
    }

    /// Says whether it has yet to be filled. A constant whose name has gone is a copy.
    unsafe fn push_empty(&mut self, object: &Object) -> bool {
        let is_table =
            |name: &&Arc<str>| self.names.kind(Code::Named(name)).is_some_and(|kind| kind != Kind::Function);
        // SAFETY: the caller has made room.
        unsafe {
            match (object.form, object.constant().filter(is_table)) {
                (_, Some(name)) => {
                    self.push_named(name);
                    return false;
                }
                (Form::Closure(clues), _) => self.push_blank(object, clues),
                (Form::List, _) => ffi::lua_createtable(self.state, object.entries.len() as c_int, 0),
                _ => self.push_empty_map(object.entries.iter().map(|(key, _)| key.key()), object.array_part),
            }
        }
        true
    }

    unsafe fn push_blank(&mut self, closure: &Object, clues: Clues) {
        let (state, name) = (self.state, closure.name.as_deref().unwrap_or_default());
        let field = |name: &str| closure.field(name).and_then(Item::key);
        // SAFETY: the caller has made room. Each list holds only Lua functions.
        unsafe {
            if let (LOADED, Some(text), Some(Key::Int(number))) =
                (name, field(TEXT_FIELD), field(NUMBER_FIELD))
            {
                if let Some(place) = self.chunks.get(&text) {
                    ffi::lua_rawgeti_(state, self.made, *place);
                } else {
                    ffi::lua_rawgetfield(state, ffi::LUA_REGISTRYINDEX, LOAD_BLANKS.as_ptr());
                    push_plain(state, &text.to_value());
                    ffi::lua_call(state, 1, 1);
                    let place = self.remember();
                    self.chunks.insert(text, place);
                }
                ffi::lua_rawgeti_(state, -1, (number as c_int).saturating_add(1));
                ffi::lua_remove(state, -2);
            } else {
                self.push_listed(BLANKS, self.names.sites.find(name, clues));
            }
            if ffi::lua_type(state, -1) != ffi::LUA_TFUNCTION {
                raise(state, Problem::new(format!("a closure of `{name}` cannot be made again")));
            }
            gamehost_clone_closure(state);
        }
    }

    /// Nil for a variable, which only a closure may hold.
    unsafe fn push_item(&self, all: &Objects<'_>, item: &Item) {
        // SAFETY: the caller has made room for two values.
        unsafe {
            match item {
                Item::Object(number) if all.objects[*number].form == Form::Variable => {
                    ffi::lua_pushnil(self.state)
                }
                Item::Object(number) => _ = ffi::lua_rawgeti_(self.state, all.list, *number as c_int + 1),
                Item::Value(Value::Code(name)) => self.push_named(name),
                Item::Value(value) => push_plain(self.state, value),
            }
        }
    }

    unsafe fn fill_table(&mut self, all: &Objects<'_>, table: &Object) {
        let (plain, others) =
            table.entries.split_at(table.entries.partition_point(|(key, _)| key.key().is_some()));
        // SAFETY: the table is on top of the stack, with room above it. Each set pops what was pushed for it.
        unsafe {
            // An object that is a key takes the last free node, so this keeps their order in `pairs`.
            for (key, item) in plain.iter().chain(others.iter().rev()) {
                self.push_item(all, key);
                self.push_item(all, item);
                ffi::lua_rawset(self.state, -3);
            }
            self.finish_map(table.array_part, |this| {
                table.metatable.iter().for_each(|own| this.push_item(all, own))
            });
        }
    }

    unsafe fn fill_closure(&mut self, all: &Objects<'_>, closure: &Object) {
        let state = self.state;
        // SAFETY: the closure is on top of the stack, with room above it. That keeps it and its names alive, and Luau
        // moves no object. Each capture pops what was pushed for it.
        unsafe {
            let Some(blank) = top(state) else { return };
            for place in 0..blank.captured().len() as u8 {
                let own = blank.upvalue(place).filter(|upvalue| !upvalue.is_top_level);
                let Some((name, _)) = own.and_then(|upvalue| upvalue.name) else { continue };
                match closure.field(name) {
                    Some(Item::Object(number)) if all.objects[*number].form == Form::Variable => {
                        self.push_variable(all, *number, name)
                    }
                    Some(item) => self.push_item(all, item),
                    None => continue,
                }
                gamehost_capture(state, place.into());
            }
            // Only `load`'s code is compiled to ignore the marks on its environment.
            if let Some(environment) =
                closure.field(ENVIRONMENT_FIELD).filter(|_| blank.loaded_text().is_some())
            {
                self.push_item(all, environment);
                match ffi::lua_type(state, -1) {
                    ffi::LUA_TTABLE => _ = ffi::lua_setfenv(state, -2),
                    _ => ffi::lua_pop(state, 1),
                }
            }
        }
    }

    /// One that the top level made is the code's own, if its function still has it.
    unsafe fn push_variable(&self, all: &Objects<'_>, number: usize, name: &str) {
        let state = self.state;
        // SAFETY: the caller has made room for two values. A named function lasts as long as the VM.
        unsafe {
            self.push_listed(
                NAMED,
                all.objects[number].name.as_ref().and_then(|function| self.names.find(function)),
            );
            let mut upvalues = top(state)
                .filter(|function| function.file().is_some())
                .into_iter()
                .flat_map(RawClosure::upvalues);
            let own = upvalues.find(|upvalue| upvalue.name.is_some_and(|(own, _)| own == name));
            ffi::lua_pop(state, 1);
            match own {
                Some(upvalue) => gamehost_push(state, std::ptr::from_ref(upvalue.captured).cast()),
                None => _ = ffi::lua_rawgeti_(state, all.list, number as c_int + 1),
            }
        }
    }
}

/// A graph that is being built.
struct Objects<'a> {
    /// Where the stack has those made so far, by their numbers from 1.
    list: c_int,
    objects: &'a [Object],
}

/// # Safety
/// The result lasts only as long as something keeps the function alive.
unsafe fn top<'a>(state: *mut ffi::lua_State) -> Option<&'a RawClosure> {
    // SAFETY: the slot is read at once.
    unsafe { layout::stack(state).last().and_then(Slot::closure) }
}
