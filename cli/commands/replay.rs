//! `gamehost replay`.

use std::path::Path;
use std::rc::Rc;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::terminal::say;
use gamehost_host::replay_files;

use super::run::{Kind, run};
use super::{Status, load_options};
use crate::args::RunFlags;

pub fn replay(file: &Path, game: Option<&Path>, flags: RunFlags, cancel: &Cancel) -> Status {
    let replay = replay_files::read(&Desktop, file)?;
    let beside_replay = file.with_file_name(replay.game.file_name().unwrap_or_default());
    let here = std::env::current_dir().unwrap_or_default();
    let recorded = replay.game.strip_prefix(here).unwrap_or(&replay.game);
    let game =
        game.or([recorded, &beside_replay].into_iter().find(|path| path.is_file())).ok_or_else(|| {
            let problem = Problem::new(format!("its game is not at {}", recorded.display()));
            Fault::in_file(file, None, problem.hint("say where it is, with `--game GAME`"))
        })?;
    let load_options = load_options(game, cancel)?;
    let changed = replay.changed_files(&load_options);
    if !changed.is_empty() {
        say(format_args!(
            "{}: warning: these files have changed since it was recorded: {}",
            file.display(),
            changed.join(", ")
        ));
    }
    if replay.is_cut_short {
        say(format_args!(
            "{}: warning: the recording was cut short, and plays up to tick {}",
            file.display(),
            replay.end
        ));
    }
    if flags.seed.is_some() {
        say(format_args!("{}: warning: a replay has its own seed, so `--seed` does nothing", file.display()));
    }
    run(load_options, flags, Kind::Replay(Rc::new(replay), file.to_owned()))
}
