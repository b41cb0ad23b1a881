//! What every function that we give Rhai shares.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::Runtime;
use gamehost_engine::game::context::SharedContext;
use rhai::{Dynamic, EvalAltResult, NativeCallContext, Position};

use super::compiled::Program;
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

/// An engine's tag, by which a function finds its game.
pub struct Game {
    pub runtime: Runtime,
    /// Empty until the game has loaded.
    pub pointers: RefCell<Pointers>,
    /// Empty until then too, and for good if the tree walker must run it.
    pub program: OnceCell<Program>,
}

impl Game {
    /// Nothing while a probe follows the game.
    pub fn compiled(&self) -> Option<&Program> {
        self.program.get().filter(|_| self.runtime.probe().is_none())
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
