//! `Value`, the language-neutral form of a world, and `Arg`, a borrowed view of data still inside a VM.

mod arg;
mod blend;
mod de;
mod diff;
mod digest;
pub mod exact;
mod fingerprint;
mod graph;
mod json;
mod map;
mod names;
mod path;
mod read;
mod ser;
mod sites;
mod size;
mod stamped;

use std::fmt::{self, Write};
use std::sync::Arc;

use crate::base::color::Color;
use crate::base::math::Vec2;
use crate::base::problem::quoted;

pub use arg::{Arg, Closure, Shape, Stamp, Table, Visitor, Watch};
pub use diff::Difference;
pub use digest::Digests;
pub use graph::{Form, Graph, Item, METATABLE_FIELD, Object};
pub use map::{ArrayPart, Map};
pub use names::{Code, Kind, Missing, Names};
pub use path::{DeadEnd, Ids, Path, Turn};
pub use read::{COROUTINE, NOT_THE_GAMES, cannot_be_kept, check_size};
pub use ser::VEC2_STRUCT;
pub use sites::{Clues, LOADED, Site, Sites, Written};
pub use stamped::Stamped;

/// Plain data, and names for code. Clones are cheap, and a table that appears twice in a Lua world stays one `Arc`.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    /// A Rhai integer, or a whole Lua number.
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    /// A Lua string that is not UTF-8.
    Bytes(Arc<[u8]>),
    Vec2(Vec2),
    /// An empty Lua table is an empty list.
    List(Arc<Vec<Value>>),
    Map(Arc<Map>),
    /// A function, a class or another table that is not plain data, by its name in the game's code.
    Code(Arc<str>),
    /// A table or a closure that the others cannot describe. To all that only looks at it, it is what it is `shown` as.
    Graph(Arc<Graph>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Int(i64),
    Text(Arc<str>),
    Bytes(Arc<[u8]>),
}

/// Doubles hold every whole number up to here.
const EXACT_INTEGERS: f64 = 9_007_199_254_740_992.0;

/// `number` as an integer, if it is whole and small enough to be exact.
#[inline]
pub fn whole(number: f64) -> Option<i64> {
    let truncated = number as i64;
    (truncated as f64 == number && number.abs() <= EXACT_INTEGERS).then_some(truncated)
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self::List(Arc::new(items.into_iter().map(Into::into).collect()))
    }

    pub fn map(fields: impl IntoIterator<Item = (impl Into<Key>, Value)>) -> Self {
        Self::Map(Arc::new(fields.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }

    /// A graph as a tree, and anything else as it is.
    #[inline]
    pub fn shown(&self) -> &Self {
        if let Self::Graph(graph) = self { graph.shown() } else { self }
    }

    /// A map's field.
    pub fn get(&self, name: &str) -> Option<&Value> {
        match self.shown() {
            Self::Map(map) => map.get(&name.into()),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A list's items, keyed from `first_index`, or a map's fields. Nothing for any other value.
    pub fn entries(&self, first_index: i64) -> impl Iterator<Item = (Key, &Value)> {
        let (items, fields) = match self.shown() {
            Self::List(items) => (items.as_slice(), None),
            Self::Map(map) => (&[][..], Some(map.iter())),
            _ => (&[][..], None),
        };
        let fields = fields.into_iter().flatten().map(|(key, value)| (key.clone(), value));
        (first_index..).map(Key::Int).zip(items).chain(fields)
    }

    /// Whether a list or map has another owner, and so may appear twice.
    pub fn is_shared(&self) -> bool {
        match self {
            Self::List(items) => Arc::strong_count(items) > 1,
            Self::Map(map) => Arc::strong_count(map) > 1,
            Self::Graph(graph) => Arc::strong_count(graph) > 1,
            _ => false,
        }
    }

    /// The address of a list or map, which tells whether two of them are one shared table.
    pub fn address(&self) -> Option<usize> {
        match self {
            Self::List(items) => Some(Arc::as_ptr(items) as usize),
            Self::Map(map) => Some(Arc::as_ptr(map) as usize),
            Self::Graph(graph) => Some(Arc::as_ptr(graph) as usize),
            _ => None,
        }
    }
}

impl Key {
    /// Extends a path such as `world.enemies[3]` by this key.
    pub fn append_to(&self, path: &mut String) {
        let is_name = |text: &str| {
            text.len() <= 80
                && text.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && text.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let _ = match self {
            Self::Int(index) => write!(path, "[{index}]"),
            Self::Text(text) if is_name(text) => write!(path, ".{text}"),
            other => write!(path, "[{}]", quoted(&other.to_string())),
        };
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => write!(out, "{number}"),
            Self::Text(text) => out.write_str(text),
            Self::Bytes(bytes) => out.write_str(&String::from_utf8_lossy(bytes)),
        }
    }
}

impl From<&str> for Key {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

macro_rules! value_from {
    ($($type:ty => |$name:pat_param| $value:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($name: $type) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    () => |()| Self::Nil;
    bool => |flag| Self::Bool(flag);
    i64 => |number| Self::Int(number);
    u32 => |number| Self::Int(number.into());
    u64 => |number| Self::Int(number as i64);
    f64 => |number| Self::Float(number);
    &str => |text| Self::Text(text.into());
    String => |text| Self::Text(text.into());
    Vec2 => |point| Self::Vec2(point);
    Color => |color| Self::Int(color.to_number().into());
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}
