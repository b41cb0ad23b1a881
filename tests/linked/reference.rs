//! Runs the example of every entry of the reference, in both languages.

use gamehost::{Builder, Error, Frame};
use gamehost_bindings::api::{Api, Body};
use gamehost_bindings::generate::source::{self, Entry, LANGUAGES, Page, Subject};
use serde_json::Value as Json;

use crate::support::{Sandbox, project};

/// For an example that names no input of its own.
const USUAL_INPUT: [&str; 2] = ["1 mouse 400 200", "30 press space"];
const TICKS: u64 = 60;
/// The ticks at which the languages are compared, and the scale of each picture. Pixels are most of the test's time.
const LOOKS: [(u64, f32); 3] = [(20, 0.25), (40, 0.25), (TICKS, 1.0)];
const SPY_SAYS: &str = "the example got as far as its call";

type Files = Vec<(String, Vec<u8>)>;

struct Example<'a> {
    page: &'a Page,
    entry: &'a Entry,
    language: &'static str,
}

#[derive(Default)]
struct Played {
    frames: Vec<Frame>,
    worlds: Vec<Json>,
    printed: Vec<String>,
}

impl Example<'_> {
    fn is_test(&self) -> bool {
        self.entry.blocks.iter().any(|block| block.path().contains("_test."))
    }

    /// With the main file first, and each of its own scripts as `rewrite` makes it.
    fn files(&self, rewrite: impl Fn(&str) -> String) -> Files {
        let script = |block: &source::Block| {
            let is_own = !block.is_data() && self.page.shared_blocks().all(|it| it.path() != block.path());
            (block.path(), if is_own { rewrite(&block.code) } else { block.code.clone() }.into_bytes())
        };
        let asset = |name: &&str| {
            (format!("assets/{name}"), std::fs::read(project("examples/assets").join(name)).unwrap())
        };
        let mut files: Files = self.page.example(self.entry, self.language).into_iter().map(script).collect();
        files.extend(self.entry.assets.iter().map(asset));
        files.sort_by_key(|(path, _)| !path.starts_with("main."));
        files
    }

    /// It ends with a reload and a quit, so that every handler has its turn. A game of the library opens no socket.
    fn play(&self, files: Files) -> Result<Played, Error> {
        let (mut game, mut played) = (Builder::from_memory(files)?.seed(1).load()?, Played::default());
        let input = if self.entry.input.is_empty() { &USUAL_INPUT[..] } else { &self.entry.input };
        for tick in 1..=TICKS {
            for event in input.iter().filter_map(|line| line.strip_prefix(&format!("{tick} "))) {
                game.input(event)?;
            }
            game.step(1)?;
            if let Some((_, scale)) = LOOKS.iter().find(|(at, _)| *at == tick) {
                played.frames.push(game.frame(*scale)?);
                played.worlds.push(in_either_language(game.world()?));
            }
        }
        game.reload()?;
        game.quit()?;
        played.printed = game.take_printed();
        Ok(played)
    }

    /// What a test's example shows is that it passes, so it has no frames.
    fn run(&self, files: Files) -> Result<Played, String> {
        if !self.is_test() {
            return self.play(files).map_err(|error| error.to_string());
        }
        let sandbox = Sandbox::new();
        files.iter().for_each(|(path, bytes)| _ = sandbox.write(path, bytes));
        let outcome = sandbox.run("test --update");
        let output = format!("{}{}", outcome.stdout, outcome.stderr);
        if outcome.status != Some(0) || !output.contains("1 passed") || output.contains("warning") {
            return Err(output);
        }
        Ok(Played { printed: outcome.stderr.lines().map(String::from).collect(), ..Played::default() })
    }

    /// The script, changed to raise an error where it would call its subject, or where gamehost calls that.
    fn with_spy(&self, code: &str) -> String {
        let (is_lua, name) = (self.language == "lua", self.entry.heading);
        let spied = if let Subject::Handler { .. } = self.entry.subject {
            let (start, end, call) = if is_lua { ("function", ')', "spy()") } else { ("fn", '{', "spy();") };
            let body =
                code.find(&format!("{start} {name}(")).and_then(|at| Some(at + code[at..].find(end)? + 1));
            body.map_or_else(|| code.to_owned(), |at| format!("{} {call} {}", &code[..at], &code[at..]))
        } else {
            // A method may be called on any expression, so it stays a method.
            match name.split_once(':') {
                Some((_, method)) if is_lua => code.replace(&format!(":{method}("), ".spy("),
                Some((_, method)) => code.replace(&format!(".{method}("), ".spy("),
                None if is_lua => with_calls_renamed(code, name),
                None => with_calls_renamed(code, &name.replace('.', "::")),
            }
        };
        // The original stays in a comment, since only a game whose text has `scene.replace` may lack a `tick`.
        if is_lua {
            return format!("local function spy(...) error(\"{SPY_SAYS}\") end\n{spied}--[=[{code}]=]");
        }
        let parameters = ["a", "b", "c", "d", "e", "f", "g"];
        let spies = (0..=parameters.len())
            .map(|count| format!("fn spy({}) {{ throw \"{SPY_SAYS}\"; }}\n", parameters[..count].join(", ")));
        spies.chain([format!("{spied}/*{code}*/")]).collect()
    }

    fn must_call_its_subject(&self) -> bool {
        match &self.entry.subject {
            Subject::Function(function) => self.language == "lua" || !matches!(function.body, Body::LuaOnly),
            Subject::Handler { .. } => true,
            Subject::Other => false,
        }
    }

    fn check(&self) -> Result<Played, String> {
        if self.page.example(self.entry, self.language).is_empty() {
            return Err("there is no example".to_owned());
        }
        let played = self.run(self.files(str::to_owned))?;
        // A warning comes among what is printed, and starts with its file.
        let prints = self.entry.blocks.iter().any(|block| block.code.contains("print("));
        if let Some(warning) = played.printed.iter().find(|line| !prints || line.starts_with("main.")) {
            return Err(warning.clone());
        }
        let is_blank = |frame: &Frame| frame.rgba[4..] == frame.rgba[..frame.rgba.len() - 4];
        if played.frames.iter().any(is_blank) {
            return Err("it shows nothing".to_owned());
        }
        if self.must_call_its_subject() {
            // Lua's guard on a game's methods is its spy.
            let is_from_spy = |error: &str| error.contains(SPY_SAYS) || error.contains("`game` has no `spy`");
            match self.run(self.files(|code| self.with_spy(code))) {
                Err(error) if is_from_spy(&error) => {}
                other => return Err(format!("it never makes the call. {}", other.err().unwrap_or_default())),
            }
        }
        Ok(played)
    }
}

/// Each call of `name` becomes one of `spy`. Those of `math.lerp` are not of `lerp`.
fn with_calls_renamed(code: &str, name: &str) -> String {
    let call = format!("{name}(");
    let renamed = |piece: &str| match piece.strip_suffix(&call) {
        Some(before) if !before.ends_with(|c: char| c.is_alphanumeric() || "_.:".contains(c)) => {
            format!("{before}spy(")
        }
        _ => piece.to_owned(),
    };
    code.split_inclusive(&call).map(renamed).collect()
}

/// Lua has one kind of number, and one kind of empty table.
fn in_either_language(world: Json) -> Json {
    match world {
        Json::Number(number) => number.as_f64().into(),
        Json::Array(items) => items.into_iter().map(in_either_language).collect(),
        Json::Object(fields) if fields.is_empty() => Json::Array(Vec::new()),
        Json::Object(fields) => {
            fields.into_iter().map(|(key, value)| (key, in_either_language(value))).collect()
        }
        other => other,
    }
}

fn check(page: &Page, entry: &Entry) -> Result<(), String> {
    if !entry.summary().ends_with('.') {
        return Err("it needs a description that starts with a paragraph".to_owned());
    }
    let [lua, rhai] = LANGUAGES.map(|language| {
        Example { page, entry, language }.check().map_err(|fault| format!("{language}: {fault}"))
    });
    let (lua, rhai) = (lua?, rhai?);
    if lua.worlds != rhai.worlds {
        return Err(format!("the worlds differ: {:?} in Lua, and {:?} in Rhai", lua.worlds, rhai.worlds));
    }
    if lua.frames != rhai.frames {
        return Err("the pictures differ".to_owned());
    }
    Ok(())
}

#[test]
fn every_entry_has_examples_that_work_alike_in_both_languages() {
    let (api, mut faults, mut count) = (Api::built_in(), Vec::new(), 0);
    for page in source::pages(&api) {
        for entry in &page.entries {
            faults.extend(check(&page, entry).err().map(|fault| format!("{}: {fault}", entry.heading)));
            count += 1;
        }
    }
    assert!(faults.is_empty(), "mend these in bindings/reference/:\n{}", faults.join("\n"));
    assert!(count > api.functions().count());
}

#[test]
fn each_kind_of_bad_example_is_caught() {
    let pages = source::pages(&Api::built_in());
    let fault_after = |name: &str, language: &str, from: &str, to: &str| {
        let find = |page: &Page| page.entries.iter().find(|entry| entry.heading == name).cloned();
        let (page, mut entry) = pages.iter().find_map(|page| Some((page, find(page)?))).unwrap();
        for block in entry.blocks.iter_mut().filter(|block| block.language == language) {
            block.code = if from.is_empty() { String::new() } else { block.code.replace(from, to) };
        }
        entry.blocks.retain(|block| !block.code.is_empty());
        check(page, &entry).err().unwrap_or_default()
    };
    for (name, language, from, to, expected) in [
        ("gfx.circle", "rhai", "", "", "rhai: there is no example"),
        ("gfx.circle", "lua", "colors.red", "colors.rde", "has no `rde`"),
        ("gfx.circle", "rhai", "150", "151", "the pictures differ"),
        ("gfx.circle", "lua", "240", "9000", "it shows nothing"),
        ("gfx.circle", "lua", "function tick", "function onkey() end function tick", "will never be called"),
        ("init", "lua", "lives = 3", "lives = 3, hidden = 1", "the worlds differ"),
        ("app.quit", "lua", "\"q\"", "\"z\"", "lua: it never makes the call"),
        ("app.quit", "rhai", "\"q\"", "\"z\"", "rhai: it never makes the call"),
        ("on_action", "rhai", "\"space\", ", "", "rhai: it never makes the call"),
        ("game:tick", "lua", "expect.eq(game:tick", "-- expect.eq(game:tick", "lua: it never makes the call"),
        ("game:tick", "rhai", "15", "16", "0 passed"),
    ] {
        let fault = fault_after(name, language, from, to);
        assert!(fault.contains(expected), "{name} in {language}, with {to:?}: {fault:?}");
    }
}
