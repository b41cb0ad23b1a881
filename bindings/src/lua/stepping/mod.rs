//! Running Lua one instruction at a time, for a probe. Luau then interprets even what has native code.

#![allow(unsafe_code)]

mod registers;
mod scopes;
mod tainting;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::{CStr, c_int, c_void};
use std::ptr;
use std::rc::Rc;

use gamehost_engine::base::panics;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::Runtime;
use gamehost_engine::game::context::Phase;
use gamehost_engine::game::probe::{ApiCall, Probe};
use gamehost_luau::debug::{Effect, Next, gamehost_function_name, gamehost_lines, gamehost_next_instruction};
use mlua::{Lua, ffi};
use registers::Registers;
use rustc_hash::FxHashMap;
use scopes::LuaScopes;
use tainting::Pending;

use super::layout::{RawClosure, Slot};
use super::{LuaScript, builder, functions, native, stack};
use crate::api::{Access, ApiFunction, MOST_ARGUMENTS};

thread_local! {
    /// Luau's callback takes no data of ours.
    static CURRENT: Cell<*const c_void> = const { Cell::new(ptr::null()) };
}

/// A running call of a Lua function.
struct Frame {
    thread: *mut ffi::lua_State,
    /// The last instruction that it began.
    last: Next,
    /// Not the library's.
    is_the_games: bool,
    /// Any instruction beyond it is in no line that was written.
    last_line: u32,
    /// The probe's depth, with this call.
    probe_depth: usize,
    pending: Option<Pending>,
}

struct Stepper<'a> {
    script: &'a LuaScript,
    probe: &'a Probe,
    /// By the addresses of their closures.
    api: FxHashMap<usize, Rc<ApiFunction>>,
    frames: Vec<Frame>,
    /// Of the files that have run while loading.
    last_lines: FxHashMap<String, u32>,
}

/// Runs `work`, with the Lua that it runs reported to `probe`.
#[cold]
pub fn stepping<T>(script: &LuaScript, probe: &Probe, work: impl FnOnce() -> T) -> T {
    struct Installed<'a>(&'a Lua, *const c_void);

    impl Drop for Installed<'_> {
        fn drop(&mut self) {
            install(self.0, false);
            CURRENT.set(self.1);
        }
    }

    let (api, (frames, last_lines)) = (stack::bound(&script.lua), Default::default());
    let stepper = RefCell::new(Stepper { script, probe, api, frames, last_lines });
    let _installed = Installed(&script.lua, CURRENT.replace(ptr::from_ref(&stepper).cast()));
    install(&script.lua, true);
    let result = work();
    probe.unwind_to(0);
    result
}

fn install(lua: &Lua, is_on: bool) {
    // SAFETY: the thread is live, and its callbacks stay in place for the VM's life.
    lua.exec_raw_lua(|raw| unsafe {
        ffi::lua_singlestep(raw.state(), is_on.into());
        (*ffi::lua_callbacks(raw.state())).debugstep = if is_on { Some(step) } else { None };
    });
}

unsafe extern "C-unwind" fn step(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: `stepping` keeps its stepper there for as long as this is installed. Luau calls this between two instructions,
    // with room on the stack, and allows an error.
    unsafe {
        // It is in use while a listener's own Lua runs.
        let Ok(mut stepper) = (*CURRENT.get().cast::<RefCell<Stepper<'_>>>()).try_borrow_mut() else {
            return;
        };
        let outcome = panics::caught(|| match stepper.step(state) {
            true => Ok(()),
            false => Err(Problem::new("the debugger has stopped this run")),
        });
        drop(stepper);
        if let Err(problem) = outcome {
            builder::raise(state, problem);
        }
    }
}

fn name_of(function: &RawClosure) -> &str {
    // SAFETY: it is a function, which keeps its name alive.
    unsafe {
        let name = gamehost_function_name(function.pointer());
        if name.is_null() { "" } else { CStr::from_ptr(name).to_str().unwrap_or_default() }
    }
}

impl Stepper<'_> {
    /// Says whether the script may go on.
    ///
    /// # Safety
    /// Only inside the callback, with its thread.
    unsafe fn step(&mut self, thread: *mut ffi::lua_State) -> bool {
        let mut next = Next::default();
        // SAFETY: the caller's promise. Nothing runs or allocates in the VM while the registers are in use.
        let registers = || unsafe { Registers::of(thread) };
        // SAFETY: the caller's promise.
        unsafe { gamehost_next_instruction(thread, &mut next) };
        let mut frame = self.frame_of(thread, &next, &registers());
        let (probe, has_looped) = (self.probe, next.place <= frame.last.place);
        frame.pending.take().inspect(|pending| pending.finish(probe, &registers(), &next));
        frame.last = next;
        let is_written = frame.is_the_games && next.line as u32 <= frame.last_line;
        self.frames.push(frame);
        if is_written
            && !probe.reach(next.line as u32, has_looped, &mut LuaScopes::new(self.script, &self.frames))
        {
            return false;
        }
        let registers = registers();
        let is_api_call = next.effect == Effect::Calls && self.report_call(&registers, &next);
        if next.effect == Effect::Returns {
            self.frames.pop();
        } else if let Some(frame) = self.frames.last_mut() {
            frame.pending = Pending::begin(probe, &registers, &next, is_api_call);
        }
        true
    }

    /// Takes out the running call's frame, having dropped those that a return, an error or a yield has ended.
    fn frame_of(&mut self, thread: *mut ffi::lua_State, next: &Next, registers: &Registers) -> Frame {
        let is_this = |frame: &Frame| frame.thread == thread && frame.last.depth >= next.depth;
        let known =
            self.frames.iter().rposition(|frame| frame.thread == thread && frame.last.depth < next.depth);
        let start = known.map_or(0, |outer| outer + 1);
        let same = self.frames[start..]
            .iter()
            .position(is_this)
            .and_then(|place| self.frames.drain(start + place..).next());
        if let Some(frame) =
            same.filter(|frame| (frame.last.depth, frame.last.function) == (next.depth, next.function))
        {
            self.probe.unwind_to(frame.probe_depth);
            return frame;
        }
        self.probe.unwind_to(self.frames.last().map_or(0, |outer| outer.probe_depth));
        // SAFETY: it is the running function.
        let function = unsafe { &*next.function.cast::<RawClosure>() };
        function.file().inspect(|file| self.probe.enter(name_of(function), file));
        if self.frames.is_empty() {
            registers.clear_taints(0..registers.used);
        }
        let (last, is_the_games) = (Next { place: -1, ..*next }, function.file().is_some());
        let runtime = &self.script.runtime;
        let last_line = match function.file().filter(|_| runtime.context.borrow().phase == Phase::Load) {
            Some(file) => *self.last_lines.entry(file.to_owned()).or_insert_with(|| last_line(runtime, file)),
            None => u32::MAX,
        };
        Frame { thread, last, is_the_games, last_line, probe_depth: self.probe.depth(), pending: None }
    }

    /// Says whether it is a call of one of our functions.
    fn report_call(&self, registers: &Registers, next: &Next) -> bool {
        let callee = registers.get(next.first).and_then(|slot| slot.closure().map(RawClosure::address));
        let Some(function) = callee.and_then(|address| self.api.get(&address)) else { return false };
        let slots: Vec<_> =
            (next.first + 1..next.end).take(MOST_ARGUMENTS).filter_map(|at| registers.get(at)).collect();
        let args: Vec<_> = slots.iter().map(Slot::arg).collect();
        self.probe.api_call(&ApiCall {
            name: function.name,
            draws: function.access == Access::Draws,
            args: &args,
        });
        true
    }
}

/// A file's top level goes on after this, to hand over its locals and to return.
fn last_line(runtime: &Runtime, file: &str) -> u32 {
    runtime.source(file).ok().flatten().map_or(u32::MAX, |source| source.trim_end().lines().count() as u32)
}

/// Those of a file that have an instruction.
pub fn lines(LuaScript { lua, runtime, .. }: &LuaScript, file: &str) -> BTreeSet<u32> {
    unsafe extern "C" fn note(lines: *mut c_void, line: c_int) {
        // SAFETY: it is the set below.
        unsafe { (*lines.cast::<BTreeSet<u32>>()).insert(line as u32) };
    }
    let mut lines = BTreeSet::new();
    for chunk in native::chunks(lua) {
        if functions::place_of(&chunk).is_some_and(|place| place.file == file) {
            // SAFETY: a chunk is a Lua function, and its pointer is its address.
            unsafe { gamehost_lines(chunk.to_pointer(), note, (&raw mut lines).cast()) };
        }
    }
    let last = last_line(runtime, file);
    lines.retain(|line| *line <= last);
    lines
}
