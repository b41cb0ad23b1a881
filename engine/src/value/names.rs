//! The names of a game's functions, classes and constants. A world holds one by its name, which after a reload means the
//! new one.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Clues, LOADED, Map, Sites, Value};

/// What lies further from a variable than this has no name.
const LONGEST_NAME: usize = 256;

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
    /// A table with a field such as `__index`. It belongs to the code, and is never frozen.
    Class,
    /// Any other that is not plain data.
    Table,
    /// Plain data, which is shown as its contents, and stored with them in case its name goes.
    Data,
}

struct Thing {
    name: Arc<str>,
    kind: Kind,
    /// The one that its name goes through.
    holder: Option<usize>,
}

/// A thing may be reached in several ways. The first is its name, and any of them finds it.
#[derive(Default)]
pub struct Names {
    /// By number.
    things: Vec<Thing>,
    by_address: FxHashMap<usize, usize>,
    by_pointer: FxHashMap<Box<str>, usize>,
    /// From a thing, or from nothing for a variable, along a label such as `.update`.
    ways: FxHashMap<(Option<usize>, Box<str>), usize>,
    pub sites: Sites,
    /// Each site's number, by the address or the name of its compiled code.
    site_by_address: FxHashMap<usize, usize>,
    site_by_pointer: FxHashMap<Box<str>, usize>,
}

/// What a value needs and the code does not have.
pub enum Missing {
    Code(Arc<str>),
    Closure(Arc<str>),
    /// A closure's function now uses a variable that the closure did not capture.
    Capture {
        function: Arc<str>,
        variable: Arc<str>,
    },
}

impl fmt::Display for Missing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(name) => write!(out, "names `{name}`, which the code does not have"),
            Self::Closure(name) => write!(out, "is a closure of `{name}`, which the code does not have"),
            Self::Capture { function, variable } => {
                write!(
                    out,
                    "is a closure of `{function}`, which now uses `{variable}`, and was made without it"
                )
            }
        }
    }
}

impl Names {
    /// Gives the thing's number, if this is the first way to it. They count up from 0.
    pub fn add(&mut self, from: Option<usize>, label: &str, code: Code<'_>, kind: Kind) -> Option<usize> {
        let (start, way) = (from.map_or("", |from| &self.things[from].name), (from, label.into()));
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
        self.things.push(Thing { name: name.into(), kind, holder: from });
        Some(number)
    }

    /// Another pointer to the function that `known` points to.
    pub fn add_pointer(&mut self, name: &str, known: &str) {
        if let Some(&number) = self.by_pointer.get(known) {
            self.by_pointer.entry(name.into()).or_insert(number);
        }
    }

    /// A captured variable goes by the name of the first function that has it.
    pub fn add_variable(&mut self, address: usize, function: usize) {
        self.by_address.entry(address).or_insert(function);
    }

    pub fn add_site_code(&mut self, code: Code<'_>, site: usize) {
        match code {
            Code::Address(address) => self.site_by_address.entry(address).or_insert(site),
            Code::Pointer(name) | Code::Named(name) => {
                self.site_by_pointer.entry(name.into()).or_insert(site)
            }
        };
    }

    /// The number of the site that `code` was compiled from.
    pub fn site(&self, code: Code<'_>) -> Option<usize> {
        match code {
            Code::Address(address) => self.site_by_address.get(&address).copied(),
            Code::Pointer(name) | Code::Named(name) => self.site_by_pointer.get(name).copied(),
        }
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
        self.number(code).map(|number| &self.things[number].name)
    }

    pub fn kind(&self, code: Code<'_>) -> Option<Kind> {
        self.number(code).map(|number| self.things[number].kind)
    }

    /// Nothing for a table that is shown as its contents.
    pub fn table_name(&self, address: usize) -> Option<&Arc<str>> {
        let Thing { name, kind, .. } = &self.things[*self.by_address.get(&address)?];
        matches!(kind, Kind::Class | Kind::Table).then_some(name)
    }

    /// Whether the top-level table at `address` has no name but through the one at `whole`.
    pub fn is_part_of(&self, address: usize, whole: usize) -> bool {
        let Some(part) = self.by_address.get(&address) else { return true };
        let whole = self.by_address.get(&whole);
        std::iter::successors(Some(part), |part| self.things[**part].holder.as_ref())
            .any(|part| Some(part) == whole)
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

    /// Those of all but plain data.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.things.iter().filter(|thing| thing.kind != Kind::Data).map(|thing| &*thing.name)
    }

    /// Something that `value` needs and that is not here, with its path from `root`.
    pub fn missing(&self, value: &Value, root: &str, first_index: i64) -> Option<(Missing, String)> {
        let (mut kinds, mut missing) = (FxHashMap::default(), None);
        let path = value.find(root, first_index, &mut |part| {
            missing = match (part.shown(), part.code_name()) {
                (Value::Map(map), _) if map.closure.is_some() => self.missing_for_closure(map),
                (part, Some(name)) => {
                    let kind = *kinds.entry(name.clone()).or_insert_with(|| self.kind(Code::Named(name)));
                    let is_missing =
                        kind.is_none() || (kind == Some(Kind::Function) && matches!(part, Value::Map(_)));
                    is_missing.then(|| Missing::Code(name.clone()))
                }
                _ => None,
            };
            missing.is_some()
        })?;
        Some((missing?, path))
    }

    /// For the closure itself, and not what it captured.
    pub fn missing_for_closure(&self, closure: &Map) -> Option<Missing> {
        let (function, clues) =
            closure.class.clone().zip(closure.closure).filter(|(name, _)| &**name != LOADED)?;
        let Some(site) = self.sites.find(&function, clues) else { return Some(Missing::Closure(function)) };
        // One that a test wrote has no clues, and no field for a variable that held nothing.
        let mut captures =
            self.sites.all()[site].captures.iter().flatten().filter(|_| clues != Clues::default());
        let variable = captures.find(|name| !closure.contains_key(&(***name).into()))?.clone();
        Some(Missing::Capture { function, variable })
    }
}

impl Value {
    /// What it is a reference to, an instance of, or a closure of.
    pub fn code_name(&self) -> Option<&Arc<str>> {
        match self.shown() {
            Self::Code(name) => Some(name),
            Self::Map(map) => map.class.as_ref(),
            _ => None,
        }
    }
}
