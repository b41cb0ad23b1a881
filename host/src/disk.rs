//! Looking at files, and reading and writing whole ones safely.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use crate::limits;
use crate::problem::{Problem, Result};

/// The folder that holds `path`. For a bare name that is ".", where `Path::parent` gives the empty path.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// What a folder holds, in no order. Nothing if it cannot be read, and no name that is not Unicode.
pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

/// A file's time and length, or nothing if there is no such file.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let found = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((found.modified().ok()?, found.len()))
}

/// An I/O error without its "(os error 2)".
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}

/// Reads a file of at most `limit` bytes. The problem does not repeat the path.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let failed = |error: io::Error| Problem::new(format!("cannot read the file: {}", reason(&error)));
    let file = fs::File::open(path).map_err(failed)?;
    limits::check_bytes("the file's size", file.metadata().map_err(failed)?.len(), limit)?;
    let mut bytes = Vec::new();
    // A pipe or a device has no size to check beforehand.
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    limits::check_bytes("the file's size", bytes.len() as u64, limit)?;
    Ok(bytes)
}

/// Whether both paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

/// The refusal to write `output` over `what`.
pub fn would_replace(output: &Path, what: &str) -> Problem {
    Problem::new(format!("{}: writing there would replace {what}", output.display()))
        .hint("choose another name for the output")
}

const TEMPORARY_PREFIX: &str = ".gamehost-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// Removes the temporary files of runs that were killed. A live one holds its file's lock.
pub fn remove_abandoned(folder: &Path) {
    let is_temporary = |name: &String| name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX);
    for path in names_in(folder).filter(is_temporary).map(|name| folder.join(name)) {
        if fs::symlink_metadata(&path).is_ok_and(|found| found.is_file())
            && let Ok(file) = fs::File::options().write(true).open(&path)
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(&path);
        }
    }
}

fn create_locked(path: &Path) -> io::Result<fs::File> {
    // Opened here, because `tempfile` would make the file private to its owner.
    let file = fs::File::options().read(true).write(true).create_new(true).open(path)?;
    // Where locks do not work, nothing is removed either.
    let _ = file.lock();
    // Another run may have removed it just before the lock. This error makes `tempfile` try another name.
    if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
}

/// A file that replaces its destination only once it is whole. Dropping it leaves the old file as it was.
pub struct Replacement {
    temporary: tempfile::NamedTempFile,
    destination: PathBuf,
}

impl Replacement {
    /// Creates missing folders. A symlink keeps pointing at the file, which is what gets replaced.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if fs::metadata(&destination).is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = folder_of(&destination);
        fs::create_dir_all(folder)?;
        static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
            remove_abandoned(folder);
        }
        let temporary = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .suffix(TEMPORARY_SUFFIX)
            .make_in(folder, create_locked)?;
        Ok(Self { temporary, destination })
    }

    pub fn file(&mut self) -> &mut fs::File {
        self.temporary.as_file_mut()
    }

    pub fn commit(self) -> io::Result<()> {
        self.temporary.as_file().sync_all()?;
        self.temporary.persist(&self.destination).map(drop).map_err(|failure| failure.error)
    }
}

/// The problem for a failed write. It starts with the path.
pub fn write_failed(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("{}: cannot write the file: {}", path.display(), reason(error)))
        .hint("check that the folder is writable and the disk has room")
}

/// Writes `path` whole or not at all, even if the process is killed.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        let mut replacement = Replacement::begin(path)?;
        replacement.file().write_all(bytes)?;
        replacement.commit()
    };
    attempt().map_err(|error| write_failed(path, &error))
}
