//! `sin`, `exp`, `pow` and their kin, for the host and both languages.
//!
//! Systems' libraries disagree in the last bit. A correctly rounded result is fixed by mathematics, so it is the same
//! on every system and after every upgrade. `clippy.toml` keeps the standard library's versions out of our code.

macro_rules! functions {
    ($($name:ident($($argument:ident),+): $correct:ident;)*) => {$(
        #[inline]
        pub fn $name($($argument: f64),+) -> f64 {
            pxfm::$correct($($argument),+)
        }
    )*};
}

functions! {
    sin(x): f_sin;
    cos(x): f_cos;
    tan(x): f_tan;
    asin(x): f_asin;
    acos(x): f_acos;
    atan(x): f_atan;
    atan2(y, x): f_atan2;
    sinh(x): f_sinh;
    cosh(x): f_cosh;
    tanh(x): f_tanh;
    asinh(x): f_asinh;
    acosh(x): f_acosh;
    atanh(x): f_atanh;
    exp(x): f_exp;
    exp2(x): f_exp2;
    log(x): f_log;
    log2(x): f_log2;
    log10(x): f_log10;
    pow(x, y): f_pow;
    hypot(x, y): f_hypot;
}

#[inline]
pub fn sin_cos(angle: f64) -> (f64, f64) {
    pxfm::f_sincos(angle)
}

/// `number`, with every NaN made the same one. A NaN's sign differs between processors, and between the interpreter
/// and native code, so this comes before anything that shows a number's bits.
#[inline]
pub fn with_one_nan(number: f64) -> f64 {
    const QUIET_NAN: f64 = f64::from_bits(0x7ff8 << 48);
    if number.is_nan() { QUIET_NAN } else { number }
}
