//! One game's saves on disk.
//!
//! A write replaces only a value that this run has read or written. It first keeps any other under a new name, so it
//! does not matter why that value was missed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gamehost_engine::assets::content_hash;
use gamehost_engine::base::limits::{ALL_SAVES_BYTES, SAVE_BYTES, SAVE_COUNT};
use gamehost_engine::base::problem::{Problem, Result, quoted};
use gamehost_engine::base::sort;
use gamehost_engine::game::GameCode;
use gamehost_engine::game::saves::{Unreadable, encode, least_size, parse};
use gamehost_engine::sim::Saves;
use gamehost_engine::value::Value;

use super::file_names::{SUFFIX, safe_file_name};
use super::old_place::OldPlace;
use crate::system::{FileKind, System, joined, reason, write_failed};

/// Two runs that each save in every step would fill the disk with each other's values. Past this many for one name,
/// the other run's newest takes the place of its last.
const MOST_COPIES: usize = 10;

/// Its clones share what has been read.
#[derive(Clone)]
pub struct SaveFolder {
    system: &'static dyn System,
    path: PathBuf,
    /// For a game with no `id`: its folder among the user's data.
    old_path: Option<PathBuf>,
    seen: Rc<RefCell<Seen>>,
}

/// By the names of saves.
#[derive(Default)]
struct Seen {
    /// What was last read or written, with the hash of its file.
    values: BTreeMap<String, (Value, u64)>,
    /// Values that were read from the disk, and that the game may not have got.
    missed: BTreeSet<String>,
    /// The files in which other runs' values have been kept.
    copies: BTreeMap<String, Vec<PathBuf>>,
}

impl SaveFolder {
    pub fn new(system: &'static dyn System, path: PathBuf) -> Self {
        Self { system, path, old_path: None, seen: Rc::default() }
    }

    /// One that starts with the saves in `old_path`.
    pub(super) fn beside_game(system: &'static dyn System, path: PathBuf, old_path: Option<PathBuf>) -> Self {
        Self { old_path, ..Self::new(system, path) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// For what the player sets in the pause menu, which the game does not see among its saves.
    pub fn for_settings(&self) -> Self {
        Self::new(self.system, joined(&self.path, "player"))
    }

    /// Never beside the game, where they would be litter.
    pub fn crash_folder(&self) -> PathBuf {
        joined(self.old_path.as_ref().unwrap_or(&self.path), "crashes")
    }

    /// The file that holds the save called `name`.
    pub fn file_of(&self, name: &str) -> PathBuf {
        joined(&self.path, safe_file_name(name) + SUFFIX)
    }

    fn old_place(&self) -> Option<OldPlace> {
        OldPlace::waiting(self.system, self.old_path.as_ref()?, &self.path)
    }

    /// Does nothing after the first time. Gives warnings.
    pub(super) fn copy_old_saves(&self) -> Result<Vec<Problem>> {
        let Some(old) = self.old_place() else { return Ok(Vec::new()) };
        old.copy_to(self.system, &self.path).map_err(|problem| self.with_advice(problem))
    }

    fn with_advice(&self, problem: Problem) -> Problem {
        match self.old_path {
            Some(_) => problem.hint(
                "a game with no `id` keeps its saves beside it. Check that its folder is writable and the disk has \
                 room, or give its `config` an `id`",
            ),
            None => problem,
        }
    }

    /// Every save, and a warning for each file that gave none. Creates nothing, but renames a damaged file, and
    /// removes what a killed run left half written.
    pub fn read_all(&self) -> (Saves, Vec<Problem>) {
        let folder = &self.old_place().map_or_else(|| self.path.clone(), |old| old.path);
        self.system.remove_abandoned(folder);
        let (mut saves, mut warnings, mut size) = (Saves::new(), Vec::new(), 0);
        let mut names = match self.system.names_in(folder) {
            Ok(names) => names,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return (saves, warnings),
            Err(error) => {
                let problem = Problem::new(format!("cannot read the save folder: {}", reason(&error)));
                return (saves, vec![problem.within(folder.display())]);
            }
        };
        names.retain(|name| name.ends_with(SUFFIX));
        sort::by(&mut names, Ord::cmp);
        let _lock = self.system.lock(folder);
        for file in names.iter().map(|name| joined(folder, name)) {
            if saves.len() >= SAVE_COUNT || size > ALL_SAVES_BYTES {
                let problem =
                    Problem::new("the folder holds more than a game may save, so some was not read");
                warnings.push(problem.within(folder.display()));
                break;
            }
            match self.read(&file) {
                Ok((name, value)) => {
                    size += least_size(&value);
                    saves.insert(name, value);
                }
                Err(problem) => warnings.push(problem.within(file.display())),
            }
        }
        (saves, warnings)
    }

    fn read(&self, file: &Path) -> Result<(String, Value)> {
        let bytes = self.bytes_of(file)?;
        match parse(&bytes) {
            Ok((name, value)) if self.file_of(&name).file_name() == file.file_name() => {
                self.seen.borrow_mut().values.insert(name.clone(), (value.clone(), content_hash(&bytes)));
                Ok((name, value))
            }
            Ok((name, _)) => {
                Err(Problem::new(format!("this copy of the save {} is not used", quoted(&name)))
                    .hint(format!("to use it, rename it to {}{SUFFIX}", safe_file_name(&name))))
            }
            Err(Unreadable::Newer(version)) => Err(newer(version)),
            Err(Unreadable::Damaged(why)) => {
                let aside = self.free_name(file, "damaged");
                self.system.rename(file, &aside).map_err(|error| {
                    Problem::new(format!("the save is damaged, and cannot be set aside: {}", reason(&error)))
                })?;
                Err(Problem::new(format!("the save is damaged ({why}), and is kept as {}", aside.display())))
            }
        }
    }

    /// Notes the values that this version of the game cannot read. A later one that can is too late to trust, since
    /// the world may have been made from the default.
    pub fn note_code(&self, game: &GameCode) {
        let (names, seen) = (game.names(), &mut *self.seen.borrow_mut());
        let unusable = seen.values.iter().filter(|(_, (value, _))| names.missing(value, "", 0).is_some());
        seen.missed.extend(unusable.map(|(name, _)| name.clone()));
    }

    /// For saves that were read after the world was made from others.
    pub(super) fn note_all_missed(&self) {
        let seen = &mut *self.seen.borrow_mut();
        seen.missed.extend(seen.values.keys().cloned());
    }

    /// Replaces one save, whole or not at all. `Value::Nil` removes it. `warn` hears of any value that is set aside.
    pub fn write(&self, name: &str, value: &Value, warn: &mut dyn FnMut(Problem)) -> Result<()> {
        let file = self.file_of(name);
        let bytes = encode(name, value).map_err(|problem| problem.within(file.display()))?;
        self.copy_old_saves()?.into_iter().for_each(&mut *warn);
        let _lock = self.system.lock(&self.path);
        let is_there = self.system.kind(&file).is_some();
        if is_there && let Some(warning) = self.keep_if_unread(name, &file, &bytes)? {
            warn(warning.within(file.display()));
        }
        match value {
            Value::Nil if !is_there => Ok(()),
            Value::Nil => self.system.remove(&file).map_err(|error| write_failed(&file, &error)),
            _ => self.system.write(&file, &bytes),
        }
        .map_err(|problem| self.with_advice(problem))?;
        let seen = &mut *self.seen.borrow_mut();
        seen.values.insert(name.to_owned(), (value.clone(), content_hash(&bytes)));
        seen.missed.remove(name);
        Ok(())
    }

    /// A copy, so that the value is still in its place if the write then fails. Says where that is.
    fn keep_if_unread(&self, name: &str, file: &Path, new: &[u8]) -> Result<Option<Problem>> {
        let old = self.bytes_of(file).map_err(|problem| problem.within(file.display()))?;
        let seen = &mut *self.seen.borrow_mut();
        let is_known = seen.values.get(name).is_some_and(|(_, hash)| *hash == content_hash(&old));
        if old == new || (is_known && !seen.missed.contains(name)) {
            return Ok(None);
        }
        let copies = seen.copies.entry(name.to_owned()).or_default();
        let (label, why, is_from_another_run) = match parse(&old) {
            Err(Unreadable::Newer(version)) => return Err(newer(version).within(file.display())),
            Err(Unreadable::Damaged(_)) => ("damaged", "the save was damaged", false),
            Ok((found, _)) if found != name => ("unread", "the file held a save of another name", false),
            Ok(_) if is_known => ("unread", "the game saved over a value that it had not read", false),
            Ok(_) => {
                ("unread", "the game saved over a value that it had not read, perhaps another run's", true)
            }
        };
        let reused = copies.get(MOST_COPIES - 1).filter(|_| is_from_another_run).cloned();
        let aside = reused.clone().unwrap_or_else(|| self.free_name(file, label));
        self.system.write(&aside, &old).map_err(|problem| {
            self.with_advice(problem.within(format_args!("{}: the save is left as it is", file.display())))
        })?;
        copies.extend((is_from_another_run && reused.is_none()).then(|| aside.clone()));
        seen.missed.remove(name);
        // It is safe now, so trying a failed write again makes no second copy.
        seen.values.insert(name.to_owned(), (Value::Nil, content_hash(&old)));
        let warning = Problem::new(format!("warning: {why}. That is kept as {}", aside.display())).hint(
            format!("to go back to it, close the game and rename it to {}{SUFFIX}", safe_file_name(name)),
        );
        Ok(reused.is_none().then_some(warning))
    }

    fn bytes_of(&self, file: &Path) -> Result<Vec<u8>> {
        if self.system.kind(file) != Some(FileKind::Regular) {
            return Err(Problem::new("it is not a regular file"));
        }
        self.system.read(file, SAVE_BYTES)
    }

    /// A name for `file` that nothing has yet.
    fn free_name(&self, file: &Path, label: &str) -> PathBuf {
        let mut names = (1..).map(|number| file.with_extension(format!("{label}-{number}")));
        names.find(|name| self.system.kind(name).is_none()).unwrap_or_default()
    }
}

fn newer(version: u64) -> Problem {
    Problem::new(format!("the save has version {version}, from a newer gamehost, and is left as it is"))
        .hint("play with the newer release, or move the file away to start afresh")
}
