//! What the numbers in a layer stand for: the tiles of a tileset, or the values of an integer grid.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::format::{self, LayerDefinition, color, damaged};
use crate::assets::Image;
use crate::base::limits::{self, MAP_CELLS, MAP_PARTS, MAP_TILES, PATH_BYTES};
use crate::base::math::Rect;
use crate::base::pixel::premultiplied;
use crate::base::problem::{Problem, Result, quoted};
use crate::kit::tilemap::paths::beside;
use crate::kit::tilemap::tile::{Picture, Tile};
use crate::kit::tilemap::{NUMBER, Tiles};
use crate::value::{Key, Value};

/// What a project, or one level, has used of its limits.
#[derive(Default)]
pub struct Budget {
    tiles: u64,
    cells: u64,
    parts: u64,
}

impl Budget {
    fn add_tiles(&mut self, count: u64) -> Result<()> {
        self.tiles = self.tiles.saturating_add(count);
        limits::check_count("the number of tiles in the map's tilesets", self.tiles, MAP_TILES)
    }

    pub fn add_cells(&mut self, count: u64) -> Result<()> {
        self.cells = self.cells.saturating_add(count);
        limits::check_count("the number of cells in the map's layers", self.cells, MAP_CELLS)
    }

    pub fn add_parts(&mut self, count: usize) -> Result<()> {
        self.parts = self.parts.saturating_add(count as u64);
        limits::check_count("the number of objects and properties", self.parts, MAP_PARTS)
    }

    /// For a text that is copied from a definition, in which a long one counts for more.
    pub fn add_copy(&mut self, text: &str) -> Result<()> {
        self.add_parts(1 + text.len() / 256)
    }

    /// Counts its values before they are made.
    pub fn parse(&mut self, json: &str) -> Result<Option<serde_json::Value>> {
        self.add_parts(1 + json.matches(',').count())?;
        Ok(serde_json::from_str(json).ok())
    }
}

pub struct Tileset {
    pub image: Option<Rc<str>>,
    pub side: f64,
    /// By their ids plus 1, as in Tiled's first tileset.
    pub tiles: Rc<Tiles>,
}

impl Tileset {
    pub fn new(tileset: &format::Tileset, project: &str, budget: &mut Budget) -> Result<Self> {
        let image: Option<Rc<str>> = tileset.rel_path.as_ref().map(|name| beside(project, name).into());
        if let Some(path) = image.as_ref().filter(|path| path.len() > PATH_BYTES) {
            return Err(Problem::new(format!("{} is not a file name", quoted(path))));
        }
        let [side, spacing, padding] =
            [tileset.tile_grid_size, tileset.spacing, tileset.padding].map(u64::from);
        if side == 0 {
            return Err(damaged("a tileset's tiles have no size"));
        }
        // A tile that the image's edge cuts short counts.
        let [columns, rows] = [tileset.px_wid, tileset.px_hei]
            .map(|length| u64::from(length).saturating_sub(2 * padding).div_ceil(side + spacing));
        budget.add_tiles(columns * rows)?;
        let (mut tags, mut data) = (BTreeMap::<u32, Vec<&str>>::new(), BTreeMap::new());
        for tag in &tileset.enum_tags {
            for id in &tag.tile_ids {
                budget.add_copy(&tag.enum_value_id)?;
                tags.entry(*id).or_default().push(&tag.enum_value_id);
            }
        }
        for custom in &tileset.custom_data {
            data.insert(custom.tile_id, custom_properties(&custom.data, budget)?);
        }
        let tile = |id: u32| {
            let [x, y] = [u64::from(id) % columns, u64::from(id) / columns]
                .map(|place| (padding + place * (side + spacing)) as f64);
            let source = Rect { x, y, w: side as f64, h: side as f64 };
            let (tags, mut properties) =
                (tags.remove(&id).unwrap_or_default(), data.remove(&id).unwrap_or_default());
            if !tags.is_empty() {
                properties.push(("tags".into(), Value::list(tags.iter().copied())));
            }
            let picture = image.clone().map(|path| Picture { path, keyed: None, source });
            (id + 1, Rc::new(described(Tile::showing(picture), &tags, Value::map(properties))))
        };
        let tiles = Rc::new((0..(columns * rows) as u32).map(tile).collect());
        Ok(Self { image, side: side as f64, tiles })
    }
}

/// The fields of a JSON object, and any other text as `data`.
fn custom_properties(text: &str, budget: &mut Budget) -> Result<Vec<(Key, Value)>> {
    Ok(match budget.parse(text)?.filter(serde_json::Value::is_object).map(Value::from_outside) {
        Some(fields) => fields.entries(0).map(|(name, value)| (name, value.clone())).collect(),
        None => vec![("data".into(), text.into())],
    })
}

/// The first of `names` is its class. LDtk has no properties for a grid's values, so a name can say how one collides.
fn described(tile: Tile, names: &[&str], properties: Value) -> Tile {
    let is_called = |word: &str| names.iter().any(|name| name.replace('_', "").eq_ignore_ascii_case(word));
    let flag = |name| if let Some(Value::Bool(flag)) = properties.get(name) { Some(*flag) } else { None };
    Tile {
        class: names.first().copied().unwrap_or_default().into(),
        solid: flag("solid").unwrap_or(!is_called("notsolid")),
        one_way: flag("one_way").or(is_called("oneway").then_some(true)),
        properties,
        ..tile
    }
}

/// Each value looks like its picture among `looks`, or else is a square of its colour.
pub fn grid_values(
    layer: &LayerDefinition,
    looks: &BTreeMap<u32, Picture>,
    budget: &mut Budget,
) -> Result<Tiles> {
    budget.add_tiles((layer.int_grid_values.len() + layer.int_grid_values_groups.len()) as u64)?;
    let groups: BTreeMap<_, _> =
        layer.int_grid_values_groups.iter().map(|group| (group.uid, group.identifier.as_deref())).collect();
    let mut tiles = Tiles::default();
    for value in layer.int_grid_values.iter().filter(|value| (1..=NUMBER).contains(&value.value)) {
        let (color, group) = (color(&value.color)?, value.group_uid.and_then(|uid| *groups.get(&uid)?));
        let square = || Picture {
            path: "".into(),
            keyed: Some(Rc::new(Image::from_pixels(1, 1, vec![premultiplied(color)]))),
            source: Rect { x: 0.0, y: 0.0, w: 1.0, h: 1.0 },
        };
        let picture = looks.get(&value.value).cloned().unwrap_or_else(square);
        let names = [value.identifier.as_deref().unwrap_or_default(), group.unwrap_or_default()];
        names.iter().try_for_each(|name| budget.add_copy(name))?;
        let properties =
            [("color", color.into())].into_iter().chain(group.map(|name| ("group", name.into())));
        let tile = Tile { fills_cell: true, ..Tile::showing(Some(picture)) };
        tiles.insert(value.value, Rc::new(described(tile, &names, Value::map(properties))));
    }
    Ok(tiles)
}
