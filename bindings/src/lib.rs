//! Lua and Rhai for gamehost: each converts its own values and calls the one API in `api`.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.

pub mod api;
mod lua;
mod rhai;
mod words;

use gamehost_host::fault::Fault;
use gamehost_host::game::{Language, Script, Setting};

/// The host's `Loader`: runs a main file in the language that its name says.
pub fn load(setting: &Setting) -> Result<Box<dyn Script>, Fault> {
    match Language::of(&setting.main) {
        Some(Language::Rhai) => rhai::load(setting),
        _ => lua::load(setting),
    }
}
