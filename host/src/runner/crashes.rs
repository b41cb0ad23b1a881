//! Crash replays.

use std::fs;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::problem::Result;
use crate::timeline::replay::Replay;

const KEPT: usize = 10;

fn number_of(name: &str) -> Option<u64> {
    name.strip_prefix("crash-")?.strip_suffix(".replay")?.parse().ok()
}

/// Writes the next numbered file in `save_folder`, and removes all but the last few.
pub fn write(save_folder: &Path, replay: &Replay) -> Result<PathBuf> {
    let folder = save_folder.join("crashes");
    let mut old: Vec<_> =
        disk::names_in(&folder).filter_map(|name| Some((number_of(&name)?, folder.join(name)))).collect();
    old.sort();
    let path =
        folder.join(format!("crash-{}.replay", old.last().map_or(1, |(number, _)| number.saturating_add(1))));
    replay.write(&path)?;
    for (_, stale) in old.iter().rev().skip(KEPT - 1) {
        let _ = fs::remove_file(stale);
    }
    Ok(path)
}
