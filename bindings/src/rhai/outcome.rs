//! What every function that we give Rhai shares.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::Runtime;
use gamehost_engine::game::context::SharedContext;
use rhai::{AST, Dynamic, Engine, EvalAltResult, FnPtr, NativeCallContext, Position};

use super::pointers::Pointers;

pub type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// A script's `catch` gets the problem as a string.
pub fn raise(problem: Problem) -> Box<EvalAltResult> {
    problem.to_string().into()
}

/// Gives an error that has no place this one.
#[cold]
pub fn placed(mut error: Box<EvalAltResult>, position: Position) -> Box<EvalAltResult> {
    if error.position().is_none() {
        error.set_position(position);
    }
    error
}

/// What calls a closure, given its arguments.
pub type Caller<'a> = Box<dyn FnMut(&mut [Dynamic]) -> Outcome + 'a>;

/// A game's functions, compiled.
pub trait Compiled {
    /// As `Engine::call_fn`.
    fn call(&self, engine: &Engine, ast: &AST, name: &str, args: &mut [Dynamic]) -> Outcome;

    /// For a native function that calls `closure` many times, with that many arguments. Nothing if Rhai must do so.
    fn caller<'a>(
        &'a self,
        call: &'a NativeCallContext<'_>,
        closure: &'a FnPtr,
        arguments: usize,
    ) -> Option<Caller<'a>>;
}

/// An engine's tag, by which a function finds its game.
pub struct Game {
    pub runtime: Runtime,
    /// Empty until the game has loaded.
    pub pointers: RefCell<Pointers>,
    /// Empty until then too, and for good if the tree walker must run it.
    pub program: OnceCell<Box<dyn Compiled>>,
}

impl Game {
    /// Nothing while a probe follows the game.
    pub fn compiled(&self) -> Option<&dyn Compiled> {
        self.program.get().map(Box::as_ref).filter(|_| self.runtime.probe().is_none())
    }
}

pub fn game_of(call: &NativeCallContext<'_>) -> Outcome<Rc<Game>> {
    call.tag()
        .and_then(|tag| tag.read_lock::<Rc<Game>>())
        .map(|game| game.clone())
        .ok_or_else(|| "no game is running".into())
}

pub fn context_of(call: &NativeCallContext<'_>) -> Outcome<SharedContext> {
    game_of(call).map(|game| game.runtime.context.clone())
}
