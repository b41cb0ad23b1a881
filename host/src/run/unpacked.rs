//! Warning an author of a file that the game reads, and that `pack` would leave out.

use std::collections::BTreeSet;

use gamehost_engine::base::playground::worded;
use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::GameCode;
use gamehost_engine::game::outbox::{Effect, Outbox};

use crate::system::System;

/// Each may take a search of the folder, and one pattern in `config.files` usually answers them all.
const MOST_WARNINGS: usize = 5;

#[derive(Default)]
pub struct Unpacked {
    /// How many files the game had asked for at the last look.
    file_count: usize,
    /// Those that would be packed, or have had their warning.
    settled: BTreeSet<String>,
    warnings: usize,
}

impl Unpacked {
    pub fn new_warnings(&mut self, system: &dyn System, game: &GameCode) -> Outbox {
        let file_count = game.assets().file_count();
        if std::mem::replace(&mut self.file_count, file_count) == file_count || self.warnings >= MOST_WARNINGS
        {
            return Outbox::new();
        }
        let read = game.assets().hashes().into_iter().filter_map(|(path, hash)| hash.and(Some(path)));
        let mut new: Vec<_> =
            read.filter(|path| !self.settled.contains(path) && !game.language().has_file(path)).collect();
        if new.is_empty() {
            return Outbox::new();
        }
        let Some(packed) = system.files_to_pack(game, &new) else {
            self.warnings = MOST_WARNINGS;
            return Outbox::new();
        };
        self.settled.extend(packed);
        new.retain(|path| self.settled.insert(path.clone()));
        new.truncate(MOST_WARNINGS - self.warnings);
        self.warnings += new.len();
        let warning = |path: &String| {
            let (path, packing) = (quoted(path), worded("`pack`", "Export"));
            let problem =
                Problem::new(format!("warning: the game reads {path}, which {packing} would leave out"))
                    .hint(format!(
                        "add {path}, or a pattern for it and its like, at the end of `config.files`"
                    ));
            Effect::Warning(game.blame("", problem).to_string())
        };
        new.iter().map(warning).collect()
    }
}
