//! The commands. Those that play a game are written on the library, and the author's tools on the crates behind it.

mod ask;
mod dap;
mod diff;
mod junit;
mod mcp;
mod new;
mod pack;
mod play;
mod playtest;
mod relay;
mod subject;
mod test;

use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;

use clap::{CommandFactory, Parser};
use gamehost::Builder;
use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::budget::TimeLimit;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits;
use gamehost_engine::game::LoadOptions;
use gamehost_host::desktop::signals::cancel_on_signals;
use gamehost_host::desktop::watchdog::Watchdog;
use gamehost_host::desktop::{Desktop, disk, stack, terminal};
use gamehost_host::pack::licences;
use gamehost_host::run::{Question, WorldPlace};
use gamehost_host::system::System;

use crate::args::{Arguments, Command, PackedArguments};

/// A tool's exit status, or a fault that has not been shown yet.
pub type Status = Result<u8, Fault>;

pub fn run_from_arguments() -> ExitCode {
    if let Some(Err(problem)) =
        std::env::var_os(mcp::ROOT_VARIABLE).map(|root| disk::confine_to(root.as_ref()))
    {
        return exit_code(Err(Fault::usage(problem)));
    }
    play_or_use_tool().unwrap_or_else(|error| {
        terminal::say(&error);
        error.exit_code()
    })
}

fn play_or_use_tool() -> Result<ExitCode, gamehost::Error> {
    if let Some(game) = Builder::from_own_pack()? {
        return match PackedArguments::parse() {
            PackedArguments { licences: true, .. } => {
                Ok(exit_code(terminal::print(licences::DESKTOP).and(Ok(0))))
            }
            PackedArguments { flags, room, .. } => play::run(play::with_room(game, room)?, flags),
        };
    }
    Ok(match Arguments::parse_with_default_command().command {
        Command::Run { game, flags, room } => {
            play::run(play::with_room(Builder::from_path(game)?, room)?, flags)?
        }
        Command::Join { link, flags, guest } => play::join(&link, flags, guest)?,
        Command::Replay { file, game, flags } => play::replay(&file, game.as_deref(), flags)?,
        Command::Check { game, machines } => match play::check(&game, &machines)? {
            ExitCode::SUCCESS => {
                exit_code(terminal::print(format_args!("{}: ok", game.display())).and(Ok(0)))
            }
            failure => failure,
        },
        Command::Diff { file, old, new } => tool(|cancel| diff::diff(&file, &old, &new, cancel)),
        Command::Why { past, path, tick } => {
            let question = Question::Why { path: WorldPlace::Written(path), tick };
            tool(|cancel| ask::ask(&past, question, tick, None, cancel))
        }
        Command::History { past, expression, from, to, plot } => tool(|cancel| {
            ask::ask(&past, Question::History { expression, from, to }, to, plot.as_deref(), cancel)
        }),
        Command::When { past, expression } => {
            tool(|cancel| ask::ask(&past, Question::When { expression }, None, None, cancel))
        }
        Command::Pick { past, x, y, tick } => {
            tool(|cancel| ask::ask(&past, Question::Pick { x, y }, tick, None, cancel))
        }
        Command::Dap => tool(dap::dap),
        Command::Mcp => exit_code(mcp::mcp()),
        Command::Playtest(flags) => tool(|cancel| playtest::playtest(&flags, cancel)),
        Command::Test(flags) => tool(|cancel| test::test(&flags, cancel)),
        Command::New { dir, lang, template } => tool(|_| new::new(&dir, lang, template)),
        Command::Pack(flags) => tool(|cancel| pack::pack(&flags, cancel)),
        Command::Relay(flags) => tool(|cancel| relay::relay(flags, cancel)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "gamehost", &mut script);
            exit_code(terminal::print(String::from_utf8_lossy(&script)).and(Ok(0)))
        }
    })
}

fn tool(work: impl FnOnce(&Cancel) -> Status) -> ExitCode {
    let cancel = Cancel::default();
    cancel_on_signals(&cancel);
    exit_code(stack::on_deep_stack(|| work(&cancel)))
}

fn exit_code(status: Status) -> ExitCode {
    ExitCode::from(status.unwrap_or_else(|fault| {
        terminal::say(&fault);
        fault.exit_status()
    }))
}

fn time_limit(milliseconds: u64, cancel: &Cancel) -> TimeLimit {
    TimeLimit { milliseconds, cancel: cancel.clone(), keeper: Watchdog::that_exits() }
}

fn load_options(game: &Path, cancel: &Cancel) -> Result<LoadOptions, Fault> {
    let limit = time_limit(limits::HANDLER_MILLISECONDS, cancel);
    Ok(LoadOptions::new(Desktop.find_game(game, LANGUAGES)?, Rc::new(gamehost_bindings::load), limit))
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
