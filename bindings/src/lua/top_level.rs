//! What a Lua game keeps outside its world: all that can be reached from its globals and modules, through the
//! top-level locals that their functions use. Luau tells of a write to a table, so large constants cost nothing.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use gamehost_engine::base::fault::Place;
use gamehost_engine::base::sort;
use gamehost_engine::game::{TopLevel, Variable};
use gamehost_engine::value::{Arg, Key, Table as _, Watch};
use mlua::{Lua, MultiValue, Table, Value, ffi};
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::layout::{RawClosure, RawTable, Slot};
use super::marks::SEALED;
use super::objects::Pinned;
use super::{LIBRARY_CHUNK, modules, native};

/// How to say where a value is. An object is known by its place in the list of those found.
#[derive(Clone)]
enum Name {
    Variable(String, Place),
    /// A module's result, until a variable turns out to hold it.
    Module(String),
    Inside(usize, Option<Key>),
}

/// Something that a handler could change.
struct Part {
    object: usize,
    /// One of that function's, rather than the object's own contents.
    upvalue: Option<(u8, Name)>,
    /// Of each thing that it held.
    hashes: Vec<u64>,
}

pub struct LuaTopLevel {
    objects: Pinned,
    names: Vec<Name>,
    /// Those that have not changed yet. The tables need a look only after a write.
    tables: Vec<Part>,
    others: Vec<Part>,
    /// Variables that have held a handler's world ever since they changed, each with the address of the last.
    holders: Vec<(Part, usize)>,
    /// The addresses of the last handler's first argument and of its result.
    last_worlds: Rc<Cell<[usize; 2]>>,
    writes_seen: u64,
}

impl LuaTopLevel {
    pub fn new(
        lua: &Lua,
        main: &str,
        globals: &Table,
        modules: &Table,
        last_worlds: Rc<Cell<[usize; 2]>>,
    ) -> mlua::Result<Self> {
        let tables = [globals, modules].map(|table| Value::Table(table.clone()));
        let roots: MultiValue =
            tables.into_iter().chain(native::chunks(lua).into_iter().map(Value::Function)).collect();
        let mut search = Search::default();
        let objects = Pinned::new(lua, roots, |roots| {
            search.run(main, &roots[0], &roots[1], &roots[2..]);
            std::mem::take(&mut search.objects)
        })?;
        let is_table = |part: &Part| objects.get(part.object).table().is_some();
        let (tables, others) = search.parts.into_iter().partition(is_table);
        Ok(Self {
            objects,
            names: search.names,
            tables,
            others,
            holders: Vec::new(),
            last_worlds,
            writes_seen: gamehost_luau::watched_writes(),
        })
    }

    fn variable<'a>(&'a self, mut name: &'a Name) -> Variable {
        let mut keys = Vec::new();
        let (name, place) = loop {
            match name {
                Name::Variable(name, place) => break (name.clone(), place.clone()),
                Name::Module(file) => break (modules::name_of(file), Place::new(file, None)),
                Name::Inside(holder, key) => {
                    keys.extend(key);
                    name = &self.names[*holder];
                }
            }
        };
        let mut path = String::new();
        for key in keys.iter().rev() {
            key.append_to(&mut path);
        }
        Variable { name, path, place, holds_the_world: false }
    }

    /// Gives those of `parts` that have not changed, and adds the others to `changed`.
    fn compare(&mut self, mut parts: Vec<Part>, changed: &mut Vec<Variable>) -> Vec<Part> {
        let mut variables = Vec::new();
        let gone: Vec<_> =
            parts.extract_if(.., |part| self.change(part).map(|own| variables.push(own)).is_some()).collect();
        for (part, variable) in gone.into_iter().zip(variables) {
            let world = self.table_in(&part).filter(|table| self.last_worlds.get().contains(table));
            changed.push(Variable { holds_the_world: world.is_some(), ..variable });
            self.holders.extend(world.map(|world| (part, world)));
        }
        parts
    }

    /// The address of the one in a variable.
    fn table_in(&self, Part { object, upvalue, .. }: &Part) -> Option<usize> {
        let value = self.objects.get(*object).closure()?.upvalue(upvalue.as_ref()?.0)?.value();
        value.table().map(|_| value.identity())
    }

    /// A step may leave such a variable alone. A frame may not, or it would draw the last world that was played.
    fn check_holders(&mut self, has_drawn: bool, changed: &mut Vec<Variable>) {
        for (part, last) in std::mem::take(&mut self.holders) {
            let is_sound =
                |table: &usize| self.last_worlds.get().contains(table) || (*table == last && !has_drawn);
            match (self.table_in(&part).filter(is_sound), &part.upvalue) {
                (Some(table), _) => self.holders.push((part, table)),
                (None, upvalue) => changed.extend(upvalue.as_ref().map(|(_, name)| self.variable(name))),
            }
        }
    }

    fn change(&self, Part { object, upvalue, hashes }: &Part) -> Option<Variable> {
        let slot = self.objects.get(*object);
        match slot.table() {
            Some(table) if table.is_watched(Watch::TopLevel) => return None,
            Some(table) => table.watch(Watch::TopLevel),
            None => {}
        }
        // A sum, because a table that has only been rehashed has not changed.
        let mut sum = hashes.iter().fold(0, |sum: u64, hash| sum.wrapping_add(*hash));
        hash_contents(slot, upvalue.as_ref().map(|(place, _)| *place), |hash| sum = sum.wrapping_sub(hash));
        (sum != 0).then(|| match upvalue {
            Some((_, name)) => self.variable(name),
            None => self
                .variable(&Name::Inside(*object, slot.table().and_then(|table| changed_key(table, hashes)))),
        })
    }
}

impl TopLevel for LuaTopLevel {
    fn take_changed(&mut self, has_drawn: bool) -> Vec<Variable> {
        let (mut changed, writes) = (Vec::new(), gamehost_luau::watched_writes());
        if std::mem::replace(&mut self.writes_seen, writes) != writes {
            let tables = std::mem::take(&mut self.tables);
            self.tables = self.compare(tables, &mut changed);
        }
        self.check_holders(has_drawn, &mut changed);
        let others = std::mem::take(&mut self.others);
        self.others = self.compare(others, &mut changed);
        changed
    }
}

fn hash_entry(key: &Slot, value: &Slot) -> u64 {
    xxh3_64([key.digest(), value.digest()].map(u64::to_le_bytes).as_flattened())
}

fn hash_contents(object: &Slot, upvalue: Option<u8>, mut each: impl FnMut(u64)) {
    if let Some(upvalue) = upvalue.and_then(|place| object.closure()?.upvalue(place)) {
        each(upvalue.value().digest());
    } else if let Some(table) = object.table() {
        each(table.metatable().map_or(0, |metatable| metatable.digest()));
        for (key, value) in table.entries() {
            each(hash_entry(&key, value));
        }
    } else if let Some((stack, progress)) = object.coroutine() {
        each(progress as u64);
        for (place, value) in (0..).zip(stack) {
            each(hash_entry(&Slot::number(place.into()), value));
        }
    } else if let Some(bytes) = object.buffer() {
        each(xxh3_64(bytes));
    }
}

/// Nothing if entries were only removed.
fn changed_key(table: &RawTable, hashes: &[u64]) -> Option<Key> {
    let old: FxHashSet<_> = hashes.iter().collect();
    let new = table.entries().filter(|(key, value)| !old.contains(&hash_entry(key, value)));
    new.filter_map(|(key, _)| key_of(&key)).min()
}

fn key_of(key: &Slot) -> Option<Key> {
    match key.arg() {
        Arg::Text(name) => Some(name.into()),
        _ => key.whole_number().map(Key::Int),
    }
}

/// By name, so that which of two names a table is known by does not depend on a map's order.
fn sorted_fields(table: &Slot) -> Vec<(String, &Slot)> {
    let entries = table.table().into_iter().flat_map(RawTable::entries);
    let mut fields: Vec<_> =
        entries.filter_map(|(key, value)| Some((key_of(&key)?.to_string(), value))).collect();
    sort::by(&mut fields, |(a, _), (b, _)| a.cmp(b));
    fields
}

#[derive(Default)]
struct Search {
    objects: Vec<Slot>,
    names: Vec<Name>,
    parts: Vec<Part>,
    /// Each object's place, by address.
    found: FxHashMap<usize, usize>,
    /// The file that each module's result came from.
    files: FxHashMap<usize, String>,
    /// Functions share these.
    upvalues: FxHashSet<*const Slot>,
    waiting: VecDeque<usize>,
}

impl Search {
    fn run(&mut self, main: &str, globals: &Slot, modules: &Slot, chunks: &[Slot]) {
        for (file, module) in sorted_fields(modules) {
            if let Some(object) = self.add(module, || Name::Module(file.clone())) {
                self.files.insert(object, file);
            }
        }
        // `_G` is frozen, and what it holds is added below under better names.
        self.add(globals, || Name::Module(main.to_owned()));
        self.waiting.pop_back();
        for (name, value) in sorted_fields(globals) {
            let place_in =
                |chunk: &Slot| Some(Place::new(chunk.closure()?.file()?, Some(chunk.line_of_global(&name)?)));
            let place = || chunks.iter().find_map(place_in).unwrap_or_else(|| Place::new(main, None));
            self.add_variable(value, || Name::Variable(name.clone(), place()));
        }
        while let Some(object) = self.waiting.pop_front() {
            self.look_inside(object);
        }
    }

    /// Gives its place if it is something that can change, or that can hold such a thing.
    fn add(&mut self, value: &Slot, name: impl FnOnce() -> Name) -> Option<usize> {
        let address = match value.table() {
            Some(table) if table.has(SEALED) => return None,
            // The library's own caches cannot be seen.
            None if value.closure().and_then(RawClosure::source) == Some(LIBRARY_CHUNK) => return None,
            _ => [ffi::LUA_TTABLE, ffi::LUA_TFUNCTION, ffi::LUA_TTHREAD, ffi::LUA_TBUFFER]
                .into_iter()
                .find_map(|tag| value.object(tag))?,
        };
        let place = *self.found.entry(address as usize).or_insert(self.objects.len());
        if place == self.objects.len() {
            self.objects.push(value.clone());
            self.names.push(name());
            self.waiting.push_back(place);
        }
        Some(place)
    }

    /// A variable's name is better than a path, and a module is best known by the name that it gives itself.
    fn add_variable(&mut self, value: &Slot, name: impl Fn() -> Name) {
        let Some(object) = self.add(value, &name) else { return };
        let is_at_home = |name: &Name| matches!(name, Name::Variable(_, place) if self.files.get(&object) == Some(&place.file));
        let is_better = match &self.names[object] {
            old @ Name::Variable(..) => {
                self.files.contains_key(&object) && !is_at_home(old) && is_at_home(&name())
            }
            _ => true,
        };
        if is_better {
            self.names[object] = name();
        }
    }

    fn watch(&mut self, object: usize, upvalue: Option<(u8, Name)>) {
        let mut hashes = Vec::new();
        hash_contents(&self.objects[object], upvalue.as_ref().map(|(place, _)| *place), |hash| {
            hashes.push(hash)
        });
        if let Some(table) = self.objects[object].table() {
            table.watch(Watch::TopLevel);
        }
        self.parts.push(Part { object, upvalue, hashes });
    }

    fn look_inside(&mut self, object: usize) {
        let slot = self.objects[object].clone();
        let unnamed = || Name::Inside(object, None);
        if let Some(function) = slot.closure() {
            return self.look_at_upvalues(object, function);
        }
        if slot.table().is_none_or(|table| table.readonly.get() & 1 == 0) {
            self.watch(object, None);
        }
        if let Some(table) = slot.table() {
            for (key, value) in table.entries() {
                self.add(value, || Name::Inside(object, key_of(&key)));
                self.add(&key, unnamed);
            }
            if let Some(metatable) = table.metatable() {
                self.add(&metatable, unnamed);
            }
        }
        for value in slot.coroutine().map_or(&[][..], |(stack, _)| stack) {
            self.add(value, unnamed);
        }
    }

    fn look_at_upvalues(&mut self, object: usize, function: &RawClosure) {
        for (place, upvalue) in (0..=u8::MAX).zip(function.upvalues()) {
            // An API function's own data.
            if upvalue.value().tag == ffi::LUA_TUSERDATA || !self.upvalues.insert(upvalue.value()) {
                continue;
            }
            let name = match upvalue.name.zip(function.file()) {
                Some(((name, line), file)) => {
                    let variable = Name::Variable(name.to_owned(), Place::new(file, Some(line)));
                    self.add_variable(upvalue.value(), || variable.clone());
                    variable
                }
                None => {
                    self.add(upvalue.value(), || Name::Inside(object, None));
                    Name::Inside(object, None)
                }
            };
            if upvalue.captured.variable().is_some() || !function.is_lua() {
                self.watch(object, Some((place, name)));
            }
        }
    }
}
