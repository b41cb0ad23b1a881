//! Giving a name to each function and table that the top level has left, once a game has loaded.
//!
//! A thing is named by the way to it that an edit is least likely to change: a variable before a field, and a field
//! before what a function has captured. A table that is written inside another is named there, whatever else holds it.

use std::collections::VecDeque;

use gamehost_engine::base::sort;
use gamehost_engine::value::{Arg, Code, Key, Kind, Names, Table as _, Value as Data, Watch};
use mlua::{Lua, MultiValue, Table, Value, ffi};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{GLOBALS, RawTable, Slot, Upvalue};
use super::marks::{CLASS, CONSTANT, FLAT};
use super::objects::Pinned;
use super::{builder, modules, sites};

pub struct Roots<'a> {
    pub globals: &'a Table,
    /// By file.
    pub modules: &'a Table,
    /// Each file, with its top-level locals.
    pub locals: Vec<(String, Table)>,
}

/// Also gives the things themselves, by their numbers.
pub fn name_all(lua: &Lua, Roots { globals, modules, locals }: Roots<'_>) -> mlua::Result<(Names, Pinned)> {
    let (files, locals): (Vec<_>, Vec<_>) = locals.into_iter().unzip();
    let roots = [globals.clone(), modules.clone(), lua.globals()].into_iter().chain(locals);
    let mut names = Names::default();
    let things = Pinned::new(lua, roots.map(Value::Table).collect::<MultiValue>(), |roots| {
        let mut namer = Namer { tables: Tables::reached_from(roots), ..Namer::default() };
        namer.run(&roots[0], &roots[1], &roots[2], files.iter().zip(&roots[3..]));
        names = namer.names;
        // Those with no name may be the only ones that have some top-level variable.
        [namer.things, namer.tables.functions].concat()
    })?;
    builder::keep(lua, builder::NAMED, things.table())?;
    sites::add_all(lua, &mut names, things.table())?;
    Ok((names, things))
}

/// The tables that a world could come to hold, each known by its place in these lists.
#[derive(Default)]
struct Tables {
    places: FxHashMap<usize, usize>,
    is_plain: Vec<bool>,
    /// The serial number and address of the one in whose braces it seems to be written: the last made before it, of
    /// those that have it under a name.
    homes: Vec<Option<(u64, usize)>>,
    functions: Vec<Slot>,
}

impl Tables {
    fn reached_from(roots: &[Slot]) -> Self {
        let (mut tables, mut waiting) = (Self::default(), roots.to_vec());
        let (mut functions, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(slot) = waiting.pop() {
            if slot.closure().is_some() && functions.insert(slot.identity()) {
                for upvalue in captured(&slot) {
                    upvalue.captured.variable().iter().for_each(|variable| variable.marks.add(CONSTANT));
                    waiting.push(upvalue.value().clone());
                }
                tables.functions.push(slot);
            } else if let Some(table) = slot.table()
                && *tables.places.entry(slot.identity()).or_insert(found.len()) == found.len()
            {
                let inside = table.entries().flat_map(|(key, value)| [key, value.clone()]);
                waiting.extend(inside.filter(|part| part.tag > ffi::LUA_TSTRING).chain(table.metatable()));
                found.push(slot);
            }
        }
        tables.classify(&found, roots);
        tables
    }

    fn classify(&mut self, found: &[Slot], roots: &[Slot]) {
        let mut holds = vec![Vec::new(); found.len()];
        let mut held_by = holds.clone();
        self.homes = vec![None; found.len()];
        for (place, (slot, table)) in found.iter().filter_map(|slot| Some((slot, slot.table()?))).enumerate()
        {
            let (mut is_plain, serial) = (table.metatable().is_none(), slot.serial());
            let is_root = roots.iter().any(|root| root.identity() == slot.identity());
            for (key, value) in table.entries() {
                is_plain &= value.tag <= ffi::LUA_TTABLE
                    && (key.tag == ffi::LUA_TSTRING || key.whole_number().is_some());
                let Some(inner) = self.place(value) else { continue };
                holds[place].push(inner);
                held_by[inner].push(place);
                if key.tag == ffi::LUA_TSTRING && !is_root && serial < value.serial() {
                    self.homes[inner] = self.homes[inner].max(Some((serial, slot.identity())));
                }
            }
            self.is_plain.push(is_plain);
        }
        let mut is_settled = vec![false; found.len()];
        for place in without_cycles(&holds, &held_by) {
            self.is_plain[place] &= holds[place].iter().all(|inner| self.is_plain[*inner]);
            is_settled[place] = true;
        }
        for (is_plain, is_settled) in self.is_plain.iter_mut().zip(is_settled) {
            *is_plain &= is_settled;
        }
    }

    fn place(&self, value: &Slot) -> Option<usize> {
        value.table().and(self.places.get(&value.identity()).copied())
    }
}

/// The nodes from which `edges` lead to no cycle, each after those that it leads to.
fn without_cycles(edges: &[Vec<usize>], reversed: &[Vec<usize>]) -> Vec<usize> {
    let mut left: Vec<_> = edges.iter().map(Vec::len).collect();
    let mut order: Vec<_> = (0..edges.len()).filter(|node| left[*node] == 0).collect();
    let mut next = 0;
    while let Some(&node) = order.get(next) {
        next += 1;
        for &earlier in &reversed[node] {
            left[earlier] -= 1;
            order.extend((left[earlier] == 0).then_some(earlier));
        }
    }
    order
}

/// The variables that one of the game's functions has captured.
fn captured(function: &Slot) -> impl Iterator<Item = Upvalue<'_>> {
    function
        .closure()
        .filter(|function| function.file().is_some())
        .into_iter()
        .flat_map(|function| function.upvalues())
}

fn is_thing(value: &Slot) -> bool {
    matches!(value.tag, ffi::LUA_TTABLE | ffi::LUA_TFUNCTION)
}

/// Those that are tables or functions, in an order that does not depend on the table's.
fn fields(table: &Slot) -> Vec<(Key, &Slot)> {
    let entries = table.table().into_iter().flat_map(RawTable::entries);
    let objects = entries.filter(|(_, value)| is_thing(value));
    let mut fields: Vec<_> =
        objects.filter_map(|(key, value)| Some((Key::read(key.arg()).ok()?, value))).collect();
    sort::by(&mut fields, |(a, _), (b, _)| a.cmp(b));
    fields
}

fn has_metamethod(table: &RawTable) -> bool {
    table.fields().any(|(key, _)| matches!(key.arg(), Arg::Text(name) if name.starts_with("__")))
}

#[derive(Default)]
struct Namer {
    tables: Tables,
    names: Names,
    things: Vec<Slot>,
    waiting: VecDeque<usize>,
    /// Ways that are taken only once no better one is left.
    later: VecDeque<(Option<usize>, String, Slot)>,
}

impl Namer {
    fn run<'a>(
        &mut self,
        globals: &Slot,
        modules: &Slot,
        built_in: &Slot,
        locals: impl Iterator<Item = (&'a String, &'a Slot)>,
    ) {
        // It gets no marks, since its `safeenv` is Luau's, and nothing is named by way of it.
        self.names.add(None, GLOBALS, Code::Address(globals.identity()), Kind::Class);
        self.things.push(globals.clone());
        for (name, value) in fields(globals) {
            self.add(None, &name.to_string(), value);
        }
        for (file, value) in fields(modules) {
            self.add(None, &modules::name_of(&file.to_string()), value);
            self.add(None, &file.to_string(), value);
        }
        for (name, value) in fields(built_in) {
            self.add(None, &name.to_string(), value);
        }
        // A module's members come before locals, but a class's do not: `Bat.super` is no name for `Enemy`.
        for number in 1..self.things.len() {
            if self.things[number]
                .table()
                .is_some_and(|table| !has_metamethod(table) && table.metatable().is_none())
            {
                self.add_fields(number);
            }
        }
        for (file, table) in locals {
            for (name, value) in fields(table) {
                self.add(None, &format!("{file}:{name}"), value);
            }
        }
        self.add_waiting();
        while let Some((from, label, value)) = self.later.pop_front() {
            self.add_now(from, &label, &value);
            self.add_waiting();
        }
    }

    fn add_waiting(&mut self) {
        while let Some(number) = self.waiting.pop_front() {
            self.add_fields(number);
            let thing = self.things[number].clone();
            if let Some(metatable) = thing.table().and_then(RawTable::metatable) {
                self.add(Some(number), "@metatable", &metatable);
            }
            for upvalue in captured(&thing) {
                self.add(Some(number), &format!("@{}", upvalue.name.unwrap_or_default().0), upvalue.value());
                if upvalue.captured.variable().is_some() {
                    self.names.add_variable(upvalue.captured.identity(), number);
                }
            }
            let mut others: Vec<_> = (thing.table().into_iter().flat_map(RawTable::fields))
                .filter(|(key, value)| is_thing(value) && Key::read(key.arg()).is_err())
                .filter_map(|(key, value)| {
                    Some((Some(number), format!("[{}]", self.key_text(&key)?), value.clone()))
                })
                .collect();
            sort::by(&mut others, |(_, a, _), (_, b, _)| a.cmp(b));
            self.later.extend(others);
        }
    }

    /// Of a key that is no string or whole number.
    fn key_text(&self, key: &Slot) -> Option<String> {
        match Data::read_plain(key.arg()) {
            Some(plain) => Some(plain.to_json()),
            None => self.names.name(Code::Address(key.identity())).map(|name| name.to_string()),
        }
    }

    fn add_fields(&mut self, number: usize) {
        let thing = self.things[number].clone();
        for (key, value) in fields(&thing) {
            let mut label = String::new();
            key.append_to(&mut label);
            self.add(Some(number), &label, value);
        }
    }

    fn add(&mut self, from: Option<usize>, label: &str, value: &Slot) {
        let is_away = self.tables.place(value).is_some_and(|place| {
            let may_wait =
                (from.is_some() || self.tables.is_plain[place]) && !value.table().is_some_and(has_metamethod);
            let holder = from.map(|from| self.things[from].identity());
            may_wait && self.tables.homes[place].is_some_and(|(_, home)| Some(home) != holder)
        });
        if is_away {
            self.later.push_back((from, label.to_owned(), value.clone()));
        } else {
            self.add_now(from, label, value);
        }
    }

    fn add_now(&mut self, from: Option<usize>, label: &str, value: &Slot) {
        let kind = match (value.table(), self.tables.place(value)) {
            (_, Some(place)) if self.tables.is_plain[place] => Kind::Data,
            (Some(table), Some(_)) if has_metamethod(table) => Kind::Class,
            (_, Some(_)) => Kind::Table,
            _ if value.closure().is_some() => Kind::Function,
            _ => return,
        };
        let Some(number) = self.names.add(from, label, Code::Address(value.identity()), kind) else { return };
        if let Some(table) = value.table() {
            // What `assets` gave is sealed already.
            table.safeenv.set(table.safeenv.get() & !FLAT);
            table.mark(if kind == Kind::Class { CONSTANT | CLASS } else { CONSTANT });
            if kind == Kind::Data {
                table.watch(Watch::Constant);
            }
        }
        self.things.push(value.clone());
        self.waiting.push_back(number);
    }
}
