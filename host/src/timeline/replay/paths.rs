//! A replay names its game from its own folder, so that the two can move together.

use std::path::{Component, Path, PathBuf};

use crate::disk;

/// The folder of `path` with symlinks resolved, so that `..` from it means what it says.
pub fn real_folder(path: &Path) -> PathBuf {
    let folder = disk::folder_of(path);
    folder
        .canonicalize()
        .or_else(|_| std::path::absolute(folder).map(|folder| tidied(&folder)))
        .unwrap_or_default()
}

pub fn tidied(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
        tidy
    })
}

/// `file` as seen from `folder`, with `/` on every system. On another drive it stays absolute.
pub fn relative_path(file: &Path, folder: &Path) -> String {
    let file = real_folder(file).join(file.file_name().unwrap_or_default());
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().into_owned();
    }
    let ups = folder.components().skip(shared).map(|_| "..".into());
    ups.chain(file.components().skip(shared).map(|part| part.as_os_str().to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}
