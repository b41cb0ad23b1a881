//! Where a game's files come from, and which paths a script may name.

use std::path::{Path, PathBuf};

use crate::disk;
use crate::limits::{FILE_BYTES, PATH_BYTES};
use crate::problem::{Problem, Result, quoted};

/// A tree of files. Paths are `normalized`, and match by exact letter case on every system.
pub trait Source {
    /// The file's contents, or `None` if there is no such file.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>>;

    /// Some of the tree's files, among which to look for a misspelt one.
    fn list(&self) -> Vec<String>;

    /// The path as messages show it.
    fn display(&self, path: &str) -> String;

    /// The folder to watch for changes, if the files can change.
    fn folder(&self) -> Option<&Path> {
        None
    }
}

/// `path` with `/` separators and no `.` or `..` parts. It may not leave the game's folder.
pub fn normalized(path: &str) -> Result<String> {
    let outside = || {
        Problem::new(format!("{} is outside the game's folder", quoted(path))).hint(
            "use a path from the main file's folder, such as \"art/hero.png\"; a symlinked folder works too",
        )
    };
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            _ => parts.push(part),
        }
    }
    if parts.is_empty() || path.len() > PATH_BYTES || path.contains(char::is_control) {
        return Err(Problem::new(format!("{} is not a file name", quoted(path))));
    }
    Ok(parts.join("/"))
}

/// A game's folder on disk.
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
        self.root.join(path).display().to_string()
    }

    fn folder(&self) -> Option<&Path> {
        Some(self.on_disk())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_stay_inside_the_game() {
        assert_eq!(normalized("./art\\x/../hero.png").unwrap(), "art/hero.png");
        for path in ["../a", "a/../../b", "/etc/passwd", "\\\\host\\a", "C:\\a", "", "a\0"] {
            assert!(normalized(path).is_err(), "{path}");
        }
    }
}
