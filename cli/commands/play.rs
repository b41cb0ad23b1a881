//! `run`, `join`, `replay`, `check` and packed games. They use only the public library.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use gamehost::{Builder, CancelToken, Error, Online, Renderer, Replay, RunOptions};

use crate::args::{self, MachineFlags, RoomFlags, RunFlags};

/// This process is the game's alone, so signals and a stuck script may end it.
fn as_the_program(game: Builder) -> Builder {
    game.cancel_token(&CancelToken::on_signals()).exit_if_stuck()
}

pub fn run(game: Builder, flags: RunFlags) -> Result<ExitCode, Error> {
    let mut game = as_the_program(game).time_budget(Duration::from_millis(flags.timeout_ms));
    if let Some(seed) = flags.seed {
        game = game.seed(seed);
    }
    if let Some(folder) = flags.save_dir {
        game = game.save_folder(folder);
    }
    let mut options = RunOptions::default();
    options.headless = flags.headless;
    options.auto_quit = flags.auto_quit_ms.map(Duration::from_millis);
    options.ticks = flags.ticks;
    options.input = flags.input;
    options.print_world = flags.print_world;
    options.screenshot = flags.screenshot;
    options.gif = flags.gif;
    options.wav = flags.wav;
    options.record = flags.record;
    options.control = flags.control;
    options.verify = flags.verify;
    options.metrics = flags.metrics;
    options.profile = flags.profile;
    options.no_reload = flags.no_reload;
    options.renderer = match flags.renderer {
        args::Renderer::Auto => Renderer::Auto,
        args::Renderer::Gpu => Renderer::Gpu,
        args::Renderer::Software => Renderer::Software,
    };
    game.run_with(options)
}

fn online(flags: MachineFlags) -> Online {
    let mut online = Online::default();
    (online.relay, online.name, online.watch) = (flags.relay, flags.name, flags.watch);
    (online.lag, online.jitter) = (Duration::from_millis(flags.lag), Duration::from_millis(flags.jitter));
    online.loss = flags.loss / 100.0;
    online
}

pub fn with_room(game: Builder, flags: RoomFlags) -> Result<Builder, Error> {
    // A game that a model has started opens no socket.
    if gamehost_host::desktop::disk::is_confined() {
        return Ok(game);
    }
    let mut online = online(flags.machine);
    (online.host, online.join, online.players) = (flags.host, flags.join, flags.players.unwrap_or(0));
    (online.bind, online.port) = (flags.bind, flags.port);
    game.online(online)
}

pub fn join(link: &str, flags: RunFlags, guest: MachineFlags) -> Result<ExitCode, Error> {
    run(Builder::from_link(link)?.online(online(guest))?, flags)
}

pub fn replay(file: &Path, game: Option<&Path>, flags: RunFlags) -> Result<ExitCode, Error> {
    let replay = Replay::read(file)?;
    let game = match game {
        Some(path) => Builder::from_path(path)?.replay(&replay),
        None => Builder::from_replay(&replay)?,
    };
    run(game, flags)
}

pub fn check(game: &Path, machines: &args::SimulationFlags) -> Result<ExitCode, Error> {
    let game = as_the_program(Builder::from_path(game)?);
    match machines.round_trip() {
        Some(lag) => game.check_together(machines.players, lag),
        None => game.check(),
    }
}
