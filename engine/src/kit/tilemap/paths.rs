//! Paths as maps give them.

use crate::assets::normalized;

/// Between an LDtk project's path and the name of one of its levels.
pub const LEVEL_MARK: char = '#';

/// The file, and the level if `path` names one.
pub fn split_level(path: &str) -> (&str, Option<&str>) {
    let is_project =
        |file: &str| [".ldtk", ".json"].iter().any(|ending| file.to_ascii_lowercase().ends_with(ending));
    match path.rsplit_once(LEVEL_MARK) {
        Some((file, level)) if is_project(file) => (file, Some(level)),
        _ => (path, None),
    }
}

/// `name`, as the file at `path` means it. One that leaves the game's folder is refused when it is used.
pub fn beside(path: &str, name: &str) -> String {
    let folder = if name.starts_with('/') { "" } else { folder_of(path) };
    let joined = format!("{folder}{name}");
    normalized(&joined).unwrap_or(joined)
}

pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}
