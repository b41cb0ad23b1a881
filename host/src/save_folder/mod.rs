//! Which folder a game's saves are in.

mod file_names;
mod folder;
mod old_place;

use std::cell::RefCell;
use std::path::PathBuf;

use gamehost_engine::game::config::Config;
use gamehost_engine::game::{GameCode, Location};
use gamehost_engine::sim::Saves;

use crate::log::Log;
use crate::system::System;

pub use file_names::safe_file_name;
pub use folder::SaveFolder;

/// Beside a game with no `id`. It has a folder for each main file.
const HIDDEN_FOLDER: &str = ".saves";
/// For games that came from a room. No `id` gives a name with a dot.
const DOWNLOADED_FOLDER: &str = ".downloaded";

/// Those of one run, whose `id` a reload may change. Each remembers what the run has read from it.
pub struct SaveFolders {
    system: &'static dyn System,
    location: Location,
    /// From `--save-dir`, for any `id`.
    given: Option<PathBuf>,
    opened: RefCell<Vec<SaveFolder>>,
}

impl SaveFolders {
    pub fn new(system: &'static dyn System, location: Location, given: Option<PathBuf>) -> Self {
        Self { system, location, given, opened: RefCell::default() }
    }

    /// Nothing if it would be among the user's data, and the user has no home.
    pub fn for_config(&self, config: &Config) -> Option<SaveFolder> {
        let system = self.system;
        let in_data = system.data_folder().map(|data| data.join("gamehost").join(safe_file_name(&config.id)));
        // A pack or a page has no folder, and goes by its name.
        let new = match (&self.given, self.location.source.folder().filter(|_| !config.has_id)) {
            (Some(given), _) => SaveFolder::new(system, given.clone()),
            (None, Some(game)) => {
                let path = system.real_path(game).join(HIDDEN_FOLDER).join(&self.location.main);
                SaveFolder::beside_game(system, path, in_data)
            }
            (None, None) => SaveFolder::new(system, in_data?),
        };
        self.opened(new)
    }

    /// For a game that came from a room, which may claim any `id`. `is_beside_own` if the run has a game of its own too.
    pub fn for_download(&self, config: &Config, is_beside_own: bool) -> Option<SaveFolder> {
        let apart = |folder: PathBuf| folder.join(DOWNLOADED_FOLDER).join(safe_file_name(&config.id));
        let path = match self.given.clone() {
            Some(given) if is_beside_own => apart(given),
            Some(given) => given,
            None => apart(self.system.data_folder()?.join("gamehost")),
        };
        self.opened(SaveFolder::new(self.system, path))
    }

    fn opened(&self, new: SaveFolder) -> Option<SaveFolder> {
        let mut opened = self.opened.borrow_mut();
        if !opened.iter().any(|known| known.path() == new.path()) {
            opened.push(new.clone());
        }
        opened.iter().find(|known| known.path() == new.path()).cloned()
    }

    /// The saves for a world that was made under another `id`.
    pub fn read_for_new_id(&self, config: &Config, log: &dyn Log) -> Saves {
        let folder = self.for_config(config);
        let saves = read_saves(folder.as_ref(), log);
        folder.iter().for_each(SaveFolder::note_all_missed);
        saves
    }
}

/// The saves that `game` starts with.
pub fn read_at_start(folder: Option<&SaveFolder>, game: &GameCode, log: &dyn Log) -> Saves {
    let Some(folder) = folder else { return Saves::new() };
    // Otherwise the copy waits for a write, so that a game that never saves creates nothing.
    if mentions_saving(game) {
        for problem in folder.copy_old_saves().unwrap_or_else(|problem| vec![problem]) {
            log.say(&problem);
        }
    }
    let saves = read_saves(Some(folder), log);
    folder.note_code(game);
    saves
}

fn mentions_saving(game: &GameCode) -> bool {
    let scripts = game
        .assets()
        .hashes()
        .into_iter()
        .filter(|(path, hash)| hash.is_some() && game.language().has_file(path));
    (scripts.filter_map(|(path, _)| game.assets().text(&path).ok()))
        .any(|text| text.contains("save.write") || text.contains("save::write"))
}

fn read_saves(folder: Option<&SaveFolder>, log: &dyn Log) -> Saves {
    let (saves, warnings) = folder.map(SaveFolder::read_all).unwrap_or_default();
    for warning in warnings {
        log.say(&warning);
    }
    saves
}
