//! Where a game's files come from, and which paths a script may name.

use std::path::Path;

use crate::base::limits::PATH_BYTES;
use crate::base::problem::{Problem, Result, quoted};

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
