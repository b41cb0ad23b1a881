//! Turns Luau's terse runtime errors into ones that say what to try.

use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::limits;
use gamehost_engine::base::problem::{Problem, shortened};
use gamehost_engine::game::Runtime;
use gamehost_engine::value::Names;
use mlua::{Lua, Table};

use super::LIBRARY_CHUNK;
use super::error_site::ErrorSite;
use super::operands::{Earlier, Operands, frozen_write};
use super::syntax::KEYWORDS;
use crate::api::Api;
use crate::words::{hint_for, names_used};

/// Luau's messages, and what to try for each.
const HINTS: [(&[&str], &str); 8] = [
    (&["index is nil", "index is NaN"], "look at where the key between the brackets comes from"),
    (
        &["attempt to index vector"],
        "a vec2 has only `x` and `y`, and cannot change. Use `with(v, { x = 1 })`, or functions such as `vec.length(v)`",
    ),
    (
        &["attempt to concatenate"],
        "`..` joins only strings and numbers. Put `tostring(...)` round anything else",
    ),
    (&["(add) on string", "and string"], "join text with `..`, or turn it into a number with `tonumber`"),
    (
        &["attempt to perform arithmetic"],
        "check the kinds of values: a vec2 adds only to a vec2, and a table needs a field such as `.x`",
    ),
    (
        &["attempt to compare"],
        "`<` and `>` compare two numbers or two strings. Convert one with `tonumber`, or compare a field",
    ),
    (
        &["attempt to index", "attempt to call", "attempt to iterate", "attempt to get length"],
        "a value on this line is not of the kind that it needs to be. Look at where it is set",
    ),
    (&["invalid argument #", "missing argument #"], "check the order and the kinds of the arguments"),
];

/// A fault as a message that can pass through `error` and keep its place.
pub fn in_lua_form(file: &str, fault: &Fault) -> Problem {
    fault.problem.clone().within(format_args!("{file}:{}", fault.line.unwrap_or(1)))
}

/// A line of the standard library means nothing to a game's author.
fn without_library_place(message: &str) -> &str {
    let rest = message.strip_prefix(&LIBRARY_CHUNK[1..]).filter(|rest| rest.starts_with(':'));
    rest.and_then(|rest| rest.split_once(": ")).map_or(message, |(_, rest)| rest)
}

pub struct Explainer<'a> {
    pub lua: &'a Lua,
    pub runtime: &'a Runtime,
    pub environment: &'a Table,
    pub api: &'a Api,
    pub names: &'a Names,
    pub earlier: Earlier,
}

impl Explainer<'_> {
    /// `fallback` is the place to blame when neither the message nor the stack has one.
    pub fn fault(&self, message: &str, site: &ErrorSite, fallback: &Place) -> Fault {
        let ((named, problem), calls) = (self.split(&shortened(message, 100_000)), &site.calls[..]);
        let place = named.as_ref().or(calls.first().map(|call| &call.place)).unwrap_or(fallback);
        let stack = if calls.iter().any(|call| !call.function.is_empty()) { calls } else { &[] };
        let (problem, missing_field) = self.explained(problem, site);
        self.runtime.assets.fault_with_stack(place, problem, stack).with_missing_field(missing_field)
    }

    pub fn problem(&self, message: &str, site: &ErrorSite) -> Problem {
        self.explained(self.split(message).1, site).0
    }

    /// Takes `file:line: ` off the front, and gives it as a place if it is one of the game's.
    fn split(&self, message: &str) -> (Option<Place>, Problem) {
        let prefix = message.split_once(": ").and_then(|(prefix, rest)| {
            let (file, line) = prefix.rsplit_once(':')?;
            Some((file, line.parse().ok()?, rest))
        });
        let is_game_file = |file: &str| self.runtime.assets.hashes().iter().any(|(path, _)| path == file);
        match prefix {
            Some((file, line, rest)) if is_game_file(file) => {
                // Each coroutine that an error leaves puts its caller's place in front.
                let (inner, problem) = self.split(rest);
                (inner.or(Some(Place::new(file, Some(line)))), problem)
            }
            Some(("eval", _, rest)) => (None, Problem::parse(rest)),
            _ => (None, Problem::parse(without_library_place(message))),
        }
    }

    /// Also gives the field that a table was found to lack.
    fn explained(&self, problem: Problem, site: &ErrorSite) -> (Problem, Option<String>) {
        if self.runtime.budget.has_expired() {
            return (self.runtime.budget.problem(), None);
        }
        let words = || {
            names_used(self.runtime, "--")
                .into_iter()
                .filter(|name| !KEYWORDS.contains(&name.as_str()))
                .collect()
        };
        let operands = Operands {
            lua: self.lua,
            environment: self.environment,
            api: self.api,
            names: self.names,
            all: &site.operands,
            words: &words,
        };
        let message = &*shortened(&problem.message, 4000);
        let explained = match message {
            _ if let Some(hint) = operands.colon_hint() => Problem::new(message).hint(hint),
            _ if let Some(explained) = operands.explain_nil(message) => explained,
            _ if problem.hint.is_some() => Problem { message: message.into(), ..problem },
            "attempt to modify a readonly table" => operands.explain_write(self.earlier),
            _ if let Some(name) = message.strip_prefix("attempt to modify a readonly variable ") => {
                let name = format!("`{}`", name.trim_matches('\''));
                frozen_write(&format!("the captured variable {name}"), &name, self.earlier)
            }
            "stack overflow" | "C stack overflow" => limits::exceeded(
                "the depth of calls",
                if message.starts_with('C') { "200 through callbacks" } else { "20000" },
            )
            .hint("look for a function that calls itself, and never reaches the case that stops it"),
            _ if message == "not enough memory" || message.starts_with("memory allocation error") => {
                limits::out_of_script_memory()
            }
            _ => Problem { message: message.into(), hint: hint_for(message, &HINTS).map(Into::into) },
        };
        (explained, operands.missing_field(message))
    }
}
