//! Copies all that a table or a closure leads to into a `Graph`, breadth first.

use std::sync::Arc;

use gamehost_engine::base::problem::{Problem, Result, shortened};
use gamehost_engine::value::{
    Arg, COROUTINE, Closure as _, Clues, Code, Form, Graph, Item, Key, Kind, LOADED, METATABLE_FIELD,
    NOT_THE_GAMES, Names, Object, Table as _, Value, Watch, cannot_be_kept, check_size,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::closures::RawClosure;
use super::{RawTable, Slot};

/// The name of the game's globals.
pub const GLOBALS: &str = "_G";

/// Beside what a closure from `load` has captured: the chunk's text, the function's number in it, and any environment.
pub const TEXT_FIELD: &str = "@text";
pub const NUMBER_FIELD: &str = "@number";
pub const ENVIRONMENT_FIELD: &str = "@environment";

/// An object, with the one that it was first found in and its key there.
struct Found {
    slot: Slot,
    holder: usize,
    key: Option<Key>,
}

struct Reader<'a> {
    root: &'a str,
    names: &'a Names,
    found: Vec<Found>,
    /// Each one's place in that, by its address.
    numbers: FxHashMap<usize, usize>,
    /// By the address of their bytes. Keys repeat in every entity, so each is stored once.
    texts: FxHashMap<usize, Value>,
    size: u64,
}

/// `root` is what errors call `value`.
pub fn read(value: &Slot, root: &str, names: &Names) -> Result<Graph> {
    let (found, numbers, texts) = Default::default();
    let mut reader = Reader { root, names, found, numbers, texts, size: 0 };
    reader.number(value, 0, None);
    let (mut objects, mut changed) = (Vec::new(), Vec::new());
    while let Some(slot) = reader.found.get(objects.len()).map(|found| found.slot.clone()) {
        let object = reader.object(&slot, objects.len())?;
        let is_changed = slot.table().is_some_and(|table| !table.is_watched(Watch::Constant));
        changed.extend((is_changed && object.constant().is_some()).then_some(objects.len()));
        objects.push(object);
    }
    drop_names_of_changed(&mut objects, changed);
    Ok(Graph::new(objects))
}

/// Whether `world` leads to a table that it is a shallow copy of.
pub fn holds_its_original(world: &Slot, names: &Names) -> bool {
    let parts = |object: &Object| {
        object.entries.iter().filter_map(|(key, item)| key.key().zip(item.object())).collect::<Vec<_>>()
    };
    read(world, "", names).is_ok_and(|graph| {
        let (root, others) = graph.objects().split_at(1);
        let is_own = |(_, part): &(Key, usize)| graph.objects()[*part].name.is_none();
        let own: FxHashSet<_> = parts(&root[0]).into_iter().filter(is_own).collect();
        others.iter().filter(|other| other.is_table()).flat_map(parts).any(|part| own.contains(&part))
    })
}

/// A top-level table that a handler has changed, as when `init` shuffles it, is not what its name would give in a fresh
/// VM. Nor is any that holds it.
fn drop_names_of_changed(objects: &mut [Object], mut changed: Vec<usize>) {
    let mut holders = FxHashMap::<usize, Vec<usize>>::default();
    for (number, object) in
        objects.iter().enumerate().filter(|(_, object)| !changed.is_empty() && object.constant().is_some())
    {
        object.parts().for_each(|part| holders.entry(part).or_default().push(number));
    }
    while let Some(number) = changed.pop() {
        objects[number].name = None;
        changed.extend(holders.remove(&number).unwrap_or_default());
    }
}

impl Reader<'_> {
    fn number(&mut self, slot: &Slot, holder: usize, key: Option<Key>) -> usize {
        let number = *self.numbers.entry(slot.identity()).or_insert(self.found.len());
        if number == self.found.len() {
            self.found.push(Found { slot: slot.clone(), holder, key });
        }
        number
    }

    fn name(&self, slot: &Slot) -> Option<Arc<str>> {
        self.names.name(Code::Address(slot.identity())).cloned()
    }

    fn text(&mut self, bytes: &[u8]) -> Item {
        self.size += bytes.len() as u64 / 16;
        let copy = || str::from_utf8(bytes).map_or_else(|_| Value::Bytes(bytes.into()), Value::from);
        Item::Value(self.texts.entry(bytes.as_ptr().addr()).or_insert_with(copy).clone())
    }

    /// Nothing for an object, or for what no world can hold.
    fn plain(&mut self, slot: &Slot) -> Option<Item> {
        if let Some(bytes) = slot.as_bytes() {
            return Some(self.text(bytes));
        }
        let name = match slot.arg() {
            Arg::Table(_) => self.names.table_name(slot.identity()).cloned(),
            Arg::Closure(_) => self.name(slot),
            other => return Value::read_plain(other).map(Item::Value),
        };
        name.map(|name| Item::Value(Value::Code(name)))
    }

    fn item(&mut self, slot: &Slot, holder: usize, key: &Item) -> Result<Item> {
        self.size += 1;
        check_size(self.size, self.root)?;
        if let Some(plain) = self.plain(slot) {
            return Ok(plain);
        }
        let number = self.number(slot, holder, key.key());
        match slot.arg() {
            Arg::Other(what) if slot.variable().is_none() => Err(self.refusal(number, what)),
            _ => Ok(Item::Object(number)),
        }
    }

    fn object(&mut self, slot: &Slot, number: usize) -> Result<Object> {
        if let Some(table) = slot.table() {
            let name = self
                .name(slot)
                .filter(|_| self.names.kind(Code::Address(slot.identity())) == Some(Kind::Data));
            return Ok(Object { name, ..self.table(table, number)? });
        }
        if let Some(closure) = slot.closure() {
            return self.closure(closure, number);
        }
        let nothing = Item::Value(Value::Nil);
        let held =
            slot.variable().map(|variable| self.item(variable.value(), number, &nothing)).transpose()?;
        Ok(Object {
            name: self.name(slot),
            ..Object::new(Form::Variable, held.map(|held| (nothing, held)).into_iter().collect())
        })
    }

    fn table(&mut self, table: &RawTable, number: usize) -> Result<Object> {
        // Sorted first, so that objects are numbered in an order that the table's own does not change.
        let slots: Vec<_> = table.entries().collect();
        let mut key_of = |key: &Slot| {
            key.whole_number().map(|index| Item::Value(Value::Int(index))).or_else(|| self.plain(key))
        };
        let entries = slots
            .iter()
            .enumerate()
            .map(|(place, (key, _))| (key_of(key).unwrap_or(Item::Object(place)), Item::Object(place)));
        let mut object = Object::new(Form::Map, entries.collect());
        object.sort_entries();
        for (key, item) in &mut object.entries {
            if let Some(place) = key.object() {
                *key = self.item(&slots[place].0, number, &"@key".into())?;
            }
            *item = self.item(slots[item.object().unwrap_or_default()].1, number, key)?;
        }
        object.metatable = match table.metatable().map(|metatable| (self.name(&metatable), metatable)) {
            Some((Some(class), _)) => Some(Item::Value(Value::Code(class))),
            Some((None, own)) => Some(Item::Object(self.number(&own, number, Some(METATABLE_FIELD.into())))),
            None => None,
        };
        let is_list = (1..).zip(&object.entries).all(|(index, (key, _))| key.key() == Some(Key::Int(index)));
        if is_list && object.metatable.is_none() {
            object.form = Form::List;
        } else {
            object.array_part = table.array_part();
        }
        Ok(object)
    }

    fn closure(&mut self, closure: &RawClosure, number: usize) -> Result<Object> {
        let mut entries = Vec::new();
        let (name, clues) = match (closure.site(self.names), closure.loaded_text()) {
            (Some(site), _) => (site.name.clone(), site.clues),
            (None, Some((text, function))) => {
                entries.push((TEXT_FIELD.into(), self.text(text)));
                entries.push((NUMBER_FIELD.into(), Item::Value(Value::Int(function.into()))));
                if self.name(&closure.environment()).as_deref() != Some(GLOBALS) {
                    let key = ENVIRONMENT_FIELD.into();
                    let environment = self.item(&closure.environment(), number, &key)?;
                    entries.push((key, environment));
                }
                (LOADED.into(), Clues::default())
            }
            // What `coroutine.wrap` gives.
            _ if closure
                .upvalue(0)
                .is_some_and(|first| !closure.is_lua() && first.value().coroutine().is_some()) =>
            {
                return Err(self.refusal(number, COROUTINE));
            }
            _ => return Err(self.refusal(number, NOT_THE_GAMES)),
        };
        for upvalue in closure.upvalues().filter(|upvalue| !upvalue.is_top_level) {
            let key = self.text(upvalue.name.map_or("?", |(name, _)| name).as_bytes());
            let captured = self.item(upvalue.captured, number, &key)?;
            entries.push((key, captured));
        }
        let mut object = Object { name: Some(name), ..Object::new(Form::Closure(clues), entries) };
        object.sort_entries();
        Ok(object)
    }

    fn refusal(&self, mut number: usize, what: &str) -> Problem {
        let (mut keys, mut place) = (Vec::new(), self.root.to_owned());
        while number > 0 {
            keys.extend(&self.found[number].key);
            number = self.found[number].holder;
        }
        keys.iter().rev().take(200).for_each(|key| key.append_to(&mut place));
        cannot_be_kept(&shortened(&place, 200), what)
    }
}
