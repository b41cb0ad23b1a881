//! Whether this program is the playground's runtime. Its user has a page's buttons, and no terminal, flags or disk.
//!
//! As with the `extras`, no other program calls `link`, so the optimiser drops all that lies behind the flag.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_LINKED: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub fn link() {
    IS_LINKED.store(true, Ordering::Relaxed);
}

#[inline(always)]
pub fn is_linked() -> bool {
    cfg!(target_family = "wasm") && IS_LINKED.load(Ordering::Relaxed)
}

/// For any message that names a flag, a command, or saving a file.
#[inline(always)]
pub fn worded(usually: &'static str, in_playground: &'static str) -> &'static str {
    if is_linked() { in_playground } else { usually }
}
