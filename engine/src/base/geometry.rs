//! Points, transforms and boxes of pixels. Double precision keeps a far-off camera exact.

use std::ops::{Add, Mul, Sub};

use crate::base::math::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[inline(always)]
pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    #[inline(always)]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The unit vector a quarter turn anticlockwise, or zero.
    pub fn normal(self) -> Self {
        let length = self.length();
        if length > 0.0 { point(self.y / length, -self.x / length) } else { Self::default() }
    }

    /// On the grid of 1/256 pixel that GPUs use, so that corners which should meet do.
    pub fn on_fine_grid(self) -> Self {
        point(floor(self.x * 256.0 + 0.5) / 256.0, floor(self.y * 256.0 + 0.5) / 256.0)
    }
}

impl From<Vec2> for Point {
    #[inline(always)]
    fn from(vector: Vec2) -> Self {
        point(vector.x.into(), vector.y.into())
    }
}

impl Add for Point {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// The camera, as drawing sees it.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// On each axis, where something is that the camera keeps pace with.
    pub companion: [Option<f32>; 2],
    /// The world point shown at the middle of the view.
    pub center: Vec2,
    pub zoom: f32,
}

impl Lens {
    /// Nothing if it would change nothing in a view of this size.
    pub fn if_needed(self, view: Vec2) -> Option<Self> {
        (self.center != view / 2.0 || self.zoom != 1.0).then_some(self)
    }
}

/// `f64::floor` is a library call on baseline x86-64, too slow for every sprite.
#[inline(always)]
pub fn floor(number: f64) -> f64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    let nearest = (number + SHIFT) - SHIFT;
    // Written so that it needs no branch, which would be a guess for anything that moves. Adding 0 turns -0 into 0.
    let is_above = ((number - nearest + 0.0).to_bits() as i64 >> 63) as u64;
    nearest - f64::from_bits(is_above & 1f64.to_bits())
}

/// Where the unit vectors and the origin land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    pub x: Point,
    pub y: Point,
    pub origin: Point,
}

impl Affine {
    #[inline(always)]
    pub const fn scaling(x: f64, y: f64) -> Self {
        Self { x: point(x, 0.0), y: point(0.0, y), origin: point(0.0, 0.0) }
    }

    #[inline(always)]
    pub fn vector(&self, vector: Point) -> Point {
        self.x * vector.x + self.y * vector.y
    }

    #[inline(always)]
    pub fn apply(&self, at: Point) -> Point {
        self.vector(at) + self.origin
    }

    #[inline(always)]
    pub fn translated(self, by: Point) -> Self {
        Self { origin: self.apply(by), ..self }
    }

    #[inline(always)]
    pub fn scaled(self, by: Point) -> Self {
        Self { x: self.x * by.x, y: self.y * by.y, ..self }
    }

    /// Quarter turns come out exact, so that they keep to whole pixels.
    pub fn rotated(self, angle: f64) -> Self {
        let (sin, cos) = match crate::base::math::sin_cos(angle) {
            (sin, cos) if sin.abs() < 1e-6 => (0f64.copysign(sin), cos.signum()),
            (sin, cos) if cos.abs() < 1e-6 => (sin.signum(), 0f64.copysign(cos)),
            other => other,
        };
        Self { x: self.vector(point(cos, sin)), y: self.vector(point(-sin, cos)), ..self }
    }

    pub fn inverse(&self) -> Option<Self> {
        let share = 1.0 / self.x.cross(self.y);
        let (x, y) = (point(self.y.y, -self.x.y) * share, point(-self.y.x, self.x.x) * share);
        let origin = (x * self.origin.x + y * self.origin.y) * -1.0;
        (origin.x.is_finite() && origin.y.is_finite()).then_some(Self { x, y, origin })
    }

    /// Whether upright boxes stay upright.
    #[inline(always)]
    pub fn keeps_axes(&self) -> bool {
        (self.x.y == 0.0 && self.y.x == 0.0) || (self.x.x == 0.0 && self.y.y == 0.0)
    }

    /// The scale, if circles stay circles.
    #[inline(always)]
    pub fn uniform_scale(&self) -> Option<f64> {
        if self.x.y == 0.0 && self.y.x == 0.0 && self.x.x == self.y.y {
            return Some(self.x.x.abs());
        }
        let squared = self.x.dot(self.x);
        let error = (squared - self.y.dot(self.y)).abs() + self.x.dot(self.y).abs();
        (error <= squared * 1e-6).then(|| squared.sqrt())
    }

    /// The corners of a box, clockwise from `from`.
    #[inline(always)]
    pub fn corners(&self, from: Point, to: Point) -> [Point; 4] {
        [self.apply(from), self.apply(point(to.x, from.y)), self.apply(to), self.apply(point(from.x, to.y))]
    }
}

/// The top-left and bottom-right of the box round `points`.
#[inline]
pub fn extent(points: &[Point]) -> (Point, Point) {
    let (mut low, mut high) = (point(f64::MAX, f64::MAX), point(f64::MIN, f64::MIN));
    for at in points {
        low = point(if at.x < low.x { at.x } else { low.x }, if at.y < low.y { at.y } else { low.y });
        high = point(if at.x > high.x { at.x } else { high.x }, if at.y > high.y { at.y } else { high.y });
    }
    (low, high)
}

/// Whether sums and products of these points stay finite.
pub fn are_workable(points: &[Point]) -> bool {
    points.iter().all(|at| at.x.abs() < 1e100 && at.y.abs() < 1e100)
}

/// A box of whole pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pixels {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Pixels {
    #[inline(always)]
    pub fn sized(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    /// The box with these opposite corners, which are whole numbers.
    #[inline(always)]
    pub fn between(a: Point, b: Point) -> Self {
        let (ax, ay, bx, by) = (a.x as i32, a.y as i32, b.x as i32, b.y as i32);
        Self { left: ax.min(bx), top: ay.min(by), right: ax.max(bx), bottom: ay.max(by) }
    }

    /// Every pixel that the box round `points` touches.
    pub fn around(points: &[Point]) -> Self {
        let (low, high) = extent(points);
        Self::between(point(floor(low.x), floor(low.y)), point(-floor(-high.x), -floor(-high.y)))
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn grown(self, by: i32) -> Self {
        Self {
            left: self.left.saturating_sub(by),
            top: self.top.saturating_sub(by),
            right: self.right.saturating_add(by),
            bottom: self.bottom.saturating_add(by),
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline(always)]
    pub fn width(self) -> usize {
        self.right.saturating_sub(self.left).max(0) as usize
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        self.bottom.saturating_sub(self.top).max(0) as usize
    }

    #[inline(always)]
    pub fn area(self) -> u64 {
        self.width() as u64 * self.height() as u64
    }

    pub fn top_left(self) -> Point {
        point(self.left.into(), self.top.into())
    }

    pub fn bottom_right(self) -> Point {
        point(self.right.into(), self.bottom.into())
    }
}

/// The part of a convex polygon inside `bounds`. A vertex is x, y and whatever else varies across it.
pub fn clipped<const N: usize>(polygon: &[[f64; N]], bounds: Pixels) -> Vec<[f64; N]> {
    let sides =
        [(0, bounds.left, 1.0), (0, bounds.right, -1.0), (1, bounds.top, 1.0), (1, bounds.bottom, -1.0)];
    sides.into_iter().fold(polygon.to_vec(), |polygon, (axis, side, sign)| {
        let depth = |vertex: &[f64; N]| (vertex[axis] - f64::from(side)) * sign;
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if depth(a) >= 0.0 {
                kept.push(*a);
            }
            if (depth(a) >= 0.0) != (depth(b) >= 0.0) {
                // Measured from the nearer end: exact however far the other is, and the same from both sides.
                let (near, far) = if (depth(a).abs(), a) < (depth(b).abs(), b) { (a, b) } else { (b, a) };
                let share = depth(near) / (depth(near) - depth(far));
                let mut crossing: [f64; N] = std::array::from_fn(|i| near[i] + (far[i] - near[i]) * share);
                crossing[axis] = side.into();
                kept.push(crossing);
            }
        }
        kept
    })
}

pub fn crosses_itself(outline: &[Point]) -> bool {
    let parts =
        |(a, b): (Point, Point), (c, d): (Point, Point)| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
    let mut sorted: Vec<_> = outline
        .iter()
        .copied()
        .zip(outline.iter().copied().cycle().skip(1))
        .map(|(a, b)| if a.x <= b.x { (a, b) } else { (b, a) })
        .collect();
    sorted.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
    sorted.iter().enumerate().any(|(place, &edge)| {
        let mut beside = sorted[place + 1..].iter().take_while(|other| other.0.x <= edge.1.x);
        beside.any(|&other| parts(edge, other) && parts(other, edge))
    })
}
