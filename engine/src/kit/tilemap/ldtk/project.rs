//! What a project's levels share, and finding one of them.

use std::collections::BTreeMap;

use super::format::{self, EntityDefinition, LayerDefinition, Level, Root, World, damaged};
use super::tilesets::{Budget, Tileset};
use crate::assets::{Asset, Assets};
use crate::base::limits::{self, MAP_LEVELS, MAP_TILESETS};
use crate::base::problem::{Problem, Result, quoted};
use crate::kit::shapes::{Point, X, Y};
use crate::kit::tilemap::paths::{LEVEL_MARK, beside};

pub struct Project {
    pub(super) path: String,
    pub(super) grid: u32,
    /// Those of every world, in order. There is at least one.
    pub(super) levels: Vec<Entry>,
    /// The place of each level, by its `iid` and by its `uid`.
    places: BTreeMap<String, usize>,
    pub(super) layers: BTreeMap<i64, LayerDefinition>,
    pub(super) entities: BTreeMap<i64, EntityDefinition>,
    pub(super) tilesets: BTreeMap<i64, Tileset>,
}

pub(super) struct Entry {
    /// Such as `Cave`, or `Underworld/Cave` in a project of several worlds.
    pub name: String,
    /// In its world.
    pub at: Point,
    pub level: Level,
}

impl Asset for Project {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let Root { json_version, default_grid_size, defs, world_layout, levels, worlds } =
            format::read(path, assets)?;
        format::check_version(&json_version)?;
        let only = World { identifier: String::new(), world_layout, levels };
        let levels: Vec<_> = [only].into_iter().chain(worlds).flat_map(entries).collect();
        limits::check_count("the number of levels", levels.len() as u64, MAP_LEVELS)?;
        limits::check_count("the number of tilesets", defs.tilesets.len() as u64, MAP_TILESETS)?;
        if levels.is_empty() {
            return Err(damaged("it has no levels"));
        }
        let (mut places, mut names) = (BTreeMap::new(), BTreeMap::new());
        for (place, Entry { name, level, .. }) in levels.iter().enumerate() {
            if names.insert(name, place).is_some() {
                return Err(Problem::new(format!("two levels are called {}", quoted(name)))
                    .hint("rename one in LDtk"));
            }
            places.extend(level.iid.clone().into_iter().chain([level.uid.to_string()]).map(|id| (id, place)));
        }
        let mut budget = Budget::default();
        let tileset =
            |tileset: &format::Tileset| Ok((tileset.uid, Tileset::new(tileset, path, &mut budget)?));
        Ok(Self {
            path: path.to_owned(),
            grid: default_grid_size.unwrap_or(16).max(1),
            tilesets: defs.tilesets.iter().map(tileset).collect::<Result<_>>()?,
            layers: defs.layers.into_iter().map(|layer| (layer.uid, layer)).collect(),
            entities: defs.entities.into_iter().map(|entity| (entity.uid, entity)).collect(),
            levels,
            places,
        })
    }
}

/// The levels of a world that is a row or a column have no places in the file, so they are put end to end.
fn entries(World { identifier: world, world_layout, levels }: World) -> impl Iterator<Item = Entry> {
    let axis = match world_layout.as_deref() {
        Some("LinearHorizontal") => Some(X),
        Some("LinearVertical") => Some(Y),
        _ => None,
    };
    let mut next = [0.0; 2];
    levels.into_iter().map(move |level| {
        let mut at = [level.world_x, level.world_y];
        if let Some(axis) = axis {
            at = next;
            next[axis] += f64::from([level.px_wid, level.px_hei][axis]);
        }
        let name =
            if world.is_empty() { level.identifier.clone() } else { format!("{world}/{}", level.identifier) };
        Entry { name, at, level }
    })
}

impl Project {
    /// The world may be left out of a name that only one world has.
    pub fn find(&self, name: &str) -> Result<usize> {
        if let Some(place) = self.levels.iter().position(|entry| entry.name == name) {
            return Ok(place);
        }
        let mut found = self.levels.iter().enumerate().filter(|(_, entry)| entry.level.identifier == name);
        match (found.next(), found.next()) {
            (Some((place, _)), None) => Ok(place),
            (Some((_, first)), Some((_, second))) => {
                Err(Problem::new(format!("more than one world has a level {}", quoted(name))).hint(format!(
                    "name the world too, as in {} or {}",
                    quoted(&first.name),
                    quoted(&second.name)
                )))
            }
            _ => Err(Problem::unknown("level", name, self.levels.iter().map(|entry| &entry.name))
                .or_hint("the names are in `assets.map(path).levels`")),
        }
    }

    pub fn numbered(&self, number: i64, first_index: i64) -> Result<usize> {
        let place = usize::try_from(number.saturating_sub(first_index)).ok();
        place.filter(|place| *place < self.levels.len()).ok_or_else(|| {
            let last = first_index + self.levels.len() as i64 - 1;
            Problem::new(format!("there is no level {number}"))
                .hint(format!("give a level's name, or a number from {first_index} to {last}"))
        })
    }

    pub fn path_of(&self, place: usize) -> String {
        format!("{}{LEVEL_MARK}{}", self.path, self.levels[place].name)
    }

    /// The name of the level with this `iid` or `uid`.
    pub(super) fn name_of(&self, id: &str) -> Option<&str> {
        Some(&self.levels[*self.places.get(id)?].name)
    }

    /// Every path in a project starts at its folder, even in a level's own file.
    pub(super) fn beside(&self, name: &str) -> String {
        beside(&self.path, name)
    }
}
