//! The files that are made from the API's description. `make generate` writes them, and a test fails on a stale one.

mod completions;
mod lua_stubs;
mod reference;
mod rhai_definitions;
mod selene;

use gamehost_engine::sim::input::{Axis, Button};

use crate::api::{Access, Api, ApiFunction};

pub use lua_stubs::lua_stubs;
pub use reference::reference;
pub use rhai_definitions::rhai_definitions;
pub use selene::selene_library;

const NOTICE: &str = "Generated from gamehost's description of its API. Do not edit.";

/// Each generated file of the checkout, by its path.
pub fn files() -> [(&'static str, String); 5] {
    let api = &Api::built_in();
    [
        ("docs/reference.md", reference(api)),
        ("stubs/gamehost.lua", lua_stubs(api)),
        ("stubs/gamehost.d.rhai", rhai_definitions(api)),
        ("stubs/gamehost.json", completions::completions(api)),
        ("stubs/gamehost.yml", selene_library(api)),
    ]
}

/// What an editor shows for a function.
fn hover_text(function: &ApiFunction) -> String {
    let place = match function.access {
        Access::Reads => "",
        Access::Changes => " Not while drawing, or at the top level.",
        Access::Draws => " Only in `draw` and `post_draw`.",
        Access::Random => " Not at the top level.",
        Access::Tests => " Only in a test file.",
    };
    format!("{}{place}", function.doc)
}

/// `text` broken at spaces into lines that each start with `prefix`.
fn wrapped(prefix: &str, text: &str) -> String {
    let options = textwrap::Options::new(110).initial_indent(prefix).subsequent_indent(prefix);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false))
        + "\n"
}

/// The input names that do not name one pad.
struct InputNames {
    keys: Vec<String>,
    mouse: Vec<String>,
    pad: Vec<String>,
    axes: Vec<String>,
}

impl InputNames {
    fn new() -> Self {
        let buttons = |keep: fn(&Button) -> bool| Button::all().filter(keep).map(String::from).collect();
        Self {
            keys: buttons(|button| matches!(button, Button::Key(_))),
            mouse: buttons(|button| matches!(button, Button::Mouse(_))),
            pad: buttons(|button| matches!(button, Button::Pad(0, _))),
            axes: Axis::all().filter(|axis| axis.0 == 0).map(String::from).collect(),
        }
    }
}
