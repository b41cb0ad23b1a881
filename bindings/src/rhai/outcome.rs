//! What every function that we give Rhai shares.

use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::context::SharedContext;
use rhai::{Dynamic, EvalAltResult, NativeCallContext};

pub type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// A script's `catch` gets the problem as a string.
pub fn raise(problem: Problem) -> Box<EvalAltResult> {
    problem.to_string().into()
}

pub fn context_of(call: &NativeCallContext<'_>) -> Outcome<SharedContext> {
    call.tag()
        .and_then(|tag| tag.read_lock::<SharedContext>())
        .map(|context| context.clone())
        .ok_or_else(|| "no game is running".into())
}
