//! Shapes as the convex pieces that the solver takes.

use rapier2d::parry::transformation::hertel_mehlhorn;
use rapier2d::prelude::{Pose, Rotation, SharedShape, Vector};

use super::body::{Form, Shape};
use crate::base::geometry::{crosses_itself, point};
use crate::base::math::sin_cos;
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::Point;

pub type Piece = (Pose, SharedShape);

pub fn vector([x, y]: Point) -> Vector {
    Vector::new(x as f32, y as f32)
}

/// With our own maths, which is the same everywhere.
pub fn pose(at: Point, angle: f64) -> Pose {
    let (sin, cos) = if angle == 0.0 { (0.0, 1.0) } else { sin_cos(angle) };
    Pose::from_parts(vector(at), Rotation::from_cos_sin_unchecked(cos as f32, sin as f32))
}

pub fn pieces(shapes: &[Shape]) -> Result<Vec<Piece>> {
    let mut pieces = Vec::with_capacity(shapes.len());
    for Shape { form, at, angle } in shapes {
        let mut add = |shape| pieces.push((pose(*at, *angle), shape));
        match *form {
            Form::Box { w, h } => add(SharedShape::cuboid((w / 2.0) as f32, (h / 2.0) as f32)),
            Form::Capsule { r, length } if length < 1e-3 => add(SharedShape::ball(r as f32)),
            Form::Capsule { r, length } => add(SharedShape::capsule_y((length / 2.0) as f32, r as f32)),
            Form::Polygon(ref points) => convex_parts(points)?.into_iter().for_each(add),
        }
    }
    Ok(pieces)
}

fn convex_parts(points: &[Point]) -> Result<Vec<SharedShape>> {
    if crosses_itself(&points.iter().map(|[x, y]| point(*x, *y)).collect::<Vec<_>>()) {
        return Err(
            Problem::new("its polygon crosses itself").hint("list the points in order round its edge")
        );
    }
    let corners: Vec<_> = points.iter().copied().map(vector).collect();
    let area = |[a, b, c]: [u32; 3]| {
        (corners[b as usize] - corners[a as usize]).perp_dot(corners[c as usize] - corners[a as usize])
    };
    let indices = earcutr::earcut(points.as_flattened(), &[], 2).unwrap_or_default();
    let triangles: Vec<_> =
        (indices.chunks_exact(3).map(|corners| [0, 1, 2].map(|place| corners[place] as u32)))
            .filter(|triangle| area(*triangle).abs() > 1e-4)
            .map(|[a, b, c]| if area([a, b, c]) > 0.0 { [a, b, c] } else { [a, c, b] })
            .collect();
    let parts: Vec<_> =
        hertel_mehlhorn(&corners, &triangles).into_iter().filter_map(SharedShape::convex_polyline).collect();
    if parts.is_empty() {
        return Err(
            Problem::new("its polygon has no area").hint("give three points or more, not all on one line")
        );
    }
    Ok(parts)
}
