//! What Luau calls in place of the C library. `cpp/numbers.h` declares them.
//!
//! The names are our own, so the maths of a program that embeds gamehost stays as it was.

use std::cell::Cell;
use std::ffi::{CStr, c_char};

use gamehost_engine::base::math;

use crate::{format, parse};

macro_rules! export {
    ($($name:ident($($argument:ident),+);)*) => {$(
        #[unsafe(export_name = concat!("gamehost_", stringify!($name)))]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            math::$name($($argument),+)
        }
    )*};
}

export! {
    sin(x);
    cos(x);
    tan(x);
    asin(x);
    acos(x);
    atan(x);
    atan2(y, x);
    sinh(x);
    cosh(x);
    tanh(x);
    exp(x);
    log(x);
    log2(x);
    log10(x);
    pow(x, y);
    with_one_nan(x);
}

/// # Safety
/// As C's `strtod`, but `end` must not be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn gamehost_strtod(text: *const c_char, end: *mut *const c_char) -> f64 {
    // SAFETY: the text ends in NUL, and the number is a part of it.
    unsafe {
        let (number, length) = parse::leading_number(CStr::from_ptr(text).to_bytes());
        end.write(text.add(length));
        number
    }
}

/// # Safety
/// As C's `snprintf`, with some room and one conversion of a float.
#[unsafe(no_mangle)]
unsafe extern "C" fn gamehost_format_float(
    out: *mut u8,
    room: usize,
    conversion: *const c_char,
    number: f64,
) {
    // SAFETY: the conversion ends in NUL, and what is written fits the room.
    unsafe {
        let text = format::float(&CStr::from_ptr(conversion).to_string_lossy(), math::with_one_nan(number));
        let length = text.len().min(room - 1);
        out.copy_from_nonoverlapping(text.as_ptr(), length);
        out.add(length).write(0);
    }
}

thread_local! {
    static WATCHED_WRITES: Cell<u64> = const { Cell::new(0) };
}

#[unsafe(no_mangle)]
extern "C" fn gamehost_note_write() {
    WATCHED_WRITES.set(WATCHED_WRITES.get() + 1);
}

/// How often a table that the host watches has been written to, in any VM of this thread.
pub fn watched_writes() -> u64 {
    WATCHED_WRITES.get()
}
