//! Choosing the files to pack. `docs/shipping.md` has the rules.

mod data;
mod glob;
mod kinds;
mod missing;
mod names;
mod needs;
mod rules;
pub mod runtime;
mod script;
mod search;
mod strays;
mod tokens;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use gamehost_engine::base::fault::Place;
use gamehost_engine::base::limits::PACK_FILES;
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::{GameCode, LoadOptions};

pub use kinds::{Kind, extension};
pub use missing::Missing;
use search::Search;
pub use strays::Reason;
pub use tree::Entry;
use tree::Tree;

use super::files::Files;

pub struct Choice {
    /// With their sizes.
    pub files: BTreeMap<String, u64>,
    pub left_out: Vec<(Reason, Entry)>,
    pub missing: Missing,
    /// Where the game first uses `save.write`.
    pub saves_at: Option<Place>,
    rules: rules::Rules,
}

impl Choice {
    /// `game` has only just loaded, from `folder`.
    pub fn of(game: &GameCode, folder: &dyn Files) -> Result<Self> {
        let search = Search::run(game, Tree::new(folder, 10 * PACK_FILES), true)?;
        let saves_at = (search.scripts.iter())
            .find_map(|script| Some(Place::new(&script.path, Some(script.line_that_saves()?))));
        let (left_out, missing) = (search.left_out(), Missing::of(&search));
        Ok(Self { files: search.taken, left_out, missing, saves_at, rules: search.rules })
    }

    /// Whether `config.files` leaves this out.
    pub fn removes(&self, path: &str) -> bool {
        self.rules.that_removes(path).is_some()
    }
}

/// For a game that is running, so it looks no harder than it must to find `wanted`, and gives up on a vast folder.
pub fn files_to_pack(game: &GameCode, folder: &dyn Files, wanted: &[String]) -> Option<BTreeSet<String>> {
    let search = |decodes| Search::run(game, Tree::new(folder, PACK_FILES), decodes).ok();
    let mut found = search(false)?;
    let is_settled =
        |path: &String| found.taken.contains_key(path) || found.rules.that_removes(path).is_some();
    if !wanted.iter().all(is_settled) {
        found = search(true)?;
    }
    Some(found.taken.into_keys().collect())
}

/// `game` may have run, and read files that `pack` would not take. So the choice is made for a fresh copy.
pub fn files_to_share(game: &GameCode, folder: &dyn Files) -> Result<BTreeSet<String>> {
    let options = LoadOptions { profile: None, warnings: None, coverage: None, ..game.options.clone() };
    // The files may by now be an edit that does not load.
    let fresh = GameCode::load(&options, options.assets()).map(|(fresh, _)| fresh);
    Ok(Choice::of(fresh.as_deref().unwrap_or(game), folder)?.files.into_keys().collect())
}
