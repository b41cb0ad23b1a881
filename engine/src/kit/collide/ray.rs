//! The first obstacle on a line.

use super::Obstacles;
use crate::base::math::{Vec2, vec2};
use crate::kit::shapes::{Obstacle, Point, X, Y, distance};
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub point: Point,
    /// Out of the side that was hit. Zero for a ray that starts inside.
    pub normal: Vec2,
    pub distance: f64,
}

impl From<RayHit> for Value {
    fn from(hit: RayHit) -> Self {
        Self::map([
            ("x", hit.point[X].into()),
            ("y", hit.point[Y].into()),
            ("normal", hit.normal.into()),
            ("distance", hit.distance.into()),
        ])
    }
}

/// Where the line is in an obstacle, in parts of the ray's length.
#[derive(Clone, Copy)]
struct Crossing {
    enters: f64,
    leaves: f64,
    axis: usize,
    /// The entered side's place on `axis`.
    side: f64,
    /// For a ray that runs exactly along an edge: whether it is the high one.
    along_edge: Option<bool>,
}

pub fn raycast(from: Point, to: Point, obstacles: &Obstacles) -> Option<RayHit> {
    let delta = [to[X] - from[X], to[Y] - from[Y]];
    let (mut first, mut grazes) = (None::<Crossing>, Vec::new());
    let mut consider = |crossing: Crossing| {
        if first.is_none_or(|first| crossing.enters < first.enters) {
            first = Some(crossing);
        }
    };
    obstacles.along(from, [0.0; 2], delta, |obstacle| match cross(from, delta, obstacle) {
        Some(crossing) if crossing.along_edge.is_some() => grazes.push(crossing),
        Some(crossing) => consider(crossing),
        None => {}
    });
    // Running along an edge is only touching, unless it is a seam with an obstacle on each side.
    grazes.sort_by(|a, b| a.enters.total_cmp(&b.enters));
    let mut covered_until = [f64::NEG_INFINITY; 2];
    for graze in grazes {
        let side = usize::from(graze.along_edge == Some(true));
        if graze.enters < covered_until[1 - side] {
            consider(graze);
        }
        covered_until[side] = covered_until[side].max(graze.leaves);
    }

    let Crossing { enters, axis, side, .. } = first?;
    if enters < 0.0 {
        return Some(RayHit { point: from, normal: Vec2::ZERO, distance: 0.0 });
    }
    let mut point = [X, Y].map(|axis| from[axis] + delta[axis] * enters);
    point[axis] = side;
    let outward = -delta[axis].signum() as f32;
    let normal = if axis == X { vec2(outward, 0.0) } else { vec2(0.0, outward) };
    Some(RayHit { point, normal, distance: distance(from, point) })
}

fn cross(from: Point, delta: Point, obstacle: Obstacle) -> Option<Crossing> {
    let mut crossing =
        Crossing { enters: f64::NEG_INFINITY, leaves: f64::INFINITY, axis: X, side: 0.0, along_edge: None };
    for axis in [X, Y] {
        let (low, high, start) = (obstacle.low[axis], obstacle.high[axis], from[axis]);
        if delta[axis] == 0.0 {
            if start < low || start > high {
                return None;
            }
            if start == low || start == high {
                crossing.along_edge = Some(start == high);
            }
            continue;
        }
        let (near, far) = if delta[axis] > 0.0 { (low, high) } else { (high, low) };
        let enters = (near - start) / delta[axis];
        if enters >= crossing.enters {
            crossing = Crossing { enters, axis, side: near, ..crossing };
        }
        crossing.leaves = crossing.leaves.min((far - start) / delta[axis]);
    }
    let blocks = !obstacle.one_way || (crossing.axis == Y && delta[Y] > 0.0 && crossing.enters >= 0.0);
    // Meeting just a corner counts, or a ray would slip between two tiles that touch diagonally.
    (blocks && crossing.enters <= crossing.leaves.min(1.0) && crossing.leaves > 0.0).then_some(crossing)
}
