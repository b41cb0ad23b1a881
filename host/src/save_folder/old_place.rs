//! The saves that earlier releases kept for a game with no `id`: among the user's data, under its name.

use std::path::{Path, PathBuf};

use gamehost_engine::base::limits::SAVE_BYTES;
use gamehost_engine::base::problem::{Problem, Result};

use super::file_names::SUFFIX;
use crate::system::{FileKind, System, write_failed};

pub struct OldPlace {
    pub path: PathBuf,
    /// Says that the game at this path has had its copy, so that deleting its saves does not bring these back.
    receipt: PathBuf,
}

impl OldPlace {
    /// Nothing unless `path` has saves that are yet to be copied to `new`.
    pub fn waiting(system: &dyn System, path: &Path, new: &Path) -> Option<Self> {
        if system.kind(new).is_some() || save_names(system, path).is_empty() {
            return None;
        }
        let hash = xxhash_rust::xxh3::xxh3_64(new.as_os_str().as_encoded_bytes());
        let receipt = path.join(format!("copied-{hash:016x}.txt"));
        system.kind(&receipt).is_none().then(|| Self { path: path.to_owned(), receipt })
    }

    /// The new folder appears only once it is whole. The originals stay, since another game may have the same name.
    /// Gives a warning for each that cannot be read.
    pub fn copy_to(&self, system: &dyn System, new: &Path) -> Result<Vec<Problem>> {
        let _lock = system.lock(&self.path);
        let (unfinished, mut warnings) = (new.with_added_extension("unfinished"), Vec::new());
        // Another run may have been first.
        if system.kind(new).is_some() {
            return Ok(warnings);
        }
        for name in save_names(system, &self.path) {
            let file = self.path.join(&name);
            match system.read(&file, SAVE_BYTES) {
                Ok(bytes) => system.write(&unfinished.join(name), &bytes)?,
                Err(problem) => warnings.push(
                    problem.within(file.display()).hint(format!("to use it, copy it to {}", new.display())),
                ),
            }
        }
        if system.kind(&unfinished).is_some() {
            system.rename(&unfinished, new).map_err(|error| write_failed(new, &error))?;
            let _ = system
                .write(&self.receipt, format!("These saves were copied to {}\n", new.display()).as_bytes());
        }
        Ok(warnings)
    }
}

fn save_names(system: &dyn System, folder: &Path) -> Vec<String> {
    let is_save =
        |name: &String| name.ends_with(SUFFIX) && system.kind(&folder.join(name)) == Some(FileKind::Regular);
    system.names_in(folder).into_iter().flatten().filter(is_save).collect()
}
