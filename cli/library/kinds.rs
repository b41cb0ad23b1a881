//! What kind of script value a Rust type reads from, for stubs. Its `Deserialize` says so when it asks for one.

use std::fmt::{self, Display};

use gamehost_engine::value::VEC2_STRUCT;
use serde::de::{DeserializeOwned, Deserializer, Visitor};
use serde::forward_to_deserialize_any;

/// It is the error with which `Probe` answers the first question.
#[derive(Debug)]
pub struct Kind {
    pub name: &'static str,
    pub is_optional: bool,
}

impl Kind {
    pub fn of<T: DeserializeOwned>() -> Self {
        T::deserialize(Probe { is_optional: false, depth: 0 }).err().unwrap_or(ANY)
    }
}

const ANY: Kind = Kind { name: "any", is_optional: false };

impl Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}

impl std::error::Error for Kind {}

impl serde::de::Error for Kind {
    fn custom<T: Display>(_: T) -> Self {
        ANY
    }
}

struct Probe {
    is_optional: bool,
    /// A type may wrap itself.
    depth: u8,
}

impl Probe {
    fn found<T>(self, name: &'static str) -> Result<T, Kind> {
        Err(Kind { name, is_optional: self.is_optional })
    }
}

macro_rules! kinds {
    ($($name:literal: $($method:ident)+;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Kind> {
            self.found($name)
        }
    )+)*};
}

impl<'de> Deserializer<'de> for Probe {
    type Error = Kind;

    kinds! {
        "any": deserialize_any;
        "boolean": deserialize_bool;
        "integer": deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64;
        "integer": deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64;
        "number": deserialize_f32 deserialize_f64;
        "string": deserialize_char deserialize_str deserialize_string;
        "list": deserialize_seq;
        "map": deserialize_map;
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Kind> {
        visitor.visit_some(Self { is_optional: true, ..self })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Kind> {
        if self.depth > 16 {
            self.found("any")
        } else {
            visitor.visit_newtype_struct(Self { depth: self.depth + 1, ..self })
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, _: V) -> Result<V::Value, Kind> {
        self.found(if length == 2 { "list|vec2" } else { "list" })
    }

    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, _: &[&str], _: V) -> Result<V::Value, Kind> {
        self.found(if name == VEC2_STRUCT { "vec2" } else { "map" })
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], _: V) -> Result<V::Value, Kind> {
        self.found("string|map")
    }

    forward_to_deserialize_any! { i128 u128 bytes byte_buf unit unit_struct tuple_struct identifier ignored_any }
}
