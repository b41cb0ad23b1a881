//! From a path to a map. A level of an LDtk project has a path of its own, such as `world.ldtk#Cave`, so a layer, the
//! cache and a reload need know nothing of levels.

use std::rc::Rc;

use super::ldtk::Project;
use super::paths::split_level;
use super::{TileMap, tiled};
use crate::assets::{Asset, Assets};
use crate::base::extras;
use crate::base::problem::{Problem, Result, quoted};
use crate::value::Arg;

impl Asset for TileMap {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        match split_level(path) {
            (file, level) if is_ldtk(file, assets) => {
                if !extras::are_linked() {
                    return Err(extras::missing());
                }
                let project = assets.load::<Project>(file)?;
                let place = level.map_or(Ok(0), |name| project.find(name));
                place
                    .and_then(|place| project.level(place, assets))
                    .map_err(|problem| problem.within(quoted(file)))
            }
            _ if !extras::has_common() => {
                Err(assets.bytes(path).err().unwrap_or_else(extras::missing).within(quoted(path)))
            }
            _ => tiled::read(path, assets).map_err(|problem| problem.within(quoted(path))),
        }
    }

    fn file(path: &str) -> &str {
        split_level(path).0
    }

    /// A project names itself, as it is an asset too.
    fn blame(_: &str, problem: Problem) -> Problem {
        problem
    }
}

impl TileMap {
    /// `level` is nothing, a name, or a place among the project's levels, which are counted from `first_index`.
    pub fn load(path: &str, level: Arg<'_>, first_index: i64, assets: &Assets) -> Result<Rc<Self>> {
        if level.is_nil() {
            return assets.load(path);
        }
        let file = Self::file(path);
        let number = || level.integer().map_err(|_| level.mismatch("a level's name or number"));
        if !is_ldtk(file, assets) {
            let map = assets.load(path)?;
            let Arg::Text(name) = level else {
                // `list.map(paths, assets.map)` passes an index.
                return number().and(Ok(map));
            };
            return Err(Problem::new(format!(
                "{} is a Tiled map, so it has no level {}",
                quoted(path),
                quoted(name)
            ))
            .hint("leave out the level, which is for LDtk's projects"));
        }
        if !extras::are_linked() {
            return Err(extras::missing());
        }
        let project = assets.load::<Project>(file)?;
        let place = match level {
            Arg::Text(name) => project.find(name),
            _ => project.numbered(number()?, first_index),
        };
        assets.load(&project.path_of(place.map_err(|problem| problem.within(quoted(file)))?))
    }

    /// Reads the map at `path`, with every level that it has.
    pub fn check(path: &str, assets: &Assets) -> Result<()> {
        if !is_ldtk(path, assets) {
            return assets.load::<Self>(path).map(drop);
        }
        assets.load::<Project>(path)?.check(assets).map_err(|problem| problem.within(quoted(path)))
    }
}

/// A project may be saved as `.json` too.
fn is_ldtk(file: &str, assets: &Assets) -> bool {
    let has_marks = |text: String| text.contains("\"jsonVersion\"") && text.contains("\"defs\"");
    match file.to_ascii_lowercase().rsplit('.').next() {
        Some("json") => assets.is_loaded::<Project>(file) || assets.text(file).is_ok_and(has_marks),
        ending => ending == Some("ldtk"),
    }
}
