//! Lua and Rhai for gamehost: each converts its own values and calls the one API in `api`.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.

pub mod api;
mod lua;
pub mod memory;
mod rhai;
mod words;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::{Languages, Runtime, Script};

pub static LANGUAGES: Languages = Languages(&[&lua::LANGUAGE, &rhai::LANGUAGE]);

/// The engine's `Loader`: runs a main file in the language that its name says.
pub fn load(runtime: &Runtime) -> Result<Box<dyn Script>, Fault> {
    load_tuned(runtime, Native::WhenSlow, Collector::Usual)
}

/// As `load`, for the tests which show that neither choice changes a Lua game's worlds.
pub fn load_tuned(runtime: &Runtime, native: Native, collector: Collector) -> Result<Box<dyn Script>, Fault> {
    if rhai::LANGUAGE.has_file(&runtime.main) {
        rhai::load(runtime)
    } else {
        lua::load(runtime, native, collector)
    }
}

/// When Lua is compiled to native code.
#[derive(Clone, Copy)]
pub enum Native {
    Never,
    WhenSlow,
    AtOnce,
}

/// How often Lua's collector runs.
#[derive(Clone, Copy)]
pub enum Collector {
    Off,
    Usual,
    Eager,
}
