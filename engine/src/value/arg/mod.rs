//! Reading a script's values where they lie. Both languages present their data as `Arg`, so each check and
//! each error message is written once.

mod checks;

use std::any::Any;
use std::rc::Rc;

use super::{ArrayPart, Code, Graph, Key, Names, Site, Value};
use crate::base::math::Vec2;
use crate::base::problem::{Problem, Result, quoted};

/// A borrowed script value. With a whole word for its tag, making one needs no packing of bytes.
#[derive(Clone, Copy, Default)]
#[repr(usize)]
pub enum Arg<'a> {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Any Lua number: the language does not tell 3 from 3.0.
    Number(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    Vec2(Vec2),
    Table(&'a dyn Table),
    /// A function that has captured nothing that a script could see.
    Code(Code<'a>),
    Closure(&'a dyn Closure),
    /// Something else that is not data, described as in "a coroutine".
    Other(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    List,
    Map,
    /// A Lua table: a list if its keys are exactly 1 to n.
    Either,
}

/// Receives a key and its value.
pub type Visitor<'a> = dyn FnMut(Arg<'_>, Arg<'_>) -> Result<()> + 'a;

/// Something that keeps what it has read from tables. Each has a bit of its own.
#[derive(Clone, Copy)]
pub enum Watch {
    Obstacles,
    Physics,
    /// The search for hidden state.
    TopLevel,
    /// Whether a top-level table is still as the game's code made it.
    Constant,
}

/// Equal only for one table, with no write to it, or to any watched table inside it, in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub address: usize,
    pub version: u64,
}

/// A function inside a VM, with what it captured.
pub trait Closure {
    /// What it has a name by, if the top level made it.
    fn code(&self) -> Option<Code<'_>>;

    /// Where its function is written.
    fn site<'a>(&self, names: &'a Names) -> Option<&'a Site>;

    /// Calls `each` for what it captured, apart from top-level variables.
    fn visit(&self, names: &Names, each: &mut Visitor<'_>) -> Result<()>;

    /// Whether it may share what it captured, so that only a graph can describe it.
    fn has_identity(&self) -> bool {
        false
    }

    /// As for a table.
    fn graph(&self, _root: &str, _names: &Names) -> Option<Result<Graph>> {
        None
    }

    /// By this its script finds it again, when the running handler has ended.
    fn token(&self) -> Rc<dyn Any>;
}

/// A list or map inside a VM.
pub trait Table {
    fn shape(&self) -> Shape;

    /// Calls `each` for every entry, a list's in order, and stops at the first error.
    fn visit(&self, each: &mut Visitor<'_>) -> Result<()>;

    /// An address, where the language can hold one table in two places.
    fn identity(&self) -> Option<usize> {
        None
    }

    fn metatable(&self) -> Option<Code<'_>> {
        None
    }

    /// Calls `reader` if it has a metatable that is in a VM.
    fn with_metatable(&self, _reader: &mut dyn FnMut(Arg<'_>)) {}

    /// A copy of all that it leads to, where the language has identity. `root` is what errors call it.
    fn graph(&self, _root: &str, _names: &Names) -> Option<Result<Graph>> {
        None
    }

    /// Itself, if it is outside any VM, and its entries do not say all that it is.
    fn as_whole_value(&self) -> Option<&Value> {
        None
    }

    /// Calls `reader` if there is something under `key`.
    fn with_field(&self, key: &Key, reader: &mut dyn FnMut(Arg<'_>));

    /// The same for a list's item, counted from 0.
    fn with_item(&self, place: usize, reader: &mut dyn FnMut(Arg<'_>)) {
        self.with_field(&Key::Int(place as i64 + 1), reader);
    }

    /// Of a list that has no gaps.
    fn length(&self) -> usize {
        self.count()
    }

    /// Sets each of `numbers` whose name is a field that holds a number.
    fn read_numbers(&self, names: &[&str], numbers: &mut [f64]) {
        let _ = self.visit(&mut |key, value| {
            if let (Arg::Text(name), Arg::Int(_) | Arg::Float(_) | Arg::Number(_)) = (key, value)
                && let Some(place) = names.iter().position(|wanted| *wanted == name)
            {
                numbers[place] = value.any_number()?;
            }
            Ok(())
        });
    }

    /// Whether neither it nor anything in it can ever change.
    fn is_frozen(&self) -> bool {
        false
    }

    /// From now on, where the language can tell of a write, it has a stamp. A stamp of another table that was at this
    /// address must be forgotten.
    fn watch(&self, _watcher: Watch) {}

    fn stamp(&self, _watcher: Watch) -> Option<Stamp> {
        None
    }

    /// The bits that a probed run has left with what is under `key`. They mean nothing to any other.
    fn taint(&self, _key: &Key) -> u32 {
        0
    }

    /// Of its entries.
    fn count(&self) -> usize {
        let mut count = 0;
        let _ = self.visit(&mut |_, _| {
            count += 1;
            Ok(())
        });
        count
    }

    /// A short cut for `visit`: if it is a list of whole numbers that each fit, this may add them to `words` and say so.
    fn read_as_words(&self, _words: &mut Vec<u32>) -> bool {
        false
    }

    /// Nothing unless it is a Lua table with numbered items, or a copy of one.
    fn array_part(&self) -> Option<ArrayPart> {
        None
    }
}

impl Arg<'_> {
    /// As in "expected a number, got ...".
    pub fn describe(self) -> String {
        match self {
            Self::Nil => "nothing".to_owned(),
            Self::Bool(flag) => flag.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Float(number) | Self::Number(number) => super::json::number_text(number),
            Self::Text(text) => format!("the string {}", quoted(text)),
            Self::Bytes(_) => "a string that is not UTF-8".to_owned(),
            Self::Vec2(point) => format!("vec2({}, {})", point.x, point.y),
            Self::Table(table) => match table.shape() {
                Shape::List => "a list",
                Shape::Map => "a map",
                Shape::Either => "a table",
            }
            .to_owned(),
            Self::Code(_) | Self::Closure(_) => "a function".to_owned(),
            Self::Other(what) => what.to_owned(),
        }
    }

    pub(super) fn graph(self, root: &str, names: &Names) -> Option<Result<Graph>> {
        match self {
            Self::Table(table) => table.graph(root, names),
            Self::Closure(closure) => closure.graph(root, names),
            _ => None,
        }
    }

    #[cold]
    pub fn mismatch(self, expected: &str) -> Problem {
        Problem::new(format!("expected {expected}, got {}", self.describe()))
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        matches!(self, Self::Nil)
    }
}

impl Value {
    pub fn as_arg(&self) -> Arg<'_> {
        match self {
            Self::Nil => Arg::Nil,
            Self::Bool(flag) => Arg::Bool(*flag),
            Self::Int(number) => Arg::Int(*number),
            Self::Float(number) => Arg::Float(*number),
            Self::Text(text) => Arg::Text(text),
            Self::Bytes(bytes) => Arg::Bytes(bytes),
            Self::Vec2(point) => Arg::Vec2(*point),
            Self::List(_) | Self::Map(_) | Self::Graph(_) => Arg::Table(self),
            Self::Code(name) => Arg::Code(Code::Named(name)),
        }
    }
}

impl Table for Value {
    fn shape(&self) -> Shape {
        if matches!(self.shown(), Self::List(_)) { Shape::List } else { Shape::Map }
    }

    fn visit(&self, each: &mut Visitor<'_>) -> Result<()> {
        self.entries(1).try_for_each(|(key, value)| match &key {
            Key::Int(index) => each(Arg::Int(*index), value.as_arg()),
            Key::Text(text) => each(Arg::Text(text), value.as_arg()),
            Key::Bytes(bytes) => each(Arg::Bytes(bytes), value.as_arg()),
        })
    }

    fn identity(&self) -> Option<usize> {
        self.address()
    }

    fn metatable(&self) -> Option<Code<'_>> {
        self.code_name().map(|name| Code::Named(name))
    }

    fn as_whole_value(&self) -> Option<&Value> {
        let is_closure = matches!(self, Self::Map(map) if map.closure.is_some());
        (is_closure || matches!(self, Self::Graph(_))).then_some(self)
    }

    fn with_field(&self, key: &Key, reader: &mut dyn FnMut(Arg<'_>)) {
        let found = match (self.shown(), key) {
            (Self::List(items), Key::Int(place)) => {
                usize::try_from(place.saturating_sub(1)).ok().and_then(|place| items.get(place))
            }
            (Self::Map(fields), _) => fields.get(key),
            _ => None,
        };
        if let Some(value) = found {
            reader(value.as_arg());
        }
    }

    fn array_part(&self) -> Option<ArrayPart> {
        if let Self::Map(map) = self { map.array_part } else { None }
    }
}
