//! Ordinary JSON, for people and other programs. It loses detail; `exact` does not.

use std::fmt::{self, Write};

use super::graph::CLOSURE_FIELD;
use super::{Value, whole};
use crate::base::math::widened;
use crate::base::problem::{Result, shortened};
use crate::base::sort;

/// A number as people write it: whole ones without `.0`.
pub(super) fn number_text(number: f64) -> String {
    match (whole(number), serde_json::Number::from_f64(number)) {
        (Some(integer), _) => integer.to_string(),
        (None, Some(finite)) => finite.to_string(),
        (None, None) => number.to_string(),
    }
}

impl Value {
    /// One line with sorted keys. JSON has no NaN or infinity, so those are the strings "NaN", "inf" and "-inf".
    pub fn to_json(&self) -> String {
        self.to_string()
    }

    /// As `to_json`, for a script's value, whose shared tables could make it endless. `root` is what to call it.
    pub fn to_json_within_limit(&self, root: &str) -> Result<String> {
        self.check_unshared_size(root).map(|()| self.to_json())
    }

    /// The start of the JSON, for a message.
    pub fn brief(&self) -> String {
        match self {
            Self::Nil => "nothing".to_owned(),
            Self::Float(number) => number_text(*number),
            _ => {
                let mut start = Start::default();
                let _ = write!(start, "{self}");
                shortened(&start.0, 200)
            }
        }
    }

    /// JSON that a game is given, from a file or in a message.
    pub fn from_outside(mut json: serde_json::Value) -> Self {
        drop_null_fields(&mut json);
        Self::from_json(&json)
    }

    /// The length of `to_json`, or nothing if that is over `most`. It stops there, however much is shared.
    pub fn json_length(&self, most: usize) -> Option<usize> {
        let mut room = Room(most);
        write!(room, "{self}").ok().map(|()| most - room.0)
    }

    pub fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Nil,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Self::Int),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::list(items.iter().map(Self::from_json)),
            Json::Object(fields) => {
                Self::map(fields.iter().map(|(key, item)| (key.as_str(), Self::from_json(item))))
            }
        }
    }
}

/// A Lua table cannot hold such a field, and Rhai should see the same map.
fn drop_null_fields(json: &mut serde_json::Value) {
    match json {
        serde_json::Value::Array(items) => items.iter_mut().for_each(drop_null_fields),
        serde_json::Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_null_fields);
        }
        _ => {}
    }
}

/// Keeps nothing, and refuses more bytes than this.
struct Room(usize);

impl Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.checked_sub(text.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}

/// Text that refuses more once it has enough for a message.
#[derive(Default)]
struct Start(String);

impl Write for Start {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text;
        if self.0.len() > 1000 { Err(fmt::Error) } else { Ok(()) }
    }
}

fn write_text(out: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    out.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}

fn write_number(out: &mut fmt::Formatter<'_>, number: f64) -> fmt::Result {
    if number.is_finite() { out.write_str(&number_text(number)) } else { write!(out, "\"{number}\"") }
}

/// Writes JSON.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nil => out.write_str("null"),
            Self::Bool(flag) => write!(out, "{flag}"),
            Self::Int(number) => write!(out, "{number}"),
            Self::Float(number) => write_number(out, *number),
            Self::Text(text) | Self::Code(text) => write_text(out, text),
            Self::Bytes(bytes) => write_text(out, &String::from_utf8_lossy(bytes)),
            Self::Vec2(point) => {
                let (x, y) = (Self::Float(widened(point.x)), Self::Float(widened(point.y)));
                write!(out, "{{\"x\":{x},\"y\":{y}}}")
            }
            Self::List(items) => {
                out.write_str("[")?;
                for (place, item) in items.iter().enumerate() {
                    write!(out, "{}{item}", if place == 0 { "" } else { "," })?;
                }
                out.write_str("]")
            }
            Self::Graph(graph) => graph.shown().fmt(out),
            Self::Map(map) if map.is_list_with_a_class() => {
                write!(out, "{}", Self::list(map.values().cloned()))
            }
            Self::Map(map) => {
                // Sorted as text, so that Lua's number keys come out as Rhai's string keys do.
                let mut fields: Vec<_> = map.iter().map(|(key, item)| (key.to_string(), item)).collect();
                let function = map.class.clone().filter(|_| map.closure.is_some()).map(Self::Text);
                fields.extend(function.as_ref().map(|name| (CLOSURE_FIELD.to_owned(), name)));
                sort::by(&mut fields, |(a, _), (b, _)| a.cmp(b));
                out.write_str("{")?;
                for (place, (key, item)) in fields.iter().enumerate() {
                    out.write_str(if place == 0 { "" } else { "," })?;
                    write_text(out, key)?;
                    write!(out, ":{item}")?;
                }
                out.write_str("}")
            }
        }
    }
}
