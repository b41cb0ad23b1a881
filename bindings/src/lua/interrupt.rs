//! Stopping and sampling a running script. An installed interrupt makes a tight loop four times slower, so the
//! watchdog's thread installs one only when it has something to say. Where there is no such thread, one that only counts
//! is always installed.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::rc::Rc;
use std::sync::atomic::{AtomicPtr, AtomicU32, Ordering};

use gamehost_engine::base::budget::OPERATIONS_A_POLL;
use gamehost_engine::base::fault::{Call, Place};
use gamehost_engine::game::Runtime;
use mlua::{Lua, ffi};

use super::{LIBRARY_CHUNK, builder};

const RUNTIME_KEY: &CStr = c"gamehost.runtime";
const MOST_CALLS_READ: c_int = 200;

/// Connects a VM to its budget until this is dropped.
pub struct Interrupts {
    runtime: Rc<Runtime>,
    /// Keeps the VM, which the alarm writes into, open until the alarm is removed.
    lua: Lua,
}

/// The VM's interrupt callback. Luau allows any thread to set it while the VM runs.
struct Hook(*mut *mut ());

// SAFETY: the pointer is only written atomically, and only while `Interrupts` keeps the VM open.
unsafe impl Send for Hook {}

impl Hook {
    /// # Safety
    /// The VM must outlive the hook.
    unsafe fn of(state: *mut ffi::lua_State) -> Self {
        // SAFETY: the callbacks stay in place for the VM's life.
        Self(unsafe { &raw mut (*ffi::lua_callbacks(state)).interrupt }.cast())
    }

    fn set(&self, callback: *mut ()) {
        // SAFETY: the field is an aligned, nullable function pointer in a VM that is open.
        unsafe { AtomicPtr::from_ptr(self.0) }.store(callback, Ordering::Relaxed);
    }
}

impl Interrupts {
    pub fn connect(lua: &Lua, runtime: Rc<Runtime>) -> mlua::Result<Self> {
        // SAFETY: `exec_raw` gives a protected call with free slots. The interrupts read the runtime only once
        // installed, and `drop` removes them and the alarm while the runtime and the VM are both still alive.
        unsafe {
            lua.exec_raw::<()>((), |state| {
                ffi::lua_pushlightuserdata(state, Rc::as_ptr(&runtime).cast_mut().cast());
                ffi::lua_rawsetfield(state, ffi::LUA_REGISTRYINDEX, RUNTIME_KEY.as_ptr());
                let hook = Hook::of(state);
                hook.set(idle_interrupt());
                runtime.budget.set_alarm(Some(Box::new(move || hook.set(interrupt as *mut ()))));
            })?;
        }
        Ok(Self { runtime, lua: lua.clone() })
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        self.runtime.budget.set_alarm(None);
        // SAFETY: the hook is gone before the VM is.
        self.lua.exec_raw_lua(|raw| unsafe { Hook::of(raw.state()) }.set(std::ptr::null_mut()));
    }
}

fn idle_interrupt() -> *mut () {
    if OPERATIONS_A_POLL.is_some() { count_and_poll as *mut () } else { std::ptr::null_mut() }
}

unsafe extern "C-unwind" fn count_and_poll(state: *mut ffi::lua_State, collector_phase: c_int) {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let count = COUNT.load(Ordering::Relaxed).wrapping_add(1);
    COUNT.store(count, Ordering::Relaxed);
    if OPERATIONS_A_POLL.is_some_and(|period| count.is_multiple_of(period)) && collector_phase < 0 {
        // SAFETY: this is a safepoint.
        unsafe { runtime_of(state) }.budget.poll();
    }
}

/// # Safety
/// `state` must be at a safepoint, where Luau allows stack use, in a VM that is connected.
unsafe fn runtime_of<'a>(state: *mut ffi::lua_State) -> &'a Runtime {
    // SAFETY: `connect` stored the runtime, which is still alive.
    unsafe {
        ffi::lua_rawcheckstack(state, 2);
        ffi::lua_rawgetfield(state, ffi::LUA_REGISTRYINDEX, RUNTIME_KEY.as_ptr());
        let runtime = &*ffi::lua_tolightuserdata(state, -1).cast::<Runtime>();
        ffi::lua_pop(state, 1);
        runtime
    }
}

unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, collector_phase: c_int) {
    // The collector calls this too, and must not be disturbed.
    if collector_phase >= 0 {
        return;
    }
    // SAFETY: at a safepoint Luau allows stack use and errors.
    unsafe {
        let runtime = runtime_of(state);
        // It stays installed and keeps raising, so that no `pcall` or coroutine can outlast it.
        if runtime.budget.has_expired() {
            builder::raise(state, runtime.budget.problem());
        }
        Hook::of(state).set(idle_interrupt());
        if let Some(profile) = &runtime.profile {
            profile.borrow_mut().record(&calls_of(state), runtime.budget.take_samples());
        }
    }
}

/// The game's own calls on the running thread's stack, innermost first.
pub fn calls(lua: &Lua) -> Vec<Call> {
    // SAFETY: `state` is the running thread, and is only read.
    lua.exec_raw_lua(|raw| unsafe { calls_of(raw.state()) })
}

/// # Safety
/// `state` must be a live thread.
unsafe fn calls_of(state: *mut ffi::lua_State) -> Vec<Call> {
    let mut calls = Vec::new();
    // SAFETY: all zeroes is a valid `lua_Debug`, and the strings that Luau puts in it are null or end in NUL.
    unsafe {
        let text = |start: *const c_char| {
            if start.is_null() { "".into() } else { CStr::from_ptr(start).to_string_lossy() }
        };
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        for level in 0..MOST_CALLS_READ {
            if ffi::lua_getinfo(state, level, c"sln".as_ptr(), &mut info) == 0 {
                break;
            }
            let source = text(info.source);
            if let Some(file) =
                source.strip_prefix('=').filter(|_| info.currentline > 0 && source != LIBRARY_CHUNK)
            {
                let place = Place::new(file, Some(info.currentline as u32));
                calls.push(Call { function: text(info.name).into_owned(), place });
            }
        }
    }
    calls
}

/// Whether the error that is being handled was raised by `require` itself.
pub fn is_in_require(lua: &Lua) -> bool {
    let is_require = |frame: &mlua::debug::Debug<'_>| {
        frame.source().source.as_deref() == Some(LIBRARY_CHUNK)
            && frame.names().name.as_deref() == Some("require")
    };
    // Under the handler is `error`, and then its caller.
    (2..=3).any(|level| lua.inspect_stack(level, is_require) == Some(true))
}
