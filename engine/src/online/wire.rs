//! Keeping the work of reading a message small, since one thread reads those of every room.

use postcard::de_flavors::{Flavor, Slice};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::refusal::Refusal;
use crate::base::limits::MIB;

/// For all of a message but the world at its end. The longest list of files fits, and so does the largest input.
const BUDGET: usize = 4 * MIB;
/// A byte of a number may become an event or an entry, where a byte of text is only copied or parsed.
const NUMBER_COST: usize = 8;

/// As `decode`, for a sender who may have chosen a message for what it costs.
pub fn decode_cheaply<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    let mut spent = 0;
    let mut reader = postcard::Deserializer::from_flavor(Metered(Slice::new(bytes), &mut spent));
    let message = T::deserialize(&mut reader).ok();
    let is_whole = reader.finalize().is_ok_and(<[u8]>::is_empty);
    message.filter(|_| is_whole).ok_or(if spent > BUDGET { Refusal::TooLarge } else { Refusal::Malformed })
}

struct Metered<'a>(Slice<'a>, &'a mut usize);

impl Metered<'_> {
    fn spend(&mut self, cost: usize) -> postcard::Result<()> {
        *self.1 = self.1.saturating_add(cost);
        if *self.1 <= BUDGET { Ok(()) } else { Err(postcard::Error::DeserializeUnexpectedEnd) }
    }
}

impl<'a> Flavor<'a> for Metered<'a> {
    type Remainder = &'a [u8];
    type Source = &'a [u8];

    fn pop(&mut self) -> postcard::Result<u8> {
        self.spend(NUMBER_COST)?;
        self.0.pop()
    }

    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'a [u8]> {
        let taken = self.0.try_take_n(count)?;
        let is_last = self.0.size_hint() == Some(0);
        self.spend(if is_last { 0 } else { count }).and(Ok(taken))
    }

    fn finalize(self) -> postcard::Result<&'a [u8]> {
        self.0.finalize()
    }
}

/// Serde would otherwise take bytes one at a time.
struct Blob<'a>(&'a [u8]);

impl Serialize for Blob<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(self.0)
    }
}

pub mod blob {
    use super::{Blob, Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
        Blob(bytes).serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Vec<u8>, D::Error> {
        <&[u8]>::deserialize(input).map(Vec::from)
    }
}

pub mod optional_blob {
    use super::{Blob, Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(bytes: &Option<Vec<u8>>, out: S) -> Result<S::Ok, S::Error> {
        bytes.as_deref().map(Blob).serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Option<Vec<u8>>, D::Error> {
        Ok(Option::<&[u8]>::deserialize(input)?.map(Vec::from))
    }
}
