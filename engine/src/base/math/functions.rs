//! `sin`, `exp`, `pow` and their kin, for the host and both languages.
//!
//! Systems' libraries disagree in the last bit. A correctly rounded result is fixed by mathematics, so it is the same
//! on every system and after every upgrade. `clippy.toml` keeps the standard library's versions out of our code.
#![allow(clippy::disallowed_methods, reason = "this is where the system's maths is called")]

use std::cell::Cell;

use serde::{Deserialize, Serialize};

/// How a game computes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Maths {
    #[default]
    CorrectlyRounded,
    /// As version 1 replays were recorded: with the system's library, and with the few other results that
    /// `docs/formats.md` lists.
    System,
}

thread_local! {
    /// Luau calls these functions by address, so the choice cannot be an argument.
    static IN_USE: Cell<Maths> = const { Cell::new(Maths::CorrectlyRounded) };
}

/// Puts the thread's earlier maths back when it is dropped.
#[must_use]
pub struct MathsGuard(Maths);

impl Drop for MathsGuard {
    #[inline]
    fn drop(&mut self) {
        IN_USE.set(self.0);
    }
}

impl Maths {
    #[inline]
    pub fn in_use() -> Self {
        IN_USE.get()
    }

    /// Makes this the thread's maths.
    #[inline]
    pub fn enter(self) -> MathsGuard {
        MathsGuard(IN_USE.replace(self))
    }
}

macro_rules! functions {
    ($($name:ident($($argument:ident),+): $correct:ident, $system:ident;)*) => {$(
        #[inline]
        pub fn $name($($argument: f64),+) -> f64 {
            match Maths::in_use() {
                Maths::CorrectlyRounded => pxfm::$correct($($argument),+),
                Maths::System => f64::$system($($argument),+),
            }
        }
    )*};
}

functions! {
    sin(x): f_sin, sin;
    cos(x): f_cos, cos;
    tan(x): f_tan, tan;
    asin(x): f_asin, asin;
    acos(x): f_acos, acos;
    atan(x): f_atan, atan;
    atan2(y, x): f_atan2, atan2;
    sinh(x): f_sinh, sinh;
    cosh(x): f_cosh, cosh;
    tanh(x): f_tanh, tanh;
    asinh(x): f_asinh, asinh;
    acosh(x): f_acosh, acosh;
    atanh(x): f_atanh, atanh;
    exp(x): f_exp, exp;
    exp2(x): f_exp2, exp2;
    log(x): f_log, ln;
    log2(x): f_log2, log2;
    log10(x): f_log10, log10;
    pow(x, y): f_pow, powf;
    hypot(x, y): f_hypot, hypot;
}

#[inline]
pub fn sin_cos(angle: f64) -> (f64, f64) {
    match Maths::in_use() {
        Maths::CorrectlyRounded => pxfm::f_sincos(angle),
        Maths::System => angle.sin_cos(),
    }
}

/// `number`, with every NaN made the same one. A NaN's sign differs between processors, and between the interpreter
/// and native code, so this comes before anything that shows a number's bits.
#[inline]
pub fn with_one_nan(number: f64) -> f64 {
    const QUIET_NAN: f64 = f64::from_bits(0x7ff8 << 48);
    if number.is_nan() && Maths::in_use() == Maths::CorrectlyRounded { QUIET_NAN } else { number }
}
