//! A map's object as a body.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, TAU};

use crate::base::math::{atan2, sin_cos};
use crate::base::problem::Result;
use crate::kit::shapes::{Point, X, Y, distance, read_box, read_point, read_points, turned};
use crate::value::{Arg, Key, Value};

/// Half the thickness of a polyline.
const LINE_RADIUS: f64 = 1.0;

pub fn from_object(arg: Arg<'_>) -> Result<Value> {
    let (object, bounds) = (Value::read(arg, "the object")?, read_box(arg)?);
    let angle = object.get("rotation").and_then(Value::as_number).unwrap_or(0.0);
    let (half, shape) = ([bounds.w / 2.0, bounds.h / 2.0], object.get("shape").and_then(Value::as_text));
    let middle = [bounds.x + half[X], bounds.y + half[Y]];
    let pivot = object
        .get("pivot")
        .map(|pivot| read_point(pivot.as_arg()))
        .transpose()?
        .unwrap_or([bounds.x, bounds.y]);
    let [dx, dy] = turned([middle[X] - pivot[X], middle[Y] - pivot[Y]], angle);
    let mut fields = vec![
        ("kind", "static".into()),
        ("x", (pivot[X] + dx).into()),
        ("y", (pivot[Y] + dy).into()),
        ("angle", angle.into()),
    ];
    let points = object.get("points").map(|points| read_points(points.as_arg(), usize::MAX)).transpose()?;
    let points = points.map(|points| {
        points.iter().map(|point| [point[X] - middle[X], point[Y] - middle[Y]]).collect::<Vec<_>>()
    });
    let capsule = |[x, y]: Point, r: f64, length: f64, angle: f64| {
        Value::map(
            [("x", x), ("y", y), ("r", r), ("length", length), ("angle", angle)]
                .map(|(name, number)| (name, number.into())),
        )
    };
    let flat = |points: &[Point]| Value::list(points.as_flattened().iter().copied());
    match (shape, points) {
        (Some("polyline"), Some(points)) => {
            let segment = |ends: &[Point]| {
                let ([x1, y1], [x2, y2]) = (ends[0], ends[1]);
                capsule(
                    [(x1 + x2) / 2.0, (y1 + y2) / 2.0],
                    LINE_RADIUS,
                    distance(ends[0], ends[1]),
                    atan2(y2 - y1, x2 - x1) - FRAC_PI_2,
                )
            };
            fields.push(("shapes", Value::list(points.windows(2).map(segment))));
        }
        (_, Some(points)) => fields.push(("points", flat(&points))),
        (Some("ellipse" | "capsule"), _) if bounds.w == bounds.h => fields.push(("r", half[X].into())),
        (Some("capsule"), _) => {
            let turn = if bounds.w > bounds.h { FRAC_PI_2 } else { 0.0 };
            fields.push((
                "shapes",
                Value::list([capsule([0.0; 2], half[X].min(half[Y]), (bounds.w - bounds.h).abs(), turn)]),
            ));
        }
        (Some("ellipse"), _) => {
            let corners = (0..24).map(|step| sin_cos(f64::from(step) * TAU / 24.0));
            fields.push((
                "points",
                flat(&corners.map(|(sin, cos)| [cos * half[X], sin * half[Y]]).collect::<Vec<_>>()),
            ));
        }
        _ => fields.extend([("w", bounds.w.into()), ("h", bounds.h.into())]),
    }
    fields.extend(
        ["id", "name", "class"].into_iter().filter_map(|name| Some((name, object.get(name)?.clone()))),
    );
    let mut body: BTreeMap<Key, Value> =
        fields.into_iter().map(|(name, value)| (name.into(), value)).collect();
    body.extend(
        object
            .get("properties")
            .into_iter()
            .flat_map(|own| own.entries(0))
            .map(|(name, value)| (name, value.clone())),
    );
    Ok(Value::map(body))
}
