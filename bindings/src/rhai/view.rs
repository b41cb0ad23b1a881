//! Rhai's values, as the engine reads them where they lie.

use std::any::Any;
use std::rc::Rc;

use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::problem::Result;
use gamehost_engine::value::{Arg, Closure, Code, Key, Names, Shape, Site, Stamp, Table, Visitor, Watch};
use rhai::{Array, Dynamic, DynamicReadLock, FnPtr, ImmutableString, Map};

use super::constants;

/// Keeps a `Dynamic`'s contents in reach while the host reads them.
pub enum View<'a> {
    Plain(Arg<'static>),
    Text(DynamicReadLock<'a, ImmutableString>),
    Character([u8; 4], usize),
    List(DynamicReadLock<'a, Array>),
    Map(DynamicReadLock<'a, Map>),
    Pointer(Pointer<'a>),
}

impl<'a> View<'a> {
    #[inline]
    pub fn of(value: &'a Dynamic) -> Self {
        // It asks before it reads, since each `as_` that fails looks up the name of the type.
        let plain = if value.is_float() {
            Arg::Float(value.as_float().unwrap_or_default())
        } else if value.is_int() {
            Arg::Int(value.as_int().unwrap_or_default())
        } else if value.is_bool() {
            Arg::Bool(value.as_bool().unwrap_or_default())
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
            .or_else(|| value.read_lock().map(Pointer).map(Self::Pointer))
            .or_else(character)
            .unwrap_or(Self::Plain(Arg::Other(match value.type_name() {
                "blob" => "a blob",
                name if name.contains("range") || name.contains("Range") => "a range",
                _ => "a special value",
            })))
    }

    fn get(&self, key: &Key) -> Option<&Dynamic> {
        match (self, key) {
            (Self::List(items), Key::Int(index)) => items.get(usize::try_from(*index).ok()?),
            (Self::Map(fields), Key::Text(name)) => fields.get(&**name),
            _ => None,
        }
    }

    /// Most values are plain, and those need no call.
    #[inline]
    pub fn arg(&self) -> Arg<'_> {
        if let Self::Plain(arg) = self { *arg } else { self.any_arg() }
    }

    #[inline(never)]
    fn any_arg(&self) -> Arg<'_> {
        match self {
            Self::Plain(arg) => *arg,
            Self::Text(text) => Arg::Text(text),
            Self::Character(bytes, length) => {
                Arg::Text(std::str::from_utf8(&bytes[..*length]).unwrap_or_default())
            }
            Self::List(_) | Self::Map(_) => Arg::Table(self),
            Self::Pointer(pointer) if pointer.0.is_curried() || pointer.0.is_anonymous() => {
                Arg::Closure(pointer)
            }
            Self::Pointer(pointer) => Arg::Code(Code::Pointer(pointer.0.fn_name())),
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
        if let Some(value) = self.get(key) {
            reader(View::of(value).arg());
        }
    }

    fn taint(&self, key: &Key) -> u32 {
        self.get(key).map_or(0, |value| value.tag() as u32)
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

/// A pointer, while the host reads it.
pub struct Pointer<'a>(pub DynamicReadLock<'a, FnPtr>);

impl Closure for Pointer<'_> {
    fn code(&self) -> Option<Code<'_>> {
        (!self.0.is_curried()).then(|| Code::Pointer(self.0.fn_name()))
    }

    fn site<'a>(&self, names: &'a Names) -> Option<&'a Site> {
        names.sites.all().get(names.site(Code::Pointer(self.0.fn_name()))?)
    }

    /// What `curry` has added is numbered from 1.
    fn visit(&self, names: &Names, each: &mut Visitor<'_>) -> Result<()> {
        let (captures, mut values) =
            (self.site(names).map_or(&[][..], |site| &site.captures), self.0.iter_curry());
        for (name, value) in captures.iter().zip(values.by_ref()) {
            name.iter().try_for_each(|name| each(Arg::Text(name), View::of(value).arg()))?;
        }
        (1..).zip(values).try_for_each(|(number, value)| each(Arg::Int(number), View::of(value).arg()))
    }

    fn token(&self) -> Rc<dyn Any> {
        Rc::new(self.0.clone())
    }
}
