//! Tiled's custom properties as plain data.

use std::path::Path;

use tiled::{Properties, PropertyValue};

use crate::assets::normalized;
use crate::base::color::Color;
use crate::base::math::widened;
use crate::value::Value;

/// A path from the game's folder. One that leaves it stays as it is, to be refused when it is used.
pub fn game_path(path: &Path) -> String {
    let path = path.to_string_lossy();
    normalized(&path).unwrap_or_else(|_| path.into_owned())
}

pub fn flag(properties: &Properties, name: &str) -> Option<bool> {
    match properties.get(name)? {
        PropertyValue::BoolValue(flag) => Some(*flag),
        // A new property is a string until its type is chosen.
        PropertyValue::StringValue(text) => text.trim().to_lowercase().parse().ok(),
        _ => None,
    }
}

/// `file` is the map or tileset that holds them.
pub fn to_value(properties: &Properties, file: &Path) -> Value {
    Value::map(properties.iter().map(|(name, property)| (name.as_str(), convert(property, file))))
}

fn convert(property: &PropertyValue, file: &Path) -> Value {
    match property {
        PropertyValue::BoolValue(flag) => (*flag).into(),
        PropertyValue::FloatValue(number) => widened(*number).into(),
        PropertyValue::IntValue(number) => i64::from(*number).into(),
        PropertyValue::ColorValue(c) => Color { r: c.red, g: c.green, b: c.blue, a: c.alpha }.into(),
        PropertyValue::StringValue(text) => text.as_str().into(),
        PropertyValue::FileValue(path) if path.is_empty() => "".into(),
        PropertyValue::FileValue(path) => game_path(&file.with_file_name(path)).into(),
        PropertyValue::ObjectValue(id) => (*id).into(),
        PropertyValue::ListValue(items) => Value::list(items.iter().map(|item| convert(item, file))),
        PropertyValue::ClassValue { properties, .. } => to_value(properties, file),
    }
}
