//! A game or a replay, for a tool that takes either.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::LoadOptions;
use gamehost_engine::timeline::replay::Replay;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::location::game_of_replay;
use gamehost_host::log::Log;
use gamehost_host::replay_files;
use gamehost_host::run::{Run, RunOptions};

use super::load_options;

pub struct Subject {
    load: LoadOptions,
    replay: Option<(PathBuf, Replay)>,
}

/// A replay may have any name but a script's.
pub fn is_replay(path: &Path) -> bool {
    let is_script = |name: &str| gamehost_bindings::LANGUAGES.of(name.trim_end_matches(".txt")).is_some();
    path.extension().is_some_and(|ending| ending == "replay")
        || (path.is_file() && !is_script(&path.to_string_lossy()))
}

impl Subject {
    /// `game` is what a replay is played on, in place of its own.
    pub fn find(path: &Path, game: Option<&Path>, cancel: &Cancel) -> Result<Self, Fault> {
        if !is_replay(path) {
            return Ok(Self { load: load_options(path, cancel)?, replay: None });
        }
        let replay = replay_files::read(&Desktop, path)?;
        let game = game.map_or_else(|| game_of_replay(&replay, path), |game| Ok(game.to_owned()))?;
        Ok(Self { load: load_options(&game, cancel)?, replay: Some((path.to_owned(), replay)) })
    }

    pub fn start(self, options: RunOptions, log: Rc<dyn Log>) -> Run {
        if let Some((file, replay)) = &self.replay {
            let warnings = replay_files::warnings(replay, file, &self.load.location, options.seed.is_some());
            warnings.iter().for_each(|warning| log.say(warning));
        }
        let (replay_file, replay) = self.replay.map(|(file, replay)| (file, replay.into())).unzip();
        Run::new(&Desktop, log, self.load, RunOptions { replay, replay_file, ..options })
    }
}
