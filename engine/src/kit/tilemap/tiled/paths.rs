//! Paths as Tiled's files give them.

use crate::assets::normalized;

/// `name`, as the file at `path` means it. One that leaves the game's folder is refused when it is used.
pub fn beside(path: &str, name: &str) -> String {
    let folder = if name.starts_with('/') { "" } else { folder_of(path) };
    let joined = format!("{folder}{name}");
    normalized(&joined).unwrap_or(joined)
}

pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}
