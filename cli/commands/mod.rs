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
use std::rc::Rc;

use clap::{CommandFactory, Parser};
use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::budget::TimeLimit;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits;
use gamehost_engine::game::{LoadOptions, Location};
use gamehost_host::desktop::watchdog::Watchdog;
use gamehost_host::desktop::{Desktop, terminal};
use gamehost_host::system::System;

use crate::args::{Arguments, Command};

pub type Status = Result<u8, Fault>;

pub fn run_from_arguments(cancel: &Cancel) -> Status {
    if let Some(status) = pack::play_own_game(cancel) {
        return status;
    }
    match Arguments::parse().command {
        Command::Run { game, flags } => run::run(load_options(&game, cancel)?, flags, run::Kind::Game),
        Command::Replay { file, game, flags } => replay::replay(&file, game.as_deref(), flags, cancel),
        Command::Diff { file, old, new } => diff::diff(&file, &old, &new, cancel),
        Command::Playtest(flags) => playtest::playtest(&flags, cancel),
        Command::Test(flags) => test::test(&flags, cancel),
        Command::Check { game } => check::check(&game, cancel),
        Command::New { dir, lang } => new::new(&dir, lang),
        Command::Pack { game, output, runtime } => pack::pack(&game, &output, runtime.as_deref(), cancel),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "gamehost", &mut script);
            terminal::print(String::from_utf8_lossy(&script)).and(Ok(0))
        }
    }
}

/// A script that cannot be stopped ends the program.
fn time_limit(milliseconds: u64, cancel: &Cancel) -> TimeLimit {
    let keeper = Watchdog::start(|fault| {
        terminal::say(&fault);
        std::process::exit(fault.exit_status().into())
    });
    TimeLimit { milliseconds, cancel: cancel.clone(), keeper }
}

fn recipe_at(location: Location, cancel: &Cancel) -> LoadOptions {
    LoadOptions::new(
        location,
        Rc::new(gamehost_bindings::load),
        time_limit(limits::HANDLER_MILLISECONDS, cancel),
    )
}

fn load_options(game: &Path, cancel: &Cancel) -> Result<LoadOptions, Fault> {
    Ok(recipe_at(Desktop.find_game(game, LANGUAGES)?, cancel))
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
