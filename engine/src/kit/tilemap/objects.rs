//! A map's objects: as plain data for scripts and, where they show a tile, as something to draw.

use std::rc::Rc;

use tiled::{ObjectAlignment, ObjectShape};

use super::properties::to_value;
use super::tileset::Tile;
use crate::base::math::{Rect, vec2, widened};
use crate::kit::shapes::Point;
use crate::value::Value;

pub struct TileObject {
    pub tile: Rc<Tile>,
    /// Before rotation, in its layer.
    pub bounds: Rect,
    /// The point that it turns around.
    pub anchor: Point,
    pub rotation: f64,
    pub flip: [bool; 2],
    pub opacity: f32,
}

/// A polygon's or a polyline's points, from the object's position.
pub fn points<'a>(object: &'a tiled::Object<'_>) -> &'a [(f32, f32)] {
    match &object.shape {
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => points,
        _ => &[],
    }
}

/// The object's box before rotation. Tiled places a tile object by its bottom left, unless its tileset says otherwise.
fn bounds(object: &tiled::Object<'_>, tile: Option<&Tile>) -> Rect {
    let (x, y) = (widened(object.x), widened(object.y));
    let (w, h) = match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => (widened(width), widened(height)),
        _ => {
            let extent = |part: fn(&(f32, f32)) -> f32| {
                [f32::min, f32::max]
                    .map(|pick| widened(points(object).iter().map(part).reduce(pick).unwrap_or(0.0)))
            };
            let ([left, right], [top, bottom]) = (extent(|point| point.0), extent(|point| point.1));
            return Rect { x: x + left, y: y + top, w: right - left, h: bottom - top };
        }
    };
    let Some(placed) = object.get_tile() else { return Rect { x, y, w, h } };
    let natural = tile.and_then(|tile| tile.picture(0)).filter(|_| w == 0.0 && h == 0.0);
    let (w, h) = natural.map_or((w, h), |picture| (picture.source.w, picture.source.h));
    let (across, down) = match placed.get_tileset().object_alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    };
    Rect { x: x - across * w, y: y - down * h, w, h }
}

impl TileObject {
    pub fn new(object: &tiled::Object<'_>, tile: Rc<Tile>) -> Self {
        Self {
            bounds: bounds(object, Some(&tile)),
            anchor: [widened(object.x), widened(object.y)],
            rotation: f64::from(object.rotation).to_radians(),
            flip: object.tile_data().map_or([false; 2], |data| [data.flip_h, data.flip_v]),
            opacity: object.opacity,
            tile,
        }
    }
}

/// As in Tiled, a tile object has its tile's class and properties unless it sets its own.
pub fn to_data(object: &tiled::Object<'_>, tile: Option<&Tile>, [dx, dy]: Point) -> Value {
    let Rect { x, y, w, h } = bounds(object, tile);
    let own = to_value(&object.properties, &object.map().source);
    let inherited = tile.into_iter().flat_map(|tile| tile.properties.entries(0));
    let properties = Value::map(inherited.chain(own.entries(0)).map(|(name, value)| (name, value.clone())));
    let class = match tile {
        Some(tile) if object.user_type.is_empty() => Value::Text(tile.class.clone()),
        _ => object.user_type.as_str().into(),
    };
    let mut fields = vec![
        ("id", object.id().into()),
        ("name", object.name.as_str().into()),
        ("class", class),
        ("x", (x + dx).into()),
        ("y", (y + dy).into()),
        ("w", w.into()),
        ("h", h.into()),
        ("properties", properties),
    ];
    if !points(object).is_empty() {
        let origin = vec2(object.x + dx as f32, object.y + dy as f32);
        fields.push(("points", Value::list(points(object).iter().map(|(x, y)| origin + vec2(*x, *y)))));
    }
    Value::map(fields)
}
