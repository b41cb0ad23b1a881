//! What can be seen from a point.
//!
//! The view is cut into four quarters, each turned to face along x. There a ray is its slope, and along any straight
//! wall the nearness, 1 / x, is linear in that slope. So what is seen is the upper envelope of pieces of lines, which
//! merging them in halves finds in about n log n steps, however the obstacles overlap. Boxes that share a corner work
//! out the same slope for it, so nothing shows through a seam.

use std::f64::consts::FRAC_PI_2;

use super::Obstacles;
use crate::base::limits::{self, SIGHT_OBSTACLES, SIGHT_RADIUS};
use crate::base::math::{Vec2, sin_cos, vec2};
use crate::base::problem::Result;
use crate::kit::shapes::{Obstacle, Point, X, Y};

/// Of the rim, in each quarter.
const SIDES: u32 = 12;

/// Nearness, by slope.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    level: f64,
    rise: f64,
}

impl Line {
    const OPEN: Self = Self { level: 0.0, rise: 0.0 };
    /// An obstacle that the eye is in, or on.
    const TOUCHING: Self = Self { level: 1e100, rise: 0.0 };

    fn at(self, slope: f64) -> f64 {
        self.level + self.rise * slope
    }
}

/// A line, and the slope at which it ends. Each piece of an envelope starts where the last ended, from -1 to 1.
type Piece = (Line, f64);

/// From the eye to a corner of what it sees.
#[derive(Clone, Copy)]
pub struct Spoke {
    /// Where it meets the rim, from the eye.
    pub rim: Point,
    /// The share of that way which is clear, just before it and just after. They differ at a shadow's edge.
    pub clear: [f64; 2],
}

pub struct Sight {
    pub eye: Point,
    /// Clockwise. Between two of them, both the rim and what is seen are straight.
    pub spokes: Vec<Spoke>,
}

impl Sight {
    /// With an `area`, as its lowest and highest corners, it need be right only there.
    pub fn new(eye: Point, radius: f64, obstacles: &Obstacles, area: Option<[Point; 2]>) -> Result<Self> {
        let (radius, mut spokes) = (radius.min(SIGHT_RADIUS), Vec::<Spoke>::new());
        if radius < 1e-9 {
            return Ok(Self { eye, spokes });
        }
        let (mut boxes, rim) = (boxes_round(eye, radius, obstacles, area)?, rim(radius));
        let mut before = 0.0;
        for quarter in 0..4 {
            let mut walls = Vec::new();
            for [low, high] in &mut boxes {
                add_walls(*low, *high, &mut walls);
                (*low, *high) = ([low[Y], -high[X]], [high[Y], -low[X]]);
            }
            overlay(&merged(&envelope(&walls), &rim), &rim, |[from, to], seen, rim| {
                let clear = |slope| if seen == Line::TOUCHING { 0.0 } else { rim.at(slope) / seen.at(slope) };
                let ahead = [1.0 / rim.at(from), from / rim.at(from)];
                let rim = (0..quarter).fold(ahead, |[x, y], _| [-y, x]);
                spokes.push(Spoke { rim, clear: [before, clear(from)] });
                before = clear(to);
            });
        }
        spokes[0].clear[0] = before;
        Ok(Self { eye, spokes })
    }

    /// The polygon, clockwise. It is empty if nothing can be seen.
    pub fn outline(&self) -> Vec<Vec2> {
        let is_between = |a: Vec2, b: Vec2, c: Vec2| (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y);
        // Near 0 a single is fine enough to show the arithmetic's error, and a wall there would not be straight.
        let rounded = |part: f64| ((part * 1_048_576.0).round() / 1_048_576.0 + 0.0) as f32;
        let mut points: Vec<Vec2> = Vec::new();
        for Spoke { rim, clear } in &self.spokes {
            // Two that differ only by rounding are one corner.
            for share in &clear[usize::from((clear[0] - clear[1]).abs() <= clear[1] * 1e-9)..] {
                let [x, y] = [X, Y].map(|axis| rounded(self.eye[axis] + rim[axis] * share));
                let point = vec2(x, y);
                if matches!(points[..], [.., a, b] if is_between(a, b, point)) {
                    points.pop();
                }
                if points.last() != Some(&point) {
                    points.push(point);
                }
            }
        }
        // The same where its ends meet.
        loop {
            match points[..] {
                [first, .., a, b] if b == first || is_between(a, b, first) => _ = points.pop(),
                [first, second, .., last] if is_between(last, first, second) => _ = points.remove(0),
                [_, _, _, ..] => return points,
                _ => return Vec::new(),
            }
        }
    }
}

/// What may cast a shadow, measured from the eye.
fn boxes_round(
    eye: Point,
    radius: f64,
    obstacles: &Obstacles,
    area: Option<[Point; 2]>,
) -> Result<Vec<[Point; 2]>> {
    // A `vec2` that was put on an edge has been rounded to one side of it.
    let slack = eye.map(|part| 1e-6 + part.abs() * f64::from(f32::EPSILON));
    let [low, high] = area.unwrap_or([[f64::MIN; 2], [f64::MAX; 2]]);
    let reach = [
        [X, Y].map(|axis| low[axis].clamp(eye[axis] - radius, eye[axis]) - slack[axis]),
        [X, Y].map(|axis| high[axis].clamp(eye[axis], eye[axis] + radius) + slack[axis]),
    ];
    let from_eye = |corner: Point| {
        [X, Y].map(|axis| match corner[axis] - eye[axis] {
            gap if gap.abs() <= slack[axis] => 0.0,
            gap => gap.clamp(-2.0 * radius, 2.0 * radius),
        })
    };
    let mut boxes = Vec::new();
    obstacles.within(reach, &mut |Obstacle { low, high, one_way }| {
        let (low, high) = (from_eye(low), from_eye(high));
        // As for a ray, only its top stops anything, and only from above.
        match low[Y] {
            _ if !one_way => boxes.push([low, high]),
            top if top > 0.0 => boxes.push([low, [high[X], top]]),
            0.0 if low[X] <= 0.0 && high[X] >= 0.0 => boxes.push([low, [high[X], radius]]),
            _ => {}
        }
        limits::check_count("the number of obstacles within the radius", boxes.len() as u64, SIGHT_OBSTACLES)
    })?;
    Ok(boxes)
}

/// A quarter of a polygon whose corners are on the circle.
fn rim(radius: f64) -> Vec<Piece> {
    let corner = |number: u32| {
        let (sin, cos) = sin_cos((f64::from(number) / f64::from(SIDES) - 0.5) * FRAC_PI_2);
        (if number.is_multiple_of(SIDES) { sin.signum() } else { sin / cos }, 1.0 / (radius * cos))
    };
    let mut last = corner(0);
    let side = |number| {
        let (from, near) = std::mem::replace(&mut last, corner(number));
        let rise = (last.1 - near) / (last.0 - from);
        (Line { level: near - rise * from, rise }, last.0)
    };
    (1..=SIDES).map(side).collect()
}

/// The sides of a box that face the eye, each with the slopes that it covers.
fn add_walls([left, top]: Point, [right, bottom]: Point, walls: &mut Vec<(Line, [f64; 2])>) {
    if right <= 0.0 {
        return;
    }
    let mut add = |line, from: f64, to: f64| {
        if from.max(-1.0) < to.min(1.0) {
            walls.push((line, [from.max(-1.0), to.min(1.0)]));
        }
    };
    // The slope of a corner on the left, which may be beside or behind the eye.
    let slope = |y: f64| match y {
        0.0 => 0.0,
        _ if left > 0.0 => y / left,
        _ => y.signum(),
    };
    if left > 0.0 {
        add(Line { level: 1.0 / left, rise: 0.0 }, slope(top), slope(bottom));
    }
    if top > 0.0 {
        add(Line { level: 0.0, rise: 1.0 / top }, top / right, slope(top));
    } else if bottom < 0.0 {
        add(Line { level: 0.0, rise: 1.0 / bottom }, slope(bottom), bottom / right);
    } else if left <= 0.0 {
        add(Line::TOUCHING, slope(top), slope(bottom));
    }
}

fn envelope(walls: &[(Line, [f64; 2])]) -> Vec<Piece> {
    match *walls {
        [] => vec![(Line::OPEN, 1.0)],
        [(line, [from, to])] => vec![(Line::OPEN, from), (line, to), (Line::OPEN, 1.0)],
        _ => {
            let (first, second) = walls.split_at(walls.len() / 2);
            merged(&envelope(first), &envelope(second))
        }
    }
}

/// The nearer of two envelopes, at each slope.
fn merged(first: &[Piece], second: &[Piece]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::with_capacity(first.len() + second.len());
    let mut add = |line, end| match pieces.last_mut() {
        Some(last) if last.0 == line => last.1 = end,
        _ => pieces.push((line, end)),
    };
    overlay(first, second, |[from, to], a, b| {
        let [start, end] = [from, to].map(|slope| a.at(slope) - b.at(slope));
        if start * end < 0.0 {
            let (earlier, later) = if start > 0.0 { (a, b) } else { (b, a) };
            add(earlier, (from + (to - from) * (start / (start - end))).min(to));
            add(later, to);
        } else {
            add(if start + end >= 0.0 { a } else { b }, to);
        }
    });
    pieces
}

/// Calls `each` for every stretch of slopes over which both envelopes keep to one line.
fn overlay(mut first: &[Piece], mut second: &[Piece], mut each: impl FnMut([f64; 2], Line, Line)) {
    let mut from = -1.0;
    while let (&[(a, a_end), ..], &[(b, b_end), ..]) = (first, second) {
        let to = a_end.min(b_end);
        if from < to {
            each([from, to], a, b);
            from = to;
        }
        if a_end <= b_end { first = &first[1..] } else { second = &second[1..] }
    }
}
