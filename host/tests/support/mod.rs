//! Games' files for tests.
#![allow(dead_code, reason = "each crate uses a part")]

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use gamehost_host::assets::{Assets, Folder, Source};
use gamehost_host::problem::Result;

struct Memory(BTreeMap<String, Vec<u8>>);

impl Source for Memory {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.get(path).cloned())
    }

    fn list(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn display(&self, path: &str) -> String {
        path.to_owned()
    }
}

pub fn in_memory(files: &[(&str, &[u8])]) -> Assets {
    Assets::new(Rc::new(Memory(
        files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())).collect(),
    )))
}

pub fn assets_in(folder: impl Into<PathBuf>) -> Assets {
    Assets::new(Rc::new(Folder::new(folder)))
}

/// A path among the files that other people made.
pub fn test_data(folder: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GAMEHOST_TEST_DATA").expect("GAMEHOST_TEST_DATA is set")).join(folder)
}
