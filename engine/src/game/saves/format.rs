//! The bytes of a save file. `docs/formats.md` describes them.

use serde::{Deserialize, Serialize};

use crate::base::limits::{self, SAVE_BYTES};
use crate::base::problem::{Problem, Result};
use crate::value::{Key, Value, exact};

const FORMAT: &str = "gamehost-save";
const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct SaveFile {
    format: String,
    version: u64,
    name: String,
    value: Value,
}

/// Why bytes are not a save that this release can read.
#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Damaged(String),
    Newer(u64),
}

/// A save file's name and value.
pub fn parse(bytes: &[u8]) -> Result<(String, Value), Unreadable> {
    let damaged = |error: serde_json::Error| Unreadable::Damaged(error.to_string());
    let text = crate::base::text::decode(bytes)
        .map_err(|(_, problem)| Unreadable::Damaged(problem.message.into()))?;
    // The header alone first: the rest of a newer file may have any shape.
    let header: Header = serde_json::from_str(&text).map_err(damaged)?;
    match (header.format.as_str(), header.version) {
        (FORMAT, 1..=VERSION) => {
            exact::parse(text.as_bytes()).map(|file: SaveFile| (file.name, file.value)).map_err(damaged)
        }
        (FORMAT, version) if version > VERSION => Err(Unreadable::Newer(version)),
        _ => Err(Unreadable::Damaged("it is not a gamehost save".to_owned())),
    }
}

/// The bytes of a save file.
pub fn encode(name: &str, value: &Value) -> Result<Vec<u8>> {
    let check = |size: usize| limits::check_bytes("the save's size", size as u64, SAVE_BYTES);
    check(least_size(value))?;
    // The oldest that will do, so that a player who goes back to an earlier build of the game keeps what they can.
    let version = exact::first_version(value);
    let file = SaveFile { format: FORMAT.to_owned(), version, name: name.to_owned(), value: value.clone() };
    let mut bytes = serde_json::to_vec(&file).map_err(|error| Problem::new(error.to_string()))?;
    bytes.push(b'\n');
    check(bytes.len()).map(|()| bytes)
}

/// About the fewest bytes that `value` takes, found without writing it.
pub fn least_size(value: &Value) -> usize {
    let key_size = |key: &Key| match key {
        Key::Int(_) => 1,
        Key::Text(text) => text.len(),
        Key::Bytes(bytes) => bytes.len(),
    };
    let own_size = |part: &Value| match part {
        Value::Text(text) => text.len(),
        Value::Bytes(bytes) => bytes.len(),
        Value::Map(map) => map.keys().map(key_size).sum(),
        _ => 0,
    };
    value.sum(&|part| 2 + own_size(part) as u64) as usize
}
