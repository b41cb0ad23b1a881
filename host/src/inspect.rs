//! Whether a file that is brought into a project is whole, before any game has asked for it.

use std::rc::Rc;

use gamehost_engine::assets::data::Json;
use gamehost_engine::assets::{Aseprite, Assets, Clip, Csv, Font, Image, Memory, Music};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::draw::shader::Shader;
use gamehost_engine::kit::tilemap::TileMap;
use quick_xml::events::Event;

use crate::pack::choose::{Kind, extension};
use crate::pack::files::Listed;

/// The file is looked at alone, so that it is not blamed for another, and this far down, so that it may name one above.
const FOLDER: &str = "_/_/_/_/_/_/_/_/";

/// The problem names the file. One of no known kind has none.
pub fn inspect(path: &str, bytes: &[u8]) -> Result<()> {
    // A message cuts a long path short.
    let alone = format!("{FOLDER}file.{}", extension(path).unwrap_or_default());
    let assets = Assets::new(Rc::new(Memory::with([(&*alone, bytes)])?));
    let is_for_want_of_another = |problem: &Problem| {
        let mut absent = assets.hashes().into_iter().filter(|(_, hash)| hash.is_none());
        absent.any(|(other, _)| problem.message.contains(&*assets.missing(&other).message))
    };
    match decode(&alone, &assets) {
        Err(problem) if !is_for_want_of_another(&problem) => {
            let message = problem.message.replace(&format!("\"{alone}\""), &alone).replace(&alone, path);
            Err(Problem { message: message.into(), ..problem })
        }
        _ => Ok(()),
    }
}

fn decode(path: &str, assets: &Assets) -> Result<()> {
    match (Kind::of(&Listed(&**assets.source()), path), extension(path).unwrap_or_default().as_str()) {
        (Some(Kind::Map), _) => TileMap::check(path, assets),
        // Another tool's JSON can look like a sheet or a sound.
        (_, "json" | "tsj" | "tj" | "tiled-project" | "ldtkl") => assets.load::<Json>(path).map(drop),
        (_, "csv" | "tsv") => assets.load::<Csv>(path).map(drop),
        (_, "png" | "jpg" | "jpeg") => assets.load::<Image>(path).map(drop),
        // A recording may be too long for an effect, and an empty one is no music.
        (Some(Kind::Media), _) => assets
            .load::<Music>(path)
            .map(drop)
            .or_else(|problem| assets.load::<Clip>(path).map(drop).or(Err(problem))),
        (Some(Kind::MapPart), _) => check_xml(path, assets).map_err(|problem| problem.within(path)),
        (Some(Kind::Font), _) => assets.load::<Font>(path).map(drop),
        (Some(Kind::Sheet), _) => assets.load::<Aseprite>(path).map(drop),
        (Some(Kind::Shader), _) => assets.load::<Shader>(path).map(drop),
        (Some(Kind::Script) | None, _) => Ok(()),
    }
}

/// A tileset or a template means nothing without its map, so this sees only that its tags are whole.
fn check_xml(path: &str, assets: &Assets) -> Result<()> {
    let damaged = |reason: &dyn std::fmt::Display| {
        Problem::new(format!("the file is damaged: {reason}")).hint("open it in Tiled and save it again")
    };
    let text = assets.text(path)?;
    let (mut reader, mut depth, mut has_tags) = (quick_xml::Reader::from_str(&text), 0, false);
    loop {
        match reader.read_event().map_err(|error| damaged(&error))? {
            Event::Start(_) => depth += 1,
            Event::End(_) => (depth, has_tags) = (depth - 1, true),
            Event::Empty(_) => has_tags = true,
            Event::Eof if depth == 0 && has_tags => return Ok(()),
            Event::Eof => return Err(damaged(&"it is cut short")),
            _ => {}
        }
    }
}
