//! Why a file or a folder is not part of a game.

use std::io::Read;
use std::path::Path;

use gamehost_engine::base::playground::worded;
use gamehost_engine::game::config::Config;

use super::kinds::extension;
use super::tokens::Dialect;
use crate::pack::bundle::is_output;
use crate::pack::files::Files;
use crate::save_folder::safe_file_name;

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Unnamed,
    Removed,
    Link,
    Unusable,
    Backup,
    Capture,
    Test,
    Tools,
    Hidden,
    Output,
}

impl Reason {
    pub fn text(self) -> &'static str {
        match self {
            Self::Unnamed => "The game does not name these",
            Self::Removed => "Removed by `config.files`",
            Self::Link => "Links to elsewhere",
            Self::Unusable => "A game could not open these",
            Self::Backup => "Backups",
            Self::Capture => "Screenshots and recordings",
            Self::Test => "Tests",
            Self::Tools => "Other tools' folders",
            Self::Hidden => "Hidden",
            Self::Output => worded("Made by `pack`", "Earlier exports"),
        }
    }
}

/// What no pattern takes, unless it spells out the name.
pub fn barred_folder(name: &str, files: &dyn Files, path: &str) -> Option<Reason> {
    let has = |marker: &str| files.is_file(&Path::new(path).join(marker));
    if name.starts_with('.') {
        Some(Reason::Hidden)
    } else if ["node_modules", "__pycache__", "__MACOSX"].contains(&name)
        || has("CACHEDIR.TAG")
        || has("pyvenv.cfg")
    {
        Some(Reason::Tools)
    } else {
        is_output(files, path.as_ref()).then_some(Reason::Output)
    }
}

/// As `barred_folder`.
pub fn barred_file(name: &str) -> Option<Reason> {
    let is_test =
        Dialect::of(name).is_some() && name.rsplit_once('.').is_some_and(|(stem, _)| stem.ends_with("_test"));
    match extension(name).unwrap_or_default().as_str() {
        _ if name.starts_with('.') => Some(Reason::Hidden),
        _ if name.ends_with(['~', '#']) || name.starts_with("~$") => Some(Reason::Backup),
        "bak" | "backup" | "old" | "orig" | "swp" | "tmp" => Some(Reason::Backup),
        "replay" | "gif" => Some(Reason::Capture),
        _ => is_test.then_some(Reason::Test),
    }
}

/// What does not ship just for its kind, though the game may name it.
pub fn unlikely_folder(name: &str) -> Option<Reason> {
    match name.to_lowercase().as_str() {
        "tests" | "snapshots" => Some(Reason::Test),
        "screenshots" => Some(Reason::Capture),
        name => is_copy(name).then_some(Reason::Backup),
    }
}

/// As `unlikely_folder`. `game` is the game's name.
pub fn unlikely_file(
    name: &str,
    files: &dyn Files,
    path: &str,
    game: &str,
    config: &Config,
) -> Option<Reason> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    if is_copy(&stem.to_lowercase()) {
        return Some(Reason::Backup);
    }
    // F12 writes `NAME-1.png`. The game may have had another name then, but hardly another size.
    let (start, number) = name.strip_suffix(".png")?.rsplit_once('-')?;
    number.parse::<u64>().ok()?;
    (start == safe_file_name(game) || png_size(files, path) == Some([config.width, config.height]))
        .then_some(Reason::Capture)
}

/// Such as `main - copy (2)`, `main.old` or `backup_3`.
fn is_copy(stem: &str) -> bool {
    let stem = stem.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let last_word = stem.rsplit(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    ["backup", "backups", "bak"].contains(&last_word) || stem.ends_with(" copy") || stem.ends_with(".old")
}

fn png_size(files: &dyn Files, path: &str) -> Option<[u32; 2]> {
    let mut header = [[0; 4]; 6];
    files.open(path.as_ref())?.read_exact(header.as_flattened_mut()).ok()?;
    Some([header[4], header[5]].map(u32::from_be_bytes))
}
