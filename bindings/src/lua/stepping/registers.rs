//! The running function's registers, between two of its instructions.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::ops::Range;

use gamehost_engine::game::taints::Taint;
use gamehost_luau::debug::gamehost_registers;
use mlua::ffi;

use crate::lua::layout::Slot;

pub struct Registers {
    first: *mut Slot,
    pub used: c_int,
    room: c_int,
}

impl Registers {
    /// # Safety
    /// Neither this nor what it gives may be used after anything that can run Lua or allocate in the VM.
    pub unsafe fn of(thread: *mut ffi::lua_State) -> Self {
        let (mut used, mut room) = (0, 0);
        // SAFETY: the thread is live.
        Self { first: unsafe { gamehost_registers(thread, &mut used, &mut room) }.cast(), used, room }
    }

    fn place(&self, register: c_int) -> Option<*mut Slot> {
        (0..self.room).contains(&register).then(|| self.first.wrapping_add(register as usize))
    }

    /// Only for a register that the instruction reads or has set. Others may hold what has been collected.
    pub fn get(&self, register: c_int) -> Option<Slot> {
        // SAFETY: it is within the stack.
        self.place(register).map(|slot| unsafe { slot.read() })
    }

    pub fn set_taint(&self, register: c_int, taint: Taint) {
        // SAFETY: it is within the stack, into which `get` keeps no reference.
        self.place(register).inspect(|slot| unsafe { Slot::set_taint(*slot, taint) });
    }

    /// Luau leaves those bits as they were when it puts a new value in a register.
    pub fn clear_taints(&self, registers: Range<c_int>) {
        registers.for_each(|register| self.set_taint(register, 0));
    }
}
