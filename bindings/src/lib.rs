//! Lua and Rhai for gamehost: each converts its own values and calls the one API in `api`.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.

pub mod api;
pub mod generate;
mod lints;
mod lua;
pub mod memory;
mod rhai;
mod words;

use std::rc::Rc;

use api::{Api, ApiFunction};
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::{HANDLERS, Languages, Runtime, Script};

pub static LANGUAGES: Languages = Languages(&[&lua::LANGUAGE, &rhai::LANGUAGE]);

/// The engine's `Loader`: runs a main file in the language that its name says.
pub fn load(runtime: &Runtime) -> Result<Box<dyn Script>, Fault> {
    load_with(runtime, &Api::built_in())
}

/// As `load`, for a program that has no use for the other language's code.
pub fn load_lua(runtime: &Runtime) -> Result<Box<dyn Script>, Fault> {
    lua::load(runtime, &Api::built_in(), Native::WhenSlow, Collector::Usual)
}

/// As `load_lua`.
pub fn load_rhai(runtime: &Runtime) -> Result<Box<dyn Script>, Fault> {
    rhai::load(runtime, &Api::built_in())
}

/// As `load`, with an embedding program's functions.
pub fn load_with(runtime: &Runtime, api: &Rc<Api>) -> Result<Box<dyn Script>, Fault> {
    load_in_language(runtime, api, Native::WhenSlow, Collector::Usual)
}

/// As `load`, for the tests which show that neither choice changes a Lua game's worlds.
pub fn load_tuned(runtime: &Runtime, native: Native, collector: Collector) -> Result<Box<dyn Script>, Fault> {
    load_in_language(runtime, &Api::built_in(), native, collector)
}

fn load_in_language(
    runtime: &Runtime,
    api: &Rc<Api>,
    native: Native,
    collector: Collector,
) -> Result<Box<dyn Script>, Fault> {
    if rhai::LANGUAGE.has_file(&runtime.main) {
        rhai::load(runtime, api)
    } else {
        lua::load(runtime, api, native, collector)
    }
}

/// The names that we have taken since programs could first add functions. A program that has one keeps it.
const LATER_NAMES: [&str; 7] = ["players", "on_join", "on_leave", "on_menu", "ui", "scene", "noise"];

/// Adds an embedding program's function, unless its name means something already in either language.
pub fn add_function(api: &mut Api, function: ApiFunction) -> Result<(), Problem> {
    let (table, member) = function.split_name();
    let global = if table.is_empty() { member } else { table };
    let names =
        [global, member].into_iter().chain(function.parameters.iter().map(|parameter| parameter.name));
    let is_ours = Api::built_in().tables().contains(global)
        || ["config", "host", api::METHODS].contains(&global)
        || HANDLERS.iter().any(|(name, ..)| *name == global);
    let is_later = LATER_NAMES.contains(&global);
    let clash = if is_ours && !is_later {
        Some((global, "gamehost"))
    } else if lua::has_global(global) {
        Some((global, "Lua"))
    } else if rhai::is_reserved(global) || rhai::is_reserved(member) {
        Some((if rhai::is_reserved(global) { global } else { member }, "Rhai"))
    } else if table.is_empty() && rhai::has_function(global) {
        Some((global, "Rhai"))
    } else {
        names.into_iter().find(|name| lua::KEYWORDS.contains(name)).map(|name| (name, "Lua"))
    };
    match clash {
        Some((name, owner)) => {
            Err(Problem::new(format!("`{}`: {owner} has the name `{name}` already", function.name))
                .hint("choose another, such as one in a table of your own: `my_program.name`"))
        }
        None => {
            if is_later {
                api.make_way_for(&function);
            }
            api.add("From the program", function)
        }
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
