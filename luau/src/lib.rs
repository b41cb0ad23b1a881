//! Luau, built to give the same results on every system, interpreted or compiled, and whenever its collector runs.
//! `patches/` has each change with its reason. mlua links to this one, in place of its own.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.
#![allow(unsafe_code)]

pub mod debug;
mod exports;
mod format;
mod parse;

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};
use std::mem::offset_of;

use mlua_sys::lua_State;

pub use exports::watched_writes;

/// Lua's `_VERSION`.
pub const VERSION: &str = "Luau 0.740";

/// What a VM shares with the host: the start of `GamehostState` in `cpp/state.h`.
#[repr(C)]
pub struct State {
    /// What `tostring` will show for the next table, function, coroutine or buffer. It must be a multiple of 16, with
    /// its top bit set once the game has loaded.
    pub next_serial: Cell<u64>,
    /// The fewest bytes that the allocator has refused.
    pub smallest_refused: Cell<usize>,
    /// What `thaw` first copied whole, since the host cleared this.
    pub first_thawed: Cell<*const c_void>,
    /// Whether a top-level table is a part of another. It is set once the game has loaded, and is given `names`.
    pub is_part_of: Cell<Option<IsPartOf>>,
    pub names: Cell<*const c_void>,
    /// Whether the collector has met one.
    pub has_weak_tables: Cell<bool>,
    /// While this is false, they are strong.
    pub clears_weak_tables: Cell<bool>,
}

pub type IsPartOf =
    unsafe extern "C" fn(names: *const c_void, table: *const c_void, constant: *const c_void) -> bool;

/// What `gamehost_outline` finds.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    /// A top-level local's name.
    Local,
    /// The file's last statement is a `return`.
    Return,
    /// A call whose result is dropped, by its name such as `grid.set`.
    Discarded,
    /// The same for a function of the file's that only calls globals and gives a result: its name and theirs, with spaces.
    HelperDiscarded,
    /// A string that `on_key` compares its key with.
    KeyCompared,
    /// A function's name, a space, and a string that is passed to it.
    Argument,
    /// A place, a space, and another place to which its value goes.
    Flow,
    /// The name of a field that is assigned, or changed by `with`.
    FieldSet,
    /// The name of a field anywhere else, or any string.
    FieldUsed,
}

/// Lines count from 1, and columns in bytes from 0.
pub type Note =
    unsafe extern "C" fn(data: *mut c_void, Fact, text: *const u8, length: usize, line: u32, column: u32);

/// Gives the number of parameters of our function of this name, `A_TABLE` for one of our tables, and otherwise -1.
pub type Describe = unsafe extern "C" fn(data: *const c_void, name: *const u8, length: usize) -> c_int;
pub const A_TABLE: c_int = -2;

/// Takes a function's place, such as `Enemy.hit/after`, and the line and column of each of its ends, all from 0.
pub type NoteSite =
    unsafe extern "C" fn(result: *mut c_void, place: *const u8, length: usize, ends: &[u32; 4]);

/// Takes bytecode, with 0 as the line, or else an error's line and message.
pub type Receive = unsafe extern "C" fn(result: *mut c_void, line: u32, bytes: *const u8, length: usize);

/// What `build/layout.rs` has checked.
pub mod layout {
    include!(concat!(env!("OUT_DIR"), "/layout.rs"));
}

const _: () = {
    assert!(offset_of!(State, smallest_refused) == layout::STATE_REFUSED);
    assert!(offset_of!(State, has_weak_tables) == layout::STATE_HAS_WEAK);
    assert!(offset_of!(State, clears_weak_tables) == layout::STATE_CLEARS_WEAK);
    assert!(offset_of!(State, first_thawed) == layout::STATE_THAWED);
    assert!(offset_of!(State, is_part_of) == layout::STATE_IS_PART_OF);
    assert!(offset_of!(State, names) == layout::STATE_NAMES);
};

// A `c_void` is the Luau object that its name says. What these return lasts until the VM next runs or allocates.
unsafe extern "C-unwind" {
    /// It lasts as long as the VM.
    pub fn gamehost_state(state: *mut lua_State) -> *const State;

    /// Pushes a value that is read in place.
    pub fn gamehost_push(state: *mut lua_State, value: *const c_void);

    /// `#table`, and the size of the array part that it needs to keep that length.
    pub fn gamehost_array_part(table: *const c_void, length: &mut c_int, capacity: &mut c_int);

    /// Makes `#` give `length` for the table on top of the stack, which has an item there and none next.
    pub fn gamehost_set_length(state: *mut lua_State, length: c_int);

    /// The name of a function's chunk, or null for a C function.
    pub fn gamehost_source(function: *const c_void) -> *const c_char;

    /// An upvalue, or null past the last. One that any code assigns is a variable, with a tag of its own. `name` is
    /// null, or as `cpp/closures.h` says.
    pub fn gamehost_upvalue(function: *const c_void, place: c_int, name: &mut *const c_char)
    -> *const c_void;

    /// The text that `load` made a Lua function from, or null. `number` is the function's, among its chunk's.
    pub fn gamehost_text(function: *const c_void, length: &mut usize, number: &mut c_int) -> *const u8;

    /// Replaces the Lua function on top of the stack by a copy.
    pub fn gamehost_clone_closure(state: *mut lua_State);

    /// Replaces the value on top of the stack by a variable that holds it. No script may be given that.
    pub fn gamehost_to_variable(state: *mut lua_State);

    /// Pops a value or a variable, and makes it an upvalue of the Lua function below it.
    pub fn gamehost_capture(state: *mut lua_State, place: c_int);

    /// A coroutine's stack of `count` values. `progress` differs when it has stopped somewhere else.
    pub fn gamehost_coroutine(
        thread: *const c_void,
        count: &mut usize,
        progress: &mut usize,
    ) -> *const c_void;

    pub fn gamehost_buffer(buffer: *const c_void, length: &mut usize) -> *const u8;

    /// The first line at which a file's top level assigns a global, or 0.
    pub fn gamehost_line_of_global(chunk: *const c_void, name: *const c_char) -> c_int;

    /// Keeps the strings in a file's code until the VM closes, with no need to mark them.
    pub fn gamehost_fix_strings(chunk: *const c_void);

    /// The contents of the running C function's first upvalue, which is a userdata.
    pub fn gamehost_own_data(state: *mut lua_State) -> *const c_void;

    /// The value under a key, which may be nil.
    pub fn gamehost_item(table: *const c_void, key: f64) -> *const c_void;
    pub fn gamehost_field(table: *const c_void, name: *const u8, length: usize) -> *const c_void;

    /// What `tostring` shows of an object.
    pub fn gamehost_serial(value: *const c_void) -> u64;

    /// Notes nothing if the source does not parse, and only `Local` and `Return` unless it `goes_inside`.
    pub fn gamehost_outline(
        source: *const u8,
        length: usize,
        goes_inside: bool,
        note: Note,
        data: *mut c_void,
    );

    /// `cpp/compile.cpp` says what it changes on the way.
    pub fn gamehost_compile(
        source: *const u8,
        length: usize,
        counts_calls: bool,
        optimizes: bool,
        describe: Describe,
        data: *const c_void,
        note: NoteSite,
        receive: Receive,
        result: *mut c_void,
    );

    /// A Lua function that makes a file's code find the built-in globals quickly, unless its environment hides them. It
    /// gives a table that says, for each of those that the file reads, whether it is hidden.
    pub fn gamehost_bind_imports(state: *mut lua_State) -> c_int;

    /// A Lua function that gives a chunk's functions by their numbers from 1, as closures that have yet to capture. For
    /// a file it also takes a list of functions, and each has the top-level variables that it uses from those.
    pub fn gamehost_blanks(state: *mut lua_State) -> c_int;

    /// A Lua function that takes a chunk and its text, for `gamehost_text`.
    pub fn gamehost_keep_text(state: *mut lua_State) -> c_int;

    // These are Lua functions, which their files in `cpp/` describe.
    pub fn gamehost_clone(state: *mut lua_State) -> c_int;
    pub fn gamehost_writable(state: *mut lua_State) -> c_int;
    pub fn gamehost_with(state: *mut lua_State) -> c_int;
    pub fn gamehost_with_fields(state: *mut lua_State) -> c_int;
    pub fn gamehost_changes(state: *mut lua_State) -> c_int;
    pub fn gamehost_thaw(state: *mut lua_State) -> c_int;
    pub fn gamehost_holds_twice(state: *mut lua_State) -> c_int;
    pub fn gamehost_blend(state: *mut lua_State) -> c_int;
    pub fn gamehost_operands(state: *mut lua_State) -> c_int;
}

/// Property tests take the same cases on every run, so that a red run can be repeated.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
