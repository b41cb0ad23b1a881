//! Listing and copying folders.

use std::fs;
use std::path::{Path, PathBuf};

/// Sorted, so that two builds patch and link in the same order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut entries: Vec<_> = listing.map(|entry| entry.expect("the folder can be read").path()).collect();
    entries.sort();
    entries
}

/// The copies are writable, even where the originals are not.
pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).expect("OUT_DIR is writable");
    for entry in entries(from) {
        let copy = to.join(entry.file_name().expect("an entry has a name"));
        if entry.is_dir() {
            copy_folder(&entry, &copy);
        } else {
            fs::write(copy, fs::read(&entry).expect("Luau's sources can be read"))
                .expect("OUT_DIR is writable");
        }
    }
}
