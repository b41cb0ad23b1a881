//! What a Rhai game keeps outside its world. Constants cannot change, and functions see no top-level `let`, so this
//! is only what the closures in its constants have captured.

use std::hash::{Hash, Hasher};

use gamehost_engine::base::fault::Place;
use gamehost_engine::game::{TopLevel, Variable};
use gamehost_engine::value::Arg;
use rhai::{Dynamic, FnPtr};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::Xxh3;

use super::view::View;

/// A top-level variable or constant that is captured, or that holds a closure.
#[derive(Clone)]
pub struct Declared {
    pub name: String,
    pub place: Place,
    pub value: Dynamic,
}

/// Each captured variable, with its hash.
pub struct RhaiTopLevel(Vec<(Declared, u64)>);

impl RhaiTopLevel {
    /// What was captured inside a function is known by the constant that holds its closure.
    pub fn new(declared: &[Declared]) -> Self {
        let (variables, constants): (Vec<_>, Vec<_>) =
            declared.iter().partition(|each| each.value.is_shared());
        let mut waiting: Vec<_> = variables.into_iter().cloned().collect();
        for constant in constants {
            waiting.extend(
                Contents::of(&constant.value)
                    .captured
                    .into_iter()
                    .map(|value| Declared { value, ..constant.clone() }),
            );
        }
        let (mut seen, mut watched, mut next) = (FxHashSet::default(), Vec::new(), 0);
        while let Some(variable) = waiting.get(next).cloned() {
            next += 1;
            if seen.insert(address(&variable.value)) {
                let contents = Contents::of(&variable.value);
                waiting.extend(
                    contents.captured.into_iter().map(|value| Declared { value, ..variable.clone() }),
                );
                watched.push((variable, contents.hasher.finish()));
            }
        }
        Self(watched)
    }
}

impl TopLevel for RhaiTopLevel {
    fn take_changed(&mut self, _: bool) -> Vec<Variable> {
        let changed =
            self.0.extract_if(.., |(each, hash)| Contents::of(&each.value).hasher.finish() != *hash);
        changed
            .map(|(Declared { name, place, .. }, _)| Variable {
                name,
                path: String::new(),
                place,
                holds_the_world: false,
            })
            .collect()
    }
}

pub fn holds_closure(value: &Dynamic) -> bool {
    value.is_shared()
        || value.is_fnptr()
        || value.as_array_ref().is_ok_and(|items| items.iter().any(holds_closure))
        || value.as_map_ref().is_ok_and(|fields| fields.values().any(holds_closure))
}

fn address(shared: &Dynamic) -> Option<usize> {
    shared.read_lock::<Dynamic>().map(|inner| std::ptr::from_ref::<Dynamic>(&inner).addr())
}

/// A value, up to the captured variables inside it, which may lead round in a circle.
#[derive(Default)]
struct Contents {
    hasher: Xxh3,
    captured: Vec<Dynamic>,
}

impl Contents {
    fn of(value: &Dynamic) -> Self {
        let mut contents = Self::default();
        if let Some(inner) = value.read_lock::<Dynamic>() {
            contents.add(&inner);
        }
        contents
    }

    fn add(&mut self, value: &Dynamic) {
        if value.is_shared() {
            address(value).hash(&mut self.hasher);
            self.captured.push(value.clone());
        } else if let Ok(items) = value.as_array_ref() {
            items.len().hash(&mut self.hasher);
            for item in items.iter() {
                self.add(item);
            }
        } else if let Ok(fields) = value.as_map_ref() {
            for name in fields.keys() {
                name.hash(&mut self.hasher);
            }
            for item in fields.values() {
                self.add(item);
            }
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            closure.fn_name().hash(&mut self.hasher);
            for item in closure.iter_curry() {
                self.add(item);
            }
        } else if let Arg::Vec2(point) = View::of(value).arg() {
            [point.x, point.y].map(f32::to_bits).hash(&mut self.hasher);
        } else if !value.is_variant() {
            value.hash(&mut self.hasher);
        }
    }
}
