//! Comparing and searching worlds. Equality is what a script can observe in either language: 3 equals 3.0,
//! an empty list equals an empty map, a field set to nothing equals no field, and NaN equals NaN.

use std::collections::BTreeMap;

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
        let mut keys = Vec::new();
        let (left, right) = differ(self, other, first_index, &mut keys)?;
        Some(Difference { path: path(root, &keys), left: left.clone(), right: right.clone() })
    }

    /// The path of the first NaN.
    pub fn find_nan(&self, root: &str, first_index: i64) -> Option<String> {
        let mut keys = Vec::new();
        has_nan(self, first_index, &mut keys).then(|| path(root, &keys))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        differ(self, other, 0, &mut Vec::new()).is_none()
    }
}

/// `keys` runs from the leaf up, as the searches collect them on their way out.
fn path(root: &str, keys: &[Key]) -> String {
    let mut path = root.to_owned();
    keys.iter().rev().for_each(|key| key.append_to(&mut path));
    path
}

fn has_nan(value: &Value, first_index: i64, keys: &mut Vec<Key>) -> bool {
    match value {
        Value::Float(number) => number.is_nan(),
        Value::Vec2(point) => point.x.is_nan() || point.y.is_nan(),
        _ => {
            let found = value.entries(first_index).find(|(_, item)| has_nan(item, first_index, keys));
            found.map(|(key, _)| keys.push(key)).is_some()
        }
    }
}

fn same_number(a: f64, b: f64) -> bool {
    a == b || (a.is_nan() && b.is_nan())
}

type Sides<'a> = Option<(&'a Value, &'a Value)>;

fn differ<'a>(left: &'a Value, right: &'a Value, first_index: i64, keys: &mut Vec<Key>) -> Sides<'a> {
    static NIL: Value = Value::Nil;
    let mut inside = |key: &dyn Fn() -> Key, a: Option<&'a Value>, b: Option<&'a Value>| {
        differ(a.unwrap_or(&NIL), b.unwrap_or(&NIL), first_index, keys).inspect(|_| keys.push(key()))
    };
    let same = match (left, right) {
        _ if left.address().is_some() && left.address() == right.address() => true,
        (Value::List(a), Value::List(b)) => {
            let key = |place: usize| Key::Int(place as i64 + first_index);
            let found = (0..a.len().max(b.len()))
                .find_map(|place| inside(&|| key(place), a.get(place), b.get(place)));
            return found.or((a.len() != b.len()).then_some((left, right)));
        }
        (Value::Map(a), Value::Map(b)) if a.keys().eq(b.keys()) => {
            return a
                .iter()
                .zip(b.values())
                .find_map(|((key, a), b)| inside(&|| key.clone(), Some(a), Some(b)));
        }
        (Value::Map(a), Value::Map(b)) => {
            return paired(a, b).into_iter().find_map(|(key, (a, b))| inside(&|| key.clone(), a, b));
        }
        (Value::List(list), Value::Map(map)) | (Value::Map(map), Value::List(list)) => {
            // A Lua table keyed 1 to n reads as a list, where Rhai has a map with the keys "1" to "n".
            let item = |index: i64| map.get(&index.to_string().as_str().into()).or(map.get(&Key::Int(index)));
            map.values().filter(|item| !matches!(item, Value::Nil)).count() == list.len()
                && (1..).zip(list.iter()).all(|(index, value)| item(index) == Some(value))
        }
        (Value::Nil, Value::Nil) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Int(a), Value::Int(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Bytes(a), Value::Bytes(b)) => a == b,
        (Value::Vec2(a), Value::Vec2(b)) => {
            same_number(a.x.into(), b.x.into()) && same_number(a.y.into(), b.y.into())
        }
        _ => left.as_number().zip(right.as_number()).is_some_and(|(a, b)| same_number(a, b)),
    };
    (!same).then_some((left, right))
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
    for (key, value) in left {
        pairs.entry(shared(key, left).unwrap_or_else(|| key.clone())).or_default().0 = Some(value);
    }
    for (key, value) in right {
        pairs.entry(shared(key, right).unwrap_or_else(|| key.clone())).or_default().1 = Some(value);
    }
    pairs
}
