//! Parts whose code would add much to a web page that has no use for them.
//!
//! The common ones are sound files, songs, Tiled and Aseprite files, CSV, physics and lights. The rest are shaders, font
//! files, the rarer formats, online play and the debugger.
//!
//! Only the web has runtimes without them, and `pack` chooses one. Where nothing calls `link` or `link_common`, the
//! optimiser finds its flag constant, and drops all that lies behind it.

use std::sync::atomic::{AtomicBool, Ordering};

use super::problem::Problem;

static ARE_LINKED: AtomicBool = AtomicBool::new(false);
static HAS_COMMON: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub fn link() {
    link_common();
    ARE_LINKED.store(true, Ordering::Relaxed);
}

#[inline(always)]
pub fn link_common() {
    HAS_COMMON.store(true, Ordering::Relaxed);
}

#[inline(always)]
pub fn are_linked() -> bool {
    !cfg!(target_family = "wasm") || ARE_LINKED.load(Ordering::Relaxed)
}

#[inline(always)]
pub fn has_common() -> bool {
    !cfg!(target_family = "wasm") || HAS_COMMON.load(Ordering::Relaxed)
}

/// Whether it is a tracker module. The oldest have no mark but their name.
pub fn is_module(path: &str, bytes: &[u8]) -> bool {
    let path = path.to_ascii_lowercase();
    path.ends_with(".mod") || path.ends_with(".xm") || bytes.starts_with(b"Extended Module")
}

/// Return it in a branch on a flag. The optimiser does not see through a `?`, and keeps what follows one.
pub fn missing() -> Problem {
    Problem::new("this page was packed with only what its game uses, and lacks this")
        .hint("use it in the game's code, and pack the game again. For a room, set `config.relay`")
}
