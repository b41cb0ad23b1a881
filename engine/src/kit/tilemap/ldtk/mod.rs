//! Reads LDtk's projects. Each level becomes a map of its own, when it is first asked for.
//!
//! LDtk saves what its rules have drawn, so none is run here.

mod entities;
mod fields;
mod format;
mod layers;
mod level;
mod project;
mod tilesets;

pub use project::Project;

use super::TileMap;
use crate::assets::{Assets, Image};
use crate::base::problem::{Result, quoted};

impl Project {
    /// The level at a place that `find` or `numbered` gave.
    pub fn level(&self, place: usize, assets: &Assets) -> Result<TileMap> {
        let entry = &self.levels[place];
        let Some(file) =
            entry.level.external_rel_path.as_ref().filter(|_| entry.level.layer_instances.is_none())
        else {
            return level::read(self, place, &entry.level, assets)
                .map_err(|problem| problem.within(format_args!("the level {}", quoted(&entry.name))));
        };
        let path = self.beside(file);
        let own = format::read(&path, assets);
        own.and_then(|own| level::read(self, place, &own, assets))
            .map_err(|problem| problem.within(quoted(&path)))
    }

    /// Reads every level, and opens every image.
    pub fn check(&self, assets: &Assets) -> Result<()> {
        let backgrounds =
            self.levels.iter().filter_map(|entry| Some(self.beside(entry.level.bg_rel_path.as_ref()?)));
        for path in self
            .tilesets
            .values()
            .filter_map(|tileset| tileset.image.as_deref().map(String::from))
            .chain(backgrounds)
        {
            // As in a Tiled map, a bad image is an error only once it is drawn.
            let _ = Image::size_at(&path, assets);
        }
        (0..self.levels.len()).try_for_each(|place| self.level(place, assets).map(drop))
    }
}
