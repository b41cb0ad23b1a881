//! Reading a script's values where they lie. Both languages present their data as `Arg`, so each check and
//! each error message is written once.

use std::any::Any;
use std::rc::Rc;

use super::{ArrayPart, Code, Graph, Key, Names, Site, Value, whole};
use crate::base::color::Color;
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::problem::{Problem, Result, quoted};

/// A borrowed script value.
#[derive(Clone, Copy, Default)]
pub enum Arg<'a> {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Any Lua number: the language does not tell 3 from 3.0.
    Number(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    Vec2(Vec2),
    Table(&'a dyn Table),
    /// A function that has captured nothing that a script could see.
    Code(Code<'a>),
    Closure(&'a dyn Closure),
    /// Something else that is not data, described as in "a coroutine".
    Other(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    List,
    Map,
    /// A Lua table: a list if its keys are exactly 1 to n.
    Either,
}

/// Receives a key and its value.
pub type Visitor<'a> = dyn FnMut(Arg<'_>, Arg<'_>) -> Result<()> + 'a;

/// Something that keeps what it has read from tables. Each has a bit of its own.
#[derive(Clone, Copy)]
pub enum Watch {
    Obstacles,
    Physics,
    /// The search for hidden state.
    TopLevel,
    /// Whether a top-level table is still as the game's code made it.
    Constant,
}

/// Equal only for one table, with no write to it, or to any watched table inside it, in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub address: usize,
    pub version: u64,
}

/// A function inside a VM, with what it captured.
pub trait Closure {
    /// What it has a name by, if the top level made it.
    fn code(&self) -> Option<Code<'_>>;

    /// Where its function is written.
    fn site<'a>(&self, names: &'a Names) -> Option<&'a Site>;

    /// Calls `each` for what it captured, apart from top-level variables.
    fn visit(&self, names: &Names, each: &mut Visitor<'_>) -> Result<()>;

    /// Whether it may share what it captured, so that only a graph can describe it.
    fn has_identity(&self) -> bool {
        false
    }

    /// As for a table.
    fn graph(&self, _root: &str, _names: &Names) -> Option<Result<Graph>> {
        None
    }

    /// By this its script finds it again, when the running handler has ended.
    fn token(&self) -> Rc<dyn Any>;
}

/// A list or map inside a VM.
pub trait Table {
    fn shape(&self) -> Shape;

    /// Calls `each` for every entry, a list's in order, and stops at the first error.
    fn visit(&self, each: &mut Visitor<'_>) -> Result<()>;

    /// An address, where the language can hold one table in two places.
    fn identity(&self) -> Option<usize> {
        None
    }

    fn metatable(&self) -> Option<Code<'_>> {
        None
    }

    /// Calls `reader` if it has a metatable that is in a VM.
    fn with_metatable(&self, _reader: &mut dyn FnMut(Arg<'_>)) {}

    /// A copy of all that it leads to, where the language has identity. `root` is what errors call it.
    fn graph(&self, _root: &str, _names: &Names) -> Option<Result<Graph>> {
        None
    }

    /// Itself, if it is outside any VM, and its entries do not say all that it is.
    fn as_whole_value(&self) -> Option<&Value> {
        None
    }

    /// Calls `reader` if there is something under `key`.
    fn with_field(&self, key: &Key, reader: &mut dyn FnMut(Arg<'_>));

    /// The same for a list's item, counted from 0.
    fn with_item(&self, place: usize, reader: &mut dyn FnMut(Arg<'_>)) {
        self.with_field(&Key::Int(place as i64 + 1), reader);
    }

    /// Of a list that has no gaps.
    fn length(&self) -> usize {
        self.count()
    }

    /// Sets each of `numbers` whose name is a field that holds a number.
    fn read_numbers(&self, names: &[&str], numbers: &mut [f64]) {
        let _ = self.visit(&mut |key, value| {
            if let (Arg::Text(name), Arg::Int(_) | Arg::Float(_) | Arg::Number(_)) = (key, value)
                && let Some(place) = names.iter().position(|wanted| *wanted == name)
            {
                numbers[place] = value.any_number()?;
            }
            Ok(())
        });
    }

    /// Whether neither it nor anything in it can ever change.
    fn is_frozen(&self) -> bool {
        false
    }

    /// From now on, where the language can tell of a write, it has a stamp. A stamp of another table that was at this
    /// address must be forgotten.
    fn watch(&self, _watcher: Watch) {}

    fn stamp(&self, _watcher: Watch) -> Option<Stamp> {
        None
    }

    /// Of its entries.
    fn count(&self) -> usize {
        let mut count = 0;
        let _ = self.visit(&mut |_, _| {
            count += 1;
            Ok(())
        });
        count
    }

    fn has_at_least(&self, entries: usize) -> bool {
        self.count() >= entries
    }

    /// A short cut for `visit`: if it is a list of whole numbers that each fit, this may add them to `words` and say so.
    fn read_as_words(&self, _words: &mut Vec<u32>) -> bool {
        false
    }

    /// Nothing unless it is a Lua table with numbered items, or a copy of one.
    fn array_part(&self) -> Option<ArrayPart> {
        None
    }
}

impl<'a> Arg<'a> {
    /// As in "expected a number, got ...".
    pub fn describe(self) -> String {
        match self {
            Self::Nil => "nothing".to_owned(),
            Self::Bool(flag) => flag.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Float(number) | Self::Number(number) => super::json::number_text(number),
            Self::Text(text) => format!("the string {}", quoted(text)),
            Self::Bytes(_) => "a string that is not UTF-8".to_owned(),
            Self::Vec2(point) => format!("vec2({}, {})", point.x, point.y),
            Self::Table(table) => match table.shape() {
                Shape::List => "a list",
                Shape::Map => "a map",
                Shape::Either => "a table",
            }
            .to_owned(),
            Self::Code(_) | Self::Closure(_) => "a function".to_owned(),
            Self::Other(what) => what.to_owned(),
        }
    }

    pub(super) fn graph(self, root: &str, names: &Names) -> Option<Result<Graph>> {
        match self {
            Self::Table(table) => table.graph(root, names),
            Self::Closure(closure) => closure.graph(root, names),
            _ => None,
        }
    }

    #[cold]
    pub fn mismatch(self, expected: &str) -> Problem {
        Problem::new(format!("expected {expected}, got {}", self.describe()))
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        matches!(self, Self::Nil)
    }

    /// A number, which may be infinite or NaN.
    #[inline]
    pub fn any_number(self) -> Result<f64> {
        match self {
            Self::Float(number) | Self::Number(number) => Ok(number),
            Self::Int(number) => Ok(number as f64),
            _ => Err(self.mismatch("a number")),
        }
    }

    /// A finite number.
    #[inline]
    pub fn number(self) -> Result<f64> {
        let number = self.any_number()?;
        if number.is_finite() {
            return Ok(number);
        }
        Err(self.mismatch("a finite number").hint("look for a division by zero where this value is made"))
    }

    /// A number that is finite in single precision.
    #[inline]
    pub fn single(self) -> Result<f32> {
        Ok((self.number()? as f32).clamp(f32::MIN, f32::MAX))
    }

    pub fn non_negative(self) -> Result<f64> {
        self.number_where("a number of 0 or more", |number| number >= 0.0)
    }

    pub fn positive(self) -> Result<f64> {
        self.number_where("a number above 0", |number| number > 0.0)
    }

    pub fn between(self, low: f64, high: f64) -> Result<f64> {
        match self.any_number()? {
            number if (low..=high).contains(&number) => Ok(number),
            _ => Err(self.mismatch(&format!("a number from {low} to {high}"))),
        }
    }

    fn number_where(self, expected: &str, accept: impl Fn(f64) -> bool) -> Result<f64> {
        let number = self.number()?;
        if accept(number) { Ok(number) } else { Err(self.mismatch(expected)) }
    }

    /// An integer, or a float with no fraction.
    #[inline]
    pub fn integer(self) -> Result<i64> {
        match self {
            Self::Int(number) => Some(number),
            Self::Float(number) | Self::Number(number) => whole(number),
            _ => None,
        }
        .ok_or_else(|| self.mismatch("a whole number"))
    }

    pub fn count(self) -> Result<u64> {
        let count = self.integer().ok().and_then(|count| u64::try_from(count).ok());
        count.ok_or_else(|| self.mismatch("a whole number of 0 or more"))
    }

    pub fn integer_between(self, low: i64, high: i64) -> Result<i64> {
        let number = self.integer().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| self.mismatch(&format!("a whole number from {low} to {high}")))
    }

    pub fn boolean(self) -> Result<bool> {
        match self {
            Self::Bool(flag) => Ok(flag),
            _ => Err(self.mismatch("true or false")),
        }
    }

    #[inline]
    pub fn text(self) -> Result<&'a str> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(self.mismatch("a string")),
        }
    }

    /// The value that goes with this string among `choices`; `kind` names them in the error.
    pub fn choice<T: Copy>(self, kind: &str, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        let found = choices.iter().find(|(name, _)| *name == text).map(|(_, value)| *value);
        found.ok_or_else(|| Problem::unknown(kind, text, choices.iter().map(|(name, _)| name)))
    }

    #[inline]
    pub fn color(self) -> Result<Color> {
        if let Self::Text(text) = self {
            return Color::parse(text);
        }
        let number = self.integer().ok().and_then(|number| u32::try_from(number).ok());
        number.map(Color::from_number).ok_or_else(|| {
            self.mismatch("a colour").hint(match self.number() {
                Ok(number) if number > 255.0 && number.fract() != 0.0 => {
                    "arithmetic and `lerp` spill from one channel into the next. Blend with `colors.mix(a, b, t)`"
                }
                _ => "write `colors.maroon`, `rgb(190, 33, 55)` or \"#be2137\"",
            })
        })
    }

    /// A `vec2`, or any map with `x` and `y`. Its parts are finite.
    pub fn point(self) -> Result<Vec2> {
        let point = match self {
            Self::Vec2(point) => point,
            Self::Table(_) => self.numbers(["x", "y"]).map(|[x, y]| vec2(x as f32, y as f32))?,
            _ => return Err(self.mismatch("a vec2")),
        };
        if point.is_finite() { Ok(point) } else { Err(Arg::Vec2(point).mismatch("a finite vec2")) }
    }

    /// Any map with `x`, `y`, `w` and `h`.
    pub fn rect(self) -> Result<Rect> {
        self.numbers(["x", "y", "w", "h"]).map(|[x, y, w, h]| Rect { x, y, w, h })
    }

    /// The named finite numbers of a map, whatever else it holds.
    pub fn numbers<const N: usize>(self, names: [&str; N]) -> Result<[f64; N]> {
        let expected = || format!("a map with {}", names.join(", "));
        let Self::Table(table) = self else { return Err(self.mismatch(&expected())) };
        let mut found = [f64::NAN; N];
        table.visit(&mut |key, value| {
            if let Arg::Text(name) = key
                && let Some(place) = names.iter().position(|wanted| *wanted == name)
            {
                found[place] = value.number().map_err(|problem| problem.within(format_args!("`{name}`")))?;
            }
            Ok(())
        })?;
        match found.iter().position(|number| number.is_nan()) {
            Some(gap) => {
                Err(Problem::new(format!("expected {}, but it has no `{}`", expected(), names[gap])))
            }
            None => Ok(found),
        }
    }

    /// Calls `each` for a list's items, in order.
    pub fn each_item(self, mut each: impl FnMut(Arg<'_>) -> Result<()>) -> Result<()> {
        let table = match self {
            Self::Table(table) if table.shape() != Shape::Map => table,
            _ => return Err(self.mismatch("a list")),
        };
        table.visit(&mut |key, item| match key.integer() {
            Ok(index) => each(item).map_err(|problem| problem.within(format_args!("item {index}"))),
            Err(_) => Err(Problem::new("expected a list, got a map")),
        })
    }

    /// A list's items, each read by `read`.
    pub fn items<T>(self, read: impl Fn(Arg<'_>) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.each_item(|item| read(item).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// Calls `each` for a map's fields.
    pub fn each_field(self, mut each: impl FnMut(&str, Arg<'_>) -> Result<()>) -> Result<()> {
        let Self::Table(table) = self else { return Err(self.mismatch("a map")) };
        table.visit(&mut |key, value| match key {
            Arg::Text(name) => each(name, value),
            _ => Err(Problem::new("expected a map of names, got a list")),
        })
    }

    /// Calls `each` for the fields of an optional map, all of which must be `known`. `kind` names one of them.
    pub fn each_option(
        self,
        kind: &str,
        known: &[&str],
        mut each: impl FnMut(&str, Arg<'_>) -> Result<()>,
    ) -> Result<()> {
        if self.is_nil() {
            return Ok(());
        }
        self.each_field(|name, value| match value {
            _ if !known.contains(&name) => Err(Problem::unknown(kind, name, known)),
            Arg::Nil => Ok(()),
            _ => each(name, value).map_err(|problem| problem.within(format_args!("`{name}`"))),
        })
    }
}

impl Value {
    pub fn as_arg(&self) -> Arg<'_> {
        match self {
            Self::Nil => Arg::Nil,
            Self::Bool(flag) => Arg::Bool(*flag),
            Self::Int(number) => Arg::Int(*number),
            Self::Float(number) => Arg::Float(*number),
            Self::Text(text) => Arg::Text(text),
            Self::Bytes(bytes) => Arg::Bytes(bytes),
            Self::Vec2(point) => Arg::Vec2(*point),
            Self::List(_) | Self::Map(_) | Self::Graph(_) => Arg::Table(self),
            Self::Code(name) => Arg::Code(Code::Named(name)),
        }
    }
}

impl Table for Value {
    fn shape(&self) -> Shape {
        if matches!(self.shown(), Self::List(_)) { Shape::List } else { Shape::Map }
    }

    fn visit(&self, each: &mut Visitor<'_>) -> Result<()> {
        self.entries(1).try_for_each(|(key, value)| match &key {
            Key::Int(index) => each(Arg::Int(*index), value.as_arg()),
            Key::Text(text) => each(Arg::Text(text), value.as_arg()),
            Key::Bytes(bytes) => each(Arg::Bytes(bytes), value.as_arg()),
        })
    }

    fn identity(&self) -> Option<usize> {
        self.address()
    }

    fn metatable(&self) -> Option<Code<'_>> {
        self.code_name().map(|name| Code::Named(name))
    }

    fn as_whole_value(&self) -> Option<&Value> {
        let is_closure = matches!(self, Self::Map(map) if map.closure.is_some());
        (is_closure || matches!(self, Self::Graph(_))).then_some(self)
    }

    fn with_field(&self, key: &Key, reader: &mut dyn FnMut(Arg<'_>)) {
        let found = match (self.shown(), key) {
            (Self::List(items), Key::Int(place)) => {
                usize::try_from(place.saturating_sub(1)).ok().and_then(|place| items.get(place))
            }
            (Self::Map(fields), _) => fields.get(key),
            _ => None,
        };
        if let Some(value) = found {
            reader(value.as_arg());
        }
    }

    fn array_part(&self) -> Option<ArrayPart> {
        if let Self::Map(map) = self { map.array_part } else { None }
    }
}
