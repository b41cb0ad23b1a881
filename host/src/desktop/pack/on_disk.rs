//! A folder on disk, as packing sees it.

use std::fs::{self, DirEntry, File};
use std::path::{Path, PathBuf};

use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::GameCode;

use crate::desktop::disk;
use crate::pack::files::{Files, Form, Found, Reader};
use crate::system::{joined, reason};

pub struct OnDisk {
    /// As the user typed it.
    pub folder: PathBuf,
    real: PathBuf,
}

impl OnDisk {
    pub fn new(folder: &Path) -> Self {
        let real = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        Self { folder: folder.to_owned(), real }
    }

    /// Nothing for a game that is not in a folder.
    pub fn of(game: &GameCode) -> Option<Self> {
        game.options.location.source.folder().map(Self::new)
    }

    fn describe(&self, folder: &str, entry: &DirEntry) -> Found {
        let (name, path) = (entry.file_name(), entry.path());
        let form = match fs::metadata(&path).ok().filter(|_| name.to_str().is_some()) {
            Some(found) if found.is_dir() => Form::Folder,
            Some(found) if found.is_file() => Form::File(found.len()),
            _ => Form::Other,
        };
        let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
        let leads_elsewhere = is_link && self.leads_elsewhere(folder, &path);
        Found { name: name.to_string_lossy().into_owned(), form, leads_elsewhere }
    }

    fn leads_elsewhere(&self, folder: &str, link: &Path) -> bool {
        let target = dunce::canonicalize(link).unwrap_or_default();
        let is_target =
            |above: &Path| dunce::canonicalize(self.real.join(above)).is_ok_and(|it| it == target);
        !target.starts_with(&self.real) || Path::new(folder).ancestors().any(is_target)
    }
}

impl Files for OnDisk {
    fn list<'a>(&'a self, folder: &'a str) -> Box<dyn Iterator<Item = Found> + 'a> {
        let entries = fs::read_dir(self.real.join(folder)).into_iter().flatten().flatten();
        Box::new(entries.map(move |entry| self.describe(folder, &entry)))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.real.join(path).is_file()
    }

    fn open(&self, path: &Path) -> Option<Box<dyn Reader>> {
        // Opening a pipe would wait.
        Some(Box::new(self.is_file(path).then(|| File::open(self.real.join(path)))?.ok()?))
    }

    fn size(&self, path: &str) -> Result<u64> {
        fs::metadata(self.real.join(path)).map(|found| found.len()).map_err(unreadable)
    }

    fn read(&self, path: &str, limit: usize) -> Result<Vec<u8>> {
        disk::read(&self.real.join(path), limit)
    }

    fn display(&self, path: &str) -> String {
        joined(&self.folder, path).display().to_string()
    }
}

pub(super) fn unreadable(error: std::io::Error) -> Problem {
    Problem::new(format!("cannot read it: {}", reason(&error)))
}
