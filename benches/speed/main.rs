//! The figures in `docs/performance.md`. `make bench` runs this under Xvfb, beside LÖVE.
//!
//! Words after `--` choose among the sections in `main`. Under `cargo test` it runs our side briefly, with no display, and judges nothing.

mod asking;
mod drawing;
mod growth;
mod history;
mod menus;
mod online;
mod peer;
mod physics;
mod relay;
mod report;
mod rhai_games;
mod sound;
mod steps;
#[path = "../../tests/support/mod.rs"]
mod support;
mod window;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;

use gamehost_bindings::memory::CountingAllocator;
use gamehost_engine::base::limits::HANDLER_MILLISECONDS;
use gamehost_engine::game::{GameCode, LoadOptions};
use gamehost_engine::sim::CopyOnWrite;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Origin;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::watchdog::time_limit;
use gamehost_host::system::System;
use support::Sandbox;

/// As in the real program, so that its cost is counted.
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

pub struct Bench {
    is_full: bool,
    pub files: Sandbox,
}

type Section = fn(&Bench);

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = args.iter().map(String::as_str).collect();
    match words.as_slice() {
        ["--child", "frames", game, renderer, frames] => return window::child_frames(game, renderer, frames),
        ["--child", "reload", game, saves] => return window::child_reload(game, saves),
        ["--child", "grow", game, marks @ ..] => return history::child_grow(game, marks),
        ["--child", "reloads", game] => return growth::child_reloads(game),
        ["--list", ..] => return,
        _ => {}
    }
    let bench = Bench { is_full: words.contains(&"--bench"), files: Sandbox::new() };
    bench.files.copy("benches/scenes/sprite.png", "sprite.png");
    bench.files.copy("scripts", "scripts");
    let sections: [(&str, Section); _] = [
        ("frames", peer::frames),
        ("crowd", peer::crowd),
        ("drawing", drawing::drawing),
        ("menus", menus::menus),
        ("launch", peer::launch),
        ("reload", window::reload),
        ("pacing", window::pacing),
        ("steps", steps::steps),
        ("rhai", rhai_games::rhai_games),
        ("objects", steps::objects),
        ("physics", physics::physics),
        ("sound", sound::sound),
        ("growth", growth::growth),
        ("history", history::history),
        ("asking", asking::asking),
        ("online", online::online),
        ("relay", relay::relay),
        ("tests", steps::script_tests),
    ];
    let chosen: Vec<_> = words.iter().filter(|word| !word.starts_with('-')).collect();
    let unknown = chosen.iter().find(|word| sections.iter().all(|(name, _)| name != **word));
    // Under `cargo test`, a word is a filter for other tests.
    if let Some(word) = unknown.filter(|_| bench.is_full) {
        panic!("there is no section {word}: choose from {:?}", sections.map(|(name, _)| name));
    }
    for (name, section) in
        sections.into_iter().filter(|(name, _)| chosen.is_empty() || chosen.contains(&name))
    {
        println!("\n{name}");
        section(&bench);
    }
}

impl Bench {
    /// `full` in a real run, and `brief` under `cargo test`.
    pub fn size<T>(&self, full: T, brief: T) -> T {
        if self.is_full { full } else { brief }
    }

    /// Writes a game, and starts it.
    pub fn start(&self, name: &str, source: &str) -> Session {
        session(self.files.write(name, source).path(name))
    }

    /// Writes the bouncing balls, and gives their file's name.
    pub fn balls(&self, count: usize, shape: &str) -> String {
        let scene = include_str!("../scenes/balls.lua").replace("COUNT = 10000", &format!("COUNT = {count}"));
        let name = format!("{shape}{count}.lua");
        self.files.write(&name, scene.replace("SHAPE = \"sprites\"", &format!("SHAPE = \"{shape}\"")));
        name
    }

    /// Writes a square map that is full of tiles, and gives its file's name.
    pub fn map(&self, side: usize, orientation: &str) -> String {
        let (name, tiles) = (format!("{orientation}{side}.tmx"), vec!["1"; side * side].join(","));
        self.files.write(&name, format!(
            r#"<map orientation="{orientation}" width="{side}" height="{side}" tilewidth="16" tileheight="16">
            <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sprite.png"/></tileset>
            <layer name="l" width="{side}" height="{side}"><data encoding="csv">{tiles}</data></layer></map>"#
        ));
        name
    }

    pub fn command(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args.split_whitespace()).current_dir(self.files.path("")).stdout(Stdio::piped());
        command
            .env("XDG_DATA_HOME", self.files.path(""))
            .env("SDL_AUDIODRIVER", "dummy")
            .env("ALSOFT_DRIVERS", "null");
        if !self.is_full {
            command.env("SDL_VIDEODRIVER", "dummy");
        }
        command
    }

    /// Runs part of this program in a process of its own, and gives the numbers that it prints.
    pub fn child(&self, args: &str) -> Vec<Vec<f64>> {
        rows(&mut self.command(std::env::current_exe().unwrap(), &format!("--child {args}")))
    }
}

/// The lines of numbers that a command prints.
pub fn rows(command: &mut Command) -> Vec<Vec<f64>> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>();
    String::from_utf8_lossy(&output.stdout).lines().filter_map(numbers).collect()
}

pub fn load_options(game: impl AsRef<Path>) -> LoadOptions {
    LoadOptions::new(
        Desktop.find_game(game.as_ref(), gamehost_bindings::LANGUAGES).unwrap(),
        Rc::new(gamehost_bindings::load),
        time_limit(HANDLER_MILLISECONDS),
    )
}

pub fn session(game: impl AsRef<Path>) -> Session {
    let load_options = load_options(game);
    let (game, _) = GameCode::load(&load_options, load_options.assets()).unwrap();
    Session::start(game, &Origin::Init { seed: 1, saves: CopyOnWrite::default() }).unwrap().0
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = std::time::Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The most memory that a process has held, in bytes. Linux only.
pub fn peak_memory(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
    kilobytes.unwrap_or(f64::NAN) * 1024.0
}
