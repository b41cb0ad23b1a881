//! The names of a game's functions and classes. A world holds one by its name, which after a reload means the new code.

use std::cell::Cell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Key, Map, Value};

/// What lies further from a variable than this has no name.
const LONGEST_NAME: usize = 256;
/// The fields that stand for a class and a function in a script that does not have them.
const CLASS_FIELD: &str = "@class";
const CODE_FIELD: &str = "@code";

/// A function or a metatable, as its VM knows it.
#[derive(Clone, Copy)]
pub enum Code<'a> {
    Address(usize),
    /// A function pointer that is only a name in its VM.
    Pointer(&'a str),
    /// One that is already outside its VM.
    Named(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Function,
    Table,
    /// Plain data, which a world holds a copy of. It has a name only so that it can be a metatable.
    Data,
}

/// A thing may be reached in several ways. The first is its name, and any of them finds it.
#[derive(Default)]
pub struct Names {
    /// By number.
    things: Vec<(Arc<str>, Kind)>,
    by_address: FxHashMap<usize, usize>,
    by_pointer: FxHashMap<Box<str>, usize>,
    /// From a thing, or from nothing for a variable, along a label such as `.update`.
    ways: FxHashMap<(Option<usize>, Box<str>), usize>,
}

impl Names {
    /// Gives the thing's number, if this is the first way to it. They count up from 0.
    pub fn add(&mut self, from: Option<usize>, label: &str, code: Code<'_>, kind: Kind) -> Option<usize> {
        let (start, way) = (from.map_or("", |from| &self.things[from].0), (from, label.into()));
        if start.len() + label.len() > LONGEST_NAME || self.ways.contains_key(&way) {
            return None;
        }
        let next = self.things.len();
        let number = match code {
            Code::Address(address) => *self.by_address.entry(address).or_insert(next),
            Code::Pointer(name) | Code::Named(name) => *self.by_pointer.entry(name.into()).or_insert(next),
        };
        self.ways.insert(way, number);
        let name = (number == next).then(|| [start, label].concat())?;
        self.things.push((name.into(), kind));
        Some(number)
    }

    #[inline]
    pub fn number(&self, code: Code<'_>) -> Option<usize> {
        match code {
            Code::Address(address) => self.by_address.get(&address).copied(),
            Code::Pointer(name) => self.by_pointer.get(name).copied(),
            Code::Named(name) => self.find(name),
        }
    }

    pub fn name(&self, code: Code<'_>) -> Option<&Arc<str>> {
        self.number(code).map(|number| &self.things[number].0)
    }

    /// Nothing for a table that a world would hold a copy of.
    pub fn table_name(&self, address: usize) -> Option<&Arc<str>> {
        let (name, kind) = &self.things[*self.by_address.get(&address)?];
        (*kind == Kind::Table).then_some(name)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        (name.len() <= LONGEST_NAME).then(|| self.follow(None, name))?
    }

    /// A module's name and a key may have dots of their own, so each length of label is tried.
    fn follow(&self, from: Option<usize>, rest: &str) -> Option<usize> {
        if rest.is_empty() {
            return from;
        }
        let ends = rest.match_indices(['.', '[', '@']).map(|(end, _)| end).chain([rest.len()]);
        ends.rev().filter(|end| *end > 0).find_map(|end| {
            let next = self.ways.get(&(from, rest[..end].into()))?;
            self.follow(Some(*next), &rest[end..])
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.things.iter().map(|(name, _)| &**name)
    }

    /// Something that `value` names and that is not here, with its path from `root`.
    pub fn missing(&self, value: &Value, root: &str, first_index: i64) -> Option<(Arc<str>, String)> {
        let (mut kinds, name) = (FxHashMap::default(), Cell::new(None));
        let path = value.find(root, first_index, &mut |part| {
            let Some(own) = part.code_name() else { return false };
            name.set(Some(own.clone()));
            let kind = *kinds.entry(own.clone()).or_insert_with(|| Some(self.things[self.find(own)?].1));
            kind.is_none() || (kind == Some(Kind::Function) && matches!(part, Value::Map(_)))
        })?;
        Some((name.take()?, path))
    }
}

impl Value {
    /// What it is a reference to, or an instance of.
    pub fn code_name(&self) -> Option<&Arc<str>> {
        match self {
            Self::Code(name) => Some(name),
            Self::Map(map) => map.class.as_ref(),
            _ => None,
        }
    }

    /// As plain data, for a test, which does not have the game's code.
    pub fn with_stand_ins(&self) -> Self {
        self.rewritten(&mut FxHashMap::default(), &|part| match part {
            Self::Code(name) => Some(Self::map([(CODE_FIELD, Self::Text(name.clone()))])),
            Self::Map(map) => {
                let mut map = map.class.is_some().then(|| Map::clone(map))?;
                map.fields.insert(CLASS_FIELD.into(), Self::Text(map.class.take()?));
                Some(Self::Map(Arc::new(map)))
            }
            _ => None,
        })
    }

    /// The reverse of `with_stand_ins`.
    pub fn without_stand_ins(&self) -> Self {
        self.rewritten(&mut FxHashMap::default(), &|part| match (
            part,
            part.get(CODE_FIELD),
            part.get(CLASS_FIELD),
        ) {
            (_, Some(Self::Text(name)), _) => Some(Self::Code(name.clone())),
            (Self::Map(map), _, Some(Self::Text(name))) => {
                let mut map = Map { class: Some(name.clone()), ..Map::clone(map) };
                map.fields.remove(&Key::from(CLASS_FIELD));
                Some(Self::Map(Arc::new(map)))
            }
            _ => None,
        })
    }

    /// With each part that `change` has a new form for, from the leaves up. What is shared stays so.
    fn rewritten(&self, done: &mut FxHashMap<usize, Self>, change: &impl Fn(&Self) -> Option<Self>) -> Self {
        if let Some(known) = self.shared_address().and_then(|address| done.get(&address)) {
            return known.clone();
        }
        let inside = match self {
            Self::List(items) => Self::list(items.iter().map(|item| item.rewritten(done, change))),
            Self::Map(map) => {
                let fields =
                    map.iter().map(|(key, item)| (key.clone(), item.rewritten(done, change))).collect();
                Self::Map(Arc::new(Map { fields, array_part: map.array_part, class: map.class.clone() }))
            }
            other => other.clone(),
        };
        let result = change(&inside).unwrap_or(inside);
        done.extend(self.shared_address().map(|address| (address, result.clone())));
        result
    }
}
