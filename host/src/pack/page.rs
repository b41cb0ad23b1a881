//! A game as a page: its pack, and the web runtime that it needs.

use std::io::Read;

use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::GameCode;
use quick_xml::escape::escape;

use super::bundle::{Entry, PACK_FILE};
use super::choose::runtime::WebRuntime;
use super::contents::Contents;
use super::licences;
use super::listing::size;
use crate::icon::Icon;

/// The most that itch.io takes in one file of a page. No page of ours reaches its other limits without passing this.
const ITCH_FILE_BYTES: u64 = 200_000_000;

/// The files of the runtime's folder that every page has as they are.
const COPIED: [&str; 2] = ["player.js", "player.css"];
const TEMPLATE: &str = "index.html";

pub struct Page<'a> {
    game: &'a GameCode,
    language: &'static str,
    /// The names of its program's two files in the runtime's folder.
    module: String,
    glue: String,
}

impl<'a> Page<'a> {
    pub fn of(game: &'a GameCode, contents: &Contents<'_>) -> Result<Self> {
        let language = game.language().extensions[0];
        let runtime = if game.config.relay.is_some() { WebRuntime::Full } else { contents.web_runtime()? };
        let program = format!("{language}{}", runtime.suffix());
        Ok(Self { game, language, module: format!("{program}.wasm.xz"), glue: format!("{program}.js") })
    }

    /// Each name that `entries` will ask for.
    pub fn runtime_files(&self) -> impl Iterator<Item = &str> {
        [&self.module, &self.glue, TEMPLATE].into_iter().chain(COPIED)
    }

    /// `read` gives a file of the runtime's folder.
    pub fn entries(
        &self,
        pack: impl Read + 'static,
        pack_bytes: u64,
        read: impl Fn(&str) -> Result<Vec<u8>>,
    ) -> Result<Vec<Entry>> {
        let (language, module) = (self.language, read(&self.module)?);
        // The title is last, so that nothing in it is taken for a place to fill.
        let page = String::from_utf8_lossy(&read(TEMPLATE)?)
            .replace("{{language}}", language)
            .replace("{{bytes}}", &(pack_bytes + module.len() as u64).to_string())
            .replace("{{title}}", &escaped_title(self.game));
        let mut entries = vec![
            Entry::of_file(PACK_FILE, pack),
            Entry::new(licences::FILE, licences::WEB),
            Entry::new(format!("{language}.wasm.xz"), module),
            Entry::new(format!("{language}.js"), read(&self.glue)?),
            Entry::new("icon.png", Icon::of(&self.game.config, self.game.assets()).png(192)),
        ];
        for name in COPIED {
            entries.push(Entry::new(name, read(name)?));
        }
        entries.push(Entry::new(TEMPLATE, page));
        Ok(entries)
    }
}

/// As text in HTML or XML.
pub fn escaped_title(game: &GameCode) -> String {
    escape(&game.config.title.replace(char::is_control, " ")).into_owned()
}

pub fn itch_warning(pack_bytes: u64) -> Option<Problem> {
    (pack_bytes > ITCH_FILE_BYTES).then(|| {
        Problem::new(format!(
            "warning: itch.io will refuse this page: its {PACK_FILE} is {}, and no file may be over 200 MB",
            size(pack_bytes)
        ))
        .hint("make the largest files smaller, such as WAV music as Ogg, or offer the game as a download")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_over_itch_ios_limit_is_warned_of() {
        assert_eq!(itch_warning(200_000_000), None);
        assert!(itch_warning(201_500_000).unwrap().message.contains("game.pack is 201.5 MB"));
    }
}
