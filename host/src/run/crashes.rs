//! Crash replays.

use std::path::{Path, PathBuf};

use gamehost_engine::base::problem::Result;
use gamehost_engine::base::{playground, sort};
use gamehost_engine::timeline::replay::Replay;

use super::Run;
use crate::replay_files;
use crate::shell::shell_word;
use crate::system::{System, joined};

const KEPT: usize = 10;

fn number_of(name: &str) -> Option<u64> {
    name.strip_prefix("crash-")?.strip_suffix(".replay")?.parse().ok()
}

/// Writes the next numbered file in `folder`, and removes all but the last few.
fn write(system: &dyn System, folder: &Path, replay: &Replay) -> Result<PathBuf> {
    let mut old: Vec<_> = system
        .names_in(folder)
        .into_iter()
        .flatten()
        .filter_map(|name| Some((number_of(&name)?, folder.join(name))))
        .collect();
    sort::by(&mut old, Ord::cmp);
    let path = joined(
        folder,
        format!("crash-{}.replay", old.last().map_or(1, |(number, _)| number.saturating_add(1))),
    );
    replay_files::write(system, &path, replay)?;
    for (_, stale) in old.iter().rev().skip(KEPT - 1) {
        let _ = system.remove(stale);
    }
    Ok(path)
}

impl Run {
    pub(super) fn write_crash(&self, replay: &Replay) {
        let Some(folder) = &self.outputs.saves else { return };
        let flag = if self.options.verify { " --verify" } else { "" };
        self.log.say(&match write(self.system, &folder.crash_folder(), replay) {
            Ok(path) if self.options.is_packed => {
                format!("Please send {} to the game's author.", path.display())
            }
            // The page shows a link to it.
            Ok(_) if playground::is_linked() => return,
            Ok(path) => format!("To see this happen again: gamehost replay {}{flag}", shell_word(&path)),
            Err(problem) => problem.to_string(),
        });
    }
}
