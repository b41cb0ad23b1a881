//! Asking long work to end early, as Ctrl-C does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::fault::Fault;
use super::problem::Problem;

/// Its clones share one flag, which any thread or a signal handler may set.
#[derive(Clone, Default)]
pub struct Cancel(pub Arc<AtomicBool>);

impl Cancel {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// For work that has no result if it was cut short.
    pub fn check(&self) -> Result<(), Fault> {
        if self.is_requested() { Err(Fault::failure(Problem::new("gamehost: interrupted"))) } else { Ok(()) }
    }
}
