//! A call's arguments. A wrong one gives a problem that names its parameter.

use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::value::{Arg, Names, Value};

use super::signature::Signature;

#[derive(Clone, Copy)]
pub struct Args<'a> {
    pub(super) function: &'a Signature,
    pub(super) values: &'a [Arg<'a>],
}

impl<'a> Args<'a> {
    /// The argument at `place`, read by one of `Arg`'s methods. A missing one is `Arg::Nil`.
    #[inline(always)]
    pub fn get<T>(self, place: usize, read: impl FnOnce(Arg<'a>) -> Result<T>) -> Result<T> {
        read(self.values.get(place).copied().unwrap_or_default())
            .map_err(|problem| self.blame(place, problem))
    }

    /// When a call is short, the argument left out may be any of them, so the whole form is the best hint.
    #[cold]
    fn blame(self, place: usize, problem: Problem) -> Problem {
        let hint = problem.hint.filter(|_| place < self.values.len());
        self.function.blame(place, Problem { hint, ..problem })
    }

    #[inline]
    pub fn optional<T>(self, place: usize, read: impl FnOnce(Arg<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(place, |arg| if arg.is_nil() { Ok(None) } else { read(arg).map(Some) })
    }

    #[inline(always)]
    pub fn number(self, place: usize) -> Result<f64> {
        // The usual case is matched in place, because copying an argument out stalls the processor.
        match self.values.get(place) {
            Some(Arg::Number(number) | Arg::Float(number)) if number.is_finite() => Ok(*number),
            _ => self.get(place, Arg::number),
        }
    }

    #[inline(always)]
    pub fn single(self, place: usize) -> Result<f32> {
        Ok((self.number(place)? as f32).clamp(f32::MIN, f32::MAX))
    }

    /// Two number arguments, from `place` on.
    #[inline(always)]
    pub fn pair(self, place: usize) -> Result<Vec2> {
        Ok(vec2(self.single(place)?, self.single(place + 1)?))
    }

    #[inline(always)]
    pub fn text(self, place: usize) -> Result<&'a str> {
        match self.values.get(place) {
            Some(Arg::Text(text)) => Ok(text),
            _ => self.get(place, Arg::text),
        }
    }

    #[inline(always)]
    pub fn color(self, place: usize) -> Result<Color> {
        self.get(place, Arg::color)
    }

    /// A copy of anything that a world can hold.
    pub fn value(self, place: usize, names: &Names) -> Result<Value> {
        Value::read_with(
            self.values.get(place).copied().unwrap_or_default(),
            self.function.parameters[place].name,
            names,
        )
    }

    /// A copy of any plain data.
    pub fn data(self, place: usize) -> Result<Value> {
        Value::read(self.values.get(place).copied().unwrap_or_default(), self.function.parameters[place].name)
    }
}
