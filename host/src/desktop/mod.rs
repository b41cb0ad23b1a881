//! Linux, macOS and Windows: files, threads, signals and SDL.

#[cfg(windows)]
pub mod console;
pub mod disk;
pub mod folder;
pub mod location;
#[cfg(windows)]
mod log_off;
#[cfg(feature = "online")]
pub mod net;
pub mod pack;
#[cfg(feature = "window")]
pub mod sdl;
pub mod signals;
pub mod stack;
pub mod terminal;
pub mod watchdog;
mod watcher;

use std::any::Any;
use std::collections::BTreeSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::{GameCode, Languages, Location};
use pack::OnDisk;

use crate::pack::choose;
use crate::system::{FileKind, FileWatcher, Replacement, System};

pub struct Desktop;

impl System for Desktop {
    fn seconds(&self) -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64()
    }

    fn sleep(&self, seconds: f64) {
        std::thread::sleep(Duration::from_secs_f64(seconds));
    }

    fn random_number(&self) -> u64 {
        RandomState::new().hash_one(0)
    }

    fn find_game(&self, path: &Path, languages: Languages) -> Result<Location, Fault> {
        location::find(path, languages)
    }

    fn watch(&self, folder: &Path) -> Box<dyn FileWatcher> {
        Box::new(watcher::FolderWatcher::new(folder))
    }

    fn data_folder(&self) -> Option<PathBuf> {
        // On every system, so that a test or a portable install can keep out of the real one.
        let chosen = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        chosen.or_else(|| Some(directories::BaseDirs::new()?.data_dir().to_owned()))
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        fs::symlink_metadata(path).ok()?;
        Some(if path.is_file() { FileKind::Regular } else { FileKind::Other })
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        fs::read_dir(folder).map(disk::names).map(Iterator::collect)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let absolute = || std::path::absolute(path).map(path_clean::clean);
        dunce::canonicalize(path).or_else(|_| absolute()).unwrap_or_default()
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        // Comparing opens them, which for a pipe would wait.
        a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
    }

    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        disk::read(path, limit)
    }

    fn replace(&self, path: &Path) -> io::Result<Box<dyn Replacement>> {
        disk::check_confinement(path).map_err(io::Error::other)?;
        Ok(Box::new(disk::TemporaryFile::begin(path)?))
    }

    fn append(&self, path: &Path) -> io::Result<Box<dyn Write>> {
        Ok(Box::new(fs::File::options().append(true).open(path)?))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn remove_abandoned(&self, folder: &Path) {
        disk::remove_abandoned(folder);
    }

    fn lock(&self, folder: &Path) -> Option<Box<dyn Any>> {
        Some(Box::new(disk::lock(folder)?))
    }

    fn files_to_pack(&self, game: &GameCode, wanted: &[String]) -> Option<BTreeSet<String>> {
        choose::files_to_pack(game, &OnDisk::of(game)?, wanted)
    }

    fn files_to_share(&self, game: &GameCode) -> Result<BTreeSet<String>> {
        match OnDisk::of(game) {
            Some(folder) => choose::files_to_share(game, &folder),
            None => Ok(game.options.location.source.list().into_iter().collect()),
        }
    }
}
