//! The shapes that an object can have.

use std::f64::consts::TAU;

use super::node::{Node, is_drawable};
use crate::base::math::sin_cos;
use crate::base::problem::{Result, quoted};
use crate::kit::shapes::{Point, X, Y, turned};

const SHAPES: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];
const ROUND_SIDES: u32 = 16;

pub fn shape(object: &Node) -> Option<&Node> {
    object.children.iter().find(|child| SHAPES.contains(&child.name.as_str()))
}

/// A polygon's or a polyline's, from the object's position.
pub fn points(object: &Node) -> Result<Vec<Point>> {
    let number = |text: &str| text.parse().ok().filter(|number| is_drawable(*number));
    let point = |text: &str| {
        let point = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        point.ok_or_else(|| object.damaged(format_args!("{} is not a point", quoted(text))))
    };
    shape(object).map_or("", |shape| shape.string("points")).split_whitespace().map(point).collect()
}

/// Its edge before rotation, from its position.
pub fn edge(object: &Node) -> Result<Vec<Point>> {
    let [w, h] = object.point(["width", "height"], 0.0)?;
    let rounded = |radius: Point| {
        let corner = |step| {
            let (sin, cos) = sin_cos((f64::from(step) + 0.5) * TAU / f64::from(ROUND_SIDES));
            let along = |side: f64, radius: f64, part: f64| {
                side / 2.0 + (side / 2.0 - radius).copysign(part) + radius * part
            };
            [along(w, radius[X], cos), along(h, radius[Y], sin)]
        };
        (0..ROUND_SIDES).map(corner).collect()
    };
    Ok(match shape(object).map(|shape| shape.name.as_str()) {
        Some("polygon" | "polyline" | "point") => points(object)?,
        Some("ellipse") => rounded([w / 2.0, h / 2.0]),
        Some("capsule") => rounded([w.min(h) / 2.0; 2]),
        _ if w == 0.0 && h == 0.0 => Vec::new(),
        _ => vec![[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]],
    })
}

/// Of one of a tile's collision shapes, in the tile's picture.
pub fn outline(object: &Node) -> Result<Vec<Point>> {
    let ([x, y], angle) = (object.point(["x", "y"], 0.0)?, object.number("rotation", 0.0)?.to_radians());
    Ok(edge(object)?.into_iter().map(|point| turned(point, angle)).map(|[dx, dy]| [x + dx, y + dy]).collect())
}
