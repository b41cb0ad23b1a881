//! What a file is, from its name and, where other tools use the same names, its contents.

use gamehost_engine::base::limits::{DATA_FILE_BYTES, MODULE_BYTES};
use gamehost_engine::base::text;

use super::tokens::Dialect;
use crate::pack::files::Files;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Script,
    /// An image or a sound, which names no other file.
    Media,
    Font,
    Shader,
    Map,
    /// A tileset, a template, Tiled's project, or one of LDtk's levels.
    MapPart,
    /// An Aseprite file or export.
    Sheet,
}

/// What the JSON of other tools has in it. A file that lacks the first cannot be decoded as that tool's.
pub struct Marks {
    needed: &'static str,
    usual: &'static [&'static str],
}

pub const TILED_MAP: Marks = Marks { needed: "\"layers\"", usual: &["\"tilesets\"", "\"tilewidth\""] };
pub const LDTK_PROJECT: Marks = Marks { needed: "\"jsonVersion\"", usual: &["\"defs\""] };
pub const ASEPRITE_SHEET: Marks = Marks { needed: "\"frames\"", usual: &["\"meta\""] };
pub const JSFXR_SOUND: Marks = Marks { needed: "\"p_base_freq\"", usual: &["\"wave_type\""] };

impl Marks {
    /// For a choice in which a doubt must count as yes.
    pub fn may_fit(&self, text: &str) -> bool {
        text.contains(self.needed)
    }

    fn fit(&self, text: &str) -> bool {
        self.may_fit(text) && self.usual.iter().all(|mark| text.contains(mark))
    }
}

/// In small letters.
pub fn extension(path: &str) -> Option<String> {
    let (_, ending) = path.rsplit_once('.')?;
    let is_word = ending.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    (is_word && ending.contains(char::is_alphabetic)).then(|| ending.to_ascii_lowercase())
}

impl Kind {
    pub fn by_name(path: &str) -> Option<Self> {
        Some(match extension(path)?.as_str() {
            "png" | "jpg" | "jpeg" | "wav" | "ogg" | "oga" | "mp3" | "flac" | "mod" | "xm" => Self::Media,
            "ttf" | "otf" | "ttc" | "fnt" => Self::Font,
            "glsl" | "frag" => Self::Shader,
            "tmx" | "tmj" | "ldtk" => Self::Map,
            "tsj" | "tx" | "tj" | "tiled-project" | "ldtkl" => Self::MapPart,
            "aseprite" | "ase" => Self::Sheet,
            _ => return Dialect::of(path).and(Some(Self::Script)),
        })
    }

    /// Nothing for a file that gamehost does not decode, and for plain text and JSON, which are as often private.
    pub fn of(files: &dyn Files, path: &str) -> Option<Self> {
        // Go and Fortran have text files of this name.
        if extension(path)? == "mod" {
            return files.read(path, MODULE_BYTES).ok()?.contains(&0).then_some(Self::Media);
        }
        if !matches!(extension(path)?.as_str(), "json" | "tsx") {
            return Self::by_name(path);
        }
        let text = text_of(files, path)?;
        if TILED_MAP.fit(&text) || LDTK_PROJECT.fit(&text) {
            Some(Self::Map)
        } else if text.contains("<tileset ") || text.contains("\"tilewidth\"") {
            Some(Self::MapPart)
        } else if JSFXR_SOUND.fit(&text) {
            Some(Self::Media)
        } else {
            ASEPRITE_SHEET.fit(&text).then_some(Self::Sheet)
        }
    }
}

pub fn text_of(files: &dyn Files, path: &str) -> Option<String> {
    text::decode(&files.read(path, DATA_FILE_BYTES).ok()?).ok()
}

/// Whether a string could hardly be anything but the name of a file that a game reads.
pub fn looks_like_a_file(text: &str) -> bool {
    let is_data = matches!(extension(text).as_deref(), Some("json" | "txt" | "csv" | "tsv"));
    (is_data || Kind::by_name(text).is_some_and(|kind| kind != Kind::Script))
        && text.starts_with(char::is_alphanumeric)
        && !text.contains(['%', '{', '*', ':', '\n'])
}
