//! Ending long work from outside.

use gamehost_engine::base::cancel::Cancel;
use gamehost_host::desktop::signals::cancel_on_signals;

/// Ends a run, a `step` or a `seek` from any thread. Its clones share one flag, which stays set.
#[derive(Clone, Default)]
pub struct CancelToken(pub(super) Cancel);

impl CancelToken {
    /// One that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that Ctrl-C, SIGTERM, a terminal that closes or Windows' log-off cancels. From now on, a second Ctrl-C or
    /// SIGTERM ends the process at once.
    pub fn on_signals() -> Self {
        let token = Self::new();
        cancel_on_signals(&token.0);
        token
    }

    /// The game stops after its present step. A handler with no time budget gets two seconds more.
    pub fn cancel(&self) {
        self.0.request();
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_requested()
    }
}
