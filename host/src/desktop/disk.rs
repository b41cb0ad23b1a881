//! Looking at files, and reading and writing whole ones safely.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use gamehost_engine::base::limits;
use gamehost_engine::base::problem::{Problem, Result};

use crate::system::{Replacement, folder_of, reason};

static ROOT: OnceLock<PathBuf> = OnceLock::new();

/// From now on, this process reads and writes no file outside `folder`.
pub fn confine_to(folder: &Path) -> Result<()> {
    let failed = |error| Problem::new(format!("{}: {}", folder.display(), reason(&error)));
    dunce::canonicalize(folder).map(|root| _ = ROOT.set(root)).map_err(failed)
}

pub fn is_confined() -> bool {
    ROOT.get().is_some()
}

/// Symlinks are followed. What does not exist is judged by the nearest folder that does.
pub fn check_confinement(path: &Path) -> Result<()> {
    let Some(root) = ROOT.get() else { return Ok(()) };
    let whole = std::path::absolute(path).unwrap_or_default();
    let real = |known: &Path| Some(dunce::canonicalize(known).ok()?.join(whole.strip_prefix(known).ok()?));
    if whole.ancestors().find_map(real).is_some_and(|real| path_clean::clean(real).starts_with(root)) {
        return Ok(());
    }
    Err(Problem::new("it is outside the folder that `gamehost mcp` was started in")
        .hint("move it into that folder, or start the server in one that holds it"))
}

/// What a folder holds, in no order. Nothing if it cannot be read, and no name that is not Unicode.
pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    fs::read_dir(folder).ok().filter(|_| check_confinement(folder).is_ok()).into_iter().flat_map(names)
}

pub(super) fn names(listing: fs::ReadDir) -> impl Iterator<Item = String> {
    listing.flatten().filter_map(|entry| entry.file_name().into_string().ok())
}

/// A file's time and length, or nothing if there is no such file.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let found = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((found.modified().ok()?, found.len()))
}

/// Reads a file of at most `limit` bytes. The problem does not repeat the path.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let failed = |error: io::Error| Problem::new(format!("cannot read the file: {}", reason(&error)));
    check_confinement(path)?;
    let file = fs::File::open(path).map_err(failed)?;
    limits::check_bytes("the file's size", file.metadata().map_err(failed)?.len(), limit)?;
    let mut bytes = Vec::new();
    // A pipe or a device has no size to check beforehand.
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    limits::check_bytes("the file's size", bytes.len() as u64, limit)?;
    Ok(bytes)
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

/// Held until the file is dropped. It gives up rather than hang behind a run that has been suspended.
pub fn lock(folder: &Path) -> Option<fs::File> {
    const PATIENCE: Duration = Duration::from_secs(1);
    // Windows cannot lock a folder.
    let file = if cfg!(windows) {
        fs::File::options().write(true).create(true).truncate(false).open(folder.join(".lock")).ok()?
    } else {
        fs::File::open(folder.join(".")).ok()?
    };
    let started = Instant::now();
    while matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) && started.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(1));
    }
    Some(file)
}

fn create_locked(path: &Path) -> io::Result<fs::File> {
    // Opened here, because `tempfile` would make the file private to its owner.
    let file = fs::File::options().read(true).write(true).create_new(true).open(path)?;
    // Where locks do not work, nothing is removed either.
    let _ = file.lock();
    // Another run may have removed it just before the lock. This error makes `tempfile` try another name.
    if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
}

/// Written beside its destination, and then renamed.
pub struct TemporaryFile {
    temporary: tempfile::NamedTempFile,
    destination: PathBuf,
}

impl TemporaryFile {
    pub fn begin(path: &Path) -> io::Result<Self> {
        let destination = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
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
}

impl Write for TemporaryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

impl Replacement for TemporaryFile {
    fn overwrite_start(&mut self, bytes: &[u8]) -> io::Result<()> {
        io::Seek::rewind(self.file())?;
        self.write_all(bytes)
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        self.temporary.as_file().sync_all()?;
        self.temporary.persist(&self.destination).map(drop).map_err(|failure| failure.error)
    }
}
