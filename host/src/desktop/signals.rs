//! Ctrl-C, SIGTERM, a terminal that closes, and logging off.

use std::sync::Arc;

use gamehost_engine::base::cancel::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Each asks for a clean end. A second Ctrl-C or SIGTERM ends the process at once.
pub fn cancel_on_signals(cancel: &Cancel) {
    let has_asked = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&has_asked));
        let _ = flag::register(signal, Arc::clone(&has_asked));
        let _ = flag::register(signal, cancel.0.clone());
    }
    // A terminal that closes often sends two, one from the shell and one from the system.
    #[cfg(unix)]
    if !is_hangup_ignored() {
        let _ = flag::register(libc::SIGHUP, cancel.0.clone());
    }
    #[cfg(windows)]
    super::log_off::cancel_on_close(cancel);
}

/// As under `nohup`, which asks that the process outlive its terminal.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_hangup_ignored() -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
