//! A map, or any Lua table that is not a plain list.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use super::{Clues, Key, Value};

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub fields: BTreeMap<Key, Value>,
    pub array_part: Option<ArrayPart>,
    /// The name of its metatable, or of a closure's function.
    pub class: Option<Arc<str>>,
    /// With these it is a closure, and its fields are what that captured.
    pub closure: Option<Clues>,
}

/// How a Lua table holds its numbered items. Where they have gaps, `#` does not follow from the keys alone, so a table
/// that is rebuilt needs this to keep its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayPart {
    /// What `#` gives.
    pub length: u32,
    pub capacity: u32,
}

impl Map {
    pub const EMPTY: Self = Self { fields: BTreeMap::new(), array_part: None, class: None, closure: None };

    /// Such as a stack or a queue. It is shown as the list that it would be without its class.
    pub fn is_list_with_a_class(&self) -> bool {
        self.class.is_some()
            && self.closure.is_none()
            && !self.is_empty()
            && (1..).zip(self.keys()).all(|(index, key)| *key == Key::Int(index))
    }

    /// Whether a Lua table with these fields can have this array part.
    pub fn is_possible(&self) -> bool {
        let has =
            |index: u32| self.get(&Key::Int(index.into())).is_some_and(|item| !matches!(item, Value::Nil));
        self.array_part.is_none_or(|part| part.is_possible(has))
    }
}

impl ArrayPart {
    /// For a table that `has` these items.
    pub(super) fn is_possible(self, has: impl Fn(u32) -> bool) -> bool {
        const LARGEST_CAPACITY: u32 = 1 << 26;
        let Self { length, capacity } = self;
        (length..=LARGEST_CAPACITY).contains(&capacity)
            && (length == 0 || has(length))
            && !has(length + 1)
            && !has(capacity + 1)
    }
}

impl Deref for Map {
    type Target = BTreeMap<Key, Value>;

    fn deref(&self) -> &Self::Target {
        &self.fields
    }
}

impl FromIterator<(Key, Value)> for Map {
    fn from_iter<Fields: IntoIterator<Item = (Key, Value)>>(fields: Fields) -> Self {
        // A tree sorts what it is collected from, with a copy of the sort for each kind of iterator.
        #[inline(never)]
        fn from_list(fields: Vec<(Key, Value)>) -> Map {
            Map { fields: fields.into_iter().collect(), ..Map::EMPTY }
        }
        from_list(fields.into_iter().collect())
    }
}
