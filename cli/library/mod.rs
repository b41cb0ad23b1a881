//! The public library. `lib.rs` names what of it is public.

pub mod builder;
pub mod cancel;
mod check;
mod devices;
pub mod error;
pub mod functions;
pub mod game;
mod kinds;
mod loading;
#[cfg(feature = "online")]
pub mod online;
pub mod playing;
pub mod replay;
pub mod room;
#[cfg(feature = "window")]
pub mod run;
mod speaker;
pub mod vec2;

use error::Error;
use gamehost_engine::base::fault::Fault;
use gamehost_host::desktop::stack;

/// Scripts may recurse deeply, and the caller's thread may have a small stack.
fn on_deep_stack<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Error> {
    stack::on_deep_stack(work).map_err(Error)
}
