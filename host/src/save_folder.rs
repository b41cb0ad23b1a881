//! One game's saves on disk.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use gamehost_engine::base::limits::{ALL_SAVES_BYTES, SAVE_BYTES, SAVE_COUNT};
use gamehost_engine::base::problem::{Problem, Result, quoted};
use gamehost_engine::game::saves::{Unreadable, encode, least_size, parse};
use gamehost_engine::sim::Saves;
use gamehost_engine::value::Value;

use crate::system::{FileKind, System, reason, write_failed};

/// Not plain `.json`, so that other files in a folder given to `--save-dir` are never taken for damaged saves.
const SUFFIX: &str = ".save.json";

/// A file name that is valid on every system, and differs for different texts even where case is ignored.
pub fn safe_file_name(text: &str) -> String {
    const LONGEST: usize = 120;
    let is_device = match text.as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" => true,
        [b'c', b'o', b'm', digit] | [b'l', b'p', b't', digit] => digit.is_ascii_digit(),
        _ => false,
    };
    let mut name = String::new();
    for (place, byte) in text.bytes().enumerate().take(LONGEST + 1) {
        let _ = match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' if !(is_device && place == 0) => {
                name.write_char(byte.into())
            }
            b'A'..=b'Z' => write!(name, "+{}", char::from(byte.to_ascii_lowercase())),
            _ => write!(name, "%{byte:02x}"),
        };
    }
    if name.is_empty() || name.len() > LONGEST {
        name.truncate(LONGEST - 33);
        let _ = write!(name, "~{:032x}", xxhash_rust::xxh3::xxh3_128(text.as_bytes()));
    }
    name
}

/// Where one game's saves are kept.
#[derive(Clone)]
pub struct SaveFolder {
    system: &'static dyn System,
    path: PathBuf,
}

impl SaveFolder {
    pub fn new(system: &'static dyn System, path: PathBuf) -> Self {
        Self { system, path }
    }

    /// The game's folder among the user's data, if the user has a home.
    pub fn for_game(system: &'static dyn System, id: &str) -> Option<Self> {
        Some(Self::new(system, system.data_folder()?.join("gamehost").join(safe_file_name(id))))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that holds the save called `name`.
    pub fn file_of(&self, name: &str) -> PathBuf {
        self.path.join(safe_file_name(name) + SUFFIX)
    }

    /// Every save, and a warning for each file that gave none. Creates nothing, but renames a damaged file, and
    /// removes what a killed run left half written.
    pub fn read_all(&self) -> (Saves, Vec<Problem>) {
        self.system.remove_abandoned(&self.path);
        let (mut saves, mut warnings, mut size) = (Saves::new(), Vec::new(), 0);
        let names = match self.system.names_in(&self.path) {
            Ok(names) => names,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return (saves, warnings),
            Err(error) => {
                let problem = Problem::new(format!("cannot read the save folder: {}", reason(&error)));
                return (saves, vec![problem.within(self.path.display())]);
            }
        };
        let mut files: Vec<_> =
            names.iter().filter(|name| name.ends_with(SUFFIX)).map(|name| self.path.join(name)).collect();
        files.sort();
        for file in files {
            if saves.len() >= SAVE_COUNT || size > ALL_SAVES_BYTES {
                let problem =
                    Problem::new("the folder holds more than a game may save, so some was not read");
                warnings.push(problem.within(self.path.display()));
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
        match self.examine(file)? {
            Ok((name, value)) if self.file_of(&name) == file => Ok((name, value)),
            Ok((name, _)) => {
                Err(Problem::new(format!("this copy of the save {} is not used", quoted(&name)))
                    .hint(format!("to use it, rename it to {}{SUFFIX}", safe_file_name(&name))))
            }
            Err(Unreadable::Newer(version)) => Err(newer(version)),
            Err(Unreadable::Damaged(reason)) => {
                let aside = self.set_aside(file)?;
                Err(Problem::new(format!(
                    "the save is damaged ({reason}), and is kept as {}",
                    aside.display()
                )))
            }
        }
    }

    /// Replaces one save, whole or not at all. `Value::Nil` removes it.
    pub fn write(&self, name: &str, value: &Value) -> Result<()> {
        let file = self.file_of(name);
        let attempt = || {
            if self.system.kind(&file).is_some() {
                match self.examine(&file)? {
                    Ok((found, _)) if found == name => {}
                    Err(Unreadable::Newer(version)) => return Err(newer(version)),
                    _ => drop(self.set_aside(&file)?),
                }
            }
            encode(name, value)
        };
        let bytes = attempt().map_err(|problem| problem.within(file.display()))?;
        match value {
            Value::Nil if self.system.kind(&file).is_none() => Ok(()),
            Value::Nil => self.system.remove(&file).map_err(|error| write_failed(&file, &error)),
            _ => self.system.write(&file, &bytes),
        }
    }

    /// The outer error is for a file that cannot be read at all, about which nothing is known.
    fn examine(&self, file: &Path) -> Result<Result<(String, Value), Unreadable>> {
        if self.system.kind(file) != Some(FileKind::Regular) {
            return Err(Problem::new("it is not a regular file"));
        }
        Ok(parse(&self.system.read(file, SAVE_BYTES)?))
    }

    /// Renames `file` to a name that nothing has yet.
    fn set_aside(&self, file: &Path) -> Result<PathBuf> {
        let mut names = (1..).map(|number| file.with_extension(format!("damaged-{number}")));
        let aside = names.find(|name| self.system.kind(name).is_none()).unwrap_or_default();
        self.system.rename(file, &aside).map_err(|error| {
            Problem::new(format!("the save is damaged, and cannot be set aside: {}", reason(&error)))
        })?;
        Ok(aside)
    }
}

fn newer(version: u64) -> Problem {
    Problem::new(format!("the save has version {version}, from a newer gamehost, and is left as it is"))
        .hint("play with the newer release, or move the file away to start afresh")
}
