//! The parts of LDtk's JSON that a game needs, from version 0.8 on. A name that starts with `__` is one that LDtk works
//! out for importers.

use std::fmt::Display;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;

use crate::assets::Assets;
use crate::base::color::Color;
use crate::base::limits::{self, MAP_BYTES};
use crate::base::problem::{Problem, Result, quoted};

pub fn damaged(reason: impl Display) -> Problem {
    Problem::new(format!("the file is damaged: {reason}")).hint("open the project in LDtk and save it again")
}

pub fn color(text: &str) -> Result<Color> {
    Color::parse(text).map_err(|_| damaged(format_args!("{} is not a colour", quoted(text))))
}

pub fn read<T: DeserializeOwned>(path: &str, assets: &Assets) -> Result<T> {
    limits::check_bytes("the file's size", assets.bytes(path)?.len() as u64, MAP_BYTES)?;
    let text = assets.text(path)?;
    serde_json::from_str(&text).map_err(|error| {
        let (message, line, column) = (error.to_string(), error.line(), error.column());
        let reason = if error.is_eof() {
            "it ends too early"
        } else {
            message.split(" at line ").next().unwrap_or_default()
        };
        let other = serde_json::from_str(&text).ok().and_then(|header: Header| header.problem());
        other.unwrap_or_else(|| damaged(reason).within(format_args!("line {line}, column {column}")))
    })
}

/// What tells why a file that is sound JSON could not be read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    json_version: Option<String>,
    layer_instances: Option<IgnoredAny>,
}

impl Header {
    fn problem(self) -> Option<Problem> {
        match self.json_version {
            Some(version) => check_version(&version).err(),
            None => self.layer_instances.is_none().then(|| {
                Problem::new("it is JSON, but not from LDtk")
                    .hint("give the path of the project's .ldtk file")
            }),
        }
    }
}

pub fn check_version(version: &str) -> Result<()> {
    if version.split('.').map(|part| part.parse().unwrap_or(0)).ge([0u32, 8]) {
        return Ok(());
    }
    Err(Problem::new(format!("it is from LDtk {}, and the oldest that can be read is 0.8", quoted(version)))
        .hint("open it in a newer LDtk and save it again"))
}

fn one() -> f32 {
    1.0
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Root {
    pub json_version: String,
    pub default_grid_size: Option<u32>,
    pub defs: Definitions,
    pub world_layout: Option<String>,
    /// Empty if there are `worlds`.
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub identifier: Option<String>,
    pub display_opacity: Option<f32>,
    #[serde(default)]
    pub int_grid_values: Vec<GridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<GridGroup>,
    #[serde(default)]
    pub parallax_factor_x: f64,
    #[serde(default)]
    pub parallax_factor_y: f64,
    #[serde(default)]
    pub parallax_scaling: bool,
    #[serde(default)]
    pub tile_pivot_x: f64,
    #[serde(default)]
    pub tile_pivot_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GridValue {
    pub value: u32,
    pub identifier: Option<String>,
    pub color: String,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct GridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    #[serde(default)]
    pub tags: Vec<String>,
    pub tile_render_mode: Option<String>,
    #[serde(default = "one")]
    pub tile_opacity: f32,
    /// Top, right, bottom and left.
    #[serde(default)]
    pub nine_slice_borders: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    /// Nothing for the icons that are built into LDtk.
    pub rel_path: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    pub tile_grid_size: u32,
    #[serde(default)]
    pub spacing: u32,
    #[serde(default)]
    pub padding: u32,
    #[serde(default)]
    pub enum_tags: Vec<Tag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub uid: i64,
    pub iid: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(default)]
    pub world_x: f64,
    #[serde(default)]
    pub world_y: f64,
    #[serde(default)]
    pub world_depth: i64,
    #[serde(rename = "__bgColor")]
    pub bg_color: String,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_place: Option<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// The top one first. Nothing if the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(rename = "__neighbours", default)]
    pub neighbours: Vec<Neighbour>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Neighbour {
    pub level_iid: Option<String>,
    pub level_uid: Option<i64>,
    pub dir: String,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid: u32,
    #[serde(rename = "__opacity", default = "one")]
    pub opacity: f32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    pub src: [i32; 2],
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "t")]
    pub id: u32,
    #[serde(rename = "a", default = "one")]
    pub opacity: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    #[serde(rename = "__tile")]
    pub tile: Option<TileBox>,
    pub iid: Option<String>,
    pub def_uid: i64,
    pub px: [f64; 2],
    pub width: u32,
    pub height: u32,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct TileBox {
    pub tileset_uid: i64,
    x: i32,
    y: i32,
    w: i32,
    h: i32,
    /// In place of those, before 1.0.
    src_rect: Option<[i32; 4]>,
}

impl TileBox {
    pub fn source(&self) -> [i32; 4] {
        self.src_rect.unwrap_or([self.x, self.y, self.w, self.h])
    }
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Option<Box<RawValue>>,
}
