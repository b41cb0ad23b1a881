//! Compiling to native code, once a game has shown that it needs it.
//!
//! Compiling takes longer than all the rest of a reload, so a game starts out interpreted. The results are the same.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use mlua::{Function, Lua, ffi};

/// Time in a VM's handlers after which compiling is likely to pay.
const WORTHWHILE: Duration = Duration::from_millis(15);

/// The chunks that are still interpreted. It is kept as the VM's app data.
#[derive(Default)]
pub struct Waiting {
    chunks: RefCell<Vec<Function>>,
    interpreted_for: Cell<Duration>,
}

pub fn compile_later(lua: &Lua, chunk: &Function) {
    lua.app_data_ref::<Waiting>().inspect(|waiting| waiting.chunks.borrow_mut().push(chunk.clone()));
}

/// Runs a handler. Then, if it is time, compiles one file, so that no frame pays for them all.
#[inline]
pub fn warming<T>(lua: &Lua, handler: impl FnOnce() -> T) -> T {
    let Some(waiting) = lua.app_data_ref::<Waiting>().filter(|waiting| !waiting.chunks.borrow().is_empty())
    else {
        return handler();
    };
    let started = Instant::now();
    let result = handler();
    let before = waiting.interpreted_for.replace(waiting.interpreted_for.get() + started.elapsed());
    if before > WORTHWHILE {
        let chunk = waiting.chunks.borrow_mut().pop();
        // SAFETY: `exec_raw` gives a protected call whose only stack entry is a Lua function, and no script is running.
        // mlua has set up the code generator wherever it is supported.
        let _ = unsafe {
            lua.exec_raw::<()>(chunk, |state| {
                if ffi::luau_codegen_supported() != 0 {
                    ffi::luau_codegen_compile(state, 1);
                }
            })
        };
    }
    result
}
