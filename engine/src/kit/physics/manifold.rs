//! Where two convex shapes touch: at one point, or along a face at two.

use super::hull::{Convex, Vector, ZERO, across};
use super::separation::{Feature, Separation, greatest};

#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// On the first shape's edge.
    pub at: Vector,
    /// From there to the second's, along the normal.
    pub gap: f64,
}

#[derive(Clone, Copy)]
pub struct Manifold {
    /// From the first towards the second.
    pub normal: Vector,
    /// In their order across the normal, so that each is the same spot from step to step.
    spots: [Spot; 2],
    count: usize,
}

impl Manifold {
    /// With `b` moved by `offset`, as it was for `apart`. A second spot whose gap is over `margin` is left out.
    pub fn new(a: Convex<'_>, b: Convex<'_>, offset: Vector, apart: Separation, margin: f64) -> Self {
        let (normal, radii) = (apart.normal, a.radius + b.radius);
        let mut spots = match apart.feature {
            Feature::Corner(corner) => [Spot { at: corner + normal * a.radius, gap: apart.distance }; 2],
            Feature::FaceOfFirst(place) => {
                let spot = |(at, height): (Vector, f64)| Spot {
                    at: at + normal * (a.radius - height),
                    gap: height - radii,
                };
                let [first, second] = clipped(a.face(place), normal, b, offset);
                [spot(first), spot(second)]
            }
            Feature::FaceOfSecond(place) => {
                let spot =
                    |(at, height): (Vector, f64)| Spot { at: at + normal * a.radius, gap: height - radii };
                let [from, to] = b.face(place);
                let [first, second] = clipped([from + offset, to + offset], normal * -1.0, a, ZERO);
                [spot(first), spot(second)]
            }
        };
        let width = across(normal).dot(spots[1].at - spots[0].at);
        let is_one = width.abs() < 1e-6 || spots[0].gap.max(spots[1].gap) > margin;
        let second_leads = if is_one { spots[1].gap < spots[0].gap } else { width < 0.0 };
        if second_leads {
            spots.swap(0, 1);
        }
        Self { normal, spots, count: if is_one { 1 } else { 2 } }
    }

    #[inline]
    pub fn spots(&self) -> &[Spot] {
        &self.spots[..self.count]
    }

    pub fn middle(&self) -> Spot {
        let (first, last) = (self.spots[0], self.spots[self.count - 1]);
        Spot { at: (first.at + last.at) * 0.5, gap: (first.gap + last.gap) / 2.0 }
    }
}

/// The ends of the part of `other`'s opposing face that lies over a face, each with its height above that.
#[inline(always)]
fn clipped([from, to]: [Vector; 2], normal: Vector, other: Convex<'_>, offset: Vector) -> [(Vector, f64); 2] {
    let against = other.corners.iter().map(|corner| -corner.normal.dot(normal));
    let opposing = greatest(against, f64::MIN).map_or(0, |(place, _)| place);
    let (ends, along) = (other.face(opposing).map(|end| end + offset), across(normal));
    let (first, last, length) = (along.dot(ends[0] - from), along.dot(ends[1] - from), along.dot(to - from));
    let is_clipped = (last - first).abs() > 1e-9;
    let clip = |end: Vector, place: f64| {
        let kept = place.max(0.0).min(length);
        let at = if is_clipped && kept != place {
            ends[0] + (ends[1] - ends[0]) * ((kept - first) / (last - first)).clamp(0.0, 1.0)
        } else {
            end
        };
        (at, normal.dot(at - from))
    };
    [clip(ends[0], first), clip(ends[1], last)]
}
