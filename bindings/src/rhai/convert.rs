//! Between Rhai's `Dynamic` and the host's values.

use gamehost_engine::base::limits::{self, SCRIPT_MEMORY, WORLD_DEPTH};
use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::problem::Result;
use gamehost_engine::value::{Arg, Code, Key, Shape, Stamp, Table, Value, Visitor, Watch};
use rhai::{Array, Dynamic, DynamicReadLock, FnPtr, ImmutableString, Map};

use super::constants;
use super::pointers::Pointers;

/// Keeps a `Dynamic`'s contents in reach while the host reads them.
pub enum View<'a> {
    Plain(Arg<'static>),
    Text(DynamicReadLock<'a, ImmutableString>),
    Character([u8; 4], usize),
    List(DynamicReadLock<'a, Array>),
    Map(DynamicReadLock<'a, Map>),
    Pointer(DynamicReadLock<'a, FnPtr>),
}

impl<'a> View<'a> {
    #[inline]
    pub fn of(value: &'a Dynamic) -> Self {
        let plain = if let Ok(number) = value.as_float() {
            Arg::Float(number)
        } else if let Ok(number) = value.as_int() {
            Arg::Int(number)
        } else if let Ok(flag) = value.as_bool() {
            Arg::Bool(flag)
        } else if value.is_unit() {
            Arg::Nil
        } else {
            return Self::of_composite(value);
        };
        Self::Plain(plain)
    }

    fn of_composite(value: &'a Dynamic) -> Self {
        let character = || {
            let mut bytes = [0; 4];
            let length = value.as_char().ok()?.encode_utf8(&mut bytes).len();
            Some(Self::Character(bytes, length))
        };
        (value.read_lock().map(Self::Text))
            .or_else(|| value.read_lock().map(Self::Map))
            .or_else(|| value.read_lock().map(Self::List))
            .or_else(|| value.read_lock::<Vec2>().map(|point| Self::Plain(Arg::Vec2(*point))))
            .or_else(|| value.read_lock::<FnPtr>().filter(|pointer| !pointer.is_curried()).map(Self::Pointer))
            .or_else(character)
            .unwrap_or(Self::Plain(Arg::Other(match value.type_name() {
                "Fn" => "a function that captures variables",
                "blob" => "a blob",
                name if name.contains("range") || name.contains("Range") => "a range",
                _ => "a special value",
            })))
    }

    #[inline]
    pub fn arg(&self) -> Arg<'_> {
        match self {
            Self::Plain(arg) => *arg,
            Self::Text(text) => Arg::Text(text),
            Self::Character(bytes, length) => {
                Arg::Text(std::str::from_utf8(&bytes[..*length]).unwrap_or_default())
            }
            Self::List(_) | Self::Map(_) => Arg::Table(self),
            Self::Pointer(pointer) => Arg::Code(Code::Pointer(pointer.fn_name())),
        }
    }
}

impl Table for View<'_> {
    fn shape(&self) -> Shape {
        if matches!(self, Self::List(_)) { Shape::List } else { Shape::Map }
    }

    fn visit(&self, each: &mut Visitor<'_>) -> Result<()> {
        match self {
            Self::List(items) => (0..)
                .zip(items.iter())
                .try_for_each(|(index, item)| each(Arg::Int(index), View::of(item).arg())),
            Self::Map(fields) => {
                fields.iter().try_for_each(|(name, item)| each(Arg::Text(name), View::of(item).arg()))
            }
            _ => Ok(()),
        }
    }

    fn with_field(&self, key: &Key, reader: &mut dyn FnMut(Arg<'_>)) {
        let found = match (self, key) {
            (Self::List(items), Key::Int(index)) => {
                usize::try_from(*index).ok().and_then(|index| items.get(index))
            }
            (Self::Map(fields), Key::Text(name)) => fields.get(&**name),
            _ => None,
        };
        if let Some(value) = found {
            reader(View::of(value).arg());
        }
    }

    fn with_item(&self, place: usize, reader: &mut dyn FnMut(Arg<'_>)) {
        self.with_field(&Key::Int(place as i64), reader);
    }

    fn read_numbers(&self, names: &[&str], numbers: &mut [f64]) {
        let Self::Map(fields) = self else { return };
        for (name, number) in names.iter().zip(numbers) {
            let read = |value: &Dynamic| value.as_float().ok().or_else(|| Some(value.as_int().ok()? as f64));
            *number = fields.get(*name).and_then(read).unwrap_or(*number);
        }
    }

    /// Rhai tells of no write, so only a constant has one.
    fn stamp(&self, _: Watch) -> Option<Stamp> {
        if let Self::List(items) = self { constants::stamp(items) } else { None }
    }

    fn count(&self) -> usize {
        match self {
            Self::List(items) => items.len(),
            Self::Map(fields) => fields.len(),
            _ => 0,
        }
    }

    fn read_as_words(&self, words: &mut Vec<u32>) -> bool {
        let Self::List(items) = self else { return false };
        let word = |item: &Dynamic| u32::try_from(item.as_int().ok()?).ok();
        items.iter().all(|item| word(item).map(|word| words.push(word)).is_some())
    }
}

pub fn read(value: &Dynamic, root: &str) -> Result<Value> {
    Value::read(View::of(value).arg(), root)
}

/// Rhai has no classes, so an instance from a Lua game is its fields.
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
        Value::Map(fields) => {
            let name =
                |key: &Key| if let Key::Text(text) = key { (**text).into() } else { key.to_string().into() };
            Dynamic::from_map(fields.iter().map(|(key, item)| (name(key), build(item, pointers))).collect())
        }
    }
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
    if value.is_fnptr() {
        let pointer = value.read_lock::<FnPtr>().filter(|pointer| !pointer.is_curried())?;
        // As it would be after a reload.
        let rebuilt = pointers.get(Code::Pointer(pointer.fn_name()))?.clone();
        drop(pointer);
        *value = rebuilt.into();
        return Some(48);
    }
    let text_bytes = value.as_immutable_string_ref().map(|text| text.len());
    text_bytes.ok().or_else(|| value.is::<Vec2>().then_some(48))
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
