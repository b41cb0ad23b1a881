//! From a Rust type to a `Value`. Going by way of JSON would lose NaN, number keys and `vec2`.

use std::fmt::Display;

use serde::Serialize;
use serde::ser::{self, Serializer};

use super::{Key, Value};
use crate::base::math::vec2;
use crate::base::problem::{Problem, Result};

/// The name of a struct of `x` and `y` that is a `vec2`.
pub const VEC2_STRUCT: &str = "gamehost::Vec2";

impl Value {
    /// `Ok(value)` is `value`, and `Err(why)` fails with `why`. `root` is what errors call it.
    pub fn from_rust(data: &(impl Serialize + ?Sized), root: &str) -> Result<Self> {
        // Reading it applies the limits.
        Self::read(data.serialize(Writer)?.as_arg(), root)
    }
}

impl ser::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }
}

struct Writer;

macro_rules! plain {
    ($($method:ident($kind:ty) as $wide:ty;)*) => {$(
        fn $method(self, value: $kind) -> Result<Value> {
            Ok(<$wide>::from(value).into())
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Value;
    type Error = Problem;
    type SerializeSeq = List;
    type SerializeTuple = List;
    type SerializeTupleStruct = List;
    type SerializeTupleVariant = List;
    type SerializeMap = Fields;
    type SerializeStruct = Fields;
    type SerializeStructVariant = Fields;

    plain! {
        serialize_bool(bool) as bool; serialize_char(char) as String; serialize_str(&str) as &str;
        serialize_i8(i8) as i64; serialize_i16(i16) as i64; serialize_i32(i32) as i64; serialize_i64(i64) as i64;
        serialize_u8(u8) as i64; serialize_u16(u16) as i64; serialize_u32(u32) as i64;
        serialize_f32(f32) as f64; serialize_f64(f64) as f64;
    }

    fn serialize_u64(self, number: u64) -> Result<Value> {
        i64::try_from(number)
            .map(Value::Int)
            .map_err(|_| Problem::new(format!("{number} is too large for a script")))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<Value> {
        Ok(Value::Nil)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<Value> {
        Ok(Value::Nil)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Value> {
        Ok(Value::Nil)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Value> {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<Value> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<Value> {
        let value = value.serialize(self)?;
        match (name, variant) {
            ("Result", "Ok") => Ok(value),
            ("Result", "Err") => {
                Err(Problem::parse(&value.as_text().map_or_else(|| value.brief(), str::to_owned)))
            }
            _ => Ok(named(Some(variant), value)),
        }
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<List> {
        Ok(List::default())
    }

    fn serialize_tuple(self, _: usize) -> Result<List> {
        Ok(List::default())
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<List> {
        Ok(List::default())
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<List> {
        Ok(List { variant: Some(variant), ..List::default() })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Fields> {
        Ok(Fields::default())
    }

    fn serialize_struct(self, name: &str, _: usize) -> Result<Fields> {
        Ok(Fields { is_vec2: name == VEC2_STRUCT, ..Fields::default() })
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Fields> {
        Ok(Fields { variant: Some(variant), ..Fields::default() })
    }
}

/// An enum's variant with contents is a map with one field.
fn named(variant: Option<&str>, contents: Value) -> Value {
    match variant {
        Some(name) => Value::map([(name, contents)]),
        None => contents,
    }
}

#[derive(Default)]
struct List {
    variant: Option<&'static str>,
    items: Vec<Value>,
}

macro_rules! lists {
    ($($kind:ident $method:ident;)*) => {$(
        impl ser::$kind for List {
            type Ok = Value;
            type Error = Problem;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
                self.items.push(item.serialize(Writer)?);
                Ok(())
            }

            fn end(self) -> Result<Value> {
                Ok(named(self.variant, Value::list(self.items)))
            }
        }
    )*};
}

lists! {
    SerializeSeq serialize_element; SerializeTuple serialize_element;
    SerializeTupleStruct serialize_field; SerializeTupleVariant serialize_field;
}

#[derive(Default)]
struct Fields {
    variant: Option<&'static str>,
    is_vec2: bool,
    fields: Vec<(Key, Value)>,
}

impl ser::SerializeMap for Fields {
    type Ok = Value;
    type Error = Problem;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        let key = match key.serialize(Writer)? {
            Value::Int(number) => Key::Int(number),
            Value::Text(text) => Key::Text(text),
            other => return Err(other.as_arg().mismatch("a string or a whole number as a key")),
        };
        self.fields.push((key, Value::Nil));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        if let Some((_, value)) = self.fields.last_mut() {
            *value = item.serialize(Writer)?;
        }
        Ok(())
    }

    fn end(mut self) -> Result<Value> {
        if let (true, [(_, Value::Float(x)), (_, Value::Float(y))]) = (self.is_vec2, &self.fields[..]) {
            return Ok(vec2(*x as f32, *y as f32).into());
        }
        // A Lua table cannot hold such a field, and Rhai should see the same map.
        self.fields.retain(|(_, value)| !matches!(value, Value::Nil));
        Ok(named(self.variant, Value::map(self.fields)))
    }
}

macro_rules! structs {
    ($($kind:ident)*) => {$(
        impl ser::$kind for Fields {
            type Ok = Value;
            type Error = Problem;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, item: &T) -> Result<()> {
                ser::SerializeMap::serialize_entry(self, name, item)
            }

            fn end(self) -> Result<Value> {
                ser::SerializeMap::end(self)
            }
        }
    )*};
}

structs! { SerializeStruct SerializeStructVariant }
