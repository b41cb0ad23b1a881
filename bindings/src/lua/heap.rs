//! Keeping the collector and addresses out of what a script sees. `gamehost-luau` has the VM's half of this.
#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell};
use std::ffi::c_void;
use std::rc::Rc;

use gamehost_engine::base::limits::{MIB, SCRIPT_MEMORY};
use gamehost_engine::value::Names;
use gamehost_luau::{State, gamehost_state};
use mlua::state::{GcIncParams, GcMode};
use mlua::{Lua, ffi};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Collector;

/// The collector's speed, as a percentage of the rate of allocation. At Luau's 200, the sweep of a large world falls
/// into fewer and slower frames. Much below this, each cycle leaves a larger heap than the last.
const COLLECTOR_PACE: i32 = 120;
/// How far the heap may grow between cycles, as a percentage. What is made during a slow sweep counts as live, so
/// Luau's 200 would let it reach many times the live size.
const COLLECTOR_GOAL: i32 = 130;
/// At that pace the heap is about three times what is live. So near the limit the collector hurries, or a large world
/// would fail for its garbage.
const HURRIED_PACE: i32 = 600;
const HURRY_BYTES: usize = SCRIPT_MEMORY / 4 * 3;
/// Weak tables are strong until the VM holds this much, so that a cache in one cannot fill the memory.
const WEAK_TABLE_BYTES: usize = 256 * MIB;
/// Less than any VM holds before its game loads.
const EMPTY_VM_BYTES: usize = 64 * 1024;
/// Above the library's, so that a new function in the library does not change them.
const FIRST_SERIAL_OF_LOADING: u64 = 1 << 32;

pub struct Heap {
    lua: Lua,
    state: *const State,
    clears_weak_tables_at: Cell<usize>,
    /// Nothing unless the collector is the usual one.
    pace: Cell<Option<i32>>,
    /// The VM points to these.
    names: OnceCell<Rc<Names>>,
}

impl Heap {
    pub fn new(lua: &Lua, collector: Collector) -> mlua::Result<Self> {
        lua.set_memory_limit(SCRIPT_MEMORY)?;
        let pace = GcIncParams::default();
        match collector {
            Collector::Usual => {
                _ = lua.gc_set_mode(GcMode::Incremental(
                    pace.goal(COLLECTOR_GOAL).step_multiplier(COLLECTOR_PACE),
                ))
            }
            Collector::Eager => {
                lua.gc_set_mode(GcMode::Incremental(pace.goal(100).step_multiplier(100_000)));
                lua.gc_collect()?;
            }
            Collector::Off => lua.gc_stop(),
        }
        // SAFETY: the thread is live.
        let state = lua.exec_raw_lua(|raw| unsafe { gamehost_state(raw.state()) });
        let heap = Self {
            lua: lua.clone(),
            state,
            clears_weak_tables_at: Cell::new(WEAK_TABLE_BYTES),
            pace: matches!(collector, Collector::Usual).then_some(COLLECTOR_PACE).into(),
            names: OnceCell::new(),
        };
        heap.state().next_serial.set(FIRST_SERIAL_OF_LOADING);
        Ok(heap)
    }

    #[inline]
    fn state(&self) -> &State {
        // SAFETY: it lasts as long as the VM, which `self` keeps open, and only this thread uses it.
        unsafe { &*self.state }
    }

    /// Numbers the objects made from now on. The same `occasion` gives the same numbers, whatever ran before.
    #[inline]
    pub fn number_objects(&self, occasion: [u64; 3]) {
        self.state().next_serial.set(first_serial(occasion.map(u64::to_le_bytes).as_flattened(), 0));
    }

    /// Runs script code, and says whether memory ran out in it. That depends on the garbage and the history that the
    /// VM holds, so catching the error must not let a script go on. A request that could never fit does not count.
    #[inline]
    pub fn run<T>(&self, code: impl FnOnce() -> T) -> (T, bool) {
        self.state().smallest_refused.set(usize::MAX);
        let result = code();
        (result, self.state().smallest_refused.get() < SCRIPT_MEMORY - EMPTY_VM_BYTES)
    }

    /// The address of what `thaw` first copied whole, since this was last asked.
    #[inline]
    pub fn take_first_thawed(&self) -> usize {
        self.state().first_thawed.replace(std::ptr::null()).addr()
    }

    /// From now on `thaw` keeps constants, and tells their parts by these.
    pub fn finish_loading(&self, names: &Rc<Names>) {
        unsafe extern "C" fn is_part_of(
            names: *const c_void,
            table: *const c_void,
            whole: *const c_void,
        ) -> bool {
            // SAFETY: these are the names below, which are kept for as long as scripts are run.
            unsafe { &*names.cast::<Names>() }.is_part_of(table.addr(), whole.addr())
        }
        self.state().names.set(Rc::as_ptr(self.names.get_or_init(|| names.clone())).cast());
        self.state().is_part_of.set(Some(is_part_of));
    }

    /// Only between handlers.
    #[inline]
    pub fn make_room(&self) {
        let used = self.lua.used_memory();
        let wanted = if used > HURRY_BYTES { HURRIED_PACE } else { COLLECTOR_PACE };
        if self.pace.get().is_some_and(|pace| pace != wanted) {
            self.pace.set(Some(wanted));
            self.lua.gc_set_mode(GcMode::Incremental(
                GcIncParams::default().goal(COLLECTOR_GOAL).step_multiplier(wanted),
            ));
        }
        if self.state().has_weak_tables.get() && used > self.clears_weak_tables_at.get() {
            self.state().clears_weak_tables.set(true);
            let _ = self.lua.gc_collect();
            self.state().clears_weak_tables.set(false);
            self.clears_weak_tables_at.set(self.lua.used_memory() + WEAK_TABLE_BYTES);
        }
    }
}

#[inline]
fn first_serial(occasion: &[u8], seed: u64) -> u64 {
    // The second bit leaves room to count up.
    (xxh3_64_with_seed(occasion, seed) >> 2 | 1 << 63) & !15
}

/// Runs `make`, whose objects are numbered by `function` and `path` alone, and take no numbers from the handler. Which
/// step first reads a file differs after a seek.
///
/// # Safety
/// `state` must be live.
pub unsafe fn numbered_apart(state: *mut ffi::lua_State, function: &str, path: &str, make: impl FnOnce()) {
    // SAFETY: it lasts as long as the VM.
    let serial = unsafe { &(*gamehost_state(state)).next_serial };
    let handlers = serial.replace(first_serial(path.as_bytes(), first_serial(function.as_bytes(), 0)));
    make();
    serial.set(handlers);
}

/// Runs the host's own `work`, whose objects take no numbers from the script.
pub fn unnumbered(lua: &Lua, work: impl FnOnce()) {
    // SAFETY: the state lasts as long as the VM.
    let serial = lua.exec_raw_lua(|raw| unsafe { &(*gamehost_state(raw.state())).next_serial });
    let scripts = serial.get();
    work();
    serial.set(scripts);
}
