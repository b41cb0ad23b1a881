//! Games' files for tests.
#![allow(dead_code, reason = "each crate uses a part")]

use std::path::PathBuf;
use std::rc::Rc;

use gamehost_engine::assets::{Assets, Memory};
use gamehost_host::desktop::folder::Folder;

pub fn in_memory(files: &[(&str, &[u8])]) -> Assets {
    Assets::new(Rc::new(Memory::with(files.iter().copied()).unwrap()))
}

pub fn assets_in(folder: impl Into<PathBuf>) -> Assets {
    Assets::new(Rc::new(Folder::new(folder)))
}

/// A path among the files that other people made.
pub fn test_data(folder: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GAMEHOST_TEST_DATA").expect("GAMEHOST_TEST_DATA is set")).join(folder)
}
