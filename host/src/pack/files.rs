//! A game's folder as packing sees it, which is on a disk or in a page's memory.

use std::collections::BTreeSet;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use gamehost_engine::assets::{Source, normalized};
use gamehost_engine::base::limits;
use gamehost_engine::base::problem::{Problem, Result};

pub trait Reader: Read + Seek {}
impl<T: Read + Seek> Reader for T {}

pub struct Found {
    pub name: String,
    pub form: Form,
    /// Whether it is a link that leaves the game's folder, or goes round in a loop.
    pub leads_elsewhere: bool,
}

pub enum Form {
    /// Of this many bytes.
    File(u64),
    Folder,
    /// Such as a device, or anything whose name is not Unicode.
    Other,
}

/// Paths start at the game's folder. No problem repeats its path.
pub trait Files {
    /// In no order. `folder` is empty, or ends in a slash.
    fn list<'a>(&'a self, folder: &'a str) -> Box<dyn Iterator<Item = Found> + 'a>;

    fn is_file(&self, path: &Path) -> bool;

    /// Nothing unless it is a regular file.
    fn open(&self, path: &Path) -> Option<Box<dyn Reader>>;

    fn size(&self, path: &str) -> Result<u64>;

    fn read(&self, path: &str, limit: usize) -> Result<Vec<u8>>;

    /// The path as messages show it.
    fn display(&self, path: &str) -> String;
}

/// Those of a source that lists every file that it has.
pub struct Listed<'a>(pub &'a dyn Source);

impl Listed<'_> {
    fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        self.0.read(&normalized(path)?)?.ok_or_else(|| Problem::new("there is no such file"))
    }
}

impl Files for Listed<'_> {
    fn list<'a>(&'a self, folder: &'a str) -> Box<dyn Iterator<Item = Found> + 'a> {
        let mut folders = BTreeSet::new();
        Box::new(self.0.list().into_iter().filter_map(move |path| {
            let inside = path.strip_prefix(folder)?;
            let (name, form) = match inside.split_once('/') {
                Some((name, _)) => folders.insert(name.to_owned()).then_some((name, Form::Folder))?,
                None => (inside, self.size(&path).map_or(Form::Other, Form::File)),
            };
            Some(Found { name: name.to_owned(), form, leads_elsewhere: false })
        }))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.open(path).is_some()
    }

    fn open(&self, path: &Path) -> Option<Box<dyn Reader>> {
        Some(Box::new(Cursor::new(self.bytes(path.to_str()?).ok()?)))
    }

    fn size(&self, path: &str) -> Result<u64> {
        self.bytes(path).map(|bytes| bytes.len() as u64)
    }

    fn read(&self, path: &str, limit: usize) -> Result<Vec<u8>> {
        let bytes = self.bytes(path)?;
        limits::check_bytes("the file's size", bytes.len() as u64, limit).and(Ok(bytes))
    }

    fn display(&self, path: &str) -> String {
        self.0.display(path)
    }
}
