//! What a tree cannot hold: cycles, tables as keys, closures, metatables that a handler made, constants that must stay
//! themselves, and chains of any length.
//!
//! A graph is a flat list of objects that refer to each other by number, so nothing that walks it recurses. It is what
//! is stored and built again. Whatever only looks at a value sees it as a tree, which `shown` makes.

mod merge;
mod shown;
mod stand_ins;

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ArrayPart, Clues, Key, Value};

pub use shown::{CLOSURE_FIELD, METATABLE_FIELD, Shown, is_added_field};

/// Object 0 is the root.
#[derive(Clone, Debug)]
pub struct Graph {
    objects: Vec<Object>,
    shown: OnceLock<Value>,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub form: Form,
    /// Of a table, the top-level constant that it is. Of a closure, its function. Of a variable, a named function
    /// that has captured it, if the top level made it.
    pub name: Option<Arc<str>>,
    /// Keys that are a `Key` come first, sorted, and the others in the order of `pairs`. A closure's are the names of
    /// what it captured, and a variable has one, under nothing.
    pub entries: Vec<(Item, Item)>,
    pub metatable: Option<Item>,
    pub array_part: Option<ArrayPart>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    List,
    Map,
    Closure(Clues),
    /// One that closures have captured, and that some code assigns.
    Variable,
}

#[derive(Clone, Debug)]
pub enum Item {
    /// Never a table or a graph.
    Value(Value),
    Object(usize),
}

impl Item {
    pub fn object(&self) -> Option<usize> {
        if let Self::Object(number) = self { Some(*number) } else { None }
    }

    pub fn key(&self) -> Option<Key> {
        match self {
            Self::Value(Value::Int(number)) => Some(Key::Int(*number)),
            Self::Value(Value::Text(text)) => Some(Key::Text(text.clone())),
            Self::Value(Value::Bytes(bytes)) => Some(Key::Bytes(bytes.clone())),
            _ => None,
        }
    }

    fn as_text(&self) -> Option<&Arc<str>> {
        if let Self::Value(Value::Text(text)) = self { Some(text) } else { None }
    }
}

impl From<&str> for Item {
    fn from(text: &str) -> Self {
        Self::Value(text.into())
    }
}

impl Object {
    pub fn new(form: Form, entries: Vec<(Item, Item)>) -> Self {
        Self { form, name: None, entries, metatable: None, array_part: None }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.form, Form::List | Form::Map)
    }

    /// The name of the top-level table that it is.
    pub fn constant(&self) -> Option<&Arc<str>> {
        self.name.as_ref().filter(|_| self.is_table())
    }

    pub fn field(&self, name: &str) -> Option<&Item> {
        let is_wanted = |key: &Item| key.as_text().is_some_and(|own| **own == *name);
        self.entries.iter().find(|(key, _)| is_wanted(key)).map(|(_, item)| item)
    }

    pub fn sort_entries(&mut self) {
        fn rank(key: &Item) -> (u8, i64, &[u8]) {
            match key {
                Item::Value(Value::Int(number)) => (0, *number, &[]),
                Item::Value(Value::Text(text)) => (1, 0, text.as_bytes()),
                Item::Value(Value::Bytes(bytes)) => (2, 0, bytes),
                _ => (3, 0, &[]),
            }
        }
        self.entries.sort_by(|(a, _), (b, _)| rank(a).cmp(&rank(b)));
    }

    /// Whether a Lua table with these entries can have it.
    pub(in crate::value) fn has_possible_array_part(&self) -> bool {
        self.array_part.is_none_or(|part| {
            let index = |entry: &(Item, Item)| match entry {
                (_, Item::Value(Value::Nil)) => None,
                (Item::Value(Value::Int(index)), _) => Some(*index),
                _ => None,
            };
            let filled: FxHashSet<_> = self.entries.iter().filter_map(index).collect();
            part.is_possible(|index| filled.contains(&index.into()))
        })
    }

    /// The objects that it holds.
    pub fn parts(&self) -> impl Iterator<Item = usize> {
        let items = self.entries.iter().flat_map(|(key, item)| [key, item]);
        items.chain(&self.metatable).filter_map(Item::object)
    }

    fn items_mut(&mut self) -> impl Iterator<Item = &mut Item> {
        self.entries.iter_mut().flat_map(|(key, item)| [key, item]).chain(&mut self.metatable)
    }

    fn renumber(&mut self, mut new: impl FnMut(usize) -> usize) {
        for item in self.items_mut() {
            if let Item::Object(number) = item {
                *number = new(*number);
            }
        }
    }
}

impl Graph {
    /// `objects` must not be empty, and must refer only to each other.
    pub fn new(objects: Vec<Object>) -> Self {
        Self { objects, shown: OnceLock::new() }
    }

    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// A tree where that says the same.
    pub fn into_value(self) -> Value {
        self.as_tree().unwrap_or_else(|| Value::Graph(Arc::new(self)))
    }
}

/// The objects of `value`, and none if it is no table.
fn objects_of(value: &Value) -> Vec<Object> {
    let mut objects = Vec::new();
    append(&mut objects, value, &mut FxHashMap::default());
    objects
}

/// `numbers` has those of the shared tables so far, by their addresses.
fn append(objects: &mut Vec<Object>, value: &Value, numbers: &mut FxHashMap<usize, usize>) -> Item {
    let number = objects.len();
    let mut object = match value {
        Value::Graph(graph) => {
            objects.extend_from_slice(&graph.objects);
            objects[number..].iter_mut().for_each(|object| object.renumber(|part| number + part));
            return Item::Object(number);
        }
        Value::List(_) => Object::new(Form::List, Vec::new()),
        Value::Map(map) => match map.closure {
            Some(clues) => {
                Object { name: map.class.clone(), ..Object::new(Form::Closure(clues), Vec::new()) }
            }
            None => Object {
                metatable: map.class.clone().map(|class| Item::Value(Value::Code(class))),
                array_part: map.array_part,
                ..Object::new(Form::Map, Vec::new())
            },
        },
        plain => return Item::Value(plain.clone()),
    };
    if let Some(known) = value.shared_address().map(|address| *numbers.entry(address).or_insert(number))
        && known != number
    {
        return Item::Object(known);
    }
    objects.push(object.clone());
    let entries =
        value.entries(1).map(|(key, item)| (Item::Value(key.to_value()), append(objects, item, numbers)));
    object.entries = entries.collect();
    objects[number] = object;
    Item::Object(number)
}

/// Only what object 0 leads to.
fn reached(objects: Vec<Object>) -> Value {
    let mut left: Vec<_> = objects.into_iter().map(Some).collect();
    let (mut numbers, mut order, mut kept) = (vec![None; left.len()], vec![0], Vec::new());
    numbers[0] = Some(0);
    while let Some(mut object) = order.get(kept.len()).and_then(|old: &usize| left[*old].take()) {
        object.renumber(|old| {
            *numbers[old].get_or_insert_with(|| {
                order.push(old);
                order.len() - 1
            })
        });
        kept.push(object);
    }
    Graph::new(kept).into_value()
}

impl Value {
    /// A map without the fields that `is_dropped`.
    pub fn without(&self, is_dropped: impl Fn(&str) -> bool) -> Self {
        let mut objects = objects_of(self);
        let Some(root) = objects.first_mut() else { return self.clone() };
        root.entries.retain(|(key, _)| !key.as_text().is_some_and(|name| is_dropped(name)));
        reached(objects)
    }

    /// As `thaw` would give it: if this is a top-level constant, then a copy of it and of its own parts.
    pub fn detached(self) -> Self {
        let Self::Graph(graph) = &self else { return self };
        let Some(root) = graph.objects[0].constant() else { return self };
        let is_part = |name: &str| {
            name.strip_prefix(&**root)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[', '@']))
        };
        let mut objects = graph.objects.clone();
        for object in objects.iter_mut().filter(|object| object.is_table()) {
            object.name.take_if(|name| is_part(name));
        }
        Graph::new(objects).into_value()
    }

    /// The names of the top-level constants that it holds, each before its parts.
    pub fn constants(&self) -> impl Iterator<Item = &Arc<str>> {
        let objects = if let Self::Graph(graph) = self { graph.objects() } else { &[] };
        objects.iter().filter_map(Object::constant)
    }
}
