//! The hashes of a world that replays check. Stored replays depend on them, so they cannot change.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{Key, Value};
use crate::base::problem::Result;

impl Value {
    /// Each table is hashed alone, so a shared one is read once and sharing makes no difference.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Hasher::default();
        hasher.add(self);
        xxh3_64(&hasher.bytes)
    }

    /// What a version 1 replay holds: the hash of the value written out in full.
    pub fn version_1_fingerprint(&self) -> Result<u64> {
        self.check_unshared_size("world")?;
        let mut hasher = Xxh3::new();
        write_in_full(&mut |bytes| hasher.update(bytes), self);
        Ok(hasher.digest())
    }
}

#[derive(Default)]
struct Hasher {
    /// Of the tables that are open, outermost first.
    bytes: Vec<u8>,
    shared: FxHashMap<usize, u64>,
}

impl Hasher {
    fn add(&mut self, value: &Value) {
        match *value {
            Value::Graph(ref graph) => self.add(graph.shown()),
            Value::List(_) | Value::Map(_) => {
                let hash = self.hash_table(value);
                write_tagged(&mut |bytes| self.bytes.extend(bytes), b't', hash);
            }
            Value::Int(number) if number as f64 as i128 != number.into() => {
                write_tagged(&mut |bytes| self.bytes.extend(bytes), b'i', number as u64)
            }
            _ => write_plain(&mut |bytes| self.bytes.extend(bytes), value),
        }
    }

    fn hash_table(&mut self, table: &Value) -> u64 {
        let address = table.shared_address();
        if let Some(hash) = address.and_then(|address| self.shared.get(&address)) {
            return *hash;
        }
        let start = self.bytes.len();
        for (key, item) in entries(table) {
            write_key(&mut |bytes| self.bytes.extend(bytes), &key);
            self.add(item);
        }
        if let Some(class) = table.code_name() {
            write_plain(&mut |bytes| self.bytes.extend(bytes), &Value::Code(class.clone()));
        }
        let hash = xxh3_64(&self.bytes[start..]);
        self.bytes.truncate(start);
        self.shared.extend(address.map(|address| (address, hash)));
        hash
    }
}

fn entries(table: &Value) -> impl Iterator<Item = (Key, &Value)> {
    table.entries(1).filter(|(_, item)| !matches!(item, Value::Nil))
}

fn write_in_full(out: &mut impl FnMut(&[u8]), value: &Value) {
    if value.address().is_none() {
        return write_plain(out, value);
    }
    out(b"{");
    for (key, item) in entries(value) {
        write_key(out, &key);
        write_in_full(out, item);
    }
    out(b"}");
}

fn write_tagged(out: &mut impl FnMut(&[u8]), tag: u8, number: u64) {
    out(&[tag]);
    out(&number.to_le_bytes());
}

fn write_number(out: &mut impl FnMut(&[u8]), number: f64) {
    // Adding zero makes -0 into 0; a NaN's bits differ between processors.
    write_tagged(out, b'n', if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() });
}

fn write_bytes(out: &mut impl FnMut(&[u8]), bytes: &[u8]) {
    write_tagged(out, b's', bytes.len() as u64);
    out(bytes);
}

fn write_key(out: &mut impl FnMut(&[u8]), key: &Key) {
    match key {
        Key::Int(index) => write_number(out, *index as f64),
        Key::Text(text) => write_bytes(out, text.as_bytes()),
        Key::Bytes(bytes) => write_bytes(out, bytes),
    }
}

/// Anything but a table.
fn write_plain(out: &mut impl FnMut(&[u8]), value: &Value) {
    match value {
        Value::Nil | Value::List(_) | Value::Map(_) | Value::Graph(_) => out(b"_"),
        Value::Bool(flag) => write_tagged(out, b'b', u64::from(*flag)),
        Value::Int(number) => write_number(out, *number as f64),
        Value::Float(number) => write_number(out, *number),
        Value::Text(text) => write_bytes(out, text.as_bytes()),
        Value::Bytes(bytes) => write_bytes(out, bytes),
        Value::Code(name) => {
            out(b"c");
            write_bytes(out, name.as_bytes());
        }
        Value::Vec2(point) => {
            out(b"v");
            write_number(out, point.x.into());
            write_number(out, point.y.into());
        }
    }
}
