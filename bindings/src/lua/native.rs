//! Compiling to native code, once a game has shown that it needs it.
//!
//! Compiling takes longer than all the rest of a reload, so a game starts out interpreted. The results are the same.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::time::Duration;

use gamehost_engine::base::budget::Budget;
use mlua::{Function, Lua};

use super::heap;
use crate::Native;

/// A handler quicker than this gains too little to repay compiling, however often it runs.
const WORTHWHILE: Duration = Duration::from_micros(500);
/// Reading the clock is a real share of a small step, so only some calls are timed. A prime meets every handler.
const TIMED_ONE_IN: u32 = 7;
/// Luau has native code for ARM64 too, but that fuses and casts in its own way.
const MATCHES_THE_INTERPRETER: bool = cfg!(target_arch = "x86_64");

/// The top level of each file. It is kept as the VM's app data.
pub struct Chunks {
    when: Native,
    all: RefCell<Vec<Function>>,
    interpreted: RefCell<Vec<Function>>,
}

impl Chunks {
    pub fn new(when: Native) -> Self {
        let when = if MATCHES_THE_INTERPRETER { when } else { Native::Never };
        Self { when, all: RefCell::default(), interpreted: RefCell::default() }
    }
}

pub fn add_chunk(lua: &Lua, chunk: &Function) {
    let Some(chunks) = lua.app_data_ref::<Chunks>() else { return };
    chunks.all.borrow_mut().push(chunk.clone());
    // SAFETY: a chunk is a Lua function, and its pointer is its address.
    unsafe { gamehost_luau::gamehost_fix_strings(chunk.to_pointer()) };
    match chunks.when {
        Native::Never => {}
        Native::WhenSlow => chunks.interpreted.borrow_mut().push(chunk.clone()),
        Native::AtOnce => heap::unnumbered(lua, || compile(lua, chunk)),
    }
}

pub fn chunks(lua: &Lua) -> Vec<Function> {
    lua.app_data_ref::<Chunks>().map(|chunks| chunks.all.borrow().clone()).unwrap_or_default()
}

#[derive(Default)]
pub struct Jit {
    calls: Cell<u32>,
    is_needed: Cell<bool>,
}

impl Jit {
    /// Runs a handler. After a slow one, each call compiles one file, so that no frame pays for them all.
    #[inline]
    pub fn run<T>(&self, lua: &Lua, budget: &Budget, handler: impl FnOnce() -> T) -> T {
        self.calls.set(self.calls.get().wrapping_add(1));
        let started = self.calls.get().is_multiple_of(TIMED_ONE_IN).then(|| budget.now());
        let result = handler();
        if self.is_needed.get() || started.is_some_and(|started| budget.now() > started + WORTHWHILE) {
            let next = lua.app_data_ref::<Chunks>().and_then(|chunks| chunks.interpreted.borrow_mut().pop());
            self.is_needed.set(next.is_some());
            if let Some(chunk) = next {
                compile(lua, &chunk);
            }
        }
        result
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn compile(_: &Lua, _: &Function) {}

#[cfg(target_arch = "x86_64")]
fn compile(lua: &Lua, chunk: &Function) {
    // SAFETY: `exec_raw` gives a protected call whose only stack entry is a Lua function, which is not running. mlua
    // has set up the code generator wherever it is supported.
    let _ = unsafe {
        lua.exec_raw::<()>(chunk, |state| {
            if mlua::ffi::luau_codegen_supported() != 0 {
                mlua::ffi::luau_codegen_compile(state, 1);
            }
        })
    };
}
