//! A game's files in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::source::{Source, normalized};
use crate::base::limits::{self, FILE_BYTES};
use crate::base::problem::{Result, quoted};

#[derive(Clone, Default)]
pub struct Memory(RefCell<BTreeMap<String, Vec<u8>>>);

impl Memory {
    pub fn with<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Self> {
        let memory = Self::default();
        for (path, bytes) in files {
            memory.write(path, bytes)?;
        }
        Ok(memory)
    }

    /// A game sees the change at its next reload.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        limits::check_bytes("the file's size", bytes.len() as u64, FILE_BYTES)
            .map_err(|problem| problem.within(quoted(path)))?;
        self.0.borrow_mut().insert(normalized(path)?, bytes.to_vec());
        Ok(())
    }

    /// Says whether there was such a file.
    pub fn remove(&self, path: &str) -> bool {
        normalized(path).is_ok_and(|path| self.0.borrow_mut().remove(&path).is_some())
    }
}

impl Source for Memory {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(path).cloned())
    }

    fn list(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }

    fn display(&self, path: &str) -> String {
        path.to_owned()
    }
}
