//! Ctrl-C and SIGTERM. The program sets the flag from its signal handler, and long loops end when they see it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::fault::Fault;
use crate::problem::Problem;

pub static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[inline]
pub fn is_requested() -> bool {
    FLAG.load(Ordering::Relaxed)
}

/// For a command that was cut short, and so has no result.
pub fn fault() -> Fault {
    Fault::failure(Problem::new("gamehost: interrupted"))
}
