//! The fields of entities and levels, as properties.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

use super::Project;
use super::format::{Field, TileBox, color, damaged};
use super::tilesets::Budget;
use crate::base::math::vec2;
use crate::base::problem::{Result, quoted};
use crate::kit::shapes::{Point, X, Y};
use crate::value::{Key, Value};

/// Reads those of one level.
pub struct Fields<'a> {
    pub project: &'a Project,
    pub budget: Budget,
    /// The level of each entity that a field refers to, by the entity's id.
    pub level_of: BTreeMap<Key, Value>,
}

/// What a point is a cell of.
#[derive(Clone, Copy)]
pub struct Grid {
    pub side: f64,
    pub offset: Point,
}

impl Fields<'_> {
    /// Without those that have no value.
    pub fn properties(&mut self, fields: &[Field], grid: Grid) -> Result<Value> {
        let mut properties = Vec::new();
        for Field { name, kind, value } in fields {
            let Some(text) = value else { continue };
            let wrong =
                || damaged(format_args!("the field {} is not of the type {}", quoted(name), quoted(kind)));
            let json = self.budget.parse(text.get())?.ok_or_else(wrong)?;
            let item_kind = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
            let value = match item_kind.zip(json.as_array()) {
                Some((kind, items)) => items
                    .iter()
                    .map(|item| self.value(kind, item, grid))
                    .collect::<Option<Vec<_>>>()
                    .map(Value::list),
                None => self.value(kind, &json, grid),
            };
            properties.push((name.as_str(), value.ok_or_else(wrong)?));
        }
        Ok(Value::map(properties.into_iter().filter(|(_, value)| !matches!(value, Value::Nil))))
    }

    fn value(&mut self, kind: &str, json: &Json, grid: Grid) -> Option<Value> {
        Some(match kind {
            _ if json.is_null() => Value::Nil,
            "Float" => json.as_f64()?.into(),
            "Color" => color(json.as_str()?).ok()?.into(),
            "FilePath" => self.project.beside(json.as_str()?).into(),
            "Point" => {
                let cell = [json["cx"].as_i64()?, json["cy"].as_i64()?];
                let [x, y] =
                    [X, Y].map(|axis| (grid.offset[axis] + (cell[axis] as f64 + 0.5) * grid.side) as f32);
                vec2(x, y).into()
            }
            "Tile" => self.sprite(&TileBox::deserialize(json).ok()?).into(),
            "EntityRef" => {
                let id = json["entityIid"].as_str()?;
                let level = json["levelIid"].as_str().and_then(|level| self.project.name_of(level));
                self.level_of.extend(level.map(|name| (id.into(), name.into())));
                id.into()
            }
            _ => Value::from_outside(json.clone()),
        })
    }

    /// `{path, src}`, for `gfx.sprite`. Nothing for one of the icons that are built into LDtk.
    pub fn sprite(&self, tile: &TileBox) -> Option<Value> {
        let path = self.project.tilesets.get(&tile.tileset_uid)?.image.as_deref()?;
        Some(Value::map([("path", path.into()), ("src", Value::list(tile.source().map(i64::from)))]))
    }
}
