//! The command line.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use gamehost_engine::base::limits::{HANDLER_MILLISECONDS, PLAYERS, SIMULATED_LAG, STEPS_A_CALL};
use gamehost_host::desktop::net::{Limits, limits};

/// Plays, reloads, rewinds and tests 2D games written in Lua or Rhai.
#[derive(Parser)]
#[command(
    name = "gamehost",
    version,
    after_help = "`gamehost GAME` is `gamehost run GAME`.\n\nExample:\n  gamehost new demo && gamehost demo"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

impl Arguments {
    /// A first word that is no command, and looks like a game, is one to run. A misspelt command keeps its suggestion.
    pub fn parse_with_default_command() -> Self {
        let mut words: Vec<_> = std::env::args_os().collect();
        let is_game = |word: &str| {
            let is_command =
                word == "help" || word.starts_with('-') || Self::command().find_subcommand(word).is_some();
            let is_there = |ending: &&str| Path::new(&format!("{word}{ending}")).exists();
            !is_command
                && (word.contains(['/', '\\', '.']) || ["", ".lua", ".luau", ".rhai"].iter().any(is_there))
        };
        if words.get(1).is_some_and(|word| word.to_str().is_none_or(is_game)) {
            words.insert(1, "run".into());
        }
        Self::parse_from(words)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a game. Saving a file swaps the code and keeps the world
    #[command(
        after_help = "Examples:\n  gamehost run pong.lua\n  gamehost run pong.lua --headless --ticks 600 --print-world"
    )]
    Run {
        /// A .lua, .luau or .rhai file, or a folder with a main file
        #[arg(default_value = ".")]
        game: PathBuf,
        #[command(flatten)]
        flags: RunFlags,
        #[command(flatten)]
        room: RoomFlags,
    },
    /// Play in somebody's room. The game comes from there
    #[command(after_help = "Example:\n  gamehost join http://192.168.1.20:7460/4f7k2m9qx3ht --name Ada")]
    Join {
        /// As the host's gamehost printed it, or only its code if a relay is named
        link: String,
        #[command(flatten)]
        flags: RunFlags,
        #[command(flatten)]
        guest: MachineFlags,
    },
    /// Play a recording, and check that it gives the same worlds
    #[command(after_help = "Example:\n  gamehost replay bug.replay --headless --gif bug.gif")]
    Replay {
        /// A replay, from --record, F9 or an error
        file: PathBuf,
        /// The game to play it on, if it has moved
        #[arg(long)]
        game: Option<PathBuf>,
        #[command(flatten)]
        flags: RunFlags,
    },
    /// Play one recording under two versions of a game, and show where they first differ
    #[command(after_help = "Example:\n  gamehost diff level1.replay old/main.lua new/main.lua")]
    Diff {
        /// A replay
        file: PathBuf,
        /// The game before the change
        old: PathBuf,
        /// The game after it
        new: PathBuf,
    },
    /// Show the last change of a place in the world, and the line that made it
    #[command(
        after_help = "Examples:\n  gamehost why bug.replay world.hero.hp\n  gamehost why demo 'world.enemies[id=7].x' --tick 300"
    )]
    Why {
        #[command(flatten)]
        past: PastFlags,
        /// A place in the world, such as world.hero.hp
        path: String,
        /// The last change at or before this tick [default: the last]
        #[arg(long, value_name = "N")]
        tick: Option<u64>,
    },
    /// List each tick on which an expression changed
    #[command(after_help = "Example:\n  gamehost history bug.replay world.hero.speed --plot speed.png")]
    History {
        #[command(flatten)]
        past: PastFlags,
        /// In the game's language, with `world` in scope
        #[arg(allow_hyphen_values = true)]
        expression: String,
        /// The first tick
        #[arg(long, value_name = "N")]
        from: Option<u64>,
        /// The last tick
        #[arg(long, value_name = "N")]
        to: Option<u64>,
        /// Also draw it
        #[arg(long, value_name = "PNG", value_parser = output)]
        plot: Option<PathBuf>,
    },
    /// Find the first tick on which an expression is true
    #[command(after_help = "Example:\n  gamehost when bug.replay 'world.hero.y > 600'")]
    When {
        #[command(flatten)]
        past: PastFlags,
        /// In the game's language, with `world` in scope
        #[arg(allow_hyphen_values = true)]
        expression: String,
    },
    /// List the calls that drew a pixel, topmost first
    #[command(after_help = "Example:\n  gamehost pick bug.replay 120 80 --tick 300")]
    Pick {
        #[command(flatten)]
        past: PastFlags,
        /// From the picture's left, in the game's own pixels
        x: f64,
        /// From its top
        y: f64,
        /// The tick to draw [default: the last]
        #[arg(long, value_name = "N")]
        tick: Option<u64>,
    },
    /// Be an editor's debugger, by the Debug Adapter Protocol on stdin and stdout
    #[command(after_help = "Example:\n  gamehost dap")]
    Dap,
    /// Be a coding agent's tools, by the Model Context Protocol on stdin and stdout. It reads only under this folder
    #[command(after_help = "Example:\n  gamehost mcp")]
    Mcp,
    /// Play with random input until something breaks, and write the shortest replay that breaks it
    #[command(after_help = "Example:\n  gamehost playtest tetris.lua --runs 500 --out bug.replay")]
    Playtest(PlaytestFlags),
    /// Run every *_test.lua and *_test.rhai file
    #[command(
        after_help = "Examples:\n  gamehost test demo --filter jump\n  gamehost test marking --game first/pong.lua --game second/pong.lua"
    )]
    Test(TestFlags),
    /// Load a game and run a second of it, with no window
    #[command(after_help = "Example:\n  gamehost check demo")]
    Check {
        /// A .lua, .luau or .rhai file, or a folder with a main file
        #[arg(default_value = ".")]
        game: PathBuf,
        #[command(flatten)]
        machines: SimulationFlags,
    },
    /// Start a game, with a test, editor stubs and settings. No file is overwritten
    #[command(
        after_help = "Examples:\n  gamehost new demo\n  gamehost new demo --template platformer --lang rhai"
    )]
    New {
        /// The folder to put it in
        dir: PathBuf,
        /// The language to write it in
        #[arg(long, value_enum, default_value = "lua", ignore_case = true)]
        lang: Language,
        /// The game to start from
        #[arg(long, value_enum, default_value = "coins", ignore_case = true)]
        template: Template,
    },
    /// Make a game into one executable, a web page or an app
    #[command(
        after_help = "Examples:\n  gamehost pack demo -o demo-game\n  gamehost pack demo --target web -o demo-web.zip"
    )]
    Pack(PackFlags),
    /// Serve rooms for online play. It runs no game
    #[command(
        after_help = "Examples:\n  gamehost relay\n  gamehost relay --bind 127.0.0.1 --trust-proxy 127.0.0.1"
    )]
    Relay(RelayFlags),
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  gamehost completions bash > ~/.local/share/bash-completion/completions/gamehost"
    )]
    Completions {
        /// The shell that will read them
        shell: clap_complete::Shell,
    },
}

/// A game made with gamehost. F11 is fullscreen.
#[derive(Parser)]
#[command(version)]
pub struct PackedArguments {
    /// Show the licences of the work that is inside this program
    #[arg(long, alias = "licenses")]
    pub licences: bool,
    #[command(flatten)]
    pub flags: RunFlags,
    #[command(flatten)]
    pub room: RoomFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Online")]
pub struct RoomFlags {
    /// Open a room, and print the link that friends join with
    #[arg(long)]
    pub host: bool,
    /// Join a room that plays this same game
    #[arg(long, value_name = "LINK", conflicts_with = "host")]
    pub join: Option<String>,
    /// Step 1 waits for this many players
    #[arg(long, value_name = "N", requires = "host", value_parser = clap::value_parser!(u8).range(1..=i64::from(PLAYERS)))]
    pub players: Option<u8>,
    /// With no relay, the interface to serve the room on [default: all of them; loopback if headless without --host]
    #[arg(long, value_name = "ADDRESS")]
    pub bind: Option<IpAddr>,
    /// With no relay, the port to serve it on. 0 picks a free one [default: 7460 if that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    #[command(flatten)]
    pub machine: MachineFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Online")]
pub struct MachineFlags {
    /// The relay that the room is on, in place of `config.relay`
    #[arg(long, value_name = "URL", env = "GAMEHOST_RELAY")]
    pub relay: Option<String>,
    /// Of this machine's first player
    #[arg(long)]
    pub name: Option<String>,
    /// As a guest, take no seat
    #[arg(long)]
    pub watch: bool,
    /// Add this round trip to the connection
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=5000))]
    pub lag: u64,
    /// Let each round trip be this much longer or shorter
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=5000))]
    pub jitter: u64,
    /// Lose this share of messages. Each is sent again, and holds up those after it
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = loss)]
    pub loss: f64,
}

#[derive(Args)]
pub struct RunFlags {
    /// Quit this long after the first frame. The status is 1 if the game is showing an error
    #[arg(long, value_name = "N", env = "GAMEHOST_AUTO_QUIT_MS")]
    pub auto_quit_ms: Option<u64>,
    /// Quit after this many steps. 0 is `init` and one `draw`
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// No display, GPU or sound. Time is simulated, and runs flat out
    #[arg(long)]
    pub headless: bool,
    /// The random seed [default: random with a window, 0 headless]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<u64>,
    /// Scripted input, with lines such as `10 down right`
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Print the final world as JSON
    #[arg(long)]
    pub print_world: bool,
    /// Save the last tick as a picture
    #[arg(long, value_name = "PNG", value_parser = output)]
    pub screenshot: Option<PathBuf>,
    /// Save the whole run as an animation
    #[arg(long, value_name = "FILE", value_parser = output)]
    pub gif: Option<PathBuf>,
    /// Save the whole run's sound, headless too
    #[arg(long, value_name = "FILE", value_parser = output)]
    pub wav: Option<PathBuf>,
    /// Write a replay. It starts afresh at a reload
    #[arg(long, value_name = "FILE", value_parser = output)]
    pub record: Option<PathBuf>,
    /// Be driven by JSON-RPC on stdin and stdout
    #[arg(long)]
    pub control: bool,
    /// Run every step twice, to find state kept outside the world
    #[arg(long)]
    pub verify: bool,
    /// Where saves and crash replays go [default: the user's data folder, but saves go beside a game with no id; headless, nowhere]
    #[arg(long, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
    /// Start with the metrics overlay on
    #[arg(long)]
    pub metrics: bool,
    /// At the end, show where the script spent its time, by function and line
    #[arg(long)]
    pub profile: bool,
    /// Do not watch the game's files
    #[arg(long)]
    pub no_reload: bool,
    /// A handler's time budget. 0 is none
    #[arg(long, value_name = "N", default_value_t = HANDLER_MILLISECONDS)]
    pub timeout_ms: u64,
    /// What draws the window
    #[arg(long, value_enum, default_value = "auto", env = "GAMEHOST_RENDERER")]
    pub renderer: Renderer,
}

#[derive(Args)]
pub struct PastFlags {
    /// A game to run with no window, or a replay to play
    #[arg(value_name = "GAME_OR_REPLAY")]
    pub program: PathBuf,
    /// How many steps to run first [default: a whole replay, or 3600 of a game]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Scripted input, with lines such as `10 down right`
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// The random seed [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<u64>,
    /// The game to play a replay on, if it has moved
    #[arg(long)]
    pub game: Option<PathBuf>,
    /// Print what the method of `--control` gives
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Renderer {
    /// The GPU, if there is a real one
    Auto,
    Gpu,
    Software,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Lua,
    Rhai,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Template {
    /// The smallest: grab coins and dodge mines
    Coins,
    /// Run and jump through a level that is written as text
    Platformer,
    /// Walls, a sword, and enemies that chase
    TopDown,
    /// For up to four, on a sofa or online, with bots
    Party,
}

#[derive(Args)]
pub struct PackFlags {
    /// A .lua, .luau or .rhai file, or a folder with a main file
    #[arg(default_value = ".")]
    pub game: PathBuf,
    /// What to write. One that ends in .zip is ready to upload
    #[arg(short, long, value_name = "OUT", value_parser = output)]
    pub output: PathBuf,
    /// The system that it is for [default: this one]
    #[arg(long, value_enum, ignore_case = true)]
    pub target: Option<Target>,
    /// This release's gamehost for another system, in place of one from `make runtimes`
    #[arg(long, value_name = "EXE")]
    pub runtime: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Target {
    /// A folder with index.html
    Web,
    /// One .exe
    Windows,
    /// One executable
    Linux,
    /// An .app
    Macos,
}

#[derive(Args)]
pub struct RelayFlags {
    /// The address to listen on [default: every IPv4 interface]
    #[arg(long, value_name = "ADDRESS")]
    pub bind: Option<IpAddr>,
    /// 0 picks a free one [default: 7460]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Believe X-Forwarded-For from this address. Give it once for each proxy
    #[arg(long = "trust-proxy", value_name = "ADDRESS")]
    pub proxies: Vec<IpAddr>,
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.rooms)]
    pub rooms: usize,
    /// The most that one address may have opened
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.rooms_an_address)]
    pub rooms_per_address: usize,
    /// The most memory for rooms and their messages
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.memory >> 20)]
    pub memory_mib: usize,
    /// How long rooms may play on after SIGTERM or Ctrl-C
    #[arg(long, value_name = "N", default_value_t = limits::DRAIN_SECONDS)]
    pub drain_seconds: u64,
}

#[derive(Args)]
pub struct PlaytestFlags {
    /// The game to play [default: the game of --from, or the current folder]
    pub game: Option<PathBuf>,
    /// Start each run where this recording ends
    #[arg(long, value_name = "REPLAY")]
    pub from: Option<PathBuf>,
    /// How many times to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    pub runs: u64,
    /// Steps in each run
    #[arg(long, value_name = "N", default_value_t = 1800, value_parser = clap::value_parser!(u64).range(..=STEPS_A_CALL))]
    pub ticks: u64,
    /// Different seeds play different runs, so they split the work between machines
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = seed)]
    pub seed: u64,
    /// Where the replay goes
    #[arg(long, value_name = "FILE", default_value = "playtest.replay", value_parser = output)]
    pub out: PathBuf,
    #[command(flatten)]
    pub machines: SimulationFlags,
}

#[derive(Args)]
pub struct SimulationFlags {
    /// Play on this many simulated machines, and fail if they differ [default with --lag: config.players, or 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(PLAYERS)))]
    pub players: Option<u8>,
    /// The round trip between those machines
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=SIMULATED_LAG))]
    pub lag: Option<u64>,
}

impl SimulationFlags {
    /// Nothing unless either flag asks for machines.
    pub fn round_trip(&self) -> Option<Duration> {
        self.lag.or(self.players.map(|_| 0)).map(Duration::from_millis)
    }
}

#[derive(Args)]
pub struct TestFlags {
    /// Test files, or folders to search
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Run every test against this game, in place of the one that it loads. Give it once for each game
    #[arg(long = "game", value_name = "GAME")]
    pub games: Vec<PathBuf>,
    /// Run only tests whose name or path holds this
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Write snapshots that are missing or differ
    #[arg(long)]
    pub update: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = output)]
    pub junit: Option<PathBuf>,
    /// Run again whenever a file changes
    #[arg(long)]
    pub watch: bool,
    /// The time budget of a handler, and of a test's own code. 0 is none
    #[arg(long, value_name = "N", default_value_t = HANDLER_MILLISECONDS)]
    pub timeout_ms: u64,
}

/// A negative seed is the same stream as in `rand.seed`.
fn seed(text: &str) -> Result<u64, String> {
    text.parse()
        .or_else(|_| text.parse().map(i64::cast_unsigned))
        .map_err(|_| "expected a whole number".to_owned())
}

fn loss(text: &str) -> Result<f64, String> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|percent| (0.0..=50.0).contains(percent));
    percent.ok_or_else(|| "expected a number from 0 to 50".to_owned())
}

/// A flag's value that is left out takes the next word, which is often the game.
fn output(text: &str) -> Result<PathBuf, String> {
    match gamehost_bindings::LANGUAGES.of(text) {
        Some(_) => Err("that would overwrite a script".to_owned()),
        None => Ok(text.into()),
    }
}
