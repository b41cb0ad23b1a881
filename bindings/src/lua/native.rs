//! Compiling to native code, once a game has shown that it needs it.
//!
//! Compiling takes longer than all the rest of a reload, so a game starts out interpreted. The results are the same.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use mlua::{Function, Lua, ffi};

/// A handler quicker than this gains too little to repay compiling, however often it runs.
const WORTHWHILE: Duration = Duration::from_micros(500);
/// Reading the clock is a real share of a small step, so only some calls are timed. A prime meets every handler.
const TIMED_ONE_IN: u32 = 7;

/// The chunks that are still interpreted. It is kept as the VM's app data.
#[derive(Default)]
pub struct Waiting(RefCell<Vec<Function>>);

pub fn compile_later(lua: &Lua, chunk: &Function) {
    lua.app_data_ref::<Waiting>().inspect(|waiting| waiting.0.borrow_mut().push(chunk.clone()));
}

#[derive(Default)]
pub struct Warmer {
    calls: Cell<u32>,
    is_needed: Cell<bool>,
}

impl Warmer {
    /// Runs a handler. After a slow one, each call compiles one file, so that no frame pays for them all.
    #[inline]
    pub fn run<T>(&self, lua: &Lua, handler: impl FnOnce() -> T) -> T {
        self.calls.set(self.calls.get().wrapping_add(1));
        let started = self.calls.get().is_multiple_of(TIMED_ONE_IN).then(Instant::now);
        let result = handler();
        if self.is_needed.get() || started.is_some_and(|started| started.elapsed() > WORTHWHILE) {
            self.is_needed.set(compile_one(lua));
        }
        result
    }
}

/// Says whether there was one.
fn compile_one(lua: &Lua) -> bool {
    let Some(chunk) = lua.app_data_ref::<Waiting>().and_then(|waiting| waiting.0.borrow_mut().pop()) else {
        return false;
    };
    // SAFETY: `exec_raw` gives a protected call whose only stack entry is a Lua function, and no script is running.
    // mlua has set up the code generator wherever it is supported.
    let _ = unsafe {
        lua.exec_raw::<()>(chunk, |state| {
            if ffi::luau_codegen_supported() != 0 {
                ffi::luau_codegen_compile(state, 1);
            }
        })
    };
    true
}
