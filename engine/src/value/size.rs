//! Measuring a value. An undo list holds every earlier world, so forty shared tables can stand for a million million
//! values, and no walk may enter a shared table twice.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Key, Value};
use crate::base::limits::{self, WORLD_VALUES};
use crate::base::problem::Result;

impl Value {
    /// The sum of `measure` over this value and all inside it. A shared table's contents count once.
    pub fn sum(&self, measure: &impl Fn(&Self) -> u64) -> u64 {
        sum(self, measure, &mut FxHashSet::default())
    }

    /// As `sum`, but as if no table were shared.
    pub fn unshared_sum(&self, measure: &impl Fn(&Self) -> u64) -> u64 {
        unshared_sum(self, measure, &mut FxHashMap::default())
    }

    /// Values, as the limits count them.
    pub fn size(&self) -> u64 {
        self.sum(&own_size)
    }

    /// As `size`, but as if no table were shared.
    pub fn unshared_size(&self) -> u64 {
        self.unshared_sum(&own_size)
    }

    /// Refuses a value that is too large for a form with no sharing, such as JSON. `root` is what to call it.
    pub fn check_unshared_size(&self, root: &str) -> Result<()> {
        if self.unshared_size() <= WORLD_VALUES {
            return Ok(());
        }
        let what = format!("the size of {root}, written out in full,");
        Err(limits::exceeded(&what, format_args!("{WORLD_VALUES} values"))
            .hint("here a table counts each time it appears: show a part, or refer to a shared one by id"))
    }

    /// The address of a table that may appear again, and so is worth remembering.
    pub fn shared_address(&self) -> Option<usize> {
        self.address().filter(|_| self.is_shared())
    }

    fn items(&self) -> impl Iterator<Item = &Self> {
        let (items, fields) = match self {
            Self::List(items) => (items.as_slice(), None),
            Self::Graph(graph) => (std::slice::from_ref(graph.shown()), None),
            Self::Map(map) => (&[][..], Some(map.values())),
            _ => (&[][..], None),
        };
        items.iter().chain(fields.into_iter().flatten())
    }
}

fn sum(value: &Value, measure: &impl Fn(&Value) -> u64, seen: &mut FxHashSet<usize>) -> u64 {
    if value.shared_address().is_some_and(|address| !seen.insert(address)) {
        return 1;
    }
    value.items().fold(measure(value), |total, item| total + sum(item, measure, seen))
}

fn unshared_sum(value: &Value, measure: &impl Fn(&Value) -> u64, known: &mut FxHashMap<usize, u64>) -> u64 {
    let address = value.shared_address();
    if let Some(total) = address.and_then(|address| known.get(&address)) {
        return *total;
    }
    let mut total = measure(value);
    for item in value.items() {
        total = total.saturating_add(unshared_sum(item, measure, known));
    }
    known.extend(address.map(|address| (address, total)));
    total
}

fn own_size(value: &Value) -> u64 {
    1 + match value {
        Value::Text(text) => text_size(text.len()),
        Value::Bytes(bytes) => text_size(bytes.len()),
        Value::Map(map) => map.keys().map(Key::size).sum(),
        _ => 0,
    }
}

impl Key {
    pub(super) fn size(&self) -> u64 {
        match self {
            Self::Int(_) => 0,
            Self::Text(text) => text_size(text.len()),
            Self::Bytes(bytes) => text_size(bytes.len()),
        }
    }
}

/// Text counts as the values that would take the same room.
pub(super) fn text_size(bytes: usize) -> u64 {
    bytes as u64 / 16
}
