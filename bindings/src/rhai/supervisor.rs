//! Holds a running Rhai script to its limits, and samples it for `--profile`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gamehost_engine::base::budget::{Budget, OPERATIONS_A_POLL};
use gamehost_engine::base::fault::{Call, Place};
use gamehost_engine::base::limits::{self, COPIED_VALUE_DEPTH, MIB, SCRIPT_MEMORY};
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::Runtime;
use rhai::debugger::{CallStackFrame, DebuggerCommand, DebuggerEvent};
use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Position};

use super::closures::written_name;
use super::depth;
use super::errors::{self, CALL_DEPTH};
use super::outcome::{Outcome, placed, raise};
use crate::memory::held_by_thread;

const EXPRESSION_DEPTH: usize = 200;
/// Operations allowed past a limit, in the hope of meeting a variable.
const GRACE: u32 = 12;
/// Nesting takes memory, so variables are probed for their depth each time that this much has come or gone.
const BYTES_A_PROBE: usize = if limits::HAS_SMALL_STACK { MIB / 32 } else { MIB };

/// Stopping Rhai outright loses the line and the stack. So past a limit, the next variable read raises an ordinary
/// error, which keeps both, and only a script that reads none or catches the error is stopped outright.
pub struct Supervisor {
    budget: Budget,
    /// The thread's memory at which the present call has used all that it may.
    memory_ceiling: Cell<isize>,
    /// The rough size of the last world, which counts against the script's memory.
    pub world_bytes: Cell<usize>,
    /// The thread's memory when variables were last probed.
    probed_at: Cell<isize>,
    /// Counted only where the clock must be polled.
    operations: Cell<u32>,
    operations_over: Cell<u32>,
    refusal: RefCell<Option<Problem>>,
}

impl Supervisor {
    pub fn new(runtime: &Runtime) -> Rc<Self> {
        Rc::new(Self {
            budget: runtime.budget.clone(),
            memory_ceiling: Cell::new(isize::MAX),
            world_bytes: Cell::new(0),
            probed_at: Cell::new(0),
            operations: Cell::new(0),
            operations_over: Cell::new(0),
            refusal: RefCell::default(),
        })
    }

    pub fn install(self: &Rc<Self>, engine: &mut Engine, runtime: &Runtime) {
        // Rhai's defaults differ between debug and release builds.
        engine.set_max_call_levels(CALL_DEPTH + 8).set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH);
        let watching = self.clone();
        engine.on_progress(
            move |_| if watching.is_within_limits() { None } else { watching.count_operation_over() },
        );
        if runtime.profile.is_some() {
            sample(engine, runtime.clone());
        }
    }

    pub fn begin_call(&self) {
        self.operations_over.set(0);
        self.refusal.take();
        self.memory_ceiling.set(held_by_thread() + SCRIPT_MEMORY as isize - self.world_bytes.get() as isize);
    }

    /// Fails a call that caught the error for passing a limit and returned in time. Its result would depend on the clock.
    pub fn end_call(&self) -> Result<(), Problem> {
        if self.operations_over.get() > 0 { Err(self.problem()) } else { Ok(()) }
    }

    /// Stops the script in a way that `catch` cannot undo.
    pub fn refuse(&self, problem: Problem) {
        self.refusal.replace(Some(problem));
        self.memory_ceiling.set(isize::MIN);
    }

    /// Called for each operation.
    #[inline]
    fn is_within_limits(&self) -> bool {
        if let Some(period) = OPERATIONS_A_POLL {
            self.operations.set(self.operations.get().wrapping_add(1));
            if self.operations.get().is_multiple_of(period) {
                self.budget.poll();
            }
        }
        !self.budget.has_expired() && held_by_thread() <= self.memory_ceiling.get()
    }

    /// Whether compiled code may go on without `intervene`.
    #[inline]
    pub fn is_calm(&self) -> bool {
        self.is_within_limits() && self.operations_over.get() == 0 && !self.is_probe_due()
    }

    /// Does what an operation and the reading of a variable would.
    #[cold]
    pub fn intervene(
        &self,
        context: &EvalContext<'_, '_, '_, '_, '_, '_>,
        position: Position,
    ) -> Outcome<()> {
        if !self.is_within_limits()
            && let Some(reason) = self.count_operation_over()
        {
            return Err(EvalAltResult::ErrorTerminated(reason, position).into());
        }
        self.objection(context).map_or(Ok(()), |problem| Err(placed(raise(problem), position)))
    }

    #[inline]
    fn is_probe_due(&self) -> bool {
        held_by_thread().abs_diff(self.probed_at.get()) > BYTES_A_PROBE
    }

    /// Gives the reason to stop outright, once the grace is used.
    #[cold]
    #[inline(never)]
    fn count_operation_over(&self) -> Option<Dynamic> {
        self.operations_over.set(self.operations_over.get() + 1);
        if self.operations_over.get() <= GRACE {
            return None;
        }
        // Unwinding frees memory, which must not let the script go on.
        self.memory_ceiling.set(isize::MIN);
        Some(self.problem().to_string().into())
    }

    #[cold]
    fn problem(&self) -> Problem {
        match self.refusal.borrow().clone() {
            Some(problem) => problem,
            None if self.budget.has_expired() => self.budget.problem(),
            None => limits::out_of_script_memory(),
        }
    }

    /// Called for each variable that the script reads.
    #[inline]
    pub fn objection(&self, context: &EvalContext<'_, '_, '_, '_, '_, '_>) -> Option<Problem> {
        if context.call_level() > CALL_DEPTH {
            return Some(errors::too_deep());
        }
        if self.is_probe_due() {
            self.probe_depth(context);
        }
        (self.operations_over.get() > 0).then(|| self.problem())
    }

    #[cold]
    fn probe_depth(&self, context: &EvalContext<'_, '_, '_, '_, '_, '_>) {
        self.probed_at.set(held_by_thread());
        let variables = context.scope().iter_raw().map(|(_, _, value)| value);
        if depth::any_too_deep(variables.chain(context.this_ptr())) {
            let problem = limits::exceeded("the depth of a value", COPIED_VALUE_DEPTH);
            self.refuse(
                problem.hint("look for a loop that puts a list, a map or a closure inside the next one"),
            );
        }
    }
}

/// Only the debugger knows where a script is, so a profiled game runs under it, a few times slower.
#[allow(deprecated, reason = "Rhai marks its debugger as volatile this way")]
fn sample(engine: &mut Engine, runtime: Runtime) {
    engine.register_debugger(
        |_, debugger| debugger,
        move |context, event, _, source, position: Position| {
            // As a function returns, a built-in one is still on the stack. Its time belongs to its caller.
            let is_in_script = !position.is_none() && matches!(event, DebuggerEvent::Step);
            let samples = if is_in_script { runtime.budget.take_samples() } else { 0 };
            if let (1.., Some(profile), Some(debugger)) = (samples, &runtime.profile, context.debugger()) {
                // A frame's source is its own function's, and only the innermost has a line.
                let (mut file, mut line) = (source, position.line().map(|line| line as u32));
                let call = |frame: &CallStackFrame| {
                    let file = file.take().or(frame.source.as_deref()).unwrap_or(&runtime.main);
                    Call {
                        function: written_name(&frame.fn_name).to_owned(),
                        place: Place::new(file, line.take()),
                    }
                };
                let calls: Vec<_> = debugger.call_stack().iter().rev().map(call).collect();
                profile.borrow_mut().record(&calls, samples);
            }
            Ok(DebuggerCommand::StepInto)
        },
    );
}
