//! Functions and the variables that they have captured, read where they lie. What these give lasts only until
//! the VM next runs or allocates.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

use gamehost_engine::value::Code;
use gamehost_luau::layout::MARKS_SHIFT;
use gamehost_luau::{gamehost_source, gamehost_text, gamehost_upvalue};

use super::{RawTable, Slot};
use crate::lua::LIBRARY_CHUNK;

/// Those of `marks`, in the collector's byte.
#[repr(transparent)]
pub struct Marks(Cell<u8>);

impl Marks {
    pub fn has(&self, mark: u8) -> bool {
        self.0.get() & mark << MARKS_SHIFT != 0
    }

    pub fn add(&self, mark: u8) {
        self.0.set(self.0.get() | mark << MARKS_SHIFT);
    }
}

/// `Closure`.
#[repr(C)]
pub struct RawClosure {
    _tag: u8,
    pub marks: Marks,
    _category: u8,
    is_c: u8,
    count: u8,
    serial: u64,
    _next_gray: *const c_void,
    environment: *const RawTable,
    /// Of a Lua function, as are the upvalues after it.
    code: *const c_void,
    captured: [Slot; 0],
}

/// The start of `UpVal`: a captured variable that some code assigns.
#[repr(C)]
pub struct RawVariable {
    _tag: u8,
    pub marks: Marks,
    _header: [u8; 2],
    pub readonly: Cell<u8>,
    value: *const Slot,
}

impl RawVariable {
    pub fn value(&self) -> &Slot {
        // SAFETY: it points to the variable's own value, or into a live stack.
        unsafe { &*self.value }
    }
}

pub struct Upvalue<'a> {
    /// The value, or a variable.
    pub captured: &'a Slot,
    /// With the line that declares it. A C function's have none.
    pub name: Option<(&'a str, u32)>,
    /// It is declared at the top level of one of the game's files.
    pub is_top_level: bool,
}

impl<'a> Upvalue<'a> {
    pub fn value(&self) -> &'a Slot {
        self.captured.variable().map_or(self.captured, RawVariable::value)
    }
}

/// # Safety
/// `start` must be null, or text that ends in NUL and lasts for `'a`.
unsafe fn text<'a>(start: *const c_char) -> Option<&'a str> {
    // SAFETY: the caller's promise.
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) })?.to_str().ok()
}

impl RawClosure {
    pub fn pointer(&self) -> *const c_void {
        ptr::from_ref(self).cast()
    }

    pub fn address(&self) -> usize {
        self.pointer().addr()
    }

    pub fn is_lua(&self) -> bool {
        self.is_c == 0
    }

    /// Handlers count from a number with its top bit set.
    pub fn is_from_loading(&self) -> bool {
        self.serial >> 63 == 0
    }

    /// What all the closures of one Lua function share.
    pub fn compiled(&self) -> Code<'static> {
        Code::Address(self.code.addr())
    }

    pub fn environment(&self) -> Slot {
        // SAFETY: a function keeps its environment alive.
        unsafe { Slot::of_table(self.environment) }
    }

    /// A Lua function's upvalues.
    pub fn captured(&self) -> &[Slot] {
        // SAFETY: this many follow a Lua function.
        unsafe {
            slice::from_raw_parts(self.captured.as_ptr(), if self.is_lua() { self.count.into() } else { 0 })
        }
    }

    /// The name of a Lua function's chunk.
    pub fn source(&self) -> Option<&str> {
        // SAFETY: it is a function, which keeps the name alive.
        unsafe { text(gamehost_source(self.pointer())) }
    }

    /// The game's file that it is in.
    pub fn file(&self) -> Option<&str> {
        self.source().filter(|source| *source != LIBRARY_CHUNK)?.strip_prefix('=')
    }

    /// The text that `load` made it from, and its number among the functions there.
    pub fn loaded_text(&self) -> Option<(&[u8], i32)> {
        let (mut length, mut number) = (0, 0);
        // SAFETY: it is a Lua function, which keeps this many bytes of text alive.
        unsafe {
            let start = self.is_lua().then(|| gamehost_text(self.pointer(), &mut length, &mut number))?;
            (!start.is_null()).then(|| (slice::from_raw_parts(start, length), number))
        }
    }

    /// `place` counts from 0.
    pub fn upvalue(&self, place: u8) -> Option<Upvalue<'_>> {
        let mut name = ptr::null();
        // SAFETY: it is a function, which keeps its upvalues and their names alive.
        let (captured, name) = unsafe {
            (gamehost_upvalue(self.pointer(), place.into(), &mut name).cast::<Slot>().as_ref()?, text(name))
        };
        let mut parts = name.unwrap_or_default().split(':');
        let name = parts.next().zip(parts.next().and_then(|line| line.parse().ok()));
        let is_top_level = parts.nth(1).is_some_and(|traits| traits.contains('T')) && self.file().is_some();
        Some(Upvalue { captured, name, is_top_level })
    }

    pub fn upvalues(&self) -> impl Iterator<Item = Upvalue<'_>> {
        (0..=u8::MAX).map_while(|place| self.upvalue(place))
    }
}

const _: () = {
    use std::mem::offset_of;

    use gamehost_luau::layout as luau;

    assert!(offset_of!(RawClosure, marks) == luau::OBJECT_BITS);
    assert!(offset_of!(RawClosure, is_c) == luau::CLOSURE_IS_C);
    assert!(offset_of!(RawClosure, count) == luau::CLOSURE_COUNT);
    assert!(offset_of!(RawClosure, serial) == luau::CLOSURE_SERIAL);
    assert!(offset_of!(RawClosure, environment) == luau::CLOSURE_ENVIRONMENT);
    assert!(offset_of!(RawClosure, code) == luau::CLOSURE_CODE);
    assert!(offset_of!(RawClosure, captured) == luau::CLOSURE_CAPTURED);
    assert!(offset_of!(RawVariable, marks) == luau::OBJECT_BITS);
    assert!(offset_of!(RawVariable, readonly) == luau::VARIABLE_READONLY);
    assert!(offset_of!(RawVariable, value) == luau::VARIABLE_VALUE);
};
