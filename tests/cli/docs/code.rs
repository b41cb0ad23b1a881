//! Runs the manual's code, each page in a folder of its own that starts with the examples' assets.
//!
//! - A block marked `file=NAME` is saved under that name. If it has an `init` it is played, and a test is run.
//! - Any other Lua or Rhai block is played as a game, on top of that language's since the last `init`. One that defines no
//!   function is the body of a `tick`. `web/manual/programs.ts` gives the site's buttons the same games.
//! - Each line of an `sh` block must succeed, except those of `INSTALLERS`. With `--target` it may lack only its runtime.
//! - `<!-- picture: 1 down right, 60 -->` after a picture gives events and a tick, at which the last game above must look
//!   like it. GAMEHOST_UPDATE_PICTURES=1 rewrites them.
//!
//! The course has `tools/course.py`, and the reference's examples are run from the API's description.

use std::path::Path;

use super::assert_none;
use super::page::{Page, Part, manual};
use crate::support::{Outcome, Sandbox, project};

/// They build or install gamehost, or need another system. `make install-check` has their tests.
const INSTALLERS: [&str; 12] =
    ["make", "cargo", "pip", "pipx", "uv", "uvx", "tar", "sudo", "brew", "codesign", "rcodesign", "docker"];

/// A game that grows by a block at a time.
struct Growing {
    extension: &'static str,
    keyword: &'static str,
    /// By name, for a game that lacks them.
    empty_handlers: [(&'static str, &'static str); 3],
    around_tick: [&'static str; 2],
    code: String,
}

const LUA: Growing = Growing {
    extension: "lua",
    keyword: "function",
    empty_handlers: [
        ("init", "function init() return {} end"),
        ("tick", "function tick(world) return world end"),
        ("draw", "function draw() end"),
    ],
    around_tick: ["function tick(world, dt)", "return world\nend"],
    code: String::new(),
};

const RHAI: Growing = Growing {
    extension: "rhai",
    keyword: "fn",
    empty_handlers: [
        ("init", "fn init() { #{} }"),
        ("tick", "fn tick(world) { world }"),
        ("draw", "fn draw() {}"),
    ],
    around_tick: ["fn tick(world, dt) {", "world\n}"],
    code: String::new(),
};

impl Growing {
    fn defines(&self, code: &str, start: &str) -> bool {
        code.lines().any(|line| line.starts_with(&format!("{} {start}", self.keyword)))
    }

    /// Gives the whole game so far.
    fn add(&mut self, block: &str) -> String {
        if self.defines(block, "init(") {
            self.code.clear();
        }
        let mut game = if self.defines(block, "") {
            self.code += block;
            self.code.clone()
        } else {
            format!("{}{}\n{block}{}\n", self.code, self.around_tick[0], self.around_tick[1])
        };
        for (name, handler) in self.empty_handlers {
            if !self.defines(&game, &format!("{name}(")) {
                game += &format!("{handler}\n");
            }
        }
        game
    }
}

struct Reader<'a> {
    page: &'a Page,
    sandbox: Sandbox,
    languages: [Growing; 2],
    /// Named games and tests, which wait for the files that later blocks give them.
    waiting: Vec<(usize, String)>,
    /// The file of the last Lua game, and of the Rhai one after it.
    shown: Vec<String>,
    commands: usize,
    faults: Vec<String>,
}

impl<'a> Reader<'a> {
    fn follow(page: &'a Page) -> Self {
        let sandbox = Sandbox::new();
        sandbox.copy("examples/assets", ".");
        let (waiting, shown, faults) = Default::default();
        let mut reader = Self { page, sandbox, languages: [LUA, RHAI], waiting, shown, commands: 0, faults };
        let mut picture = "";
        for (line, part) in &page.parts {
            match part {
                Part::Block { label, code } => reader.block(*line, label, code),
                Part::Image { path, .. } => picture = path,
                Part::Html(html) => {
                    if let Some(rest) = html.strip_prefix("<!-- picture: ") {
                        reader.compare(*line, picture, rest.trim_end().trim_end_matches(" -->"));
                    }
                }
                _ => {}
            }
        }
        reader.try_waiting();
        reader
    }

    fn block(&mut self, line: usize, label: &str, code: &str) {
        if let Some((_, name)) = label.split_once(" file=") {
            return self.save(line, name, code);
        }
        // GitHub colours Rhai only when it is called Rust. The library's documentation tests run the real Rust.
        let label = if label == "rust" && !self.page.path.ends_with("embedding.md") { "rhai" } else { label };
        if let Some(language) = self.languages.iter_mut().find(|language| language.extension == label) {
            let name = format!("block.{label}");
            self.sandbox.write(&name, language.add(code));
            self.show(&name);
            self.run(line, &format!("gamehost check {name}"));
            return;
        }
        match label {
            "sh" => {
                for (line, command) in (line + 1..).zip(code.lines()) {
                    let program = command.split(' ').find(|word| !word.contains('='));
                    if !program.is_some_and(|program| INSTALLERS.contains(&program)) {
                        self.run(line, command);
                    }
                }
            }
            "json" => {
                let mut values = serde_json::Deserializer::from_str(code).into_iter::<serde_json::Value>();
                if let Some(error) = values.find_map(Result::err) {
                    self.faults.push(self.page.fault(line, &format!("this is not JSON: {error}")));
                }
            }
            "text" | "rust" => {}
            _ => self.faults.push(self.page.fault(line, &format!("nothing runs a block of `{label}`"))),
        }
    }

    fn save(&mut self, line: usize, name: &str, code: &str) {
        if self.waiting.iter().any(|(_, other)| other == name) {
            self.try_waiting();
        }
        self.sandbox.write(name, code);
        let is_game = self.languages.iter().any(|language| language.defines(code, "init("));
        if is_game {
            self.show(name);
        }
        if is_game || name.contains("_test.") {
            self.waiting.push((line, name.to_owned()));
        }
    }

    fn show(&mut self, game: &str) {
        self.shown.retain(|other| game.ends_with(".rhai") && other.ends_with(".lua"));
        self.shown.push(game.to_owned());
    }

    fn try_waiting(&mut self) {
        for (line, name) in std::mem::take(&mut self.waiting) {
            let command = if name.contains("_test.") { "test --update" } else { "check" };
            self.run(line, &format!("gamehost {command} {name}"));
        }
    }

    fn run(&mut self, line: usize, command: &str) {
        let programs = Path::new(env!("CARGO_BIN_EXE_gamehost")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let mut shell = self.sandbox.program("sh", "-c");
        let outcome = Outcome::of(shell.arg(command).env("PATH", path).env("GAMEHOST_AUTO_QUIT_MS", "1000"));
        let lacks_runtime =
            command.contains("--target ") && outcome.stderr.contains("there is no runtime for");
        if outcome.status != Some(0) && !lacks_runtime {
            self.faults
                .push(self.page.fault(line, &format!("{command}\n{}{}", outcome.stdout, outcome.stderr)));
        }
        self.commands += 1;
    }

    /// By a snapshot, which forgives another way of smoothing edges.
    fn compare(&mut self, line: usize, picture: &str, moment: &str) {
        let (events, ticks) = moment.rsplit_once(", ").unwrap_or(("", moment));
        let mut steps = String::new();
        for (tick, event) in events.split(", ").filter_map(|event| event.split_once(' ')) {
            steps += &format!("game:step({tick} - 1 - game:tick()) game:input([=[{event}]=])\n");
        }
        let picture = self.page.path.with_file_name(picture);
        let snapshot = "snapshots/picture_test/picture.png";
        if self.shown.is_empty() {
            self.faults.push(self.page.fault(line, "there is no game above this picture"));
        }
        for (place, game) in self.shown.clone().into_iter().enumerate() {
            let test = format!(
                "test('{game}', function() local game = sim.load('{game}')\n{steps}\
                 game:step({ticks} - game:tick()) expect.frame(game, 'picture') end)"
            );
            self.sandbox
                .write("picture_test.lua", test)
                .write(snapshot, std::fs::read(&picture).unwrap_or_default());
            let may_update = place == 0 && std::env::var_os("GAMEHOST_UPDATE_PICTURES").is_some();
            if may_update && self.sandbox.run("test picture_test.lua").status != Some(0) {
                std::fs::remove_file(self.sandbox.path(snapshot)).unwrap();
                if self.sandbox.run("test picture_test.lua --update").status == Some(0) {
                    std::fs::create_dir_all(picture.parent().unwrap()).unwrap();
                    std::fs::copy(self.sandbox.path(snapshot), &picture).unwrap();
                }
            }
            self.run(line, "gamehost test picture_test.lua");
        }
    }
}

#[test]
fn the_manuals_code_runs() {
    let is_run_elsewhere = |page: &&Page| {
        ["docs/course", "docs/reference"].iter().any(|folder| page.path.starts_with(project(folder)))
    };
    let (mut commands, mut faults) = (0, Vec::new());
    for reader in manual().iter().filter(|page| !is_run_elsewhere(page)).map(Reader::follow) {
        commands += reader.commands;
        faults.extend(reader.faults);
    }
    assert_none(&faults);
    assert!(commands > 100, "{commands}");
}

#[test]
fn each_kind_of_broken_block_is_found() {
    for broken in [
        "```lua\ngfx.cirle()\n```",
        "```rhai\nfn draw() { gfx::cirle(); }\n```",
        "```lua file=a.lua\nfunction init() end\n```",
        "```lua file=a_test.lua\ntest('a', function() expect.eq(1, 2) end)\n```",
        "1. In a list:\n\n   ```sh\n   gamehost run gone.lua\n   ```",
        "```sh\ngamehost pack gone --target web -o gone.zip\n```",
        "```json\n{ a }\n```",
        "```python\nprint()\n```",
    ] {
        let page = Page::parse(&project("made-up.md"), broken);
        assert_eq!(Reader::follow(&page).faults.len(), 1, "{broken}");
    }
}

#[test]
fn the_course_can_be_followed_in_both_languages() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.program("python3", "");
    command.arg(project("tools/course.py")).arg(env!("CARGO_BIN_EXE_gamehost"));
    Outcome::of(&mut command).exits(0).says("Followed 13 chapters");
}
