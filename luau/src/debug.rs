//! What a debugger reads of a VM that runs one instruction at a time, from `cpp/debug.cpp`.

use std::ffi::{c_char, c_int, c_void};

use mlua_sys::lua_State;

/// What an instruction does with values.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    None,
    /// Sets registers to new values. Its operand, if any, is what arithmetic may leave as it was.
    Makes,
    /// Copies values into registers, from its operands or from inside them.
    Loads,
    /// Puts the register `first` in the table that is its operand.
    Stores,
    /// Of the function in `first`. Its arguments follow that, up to the register `end`, and the first three are operands.
    Calls,
    /// If it succeeds, it jumps past the ordinary call at the place `end`.
    CallsBuiltIn,
    Returns,
}

/// The instruction that is about to run.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Next {
    pub function: *const c_void,
    /// Among its own thread's calls.
    pub depth: c_int,
    pub line: c_int,
    /// In its function.
    pub place: c_int,
    pub effect: Effect,
    /// The registers that it sets. A count of -1 is all that are then in use.
    pub first: c_int,
    pub count: c_int,
    /// Registers, or -1.
    pub operands: [c_int; 3],
    pub end: c_int,
}

unsafe extern "C" {
    /// Only inside the `debugstep` callback.
    pub fn gamehost_next_instruction(state: *mut lua_State, next: &mut Next);
    /// The running function's. `used` of them are its own, and the stack has `room` for that many in all.
    pub fn gamehost_registers(state: *mut lua_State, used: &mut c_int, room: &mut c_int) -> *mut c_void;
    /// A local of the call at `depth`, counted from 1, or null past the last. Unlike `lua_getlocal`, it reads a function
    /// that has native code, which single steps never run.
    pub fn gamehost_local(
        thread: *mut lua_State,
        depth: c_int,
        number: c_int,
        name: &mut *const c_char,
    ) -> *const c_void;
    /// The note of a constant that it has from a function around it, counted from 1, or null past the last.
    pub fn gamehost_folded_constant(function: *const c_void, number: c_int) -> *const c_char;
    /// Null if it has none.
    pub fn gamehost_function_name(function: *const c_void) -> *const c_char;
    /// Notes the line of each instruction in a file's code.
    pub fn gamehost_lines(
        chunk: *const c_void,
        note: unsafe extern "C" fn(data: *mut c_void, line: c_int),
        data: *mut c_void,
    );
}
