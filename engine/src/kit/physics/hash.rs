//! Hashes that are stored in a space, and so are the same on every system.

use xxhash_rust::xxh3::xxh3_64;

use crate::value::{Arg, Key};

#[derive(Clone, Copy, Default)]
pub struct Hash(pub u64);

impl Hash {
    #[inline]
    pub fn word(self, word: u64) -> Self {
        let mixed = (self.0.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(mixed ^ mixed >> 32)
    }

    /// Adding zero turns -0 into 0, as a save does.
    #[inline]
    pub fn numbers(self, numbers: &[f64]) -> Self {
        numbers.iter().fold(self, |hash, number| hash.word((number + 0.0).to_bits()))
    }

    pub fn key(self, key: &Key) -> Self {
        self.word(of_key(key))
    }

    pub fn short(self) -> u32 {
        self.0 as u32
    }
}

#[inline]
pub fn of_key(key: &Key) -> u64 {
    match key {
        Key::Text(text) => xxh3_64(text.as_bytes()),
        Key::Bytes(bytes) => xxh3_64(bytes),
        Key::Int(number) => of_number(*number),
    }
}

#[inline]
fn of_number(number: i64) -> u64 {
    Hash::default().word(number as u64).0
}

/// That of the key that `id` would be read as.
#[inline]
pub fn of_id(id: Arg<'_>) -> Option<u64> {
    match id {
        Arg::Text(text) => Some(xxh3_64(text.as_bytes())),
        Arg::Bytes(bytes) => Some(xxh3_64(bytes)),
        _ => id.integer().ok().map(of_number),
    }
}
