//! A panic as a problem, for code that must not take the game down with it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::problem::{Problem, Result, shortened};

#[inline(always)]
pub fn caught<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result,
        Err(panic) => Err(problem(&*panic)),
    }
}

#[cold]
fn problem(panic: &dyn Any) -> Problem {
    let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
    Problem::new(format!("it panicked: {}", shortened(text.unwrap_or("with no message"), 400)))
        .hint("this is a fault in the Rust code behind that function, so tell its author")
}
