//! Files, as a browser has them: in memory, with saves copied to the page's storage.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use gamehost_engine::assets::Assets;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::base::{limits, playground};
use gamehost_engine::game::{GameCode, Languages, Location};
use gamehost_host::pack::choose;
use gamehost_host::pack::files::Listed;
use gamehost_host::system::{FileKind, FileWatcher, Replacement, System};

use crate::page;
use crate::protocol::Notice;

/// Paths in the page's storage start with this, so it cannot change.
const DATA_FOLDER: &str = "/data";

pub struct Browser;

fn files() -> MutexGuard<'static, BTreeMap<PathBuf, Vec<u8>>> {
    static FILES: Mutex<BTreeMap<PathBuf, Vec<u8>>> = Mutex::new(BTreeMap::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn restore(path: &str, bytes: &[u8]) {
    files().insert(path.into(), bytes.to_vec());
}

/// The page holds on to what no storage takes, and tells the player, so this cannot fail.
fn write(path: &Path, bytes: Vec<u8>) {
    let is_data = path.starts_with(DATA_FOLDER);
    let is_crash = is_data && path.extension().is_some_and(|extension| extension == "replay");
    if is_data && !is_crash {
        page::send_with(Notice::Store { path: &path.to_string_lossy() }, &bytes);
        files().insert(path.to_owned(), bytes);
    } else {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        page::send_with(Notice::Download { name: &name, is_crash }, &bytes);
        // Only its name is kept, so that the next gets another.
        files().insert(path.to_owned(), Vec::new());
    }
}

/// Its bytes wait in memory until they are all there.
pub struct NewFile {
    path: PathBuf,
    bytes: Vec<u8>,
    keep: fn(&Path, Vec<u8>) -> io::Result<()>,
}

impl NewFile {
    pub fn begin(path: &Path, keep: fn(&Path, Vec<u8>) -> io::Result<()>) -> Box<dyn Replacement> {
        Box::new(Self { path: path.to_owned(), bytes: Vec::new(), keep })
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Replacement for NewFile {
    fn commit(self: Box<Self>) -> io::Result<()> {
        (self.keep)(&self.path, self.bytes)
    }
}

/// The page asks for each reload.
struct Unchanging;

impl FileWatcher for Unchanging {
    fn include(&mut self, _: &Assets) {}

    fn has_changes(&mut self, _: f64) -> bool {
        false
    }
}

impl System for Browser {
    fn seconds(&self) -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64()
    }

    fn can_wait(&self) -> bool {
        false
    }

    fn random_number(&self) -> u64 {
        RandomState::new().hash_one(0)
    }

    fn find_game(&self, path: &Path, _: Languages) -> Result<Location, Fault> {
        Err(Fault::in_file(path, None, Problem::new("a page has only its own game")))
    }

    fn watch(&self, _: &Path) -> Box<dyn FileWatcher> {
        Box::new(Unchanging)
    }

    fn data_folder(&self) -> Option<PathBuf> {
        Some(DATA_FOLDER.into())
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        files().contains_key(path).then_some(FileKind::Regular)
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        let name = |path: &PathBuf| Some(path.file_name()?.to_str()?.to_owned());
        Ok(files().keys().filter(|path| path.parent() == Some(folder)).filter_map(name).collect())
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        // A download lands beside the game, as far as a replay can know.
        if path.starts_with(DATA_FOLDER) { "/".into() } else { path_clean::clean(Path::new("/").join(path)) }
    }

    fn is_same_file(&self, _: &Path, _: &Path) -> bool {
        false
    }

    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        let bytes = files().get(path).cloned().ok_or_else(|| Problem::new("there is no such file"))?;
        limits::check_bytes("the file's size", bytes.len() as u64, limit).and(Ok(bytes))
    }

    fn replace(&self, path: &Path) -> io::Result<Box<dyn Replacement>> {
        Ok(NewFile::begin(path, |path, bytes| {
            write(path, bytes);
            Ok(())
        }))
    }

    fn append(&self, _: &Path) -> io::Result<Box<dyn Write>> {
        Err(ErrorKind::Unsupported.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = files().get(from).cloned().ok_or(ErrorKind::NotFound)?;
        write(to, bytes);
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        files().remove(path).ok_or(ErrorKind::NotFound)?;
        page::send(Notice::Forget { path: &path.to_string_lossy() });
        Ok(())
    }

    fn remove_abandoned(&self, _: &Path) {}

    fn files_to_pack(&self, game: &GameCode, wanted: &[String]) -> Option<BTreeSet<String>> {
        let folder = Listed(&*game.options.location.source);
        if playground::is_linked() { choose::files_to_pack(game, &folder, wanted) } else { None }
    }

    /// Any other page's game is packed already.
    fn files_to_share(&self, game: &GameCode) -> Result<BTreeSet<String>> {
        let source = &*game.options.location.source;
        if playground::is_linked() {
            return choose::files_to_share(game, &Listed(source));
        }
        Ok(source.list().into_iter().collect())
    }
}
