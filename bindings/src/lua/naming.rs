//! Giving a name to each function, class and other table that is not plain data, once a game has loaded.
//!
//! A thing is named by the way to it that an edit is least likely to change: a variable before a field, and a field
//! before what a function has captured.

use std::collections::VecDeque;

use gamehost_engine::value::{Arg, Code, Key, Kind, Names};
use mlua::{Lua, MultiValue, Table, Value, ffi};
use rustc_hash::FxHashMap;

use super::layout::{RawTable, Slot};
use super::objects::Pinned;
use super::{freeze, modules, stack};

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
        namer.things
    })?;
    stack::keep_named(lua, things.table())?;
    Ok((names, things))
}

/// The tables that a world could come to hold, each known by its place in these lists.
#[derive(Default)]
struct Tables {
    places: FxHashMap<usize, usize>,
    is_plain: Vec<bool>,
    /// It holds itself, as a class does.
    is_in_a_cycle: Vec<bool>,
}

impl Tables {
    fn reached_from(roots: &[Slot]) -> Self {
        let (mut tables, mut waiting) = (Self::default(), roots.to_vec());
        let (mut functions, mut found) = (FxHashMap::default(), Vec::new());
        while let Some(slot) = waiting.pop() {
            if let Some(function) = slot.object(ffi::LUA_TFUNCTION) {
                if functions.insert(function, ()).is_none() {
                    waiting.extend(captured(&slot).map(|(_, value)| value.clone()));
                }
            } else if let Some((table, address)) = slot.table().zip(slot.address())
                && !freeze::is_sealed(table)
                && *tables.places.entry(address).or_insert(found.len()) == found.len()
            {
                let inside =
                    table.entries().map(|(_, value)| value).filter(|value| value.tag > ffi::LUA_TSTRING);
                waiting.extend(inside.cloned().chain(table.metatable()));
                found.push(slot);
            }
        }
        tables.classify(&found);
        tables
    }

    fn classify(&mut self, found: &[Slot]) {
        let mut holds = vec![Vec::new(); found.len()];
        let mut held_by = holds.clone();
        for (place, table) in found.iter().filter_map(Slot::table).enumerate() {
            let mut is_plain = table.metatable().is_none();
            for (key, value) in table.entries() {
                is_plain &= value.tag <= ffi::LUA_TTABLE
                    && (key.tag == ffi::LUA_TSTRING || key.whole_number().is_some());
                if let Some(inner) = self.place(value) {
                    holds[place].push(inner);
                    held_by[inner].push(place);
                }
            }
            self.is_plain.push(is_plain);
        }
        self.is_in_a_cycle = vec![true; found.len()];
        let mut is_settled = vec![false; found.len()];
        for place in without_cycles(&holds, &held_by) {
            self.is_plain[place] &= holds[place].iter().all(|inner| self.is_plain[*inner]);
            (is_settled[place], self.is_in_a_cycle[place]) = (true, false);
        }
        for (is_plain, is_settled) in self.is_plain.iter_mut().zip(is_settled) {
            *is_plain &= is_settled;
        }
        for place in without_cycles(&held_by, &holds) {
            self.is_in_a_cycle[place] = false;
        }
    }

    fn place(&self, value: &Slot) -> Option<usize> {
        value.table().and(self.places.get(&value.address()?).copied())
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
fn captured(function: &Slot) -> impl Iterator<Item = (&str, &Slot)> {
    let upvalues =
        (0..=u8::MAX).map_while(|place| function.upvalue(place).filter(|_| function.file().is_some()));
    upvalues.filter_map(|upvalue| Some((upvalue.name?.0, upvalue.value)))
}

/// Those that are tables or functions, in an order that does not depend on the table's.
fn fields(table: &Slot) -> Vec<(Key, &Slot)> {
    let entries = table.table().into_iter().flat_map(RawTable::entries);
    let objects = entries.filter(|(_, value)| matches!(value.tag, ffi::LUA_TTABLE | ffi::LUA_TFUNCTION));
    let mut fields: Vec<_> =
        objects.filter_map(|(key, value)| Some((Key::read(key.arg()).ok()?, value))).collect();
    fields.sort_by(|(a, _), (b, _)| a.cmp(b));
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
    /// `_G`, which is left without a name because its `safeenv` is Luau's.
    globals: Option<usize>,
}

impl Namer {
    fn run<'a>(
        &mut self,
        globals: &Slot,
        modules: &Slot,
        built_in: &Slot,
        locals: impl Iterator<Item = (&'a String, &'a Slot)>,
    ) {
        self.globals = globals.address();
        for (name, value) in fields(globals) {
            self.add(None, &name.to_string(), value, true);
        }
        for (file, value) in fields(modules) {
            self.add(None, &modules::name_of(&file.to_string()), value, true);
            self.add(None, &file.to_string(), value, true);
        }
        for (name, value) in fields(built_in) {
            self.add(None, &name.to_string(), value, true);
        }
        // A module's members come before locals, but a class's do not: `Bat.super` is no name for `Enemy`.
        for number in 0..self.things.len() {
            if self.things[number]
                .table()
                .is_some_and(|table| !has_metamethod(table) && table.metatable().is_none())
            {
                self.add_fields(number);
            }
        }
        for (file, table) in locals {
            for (name, value) in fields(table) {
                self.add(None, &format!("{file}:{name}"), value, true);
            }
        }
        while let Some(number) = self.waiting.pop_front() {
            self.add_fields(number);
            let thing = self.things[number].clone();
            if let Some(metatable) = thing.table().and_then(RawTable::metatable) {
                self.add(Some(number), "@metatable", &metatable, true);
            }
            for (name, value) in captured(&thing) {
                self.add(Some(number), &format!("@{name}"), value, true);
            }
        }
    }

    fn add_fields(&mut self, number: usize) {
        let thing = self.things[number].clone();
        let is_plain = self.tables.place(&thing).is_some_and(|place| self.tables.is_plain[place]);
        for (key, value) in fields(&thing) {
            let mut label = String::new();
            key.append_to(&mut label);
            self.add(Some(number), &label, value, !is_plain);
        }
    }

    /// Plain data may be large, so deep in it only what looks like a metatable is named.
    fn add(&mut self, from: Option<usize>, label: &str, value: &Slot, names_any_data: bool) {
        let (address, kind, place) = match (value.object(ffi::LUA_TFUNCTION), self.tables.place(value)) {
            (Some(function), _) => (function.addr(), Kind::Function, None),
            (_, Some(place)) if value.address() != self.globals => {
                let kind = if self.tables.is_plain[place] { Kind::Data } else { Kind::Table };
                (value.address().unwrap_or_default(), kind, Some(place))
            }
            _ => return,
        };
        if kind == Kind::Data && !names_any_data && !value.table().is_some_and(has_metamethod) {
            return;
        }
        let Some(number) = self.names.add(from, label, Code::Address(address), kind) else { return };
        if let Some((table, place)) = value.table().zip(place).filter(|_| kind == Kind::Table) {
            freeze::mark_named(table, self.tables.is_in_a_cycle[place] || has_metamethod(table));
        }
        self.things.push(value.clone());
        self.waiting.push_back(number);
    }
}
