//! Between Rhai's `Dynamic` and the host's values.

use std::sync::Arc;

use gamehost_engine::base::limits::{self, SCRIPT_MEMORY, WORLD_DEPTH};
use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::problem::Result;
use gamehost_engine::value::{self, Code, Key, Site, Value};
use rhai::{Dynamic, FnPtr};

use super::pointers::{Blank, Pointers};
use super::view::View;

pub fn read(value: &Dynamic, root: &str) -> Result<Value> {
    Value::read(View::of(value).arg(), root)
}

/// Rhai has no classes and no identity, so an instance from a Lua game is its fields, and a graph is as it is shown.
pub fn build(value: &Value, pointers: &Pointers) -> Dynamic {
    match value {
        Value::Nil => Dynamic::UNIT,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => (**text).into(),
        Value::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned().into(),
        Value::Vec2(point) => Dynamic::from(*point),
        Value::List(items) => Dynamic::from_array(items.iter().map(|item| build(item, pointers)).collect()),
        Value::Code(name) => {
            pointers.get(Code::Named(name)).map_or(Dynamic::UNIT, |pointer| pointer.clone().into())
        }
        Value::Graph(graph) => build(graph.shown(), pointers),
        Value::Map(captured) if captured.closure.is_some() => {
            build_closure(captured, pointers).unwrap_or_default()
        }
        Value::Map(fields) => {
            let name =
                |key: &Key| if let Key::Text(text) = key { (**text).into() } else { key.to_string().into() };
            Dynamic::from_map(fields.iter().map(|(key, item)| (name(key), build(item, pointers))).collect())
        }
    }
}

fn build_closure(closure: &value::Map, pointers: &Pointers) -> Option<Dynamic> {
    let site = pointers.names.sites.find(closure.class.as_ref()?, closure.closure?)?;
    let (Blank { pointer, constants, .. }, Site { captures, .. }) =
        (&pointers.blanks[site], &pointers.names.sites.all()[site]);
    let variable = |(name, constant): (&Option<Arc<str>>, &Option<Dynamic>)| {
        let own = name.as_ref().and_then(|name| closure.get(&Key::Text(name.clone())));
        constant.clone().unwrap_or_else(|| build(own.unwrap_or(&Value::Nil), pointers).into_shared())
    };
    let curried =
        closure.iter().filter(|(key, _)| matches!(key, Key::Int(_))).map(|(_, value)| build(value, pointers));
    let mut pointer = pointer.clone();
    pointer.set_curry(captures.iter().zip(constants).map(variable).chain(curried));
    Some(pointer.into())
}

/// Rhai copies a shared table each time it appears, so a small `Value` can be too large to build.
#[inline]
pub fn build_within_limit(value: &Value, pointers: &Pointers) -> Result<Dynamic> {
    let is_too_large = value.address().is_some() && value.unshared_sum(&own_bytes) > SCRIPT_MEMORY as u64;
    if is_too_large { Err(limits::out_of_script_memory()) } else { Ok(build(value, pointers)) }
}

fn own_bytes(value: &Value) -> u64 {
    match value {
        Value::Text(text) => text.len() as u64,
        Value::List(items) => (32 + items.len() * size_of::<Dynamic>()) as u64,
        Value::Map(fields) => map_bytes(fields.len()) as u64,
        _ => 0,
    }
}

/// A B-tree node has room for 11 fields, and is usually about half full.
fn map_bytes(fields: usize) -> usize {
    48 + fields.div_ceil(11).max(fields / 6) * 460
}

/// Unshares `value`, so that no script keeps a way to change it, and gives its rough size if a world can hold it.
pub fn seal(value: &mut Dynamic, pointers: &Pointers) -> Option<usize> {
    seal_within(value, WORLD_DEPTH, pointers)
}

/// `seal`, for only what is at the ends of `paths`. The size is of those parts.
pub fn seal_parts(value: &mut Dynamic, paths: &[Vec<Key>], pointers: &Pointers) -> Option<usize> {
    paths.iter().map(|keys| seal_at(value, keys, WORLD_DEPTH, pointers)).sum()
}

fn seal_at(value: &mut Dynamic, keys: &[Key], room: usize, pointers: &Pointers) -> Option<usize> {
    let within = |item: Option<&mut Dynamic>| {
        item.map_or(Some(0), |item| seal_at(item, &keys[1..], room.checked_sub(1)?, pointers))
    };
    match keys.first().filter(|_| !value.is_shared()) {
        Some(Key::Text(name)) if value.is_map() => within(value.as_map_mut().ok()?.get_mut(&**name)),
        // A negative index counts from the end.
        Some(&Key::Int(index @ 0..)) if value.is_array() => {
            within(value.as_array_mut().ok()?.get_mut(usize::try_from(index).ok()?))
        }
        _ => seal_within(value, room, pointers),
    }
}

#[inline]
fn seal_within(value: &mut Dynamic, room: usize, pointers: &Pointers) -> Option<usize> {
    if !value.is_shared() && (value.is_float() || value.is_int() || value.is_bool() || value.is_unit()) {
        return Some(0);
    }
    seal_composite(value, room, pointers)
}

fn seal_composite(value: &mut Dynamic, room: usize, pointers: &Pointers) -> Option<usize> {
    if value.is_shared() {
        *value = value.flatten_clone();
        return if value.is_shared() { None } else { seal_within(value, room, pointers) };
    }
    if let Ok(mut fields) = value.as_map_mut() {
        let (room, own) = (room.checked_sub(1)?, map_bytes(fields.len()));
        return fields
            .values_mut()
            .try_fold(own, |bytes, item| Some(bytes + seal_within(item, room, pointers)?));
    }
    if let Ok(mut items) = value.as_array_mut() {
        let (room, own) = (room.checked_sub(1)?, 32 + items.len() * size_of::<Dynamic>());
        return items
            .iter_mut()
            .try_fold(own, |bytes, item| Some(bytes + seal_within(item, room, pointers)?));
    }
    if let Ok(character) = value.as_char() {
        *value = character.to_string().into();
    }
    if let Some(mut pointer) = value.write_lock::<FnPtr>() {
        return seal_pointer(&mut pointer, room, pointers);
    }
    let text_bytes = value.as_immutable_string_ref().map(|text| text.len());
    text_bytes.ok().or_else(|| value.is::<Vec2>().then_some(48))
}

/// A closure gets variables of its own, with copies of what it captured.
fn seal_pointer(pointer: &mut FnPtr, room: usize, pointers: &Pointers) -> Option<usize> {
    if let Some(named) = pointers.get(Code::Pointer(pointer.fn_name())).filter(|_| !pointer.is_curried()) {
        // As it would be after a reload.
        *pointer = named.clone();
        return Some(48);
    }
    let (Blank { pointer: blank, constants, .. }, room, mut bytes) =
        (pointers.blank(pointer)?, room.checked_sub(1)?, 48);
    if blank.fn_name() != pointer.fn_name() {
        let unbound = std::mem::replace(pointer, blank.clone());
        pointer.set_curry(unbound.iter_curry().cloned());
    }
    pointers.has_captured.set(true);
    for (place, value) in pointer.iter_curry_mut().enumerate() {
        if let Some(Some(constant)) = constants.get(place) {
            *value = constant.clone();
            continue;
        }
        // Closures that share what they captured can stand for far more than they hold.
        bytes = Some(bytes + 64 + seal_within(value, room, pointers)?)
            .filter(|bytes| *bytes <= SCRIPT_MEMORY / 4)?;
        if place < constants.len() {
            *value = value.take().into_shared();
        }
    }
    Some(bytes)
}

/// A copy of a sealed value that shares no variable with it.
pub fn copy(value: &Dynamic, pointers: &Pointers) -> Dynamic {
    let mut copy = value.clone();
    if pointers.has_captured.get() {
        seal(&mut copy, pointers);
    }
    copy
}

/// Puts `value` at `keys`, which lead to a place that can take it.
pub fn set(place: &mut Dynamic, keys: &[Key], value: Dynamic) {
    let Some((key, rest)) = keys.split_first() else {
        *place = value;
        return;
    };
    if let Some(mut point) = place.write_lock::<Vec2>() {
        let part = if key.to_string() == "x" { &mut point.x } else { &mut point.y };
        *part = View::of(&value).arg().any_number().unwrap_or(0.0) as f32;
        return;
    }
    if let Ok(mut fields) = place.as_map_mut() {
        return set(fields.entry(key.to_string().into()).or_default(), rest, value);
    }
    if let (Ok(mut items), Key::Int(index)) = (place.as_array_mut(), key)
        && let Some(item) = items.get_mut(*index as usize)
    {
        set(item, rest, value);
    }
}
