//! Running Rhai under its debugger, for a probe. An engine that has one is several times slower, and cannot lose it, so a
//! game gets a second engine when it is first probed.

#![allow(deprecated, reason = "Rhai marks its debugger as volatile this way")]

mod scopes;
mod sources;
mod tainting;

use std::cell::RefCell;
use std::rc::Rc;

use gamehost_engine::game::Runtime;
use gamehost_engine::game::probe::Probe;
use rhai::debugger::{Debugger, DebuggerCommand, DebuggerEvent};
use rhai::{ASTNode, Engine, EvalAltResult, EvalContext, Expr, Position, Stmt};
use scopes::RhaiScopes;
use tainting::Tainter;

use super::closures::written_name;
use super::files::Files;
use super::functions::IMPORTED;
use super::statements::Statements;

pub use tainting::taint_as_old;

type Context<'a, 's, 'ps, 'g, 'c, 't> = EvalContext<'a, 's, 'ps, 'g, 'c, 't>;

/// A running call of a script's function, or a file's top level.
struct Frame {
    is_top_level: bool,
    statements: Rc<Statements>,
    /// Where its last statement starts.
    last: Position,
    tainter: Tainter,
}

pub struct Stepper {
    runtime: Runtime,
    files: Rc<Files>,
    frames: Vec<Frame>,
    /// As the caller of each handler.
    host: Tainter,
}

pub fn install(engine: &mut Engine, runtime: &Runtime, files: &Rc<Files>) -> Rc<RefCell<Stepper>> {
    let stepper = Stepper {
        runtime: runtime.clone(),
        files: files.clone(),
        frames: Vec::new(),
        host: Tainter::default(),
    };
    let stepper = Rc::new(RefCell::new(stepper));
    let kept = stepper.clone();
    let (blank, runtime) = (Rc::new(RefCell::new(None::<Debugger>)), runtime.clone());
    let first = blank.clone();
    engine.register_debugger(
        move |_, debugger| first.borrow_mut().insert(debugger).clone(),
        move |mut context, event, node, source, _| {
            // Rhai's own stack has a copy of each argument, and is itself copied for each callback. So it is emptied, and
            // then holds only a call that has just begun.
            let begun =
                context.debugger().and_then(|debugger| Some(debugger.call_stack().last()?.fn_name.clone()));
            if let (Some(debugger), Some(blank)) =
                (context.debugger_mut().filter(|_| begun.is_some()), &*blank.borrow())
            {
                debugger.clone_from(blank);
            }
            let (Some(probe), Ok(mut stepper)) = (runtime.probe(), stepper.try_borrow_mut()) else {
                return Ok(DebuggerCommand::StepInto);
            };
            let file = source.unwrap_or(&runtime.main);
            match stepper.hear(&probe, &mut context, event, node, file, begun.as_deref()) {
                true => Ok(DebuggerCommand::StepInto),
                false => Err(EvalAltResult::ErrorTerminated(
                    "the debugger has stopped this run".into(),
                    Position::NONE,
                )
                .into()),
            }
        },
    );
    kept
}

impl Stepper {
    /// After a handler has returned `result`.
    pub fn finish(&mut self, probe: &Probe, result: &mut rhai::Dynamic) {
        if probe.taints.is_some() {
            std::mem::take(&mut self.host).taint_result(probe, result);
        }
    }

    /// `begun` is the function that Rhai has called since the last event. Says whether the script may go on.
    fn hear(
        &mut self,
        probe: &Probe,
        context: &mut Context<'_, '_, '_, '_, '_, '_>,
        event: DebuggerEvent<'_>,
        node: ASTNode<'_>,
        file: &str,
        begun: Option<&str>,
    ) -> bool {
        self.frames.truncate(probe.depth());
        match (event, begun) {
            // Those are of a function that is not a script's.
            (DebuggerEvent::FunctionExitWithValue(_) | DebuggerEvent::FunctionExitWithError(_), Some(_)) => {}
            (DebuggerEvent::FunctionExitWithValue(value), None) => self.leave(probe, context, Some(value)),
            (DebuggerEvent::FunctionExitWithError(_), None) => self.leave(probe, context, None),
            (DebuggerEvent::End, _) if self.frames.last().is_some_and(|frame| frame.is_top_level) => {
                self.leave(probe, context, None)
            }
            (DebuggerEvent::End, _) => {}
            // The host calls a module's function through this, which is in no file.
            (_, Some(IMPORTED)) if self.frames.is_empty() => {}
            (_, Some(function)) => self.enter(probe, context, Some(function), file),
            (DebuggerEvent::Start, None) => {
                self.enter(probe, context, None, file);
                return self.step(probe, context, node);
            }
            _ => return self.step(probe, context, node),
        }
        true
    }

    fn enter(
        &mut self,
        probe: &Probe,
        context: &mut Context<'_, '_, '_, '_, '_, '_>,
        function: Option<&str>,
        file: &str,
    ) {
        if let Some(caller) = self.frames.last().filter(|_| function.is_some()) {
            caller.tainter.taint_arguments(probe, context);
        }
        probe.enter(function.map_or("", written_name), file);
        let (is_top_level, statements) = (function.is_none(), self.files.statements(file));
        self.frames.push(Frame {
            is_top_level,
            statements,
            last: Position::NONE,
            tainter: Tainter::default(),
        });
    }

    fn leave(
        &mut self,
        probe: &Probe,
        context: &mut Context<'_, '_, '_, '_, '_, '_>,
        result: Option<&rhai::Dynamic>,
    ) {
        let Some(mut frame) = self.frames.pop() else { return };
        frame.tainter.finish_statements(probe, context, 0);
        let caller = self.frames.last_mut().map_or(&mut self.host, |caller| &mut caller.tainter);
        result.inspect(|result| frame.tainter.pass_result(probe, result, caller));
        probe.unwind_to(self.frames.len());
    }

    fn step(
        &mut self,
        probe: &Probe,
        context: &mut Context<'_, '_, '_, '_, '_, '_>,
        node: ASTNode<'_>,
    ) -> bool {
        let Some(frame) = self.frames.last_mut() else { return true };
        let Some(start) = frame.statements.start_of(node) else {
            if let ASTNode::Expr(Expr::FnCall(_, position) | Expr::MethodCall(_, position)) = node {
                position.line().inspect(|line| probe.move_to(*line as u32));
            }
            return true;
        };
        let level = context.global_runtime_state().scope_level;
        frame.tainter.finish_statements(probe, context, level);
        let has_looped = start <= std::mem::replace(&mut frame.last, start);
        let mut scopes = RhaiScopes { context, files: &self.files, runtime: &self.runtime };
        let goes_on = probe.reach(start.line().unwrap_or_default() as u32, has_looped, &mut scopes);
        if !matches!(node, ASTNode::Stmt(Stmt::While(..) | Stmt::Do(..) | Stmt::For(..))) {
            frame.tainter.begin_statement(probe, context, node, level);
        }
        goes_on
    }
}
