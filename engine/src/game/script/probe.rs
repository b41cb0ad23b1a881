//! Watching a script run, line by line. A language reports its calls and lines here, and a `Listener` hears of them.
//!
//! Only the step that a question is about runs with a probe, so play costs nothing more.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::taints::{Taint, Taints};
use crate::base::fault::{Call, Place};
use crate::base::problem::Result;
use crate::game::context::{Context, Phase, Starter};
use crate::game::{GameCode, Runtime, ValueRef};
use crate::value::{Arg, Key, Value};

/// A probed script is several times slower, and gets this many budgets.
const BUDGETS: u32 = 5;

pub trait Listener {
    /// Before a line runs. Says whether the script may go on.
    fn line(&mut self, _probe: &Probe, _scopes: &mut dyn Scopes) -> bool {
        true
    }

    /// Before a call of one of our functions.
    fn api_call(&mut self, _probe: &Probe, _call: &ApiCall<'_>) {}

    /// A tween, a sequence or `set` will write there, in the next world that has no handler.
    fn write(&mut self, _keys: &[Key], _starter: Starter) {}

    /// After each change of the world.
    fn world(&mut self, _probe: &Probe, _game: &GameCode, _world: &ValueRef, _handler: Option<&Call>) {}
}

pub struct ApiCall<'a> {
    pub name: &'static str,
    pub draws: bool,
    pub args: &'a [Arg<'a>],
}

/// The variables of the calls that are running. Level 0 is the innermost, and the only one unless the language
/// `shows_callers`.
pub trait Scopes {
    fn locals(&mut self, level: usize) -> Vec<Local>;

    /// Call it through `Probe::eval`. `world` is for code that has no variable of that name.
    fn eval(&mut self, level: usize, code: &str, world: Option<&ValueRef>) -> Result<Value>;
}

#[derive(Clone)]
pub struct Local {
    pub name: String,
    pub value: Value,
    pub is_upvalue: bool,
}

struct Frame {
    function: Rc<str>,
    file: Rc<str>,
    line: u32,
    /// Since it last looped. A statement of several lines comes back to its first, which is not a second visit.
    furthest: u32,
    /// Its latest.
    event: u32,
    /// Of its present line, once that has been needed.
    taint: Option<Taint>,
}

pub struct Probe {
    listener: Rc<RefCell<dyn Listener>>,
    pub taints: Option<Taints>,
    runtime: RefCell<Option<Runtime>>,
    frames: RefCell<Vec<Frame>>,
    /// An event is the start of a line. They are numbered from 0, alike in each run of the same step.
    events: Cell<u32>,
    /// The calls so far that no other was around.
    handlers: Cell<u32>,
    is_stopped: Cell<bool>,
    /// What the running handler was given.
    pub(in crate::game) world: RefCell<Option<ValueRef>>,
}

/// The probe listens until this is dropped.
pub struct Probing(Runtime);

impl Drop for Probing {
    fn drop(&mut self) {
        if let Some(probe) = self.0.probe.take() {
            probe.runtime.take();
        }
        self.0.budget.stretch(1);
    }
}

impl Probe {
    pub fn new(listener: Rc<RefCell<dyn Listener>>, taints: Option<Taints>) -> Rc<Self> {
        let (runtime, frames, events, handlers, is_stopped, world) = Default::default();
        Rc::new(Self { listener, taints, runtime, frames, events, handlers, is_stopped, world })
    }

    pub(in crate::game) fn attach(self: &Rc<Self>, runtime: &Runtime) -> Probing {
        self.runtime.replace(Some(runtime.clone()));
        runtime.probe.replace(Some(self.clone()));
        runtime.budget.stretch(BUDGETS);
        Probing(runtime.clone())
    }

    pub fn depth(&self) -> usize {
        self.frames.borrow().len()
    }

    /// For a call of a function in one of the game's files.
    pub fn enter(&self, function: &str, file: &str) {
        let (function, file) = (function.into(), file.into());
        self.handlers.set(self.handlers.get() + u32::from(self.depth() == 0));
        self.frames.borrow_mut().push(Frame { function, file, line: 0, furthest: 0, event: 0, taint: None });
    }

    /// Ends all but the outermost `depth` calls.
    pub fn unwind_to(&self, depth: usize) {
        self.frames.borrow_mut().truncate(depth);
    }

    /// Moves the innermost call to a line, with no event.
    pub fn move_to(&self, line: u32) {
        if let Some(frame) = self.frames.borrow_mut().last_mut().filter(|frame| frame.line != line) {
            (frame.line, frame.taint) = (line, None);
        }
    }

    /// The innermost call is about to run code on `line`. Says whether it may.
    pub fn reach(&self, line: u32, has_looped: bool, scopes: &mut dyn Scopes) -> bool {
        self.move_to(line);
        {
            let mut frames = self.frames.borrow_mut();
            let is_new = |frame: &&mut Frame| has_looped || line > frame.furthest;
            let Some(frame) = frames.last_mut().filter(is_new).filter(|_| !self.is_stopped.get()) else {
                return !self.is_stopped.get();
            };
            (frame.furthest, frame.event, frame.taint) = (line, self.events.get(), None);
        }
        self.is_stopped.set(!self.listener.borrow_mut().line(self, scopes));
        self.events.set(self.events.get().saturating_add(1));
        !self.is_stopped.get()
    }

    pub fn api_call(&self, call: &ApiCall<'_>) {
        self.listener.borrow_mut().api_call(self, call);
    }

    pub(in crate::game) fn note_write(&self, keys: &[Key], starter: Starter) {
        self.listener.borrow_mut().write(keys, starter);
    }

    pub(in crate::game) fn note_world(&self, game: &GameCode, world: &ValueRef, handler: Option<&Call>) {
        self.listener.borrow_mut().world(self, game, world, handler);
    }

    /// Whether its listener has cut the run short.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    /// The one that a listener is hearing of.
    pub fn event(&self) -> u32 {
        self.events.get()
    }

    /// A number that the outermost call has to itself.
    pub fn handler(&self) -> u32 {
        self.handlers.get()
    }

    /// Of the innermost call.
    pub fn position(&self) -> (Rc<str>, u32) {
        self.frames.borrow().last().map(|frame| (frame.file.clone(), frame.line)).unwrap_or_default()
    }

    /// Innermost first, each with its latest event.
    pub fn stack(&self) -> Vec<(Call, u32)> {
        let call = |frame: &Frame| Call {
            function: frame.function.to_string(),
            place: Place::new(&frame.file, Some(frame.line)),
        };
        self.frames.borrow().iter().rev().map(|frame| (call(frame), frame.event)).collect()
    }

    pub fn calls(&self) -> Vec<Call> {
        self.stack().into_iter().map(|(call, _)| call).collect()
    }

    /// For a value that is made now.
    pub fn taint(&self) -> Taint {
        let (Some(taints), mut frames) = (&self.taints, self.frames.borrow_mut()) else { return 0 };
        let known = frames.iter().rposition(|frame| frame.taint.is_some());
        let mut taint = known.and_then(|place| frames[place].taint).unwrap_or(0);
        for frame in &mut frames[known.map_or(0, |place| place + 1)..] {
            taint = taints.add(taint, &frame.function, &frame.file, frame.line, frame.event);
            frame.taint = Some(taint);
        }
        taint
    }

    pub fn with_context<T: Default>(&self, work: impl FnOnce(&mut Context) -> T) -> T {
        let runtime = self.runtime.borrow();
        runtime.as_ref().map(|runtime| work(&mut runtime.context.borrow_mut())).unwrap_or_default()
    }

    /// Runs the script's code unheard, for what is no part of its run.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let runtime = self.runtime.borrow().clone();
        let probe = runtime.as_ref().and_then(|runtime| runtime.probe.take());
        let result = work();
        if let Some(runtime) = runtime {
            runtime.probe.replace(probe);
        }
        result
    }

    /// An expression, as the call at `level` would see it. It has a budget of its own, and the console's limits.
    pub fn eval(&self, scopes: &mut dyn Scopes, level: usize, code: &str) -> Result<Value> {
        let (runtime, world) = (self.runtime.borrow().clone(), self.world.borrow().clone());
        let runtime = runtime.expect("only an attached probe has a listener that is hearing");
        let phase = std::mem::replace(&mut runtime.context.borrow_mut().phase, Phase::Eval);
        let value = self.aside(|| runtime.budget.afresh(|| scopes.eval(level, code, world.as_ref())));
        runtime.context.borrow_mut().phase = phase;
        value
    }
}
