//! Comparing and searching worlds. Equality is what a script can observe in either language: 3 equals 3.0,
//! an empty list equals an empty map, a field set to nothing equals no field, and NaN equals NaN. A reference
//! also equals its name, and an instance a plain map of its fields, since that is how a test can write them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Key, Map, Value};

/// The first place where two values differ. A side that lacks the place holds `Nil`.
#[derive(Clone, Debug)]
pub struct Difference {
    pub path: String,
    pub left: Value,
    pub right: Value,
}

impl Value {
    /// The first difference, in key order. The path starts at `root` and counts lists from `first_index`.
    pub fn difference(&self, other: &Self, root: &str, first_index: i64) -> Option<Difference> {
        self.difference_across(other, ["", ""], root, first_index)
    }

    /// The same between two versions of a game, whose main files, and so the names in them, may be called differently.
    pub fn difference_across(
        &self,
        other: &Self,
        mains: [&str; 2],
        root: &str,
        first_index: i64,
    ) -> Option<Difference> {
        let mut search = Search { first_index, mains, ..Search::default() };
        let (left, right) = search.differ(self, other)?;
        Some(Difference { path: search.path(root), left: left.clone(), right: right.clone() })
    }

    /// The path of the first NaN.
    pub fn find_nan(&self, root: &str, first_index: i64) -> Option<String> {
        self.find(root, first_index, &mut |part| match part {
            Self::Float(number) => number.is_nan(),
            Self::Vec2(point) => point.x.is_nan() || point.y.is_nan(),
            _ => false,
        })
    }

    /// The path of the first part that `is_wanted`.
    pub fn find(
        &self,
        root: &str,
        first_index: i64,
        is_wanted: &mut dyn FnMut(&Self) -> bool,
    ) -> Option<String> {
        let mut search = Search { first_index, ..Search::default() };
        search.has(self, is_wanted).then(|| search.path(root))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        Search::default().differ(self, other).is_none()
    }
}

fn same_number(a: f64, b: f64) -> bool {
    a == b || (a.is_nan() && b.is_nan())
}

type Sides<'a> = Option<(&'a Value, &'a Value)>;

/// It ends at the first thing that it finds, so a shared table that it meets again held nothing.
#[derive(Default)]
struct Search<'m> {
    first_index: i64,
    mains: [&'m str; 2],
    /// From the leaf up, as they are collected on the way out.
    keys: Vec<Key>,
    seen: FxHashSet<(Option<usize>, Option<usize>)>,
}

impl Search<'_> {
    fn is_same_code(&self, left: &str, right: &str) -> bool {
        left == right
            || left
                .strip_prefix(self.mains[0])
                .is_some_and(|rest| right.strip_prefix(self.mains[1]) == Some(rest))
    }

    fn path(&self, root: &str) -> String {
        let mut path = root.to_owned();
        for key in self.keys.iter().rev() {
            key.append_to(&mut path);
        }
        path
    }

    fn has(&mut self, value: &Value, is_wanted: &mut dyn FnMut(&Value) -> bool) -> bool {
        if value.is_shared() && !self.seen.insert((value.address(), None)) {
            return false;
        }
        is_wanted(value) || {
            let found = value.entries(self.first_index).find(|(_, item)| self.has(item, is_wanted));
            found.map(|(key, _)| self.keys.push(key)).is_some()
        }
    }

    fn differ_at<'a>(&mut self, key: &Key, left: Option<&'a Value>, right: Option<&'a Value>) -> Sides<'a> {
        static NIL: Value = Value::Nil;
        self.differ(left.unwrap_or(&NIL), right.unwrap_or(&NIL)).inspect(|_| self.keys.push(key.clone()))
    }

    fn differ<'a>(&mut self, left: &'a Value, right: &'a Value) -> Sides<'a> {
        let (left, right) = (left.shown(), right.shown());
        let same = match (left, right) {
            _ if left.address().is_some() && left.address() == right.address() => true,
            _ if (left.is_shared() || right.is_shared())
                && !self.seen.insert((left.address(), right.address())) =>
            {
                true
            }
            _ if left.code_name().zip(right.code_name()).is_some_and(|(a, b)| !self.is_same_code(a, b)) => {
                false
            }
            (Value::List(a), Value::List(b)) => {
                let mut places = (self.first_index..).zip(0..a.len().max(b.len()));
                let found = places
                    .find_map(|(index, place)| self.differ_at(&Key::Int(index), a.get(place), b.get(place)));
                return found.or((a.len() != b.len()).then_some((left, right)));
            }
            (Value::Map(a), Value::Map(b)) if a.keys().eq(b.keys()) => {
                return a
                    .iter()
                    .zip(b.values())
                    .find_map(|((key, a), b)| self.differ_at(key, Some(a), Some(b)));
            }
            (Value::Map(a), Value::Map(b)) => {
                return paired(a, b).into_iter().find_map(|(key, (a, b))| self.differ_at(&key, a, b));
            }
            (Value::List(list), Value::Map(map)) | (Value::Map(map), Value::List(list)) => {
                // A Lua table keyed 1 to n reads as a list, where Rhai has a map with the keys "1" to "n".
                let item =
                    |index: i64| map.get(&index.to_string().as_str().into()).or(map.get(&Key::Int(index)));
                let same = map.values().filter(|item| !matches!(item, Value::Nil)).count() == list.len()
                    && (1..).zip(list.iter()).all(|(index, value)| {
                        item(index).is_some_and(|item| self.differ(item, value).is_none())
                    });
                self.keys.clear();
                same
            }
            (Value::Nil, Value::Nil) => true,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Code(_), Value::Code(_)) => true,
            (Value::Text(a) | Value::Code(a), Value::Text(b) | Value::Code(b)) => a == b,
            (Value::Bytes(a), Value::Bytes(b)) => a == b,
            (Value::Vec2(a), Value::Vec2(b)) => {
                same_number(a.x.into(), b.x.into()) && same_number(a.y.into(), b.y.into())
            }
            _ => left.as_number().zip(right.as_number()).is_some_and(|(a, b)| same_number(a, b)),
        };
        (!same).then_some((left, right))
    }
}

type Pairs<'a> = BTreeMap<Key, (Option<&'a Value>, Option<&'a Value>)>;

/// Both maps' fields by key. Where only one side has number keys, they pair with their string forms, as Rhai sees them.
fn paired<'a>(left: &'a Map, right: &'a Map) -> Pairs<'a> {
    let has_numbers = |map: &Map| matches!(map.keys().next(), Some(Key::Int(_)));
    let as_text = has_numbers(left) != has_numbers(right);
    let shared = |key: &Key, own: &Map| match key {
        Key::Int(_) if as_text => {
            Some(Key::from(key.to_string().as_str())).filter(|text| !own.contains_key(text))
        }
        _ => None,
    };
    let mut pairs = Pairs::new();
    for (key, value) in left.iter() {
        pairs.entry(shared(key, left).unwrap_or_else(|| key.clone())).or_default().0 = Some(value);
    }
    for (key, value) in right.iter() {
        pairs.entry(shared(key, right).unwrap_or_else(|| key.clone())).or_default().1 = Some(value);
    }
    pairs
}
