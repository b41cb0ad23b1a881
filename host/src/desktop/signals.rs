//! Ctrl-C and SIGTERM.

use gamehost_engine::base::cancel::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The first signal asks for a clean end. A second one ends the process at once.
pub fn cancel_on_signals(cancel: &Cancel) {
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_shutdown(signal, 128 + signal, cancel.0.clone());
        let _ = flag::register(signal, cancel.0.clone());
    }
}
