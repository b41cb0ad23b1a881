//! One game's saves on disk.

use super::format::{Unreadable, encode, least_size, parse};
use crate::disk;
use crate::limits::{ALL_SAVES_BYTES, SAVE_BYTES, SAVE_COUNT};
use crate::problem::{Problem, Result, quoted};
use crate::sim::Saves;
use crate::value::Value;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveFolder {
    path: PathBuf,
}

impl SaveFolder {
    pub fn new(path: PathBuf) -> Self {
        Self { path }
    }

    /// The game's folder among the user's data, if the user has a home.
    pub fn for_game(id: &str) -> Option<Self> {
        // On every system, so that a test or a portable install can keep out of the real one.
        let chosen = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        let data = chosen.or_else(|| Some(directories::BaseDirs::new()?.data_dir().to_owned()))?;
        Some(Self::new(data.join("gamehost").join(safe_file_name(id))))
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
        disk::remove_abandoned(&self.path);
        let (mut saves, mut warnings, mut size) = (Saves::new(), Vec::new(), 0);
        let entries = match fs::read_dir(&self.path) {
            Ok(entries) => entries,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return (saves, warnings),
            Err(error) => {
                let problem = Problem::new(format!("cannot read the save folder: {}", disk::reason(&error)));
                return (saves, vec![problem.within(self.path.display())]);
            }
        };
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let mut files: Vec<_> =
            names.filter(|name| name.ends_with(SUFFIX)).map(|name| self.path.join(name)).collect();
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
        match examine(file)? {
            Ok((name, value)) if self.file_of(&name) == file => Ok((name, value)),
            Ok((name, _)) => {
                Err(Problem::new(format!("this copy of the save {} is not used", quoted(&name)))
                    .hint(format!("to use it, rename it to {}{SUFFIX}", safe_file_name(&name))))
            }
            Err(Unreadable::Newer(version)) => Err(newer(version)),
            Err(Unreadable::Damaged(reason)) => {
                let aside = set_aside(file)?;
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
            if file.exists() {
                match examine(&file)? {
                    Ok((found, _)) if found == name => {}
                    Err(Unreadable::Newer(version)) => return Err(newer(version)),
                    _ => drop(set_aside(&file)?),
                }
            }
            encode(name, value)
        };
        let bytes = attempt().map_err(|problem| problem.within(file.display()))?;
        match value {
            Value::Nil if !file.exists() => Ok(()),
            Value::Nil => fs::remove_file(&file).map_err(|error| disk::write_failed(&file, &error)),
            _ => disk::write(&file, &bytes),
        }
    }
}

/// The outer error is for a file that cannot be read at all, about which nothing is known.
fn examine(file: &Path) -> Result<Result<(String, Value), Unreadable>> {
    if !file.is_file() {
        return Err(Problem::new("it is not a regular file"));
    }
    Ok(parse(&disk::read(file, SAVE_BYTES)?))
}

fn newer(version: u64) -> Problem {
    Problem::new(format!("the save has version {version}, from a newer gamehost, and is left as it is"))
        .hint("play with the newer release, or move the file away to start afresh")
}

/// Renames `file` to a name that nothing has yet.
fn set_aside(file: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| file.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default();
    fs::rename(file, &aside).map_err(|error| {
        Problem::new(format!("the save is damaged, and cannot be set aside: {}", disk::reason(&error)))
    })?;
    Ok(aside)
}
