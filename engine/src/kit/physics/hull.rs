//! The solver's one kind of shape: a convex polygon with a radius round it. A circle has one corner, and a capsule two.

use std::f64::consts::PI;

pub use crate::base::geometry::{Point as Vector, point as vector};
use crate::base::math::sin_cos;
use crate::kit::shapes::Point;

pub const ZERO: Vector = vector(0.0, 0.0);

#[inline(always)]
pub fn of_point([x, y]: Point) -> Vector {
    vector(x, y)
}

/// A quarter turn in the direction that angles grow.
#[inline(always)]
pub fn across(Vector { x, y }: Vector) -> Vector {
    vector(-y, x)
}

#[derive(Clone, Copy)]
pub struct Rotation {
    cos: f64,
    sin: f64,
}

impl Rotation {
    #[inline]
    pub fn of(angle: f64) -> Self {
        // Nearly every substep turns this little, and the series is then exact to twelve places.
        let (sin, cos) = if angle.abs() < 0.02 {
            let square = angle * angle;
            (angle * (1.0 - square / 6.0 * (1.0 - square / 20.0)), 1.0 - square / 2.0 * (1.0 - square / 12.0))
        } else {
            sin_cos(angle)
        };
        Self { cos, sin }
    }

    #[inline(always)]
    pub fn apply(self, Vector { x, y }: Vector) -> Vector {
        vector(self.cos * x - self.sin * y, self.sin * x + self.cos * y)
    }

    #[inline(always)]
    pub fn then(self, other: Self) -> Self {
        let Vector { x: cos, y: sin } = other.apply(vector(self.cos, self.sin));
        Self { cos, sin }
    }
}

#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Vector,
    /// Outwards from the face that runs to the next corner.
    pub normal: Vector,
}

impl Corner {
    #[inline(always)]
    pub fn placed(self, origin: Vector, rotation: Rotation) -> Self {
        Self { at: origin + rotation.apply(self.at), normal: rotation.apply(self.normal) }
    }
}

#[derive(Clone)]
pub struct Hull {
    pub corners: Vec<Corner>,
    pub radius: f64,
    pub mass: Mass,
    /// From its centre to the nearest point of its edge.
    pub depth: f64,
}

/// At a density of 1.
#[derive(Clone, Copy, Default)]
pub struct Mass {
    pub area: f64,
    pub centre: Vector,
    /// About the centre.
    pub inertia: f64,
}

impl Hull {
    /// `points` go round in the direction that angles grow.
    pub fn new(points: &[Vector], radius: f64) -> Self {
        let corner = |(place, &at): (usize, &Vector)| Corner {
            at,
            normal: (*points.get(place + 1).unwrap_or(&points[0]) - at).normal(),
        };
        let corners: Vec<_> = points.iter().enumerate().map(corner).collect();
        let mass = if points.len() > 2 { Mass::of_polygon(points) } else { Mass::of_capsule(points, radius) };
        let to_face = |corner: &Corner| corner.normal.dot(corner.at - mass.centre);
        Self { depth: radius + corners.iter().map(to_face).fold(f64::MAX, f64::min), corners, radius, mass }
    }

    pub fn rectangle(w: f64, h: f64) -> Self {
        let (x, y) = (w / 2.0, h / 2.0);
        let corners = [(-x, -y, 0.0, -1.0), (x, -y, 1.0, 0.0), (x, y, 0.0, 1.0), (-x, y, -1.0, 0.0)]
            .map(|(x, y, right, down)| Corner { at: vector(x, y), normal: vector(right, down) });
        let mass = Mass { area: w * h, centre: ZERO, inertia: w * h * (w * w + h * h) / 12.0 };
        Self { corners: corners.into(), radius: 0.0, mass, depth: x.min(y) }
    }

    pub fn placed(mut self, origin: Vector, rotation: Rotation) -> Self {
        self.corners.iter_mut().for_each(|corner| *corner = corner.placed(origin, rotation));
        self.mass.centre = origin + rotation.apply(self.mass.centre);
        self
    }

    pub fn convex(&self) -> Convex<'_> {
        Convex { corners: &self.corners, radius: self.radius }
    }
}

impl Mass {
    fn of_capsule(ends: &[Vector], radius: f64) -> Self {
        let (first, last) = (ends[0], ends[ends.len() - 1]);
        let half = (last - first).length() / 2.0;
        let (round, straight) = (PI * radius * radius, 4.0 * radius * half);
        let inertia = round * (radius * radius / 2.0 + half * half + 8.0 * half * radius / (3.0 * PI))
            + straight * (radius * radius + half * half) / 3.0;
        Self { area: round + straight, centre: (first + last) * 0.5, inertia }
    }

    fn of_polygon(points: &[Vector]) -> Self {
        Self::sum(points[1..].windows(2).map(|edge| {
            let (a, b) = (edge[0] - points[0], edge[1] - points[0]);
            let area = a.cross(b) / 2.0;
            let inertia = area * (a.dot(a) + b.dot(b) - a.dot(b)) / 18.0;
            Self { area, centre: points[0] + (a + b) * (1.0 / 3.0), inertia }
        }))
    }

    pub fn sum(parts: impl Iterator<Item = Self>) -> Self {
        let join = |a: Self, b: Self| {
            let (area, apart) = (a.area + b.area, b.centre - a.centre);
            let share = if area > 0.0 { b.area / area } else { 0.0 };
            let inertia = a.inertia + b.inertia + a.area * share * apart.dot(apart);
            Self { area, centre: a.centre + apart * share, inertia }
        };
        parts.reduce(join).unwrap_or_default()
    }
}

/// A hull's outline, wherever its corners are kept.
#[derive(Clone, Copy)]
pub struct Convex<'a> {
    pub corners: &'a [Corner],
    pub radius: f64,
}

impl<'a> Convex<'a> {
    pub fn point(corner: &'a [Corner; 1]) -> Self {
        Self { corners: corner, radius: 0.0 }
    }

    /// The least of `direction.dot(corner)`.
    #[inline(always)]
    pub fn lowest(self, direction: Vector) -> f64 {
        let lower = |lowest: f64, corner: &Corner| {
            let height = direction.dot(corner.at);
            if height < lowest { height } else { lowest }
        };
        // For a box or a circle, starting a loop would cost more than the work.
        match self.corners {
            [only] => lower(f64::MAX, only),
            [a, b, c, d] => lower(lower(lower(lower(f64::MAX, a), b), c), d),
            corners => corners.iter().fold(f64::MAX, lower),
        }
    }

    /// How far its edge reaches along a unit vector.
    #[inline]
    pub fn extent(self, direction: Vector) -> f64 {
        self.radius - self.lowest(direction * -1.0)
    }

    #[inline]
    pub fn bounds(self) -> [Point; 2] {
        let (right, down) = (vector(1.0, 0.0), vector(0.0, 1.0));
        [
            [self.lowest(right) - self.radius, self.lowest(down) - self.radius],
            [self.extent(right), self.extent(down)],
        ]
    }

    #[inline(always)]
    pub fn faces(self) -> &'a [Corner] {
        if self.corners.len() > 1 { self.corners } else { &[] }
    }

    /// The two ends of a face.
    #[inline(always)]
    pub fn face(self, place: usize) -> [Vector; 2] {
        [self.corners[place].at, self.corners.get(place + 1).unwrap_or(&self.corners[0]).at]
    }
}

pub fn lone(at: Vector) -> [Corner; 1] {
    [Corner { at, normal: ZERO }]
}
