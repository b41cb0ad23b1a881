//! Turns Luau's terse runtime errors into ones that say what to try.

use gamehost_engine::base::fault::{Call, Fault, Place};
use gamehost_engine::base::limits;
use gamehost_engine::base::problem::{Problem, shortened};
use gamehost_engine::game::Runtime;
use mlua::{Lua, Table};

use super::LIBRARY_CHUNK;
use super::syntax::KEYWORDS;
use crate::api::Api;
use crate::words::{code_of, default_config_hint, hint_for, meant, names, names_elsewhere, words};

/// Names that other Luas and LÖVE have.
const FOREIGN_NAMES: [(&[&str], &str); 10] = [
    (&["love"], "this is gamehost, not LÖVE: define `init`, `tick` and `draw`, and draw with `gfx`"),
    (
        &["io", "dofile", "loadfile"],
        "games cannot open files. Use `assets.text`, `assets.json`, `save` and `require`",
    ),
    (&["load", "loadstring"], "games cannot run code from a string. Put it in a module, and `require` that"),
    (&["bit"], "Luau calls it `bit32`"),
    (
        &["getfenv", "setfenv", "_ENV", "package", "module"],
        "keep a module's functions in a table, and return that",
    ),
    (
        &["os.date", "os.getenv", "os.execute", "os.remove", "os.rename"],
        "`os` has only `clock` and `time`, which read game time",
    ),
    (&["os.exit"], "call `app.quit()`"),
    (
        &["math.tointeger", "math.type"],
        "every Luau number is a double. Use `math.floor(x)`, or test `x % 1 == 0`",
    ),
    (&["math.maxinteger", "math.mininteger"], "every Luau number is a double. Use `math.huge` or `2^53`"),
    (&["vector"], "use `vec2(x, y)`"),
];

/// Luau's messages, and what to try for each.
const HINTS: [(&[&str], &str); 7] = [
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
}

impl Explainer<'_> {
    /// `fallback` is the place to blame when neither the message nor the stack has one.
    pub fn fault(&self, message: &str, calls: &[Call], fallback: &Place) -> Fault {
        let assets = &self.runtime.assets;
        let (named, problem) = self.split(&shortened(message, 100_000));
        let place = named.as_ref().or(calls.first().map(|call| &call.place)).unwrap_or(fallback);
        let code = code_of(&assets.source_line(place).unwrap_or_default(), "--");
        let stack = if calls.iter().any(|call| !call.function.is_empty()) { calls } else { &[] };
        assets.fault_with_stack(place, self.explained(problem, &code), stack)
    }

    pub fn problem(&self, message: &str, code: &str) -> Problem {
        self.explained(self.split(message).1, &code_of(code, "--"))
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

    fn explained(&self, problem: Problem, code: &str) -> Problem {
        let message = &*problem.message;
        if self.runtime.budget.has_expired() {
            return self.runtime.budget.problem();
        }
        match message {
            _ if let Some(hint) = colon_hint(self.api, message, code) => problem.hint(hint),
            _ if message.ends_with("got nothing")
                && let Some(hint) = self.misspelling(code) =>
            {
                problem.hint(hint)
            }
            _ if problem.hint.is_some() => Problem { message: shortened(message, 4000).into(), ..problem },
            "attempt to modify a readonly table" => self.forbidden_write(code),
            "stack overflow" | "C stack overflow" => limits::exceeded(
                "the depth of calls",
                if message.starts_with('C') { "200 through callbacks" } else { "20000" },
            )
            .hint("look for a function that calls itself, and never reaches the case that stops it"),
            _ if message == "not enough memory" || message.starts_with("memory allocation error") => {
                limits::out_of_script_memory()
            }
            _ if names(message).any(|word| word == "nil") => {
                Problem::new(shortened(message, 4000)).hint(self.nil_hint(message, code))
            }
            _ => Problem {
                message: shortened(message, 4000).into(),
                hint: hint_for(message, &HINTS).map(Into::into),
            },
        }
    }

    fn has(table: &Table, name: &str) -> bool {
        table.raw_get::<mlua::Value>(name).is_ok_and(|value| !value.is_nil())
    }

    /// Luau has one message for every read-only table, so the line has to tell which it was.
    fn forbidden_write(&self, code: &str) -> Problem {
        let assigned: Vec<_> =
            words(code).into_iter().filter(|word| word.is_assigned || word.is_declared_function).collect();
        let writes_field =
            assigned.iter().any(|word| word.path.contains('.') && !word.path.starts_with("_G."))
                || ["] =", "]=", "] +=", "] -=", "table.", "rawset(", "setmetatable("]
                    .iter()
                    .any(|mark| code.contains(mark));
        let global = assigned
            .iter()
            .map(|word| word.path.trim_start_matches("_G."))
            .find(|name| !name.contains('.') && (Self::has(self.environment, name) || !writes_field));
        let library = assigned.iter().filter_map(|word| word.path.split_once('.')).find(|(table, _)| {
            *table != "_G" && Self::has(&self.lua.globals(), table) && !Self::has(self.environment, table)
        });
        match (global, library) {
            (Some(name), _) => Problem::new(format!("a handler cannot assign the global `{name}`"))
                .hint(format!("write `local {name}` if it is needed only here, or keep it in the world if it must last")),
            (None, _) if code.contains("_G") => Problem::new("a handler cannot assign a global").hint("keep it in the world"),
            (None, Some((table, name))) if !self.environment.is_readonly() => {
                Problem::new(format!("`{table}` is a built-in library, and cannot be changed"))
                    .hint(format!("write `local function {name}`, or put it in a table of your own"))
            }
            _ => Problem::new("the world is frozen, so this table cannot be changed")
                .hint("return a changed copy with `with(world, { x = 1 })`, or get a writable one with `thaw(world)`"),
        }
    }

    fn nil_hint(&self, message: &str, code: &str) -> String {
        let words = words(code);
        let is_foreign = |name: &str| {
            let is_used = |path: &str| {
                path == name || path.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'))
            };
            words.iter().any(|word| is_used(&word.path)) && !Self::has(self.environment, name)
        };
        if let Some((_, hint)) =
            FOREIGN_NAMES.iter().find(|(names, _)| names.iter().any(|name| is_foreign(name)))
        {
            return (*hint).to_owned();
        }
        let config = self.environment.raw_get::<Table>("config").ok();
        let has_size =
            config.is_some_and(|config| Self::has(&config, "width") && Self::has(&config, "height"));
        let fallback = if message == "attempt to call a nil value" {
            "check the function's spelling. A `local function` must come before the code that calls it"
        } else {
            "something on this line is nil. Check its spelling, and that it is set before this point"
        };
        (default_config_hint(code).filter(|_| !has_size).map(str::to_owned))
            .or_else(|| self.misspelling(code))
            .unwrap_or_else(|| fallback.to_owned())
    }

    /// A name that is on this line alone, and is close to one used elsewhere, is most likely a slip.
    fn misspelling(&self, code: &str) -> Option<String> {
        let mut known = names_elsewhere(self.runtime, code, "--");
        for (name, value) in self.lua.globals().pairs::<String, mlua::Value>().flatten() {
            let members = value.as_table().filter(|_| names(code).any(|used| used == name));
            known.extend(
                members
                    .iter()
                    .flat_map(|table| table.pairs::<String, mlua::Value>().flatten())
                    .map(|(member, _)| member),
            );
            known.insert(name);
        }
        known.retain(|name| !KEYWORDS.contains(&name.as_str()));
        let words = words(code);
        let read = words.iter().filter(|word| !word.is_set).flat_map(|word| names(&word.path));
        let is_set_here = |name: &str| words.iter().any(|word| word.is_set && word.path == name);
        read.filter(|name| !known.contains(*name) && !KEYWORDS.contains(name) && !is_set_here(name))
            .find_map(|name| Some(format!("did you mean `{}`, rather than `{name}`?", meant(name, &known)?)))
    }
}

/// For `gfx:circle(...)`, which passes `gfx` as the first argument.
fn colon_hint(api: &Api, message: &str, code: &str) -> Option<String> {
    let name = message.strip_prefix('`')?.split('`').next().filter(|name| name.contains('.'))?;
    let is_misused = api.tables().contains(name.split('.').next()?) && code.contains(&name.replace('.', ":"));
    is_misused.then(|| format!("write `{name}`, with a dot rather than a colon"))
}
