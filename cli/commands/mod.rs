//! One file a command. Each gives the exit status, or a fault that has not been shown yet.

mod check;
mod diff;
mod junit;
mod new;
mod pack;
mod playtest;
mod replay;
mod run;
mod test;

use std::path::Path;

use clap::{CommandFactory, Parser};
use gamehost_host::fault::Fault;
use gamehost_host::game::{Location, Recipe};
use gamehost_host::{limits, terminal};

use crate::args::{Arguments, Command};

pub type Status = Result<u8, Fault>;

pub fn run_from_arguments() -> Status {
    if let Some(status) = pack::play_own_game() {
        return status;
    }
    match Arguments::parse().command {
        Command::Run { game, flags } => run::run(recipe(&game)?, flags, run::Kind::Game),
        Command::Replay { file, game, flags } => replay::replay(&file, game.as_deref(), flags),
        Command::Diff { file, old, new } => diff::diff(&file, &old, &new),
        Command::Playtest(flags) => playtest::playtest(&flags),
        Command::Test(flags) => test::test(&flags),
        Command::Check { game } => check::check(&game),
        Command::New { dir, lang } => new::new(&dir, lang),
        Command::Pack { game, output, runtime } => pack::pack(&game, &output, runtime.as_deref()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "gamehost", &mut script);
            terminal::print(String::from_utf8_lossy(&script)).and(Ok(0))
        }
    }
}

fn recipe(game: &Path) -> Result<Recipe, Fault> {
    Ok(Recipe::new(Location::find(game)?, gamehost_bindings::load))
}

/// Runs `work` on every core, on stacks deep enough for any script, and `meanwhile` on this thread.
fn on_all_cores<T>(work: impl Fn() + Sync, meanwhile: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let spawn =
            |_| std::thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, &work).ok();
        if (0..cores).filter_map(spawn).count() == 0 {
            work();
        }
        meanwhile()
    })
}

/// `1 test` or `2 tests`.
fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
