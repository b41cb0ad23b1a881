//! The files that are made from the API's description. `make generate` writes them, and a test fails on a stale one.

mod completions;
mod lua_stubs;
mod reference;
mod rhai_definitions;
mod selene;
pub mod source;

use gamehost_engine::sim::input::{Axis, Button};

use crate::api::{Access, Api, ApiFunction, Body};
use source::{Block, Entry, Page, Subject, without_links};

pub use lua_stubs::lua_stubs;
pub use reference::{reference, reference_pages};
pub use rhai_definitions::rhai_definitions;
pub use selene::selene_library;

const NOTICE: &str = "Generated from gamehost's description of its API. Do not edit.";

/// Each generated file of the checkout, by its path.
pub fn files() -> Vec<(String, String)> {
    let api = &Api::built_in();
    let stubs = [
        ("lua", lua_stubs(api)),
        ("d.rhai", rhai_definitions(api)),
        ("json", completions::completions(api)),
        ("yml", selene_library(api)),
    ];
    let pages = reference_pages(api).into_iter().map(|(path, text)| (format!("docs/{path}"), text));
    pages.chain(stubs.map(|(extension, text)| (format!("stubs/gamehost.{extension}"), text))).collect()
}

/// Where a function cannot be called, as sentences.
fn restrictions(function: &ApiFunction) -> Vec<&'static str> {
    let place = match function.access {
        Access::Reads => None,
        Access::Changes => Some("Not while drawing, or at the top level."),
        Access::Draws => Some("Only in `draw` and `post_draw`."),
        Access::Random => Some("Not at the top level."),
        Access::Tests => Some("Only in a test file."),
    };
    place.into_iter().chain(matches!(function.body, Body::LuaOnly).then_some("Lua only.")).collect()
}

/// A block's code, under its file's name if that is needed to tell it from another, since no reader sees a fence.
fn labelled(block: &Block, entry: &Entry) -> String {
    let is_alone = entry.blocks.iter().filter(|other| other.language == block.language).count() == 1;
    if block.is_data() || is_alone {
        return block.code.clone();
    }
    format!("{} {}\n{}", if block.language == "lua" { "--" } else { "//" }, block.path(), block.code)
}

/// The functions of one table, or the global ones for "", each with its entry.
fn members<'a>(pages: &'a [Page], table: &'a str) -> impl Iterator<Item = (&'a ApiFunction, &'a Entry)> {
    pages.iter().flat_map(|page| &page.entries).filter_map(move |entry| match &entry.subject {
        Subject::Function(function) if function.split_name().0 == table => Some((&**function, entry)),
        _ => None,
    })
}

/// What an editor shows for a name: Markdown, in comments that start with `prefix`.
fn hover(entry: &Entry, language: &str, prefix: &str) -> String {
    let mut parts = vec![without_links(&entry.text)];
    if let Subject::Function(function) = &entry.subject {
        parts.push(restrictions(function).join(" "));
    }
    let scripts = entry.blocks.iter().filter(|block| block.language == language);
    parts.extend(scripts.map(|block| format!("```{language}\n{}```", labelled(block, entry))));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n").lines().map(|line| format!("{prefix}{line}").trim_end().to_owned() + "\n").collect()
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
