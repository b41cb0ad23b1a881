//! How far apart two convex shapes are, and when one that moves will meet the other.
//!
//! The nearest points of two polygons lie on a face and a corner, or on two corners. So the greatest separation along
//! each face's normal and along the line between the nearest corners is their distance, or else how deep they overlap.

use std::hint::select_unpredictable;

use super::hull::{Convex, Corner, Vector, ZERO, vector};

/// One axis must beat another by this much, so that rounding does not flip a resting contact between them.
const BIAS: f64 = 1e-4;
/// Near enough, for a cast.
const ARRIVED: f64 = 1e-7;
/// A cast needs a few, but for one that grazes a curve, which halves what is left in each.
const MOST_ADVANCES: usize = 48;

#[derive(Clone, Copy)]
pub enum Feature {
    FaceOfFirst(usize),
    FaceOfSecond(usize),
    /// The first shape's.
    Corner(Vector),
}

#[derive(Clone, Copy)]
pub struct Separation {
    /// Negative where they overlap.
    pub distance: f64,
    /// From the first towards the second.
    pub normal: Vector,
    pub feature: Feature,
}

/// With `b` moved by `offset`. A distance over `within` may be less than the true one.
pub fn separation(a: Convex<'_>, b: Convex<'_>, offset: Vector, within: f64) -> Separation {
    let radii = a.radius + b.radius;
    // Two circles with one centre have no other axis.
    let mut best =
        Separation { distance: f64::MIN, normal: vector(0.0, 1.0), feature: Feature::Corner(ZERO) };
    let from_a = |face: &Corner| b.lowest(face.normal) + face.normal.dot(offset - face.at);
    if let Some((place, distance)) = greatest(a.faces().iter().map(from_a), best.distance) {
        best = Separation { distance, normal: a.corners[place].normal, feature: Feature::FaceOfFirst(place) };
    }
    let from_b = |face: &Corner| a.lowest(face.normal) - face.normal.dot(offset + face.at);
    if best.distance - radii <= within
        && let Some((place, distance)) = greatest(b.faces().iter().map(from_b), best.distance + BIAS)
    {
        best = Separation {
            distance,
            normal: b.corners[place].normal * -1.0,
            feature: Feature::FaceOfSecond(place),
        };
    }
    let has_no_faces = best.distance == f64::MIN;
    if has_no_faces || (best.distance > -BIAS && best.distance - radii <= within) {
        let (corner, line) = nearest_corners(a, b, offset);
        let length = line.length();
        let normal = if length > 0.0 { line * (1.0 / length) } else { best.normal };
        let distance = b.lowest(normal) + normal.dot(offset) + a.lowest(normal * -1.0);
        if has_no_faces || distance > best.distance + BIAS {
            best = Separation { distance, normal, feature: Feature::Corner(corner) };
        }
    }
    Separation { distance: best.distance - radii, ..best }
}

/// The first of the greatest, with its place, if it is over `least`. Which that is, no processor could guess.
#[inline(always)]
pub fn greatest(numbers: impl Iterator<Item = f64>, mut least: f64) -> Option<(usize, f64)> {
    let mut found = usize::MAX;
    for (place, number) in numbers.enumerate() {
        found = select_unpredictable(number > least, place, found);
        least = if number > least { number } else { least };
    }
    (found != usize::MAX).then_some((found, least))
}

/// The corner of `a`, and the line from it to that of `b`.
fn nearest_corners(a: Convex<'_>, b: Convex<'_>, offset: Vector) -> (Vector, Vector) {
    let (mut least, mut nearest) = (f64::MAX, (&a.corners[0], &b.corners[0]));
    for from in a.corners {
        for to in b.corners {
            let line = to.at + offset - from.at;
            let square = line.dot(line);
            nearest = select_unpredictable(square < least, (from, to), nearest);
            least = if square < least { square } else { least };
        }
    }
    (nearest.0.at, nearest.1.at + offset - nearest.0.at)
}

pub fn overlaps(a: Convex<'_>, b: Convex<'_>) -> bool {
    separation(a, b, ZERO, 0.0).distance <= 0.0
}

/// The share of `motion` after which `b` is within `gap` of `a`, and how they lie then.
pub fn cast(a: Convex<'_>, b: Convex<'_>, motion: Vector, gap: f64) -> Option<(f64, Separation)> {
    let mut share = 0.0;
    for advance in 1.. {
        let now = separation(a, b, motion * share, f64::MAX);
        if now.distance <= gap + ARRIVED || advance == MOST_ADVANCES {
            return Some((share, now));
        }
        // They cannot meet before the gap along this axis has closed.
        let closing = -now.normal.dot(motion);
        if now.distance - gap > closing * (1.0 - share) {
            break;
        }
        share += (now.distance - gap) / closing;
    }
    None
}

/// What `Work::spend` is owed for comparing them.
pub fn cost(a: Convex<'_>, b: Convex<'_>) -> usize {
    4 + a.corners.len() * b.corners.len() / 4
}
