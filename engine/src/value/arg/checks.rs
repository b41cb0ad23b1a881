//! An argument as the kind of value that a function needs, or the error that says why it is not one.

use super::{Arg, Shape};
use crate::base::color::Color;
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::problem::{Problem, Result};
use crate::value::whole;

impl<'a> Arg<'a> {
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

    #[inline]
    pub fn between(self, low: f64, high: f64) -> Result<f64> {
        match self.any_number()? {
            number if (low..=high).contains(&number) => Ok(number),
            _ => Err(self.out_of_range(low, high)),
        }
    }

    #[cold]
    fn out_of_range(self, low: f64, high: f64) -> Problem {
        self.mismatch(&format!("a number from {low} to {high}"))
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
