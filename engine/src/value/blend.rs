//! `blend`: a world between two steps.

use std::collections::BTreeMap;

use super::{Key, Value};
use crate::base::math::lerp;
use crate::base::sort;

impl Value {
    /// This world with each `x`, `y` and `pos` moved back towards `previous`, all the way at `alpha` 0.
    pub fn blended_from(&self, previous: &Self, alpha: f64) -> Self {
        match (previous, self) {
            (Self::List(old), Self::List(new)) => {
                let by_id: BTreeMap<_, _> =
                    sort::tree(old.iter().rev().filter_map(|item| Some((id(item)?, item))));
                Self::list(new.iter().enumerate().map(|(place, item)| {
                    let before = match id(item) {
                        None => old.get(place).filter(|_| old.len() == new.len()),
                        Some(own) => old
                            .get(place)
                            .filter(|before| id(before).as_ref() == Some(&own))
                            .or(by_id.get(&own).copied()),
                    };
                    before.map_or_else(|| item.clone(), |before| item.blended_from(before, alpha))
                }))
            }
            (Self::Map(old), Self::Map(new)) if new.closure.is_none() && id(previous) == id(self) => {
                Self::map(new.iter().map(|(key, value)| {
                    let is_position = matches!(key, Key::Text(name) if matches!(&**name, "x" | "y" | "pos"));
                    let before = old.get(key).unwrap_or(&Self::Nil);
                    let moved = is_position.then(|| between(before, value, alpha)).flatten();
                    (key.clone(), moved.unwrap_or_else(|| value.blended_from(before, alpha)))
                }))
            }
            _ => self.clone(),
        }
    }
}

/// As JSON, so that 3 and 3.0 are one id, and "3" another.
fn id(item: &Value) -> Option<String> {
    item.get("id")
        .filter(|id| id.as_text().is_some() || id.as_number().is_some_and(|id| !id.is_nan()))
        .map(Value::to_json)
}

fn between(before: &Value, after: &Value, alpha: f64) -> Option<Value> {
    match (before, after) {
        _ if before == after => None,
        (Value::Vec2(before), Value::Vec2(after)) => Some(before.lerp(*after, alpha as f32).into()),
        _ => Some(lerp(before.as_number()?, after.as_number()?, alpha).into()),
    }
}
