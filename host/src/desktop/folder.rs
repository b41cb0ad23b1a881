//! A game's files on disk.

use std::path::{Path, PathBuf};

use gamehost_engine::assets::Source;
use gamehost_engine::base::limits::FILE_BYTES;
use gamehost_engine::base::problem::Result;

use super::disk;
use crate::system::joined;

pub struct Folder {
    /// As the user typed it, so possibly empty.
    root: PathBuf,
}

impl Folder {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    fn on_disk(&self) -> &Path {
        if self.root.as_os_str().is_empty() { Path::new(".") } else { &self.root }
    }

    /// Windows and macOS open a file under any letter case, which would then fail on a player's Linux.
    fn has_exact_case(&self, path: &str) -> bool {
        let mut folder = self.on_disk().to_owned();
        path.split('/').all(|part| {
            let differs_in_case_only =
                |name: &str| name != part && name.to_lowercase() == part.to_lowercase();
            let names: Vec<String> = disk::names_in(&folder).collect();
            folder.push(part);
            names.iter().any(|name| name == part) || !names.iter().any(|name| differs_in_case_only(name))
        })
    }
}

impl Source for Folder {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.on_disk().join(path);
        if !file.is_file() || (!cfg!(target_os = "linux") && !self.has_exact_case(path)) {
            return Ok(None);
        }
        disk::read(&file, FILE_BYTES).map(Some)
    }

    fn list(&self) -> Vec<String> {
        // The game may sit in a home folder, or among symlinks that loop.
        const MOST_ENTRIES: usize = 5000;
        let (mut files, mut folders, mut seen) =
            (Vec::new(), std::collections::VecDeque::from([String::new()]), 0);
        while let Some(folder) = folders.pop_front() {
            let names = disk::names_in(&self.on_disk().join(&folder)).filter(|name| !name.starts_with('.'));
            for name in names.take(MOST_ENTRIES - seen) {
                seen += 1;
                let path = format!("{folder}{name}");
                if self.on_disk().join(&path).is_dir() {
                    folders.push_back(path + "/")
                } else {
                    files.push(path)
                }
            }
        }
        files.sort();
        files
    }

    fn display(&self, path: &str) -> String {
        joined(&self.root, path).display().to_string()
    }

    fn folder(&self) -> Option<&Path> {
        Some(self.on_disk())
    }
}
