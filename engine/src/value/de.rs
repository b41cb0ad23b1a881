//! From a `Value` to a Rust type, with the checks and the words that our own functions use.

use std::cell::Cell;
use std::fmt::Display;

use rustc_hash::FxHashMap;
use serde::de::value::MapAccessDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};
use serde::forward_to_deserialize_any;

use super::graph::{Shown, is_added_field};
use super::{Key, Value};
use crate::base::limits::{self, WORLD_DEPTH, WORLD_VALUES};
use crate::base::math::widened;
use crate::base::problem::{Problem, Result};

impl Value {
    /// `root` is what errors call it, as in `world.enemies[3].hp`, and its lists count from `first_index`.
    pub fn to_rust<T: DeserializeOwned>(&self, root: &str, first_index: i64) -> Result<T> {
        let Shown { value, targets } = match self {
            Self::Graph(graph) => graph.show(if root.is_empty() { "value" } else { root }),
            tree => Shown { value: tree.clone(), targets: FxHashMap::default() },
        };
        // A Rust type has no sharing.
        value.check_unshared_size(if root.is_empty() { "it" } else { root })?;
        let source = &Source {
            first_index,
            is_graph: matches!(self, Self::Graph(_)),
            targets,
            followed: Cell::new(0),
        };
        T::deserialize(Reader { value: &value, source, links: 0, is_key: false }).map_err(
            |Error { problem, path }| {
                let mut place = root.to_owned();
                for key in path.iter().rev() {
                    key.append_to(&mut place);
                }
                if place.is_empty() {
                    problem
                } else {
                    problem.within(format_args!("`{}`", place.trim_start_matches('.')))
                }
            },
        )
    }
}

#[derive(Debug)]
struct Error {
    problem: Problem,
    /// Innermost first.
    path: Vec<Key>,
}

impl Error {
    fn inside(mut self, key: Key) -> Self {
        self.path.push(key);
        self
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { problem, path: Vec::new() }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.problem.fmt(out)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Problem::new(message.to_string()).into()
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("it has no `{field}`"))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        Problem::unknown("field", field, known).into()
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Problem::unknown("name", name, known).into()
    }
}

struct Source {
    first_index: i64,
    is_graph: bool,
    /// What each `@same` stands for, by its address.
    targets: FxHashMap<usize, Value>,
    /// Values read by way of one, so far.
    followed: Cell<u64>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    value: &'a Value,
    source: &'a Source,
    /// Levels since the first `@same` that was followed on the way here.
    links: usize,
    /// Rhai has only text as a key where Lua has numbers too, so a key reads as either.
    is_key: bool,
}

impl<'a> Reader<'a> {
    /// A type that asks for a list or a map gets the one that `@same` stands for. So only one that is itself recursive
    /// can go round a cycle.
    fn followed(self) -> Result<Self> {
        let target = self.value.address().and_then(|address| self.source.targets.get(&address));
        if target.is_none() && self.links == 0 {
            return Ok(self);
        }
        let (value, followed) = (target.unwrap_or(self.value), &self.source.followed);
        followed.set(followed.get() + 1 + value.entries(0).size_hint().0 as u64);
        if self.links >= WORLD_DEPTH || followed.get() > WORLD_VALUES {
            return Err(limits::exceeded("the depth or size of a cycle, written out in full,", WORLD_DEPTH)
                .hint("leave the field that leads back out of the Rust type"));
        }
        Ok(Self { value, links: self.links + 1, ..self })
    }

    /// Without the fields that showing a graph has added.
    fn own_entries(self) -> Entries<'a, impl Iterator<Item = (Key, Value)>> {
        let Entries { rest, waiting, holder } = self.entries();
        let is_own = move |(key, _): &(Key, Value)| {
            !(self.source.is_graph && matches!(key, Key::Text(name) if is_added_field(name)))
        };
        Entries { rest: rest.filter(is_own), waiting, holder }
    }

    /// A Lua list may have a metatable, or tables as further keys.
    fn is_list(self) -> bool {
        match self.value {
            Value::Map(_) => {
                (1..).zip(self.own_entries().rest).all(|(index, (key, _))| key == Key::Int(index))
            }
            value => matches!(value, Value::List(_)),
        }
    }

    fn integer(self, low: i64, high: i64) -> Result<i64> {
        let parsed =
            self.value.as_text().filter(|_| self.is_key).and_then(|text| text.parse().ok()).map(Value::Int);
        let number = parsed.as_ref().unwrap_or(self.value).as_arg();
        match (low, high) {
            (i64::MIN, i64::MAX) => number.integer(),
            (0, i64::MAX) => number.count().map(|count| count as i64),
            _ => number.integer_between(low, high),
        }
    }

    fn entries(self) -> Entries<'a, impl Iterator<Item = (Key, Value)>> {
        let point =
            if let Value::Vec2(point) = self.value { Some([("x", point.x), ("y", point.y)]) } else { None };
        let parts =
            point.into_iter().flatten().map(|(name, part)| (name.into(), Value::Float(widened(part))));
        let entries = self.value.entries(self.source.first_index).map(|(key, item)| (key, item.clone()));
        Entries { rest: parts.chain(entries), waiting: None, holder: self }
    }

    fn mismatch(self, expected: &str) -> Error {
        self.value.as_arg().mismatch(expected).into()
    }
}

macro_rules! integers {
    ($($method:ident $kind:ty;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let (low, high) = (<$kind>::MIN.try_into().unwrap_or(i64::MIN), <$kind>::MAX.try_into().unwrap_or(i64::MAX));
            visitor.visit_i64(self.integer(low, high)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Nil => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Int(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) | Value::Code(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_str(&String::from_utf8_lossy(bytes)),
            Value::List(_) => visitor.visit_seq(self.entries()),
            Value::Map(_) | Value::Vec2(_) => visitor.visit_map(self.entries()),
            Value::Graph(graph) => Self { value: graph.shown(), ..self }.deserialize_any(visitor),
        }
    }

    integers! {
        deserialize_i8 i8; deserialize_i16 i16; deserialize_i32 i32; deserialize_i64 i64; deserialize_i128 i128;
        deserialize_u8 u8; deserialize_u16 u16; deserialize_u32 u32; deserialize_u64 u64; deserialize_u128 u128;
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.value.as_arg().boolean()?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.value.as_arg().any_number()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Int(number) if self.is_key => visitor.visit_string(number.to_string()),
            Value::Code(name) => visitor.visit_str(name),
            value => visitor.visit_str(value.as_arg().text()?),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Value::Nil = self.value { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let list = self.followed()?;
        if list.is_list() { visitor.visit_seq(list.own_entries()) } else { Err(list.mismatch("a list")) }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let list = self.followed()?;
        match list.value {
            Value::List(items) if items.len() == length => visitor.visit_seq(list.entries()),
            Value::Vec2(_) if length == 2 => visitor.visit_seq(self.entries()),
            _ => Err(self.mismatch(&format!("a list of {length}"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    /// A Lua table is a list when it is empty or its keys are 1 to n, though its author may think of it as a map.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Map(_) | Value::Vec2(_) | Value::List(_) => {
                visitor.visit_map(self.followed()?.own_entries())
            }
            _ => Err(self.mismatch("a map")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::List(items) if !items.is_empty() => Err(self.mismatch("a map")),
            _ => self.deserialize_map(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Text(name) => visitor.visit_enum(name.into_deserializer()),
            Value::Map(map) if map.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries()))
            }
            _ => Err(self.mismatch("a name, or a map with one field")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! { char unit unit_struct }
}

struct Entries<'a, I> {
    rest: I,
    /// The entry whose key has been read.
    waiting: Option<(Key, Value)>,
    holder: Reader<'a>,
}

impl<I> Entries<'_, I> {
    fn read<'de, S: DeserializeSeed<'de>>(
        &self,
        seed: S,
        (key, value): (Key, Value),
    ) -> Result<S::Value, Error> {
        let reader = Reader { value: &value, is_key: false, ..self.holder };
        seed.deserialize(reader).map_err(|error| error.inside(key))
    }
}

impl<'de, I: Iterator<Item = (Key, Value)>> SeqAccess<'de> for Entries<'_, I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.rest.next().map(|entry| self.read(seed, entry)).transpose()
    }
}

impl<'de, I: Iterator<Item = (Key, Value)>> MapAccess<'de> for Entries<'_, I> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.waiting = self.rest.next();
        let Some((key, _)) = &self.waiting else { return Ok(None) };
        let value = &key.to_value();
        seed.deserialize(Reader { value, is_key: true, ..self.holder }).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let entry = self.waiting.take().ok_or_else(|| Problem::new("a value was read before its key"))?;
        self.read(seed, entry)
    }
}
