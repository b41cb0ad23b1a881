//! Makes Lua values from the host's, on the stack.
//!
//! Every function here takes a live `lua_State` inside a protected call. Luau reports errors as C++ exceptions,
//! which unwind Rust frames and run their destructors.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, c_int};
use std::sync::Arc;

use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::context::Context;
use gamehost_engine::value::{
    ArrayPart, Clues, Code, Form, Graph, Item, Key, Kind, LOADED, Names, Object, Value,
};
use gamehost_luau::{gamehost_capture, gamehost_clone_closure, gamehost_push, gamehost_to_variable};
use mlua::{Lua, ffi};
use rustc_hash::FxHashMap;

use super::layout::{self, ENVIRONMENT_FIELD, NUMBER_FIELD, RawClosure, Slot, TEXT_FIELD};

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
        // SAFETY: room is made for a table, a key and a value. Each set pops what was pushed for it.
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
                for (place, item) in (1..).zip(items.iter()) {
                    match item {
                        Value::Int(_) | Value::Float(_) => push_plain(state, item),
                        _ => self.push(item),
                    }
                    ffi::lua_rawseti_(state, -2, place);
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

    /// Every object is made before any is filled, so the order in which they hold each other does not matter.
    unsafe fn push_graph(&mut self, graph: &Graph) {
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
