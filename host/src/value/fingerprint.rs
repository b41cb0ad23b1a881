//! The hash of a world that replays check. Stored replays depend on it, so it cannot change.

use xxhash_rust::xxh3::Xxh3;

use super::{Key, Value};

impl Value {
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3::new();
        feed(&mut hasher, self);
        hasher.digest()
    }
}

fn feed_tagged(hasher: &mut Xxh3, tag: u8, number: u64) {
    hasher.update(&[tag]);
    hasher.update(&number.to_le_bytes());
}

fn feed_number(hasher: &mut Xxh3, number: f64) {
    // Adding zero makes -0 into 0; a NaN's bits differ between processors.
    feed_tagged(hasher, b'n', if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() });
}

fn feed_bytes(hasher: &mut Xxh3, bytes: &[u8]) {
    feed_tagged(hasher, b's', bytes.len() as u64);
    hasher.update(bytes);
}

fn feed(hasher: &mut Xxh3, value: &Value) {
    match value {
        Value::Nil => hasher.update(b"_"),
        Value::Bool(flag) => feed_tagged(hasher, b'b', u64::from(*flag)),
        Value::Int(number) => feed_number(hasher, *number as f64),
        Value::Float(number) => feed_number(hasher, *number),
        Value::Text(text) => feed_bytes(hasher, text.as_bytes()),
        Value::Bytes(bytes) => feed_bytes(hasher, bytes),
        Value::Vec2(point) => {
            hasher.update(b"v");
            feed_number(hasher, point.x.into());
            feed_number(hasher, point.y.into());
        }
        Value::List(_) | Value::Map(_) => {
            hasher.update(b"{");
            for (key, item) in value.entries(1).filter(|(_, item)| !matches!(item, Value::Nil)) {
                match key {
                    Key::Int(index) => feed_number(hasher, index as f64),
                    Key::Text(text) => feed_bytes(hasher, text.as_bytes()),
                    Key::Bytes(bytes) => feed_bytes(hasher, &bytes),
                }
                feed(hasher, item);
            }
            hasher.update(b"}");
        }
    }
}
