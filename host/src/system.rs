//! The one boundary to the operating system. Tests, and each kind of machine, bring their own.

use std::any::Any;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gamehost_engine::assets::Assets;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::{GameCode, Languages, Location};

pub trait System: Sync {
    /// From any fixed moment.
    fn seconds(&self) -> f64;

    /// Whether anything can arrive from the network before the caller has returned. In a page nothing can.
    fn can_wait(&self) -> bool {
        true
    }

    /// Returns at once, unless it `can_wait`.
    fn sleep(&self, _seconds: f64) {}

    /// One that differs from run to run.
    fn random_number(&self) -> u64;

    /// `path` is a script, or a folder with a `main` script.
    fn find_game(&self, path: &Path, languages: Languages) -> Result<Location, Fault>;

    fn watch(&self, folder: &Path) -> Box<dyn FileWatcher>;

    /// Where programs keep the user's data, if the user has a home.
    fn data_folder(&self) -> Option<PathBuf>;

    /// What `path` leads to, if there is anything of that name.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// In no order, and with no name that is not Unicode.
    fn names_in(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// From the root, with symlinks resolved if it exists.
    fn real_path(&self, path: &Path) -> PathBuf;

    /// Whether both paths lead to one file that exists.
    fn is_same_file(&self, a: &Path, b: &Path) -> bool;

    /// Reads a file of at most `limit` bytes. The problem does not repeat the path.
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>>;

    /// Creates missing folders. A symlink keeps pointing at the file, which is what gets replaced.
    fn replace(&self, path: &Path) -> io::Result<Box<dyn Replacement>>;

    fn append(&self, path: &Path) -> io::Result<Box<dyn Write>>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Removes the unfinished replacements of runs that were killed.
    fn remove_abandoned(&self, folder: &Path);

    /// Keeps other runs that ask for the same waiting until the result is dropped, where that can be done.
    fn lock(&self, _folder: &Path) -> Option<Box<dyn Any>> {
        None
    }

    /// The files that `pack` would take, if that can be told. It may miss some, but none of `wanted`.
    fn files_to_pack(&self, _game: &GameCode, _wanted: &[String]) -> Option<BTreeSet<String>> {
        None
    }

    /// Just those that `pack` would take. Of a game that is packed already, that is all of them.
    fn files_to_share(&self, game: &GameCode) -> Result<BTreeSet<String>>;

    /// Writes `path` whole or not at all, even if the process is killed.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let attempt = || {
            let mut replacement = self.replace(path)?;
            replacement.write_all(bytes)?;
            replacement.commit()
        };
        attempt().map_err(|error| write_failed(path, &error))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Regular,
    /// A folder, a device, or a symlink that leads nowhere.
    Other,
}

/// A file that replaces its destination only once it is whole. Dropping it leaves the old file as it was.
pub trait Replacement: Write {
    /// For a header that is known only at the end. Nothing more may be written after it.
    fn overwrite_start(&mut self, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn commit(self: Box<Self>) -> io::Result<()>;
}

/// Notices when a game's files change.
pub trait FileWatcher {
    /// Watches every file that `assets` has looked for, and goes on watching those that earlier ones did.
    fn include(&mut self, assets: &Assets);

    /// Whether any file's contents differ from when this last said so. `now` is in seconds.
    fn has_changes(&mut self, now: f64) -> bool;
}

/// The folder that holds `path`. For a bare name that is ".", where `Path::parent` gives the empty path.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `inside` within `folder`, for a path that the user will read. Windows takes either separator, and a path keeps to one:
/// `\` if `folder` has it, and otherwise the manual's `/`.
pub fn joined(folder: &Path, inside: impl AsRef<Path>) -> PathBuf {
    let path = folder.join(inside);
    match path.to_str().filter(|_| cfg!(windows)) {
        Some(text) if folder.to_string_lossy().contains('\\') => text.replace('/', "\\").into(),
        // A path that starts with `\\?\` takes no other.
        Some(text) if !text.starts_with(r"\\?\") => text.replace('\\', "/").into(),
        _ => path,
    }
}

/// `Path::with_file_name`, by the rule of [`joined`].
pub fn beside(file: &Path, name: impl AsRef<Path>) -> PathBuf {
    joined(file.parent().unwrap_or(Path::new("")), name)
}

/// Whether this script is the one that a game's folder is run by.
pub fn is_main(file: &Path) -> bool {
    file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}

/// An I/O error without its "(os error 2)".
pub fn reason(error: &io::Error) -> String {
    // Windows has several sentences for this, where the manual has one.
    if cfg!(windows) && error.kind() == io::ErrorKind::NotFound && error.raw_os_error().is_some() {
        return "no such file or directory".to_owned();
    }
    let text = error.to_string();
    let text = text.split(" (os error").next().unwrap_or_default();
    // Its others end with a full stop.
    if cfg!(windows) { text.trim_end_matches('.') } else { text }.to_lowercase()
}

/// The refusal to write `output` over `what`.
pub fn would_replace(output: &Path, what: &str) -> Problem {
    Problem::new(format!("{}: writing there would replace {what}", output.display()))
        .hint("choose another name for the output")
}

/// The problem for a failed write. It starts with the path.
pub fn write_failed(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("{}: cannot write the file: {}", path.display(), reason(error)))
        .hint("check that the folder is writable and the disk has room")
}
