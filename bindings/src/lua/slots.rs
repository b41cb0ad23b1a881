//! The way in to values that are read where they lie. They last only while the VM is idle, so a reader must have no
//! way to run it.
#![allow(unsafe_code)]

use std::cell::{RefCell, RefMut};

use gamehost_engine::base::limits;
use gamehost_engine::base::problem::Result;
use gamehost_engine::value::Arg;
use mlua::{IntoLuaMulti, Lua};

use super::layout::{self, Slot};

/// # Safety
/// `reader` must not use the VM.
unsafe fn lend<T>(lua: &Lua, values: impl IntoLuaMulti, reader: impl FnOnce(&[Slot]) -> T) -> Option<T> {
    let mut result = None;
    // SAFETY: `exec_raw` gives a protected call whose stack is `values`. A panic is carried past Luau's frames.
    let _ = unsafe {
        lua.exec_raw::<()>(values, |state| {
            result =
                Some(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| reader(layout::stack(state)))));
        })
    };
    result.map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// Shows `values` to `reader`. Nothing if the VM has no room for the call.
pub fn with_slots<T>(
    lua: &Lua,
    values: impl IntoLuaMulti,
    reader: impl FnOnce(&[Slot]) -> T + Send,
) -> Option<T> {
    // SAFETY: no handle to a VM is `Send`, so `reader` holds none.
    unsafe { lend(lua, values, reader) }
}

/// `with_slots` for one value. A table, as most worlds are, is read with no call into the VM.
#[inline]
pub fn with_slot<T>(lua: &Lua, value: &mlua::Value, reader: impl FnOnce(&Slot) -> T + Send) -> Option<T> {
    match value {
        // SAFETY: a table's pointer is its address, `value` keeps it alive, and `reader` holds no handle to the VM.
        mlua::Value::Table(table) => Some(reader(&unsafe { Slot::of_table(table.to_pointer().cast()) })),
        _ => with_slots(lua, value, |slots| reader(&slots[0])),
    }
}

pub fn inspect<T>(
    lua: &Lua,
    value: &mlua::Value,
    reader: impl FnOnce(Arg<'_>) -> Result<T> + Send,
) -> Result<T> {
    with_slot(lua, value, |slot| reader(slot.arg())).unwrap_or_else(|| Err(limits::out_of_script_memory()))
}

/// Code outside this crate reaches a VM only through `Script`, whose every method takes this first. So a reader or an
/// API function that comes back in gets a panic, and cannot pull its own arguments away.
#[derive(Default)]
pub struct Gate(RefCell<()>);

impl Gate {
    #[inline]
    pub fn enter(&self) -> RefMut<'_, ()> {
        self.0.borrow_mut()
    }

    /// As the function `inspect`, for a reader from outside.
    pub fn inspect(
        &self,
        lua: &Lua,
        value: &mlua::Value,
        reader: &mut dyn FnMut(Arg<'_>) -> Result<()>,
    ) -> Result<()> {
        let _inside = self.enter();
        // SAFETY: the gate is shut while `reader` runs.
        let result = unsafe { lend(lua, value, |slots| reader(slots[0].arg())) };
        result.unwrap_or_else(|| Err(limits::out_of_script_memory()))
    }
}
