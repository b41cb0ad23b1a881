//! Points, boxes and circles. Touching is not overlapping.

use std::cell::RefCell;

use static_aabb2d_index::{Control, StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::base::limits;
use crate::base::math::{Rect, sin_cos};
use crate::base::problem::{Problem, Result};
use crate::value::Arg;

/// x and y in double precision, as a box's are. Indexing by axis lets each rule be written once.
pub type Point = [f64; 2];

pub const X: usize = 0;
pub const Y: usize = 1;

/// A column and a row.
pub type Cell = [i64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub low: Point,
    pub high: Point,
    /// Solid only from above.
    pub one_way: bool,
}

impl Obstacle {
    pub fn new(rect: Rect, one_way: bool) -> Self {
        Self { low: [rect.x, rect.y], high: [rect.x + rect.w, rect.y + rect.h], one_way }
    }
}

/// A `vec2`, or a map with `x` and `y` without rounding it to single precision.
pub fn read_point(arg: Arg<'_>) -> Result<Point> {
    match arg {
        Arg::Table(_) => arg.numbers(["x", "y"]),
        _ => arg.point().map(|point| [point.x.into(), point.y.into()]),
    }
}

/// A list of points, of pairs of numbers, or of plain numbers: x1, y1, x2, y2 and so on.
pub fn read_points(list: Arg<'_>, most: usize) -> Result<Vec<Point>> {
    let mut numbers = Vec::new();
    list.each_item(|item| {
        match item {
            Arg::Vec2(_) | Arg::Table(_) => match item.items(|part| part.number()) {
                Ok(pair) if pair.len() == 2 => numbers.extend(pair),
                _ => numbers.extend(read_point(item)?),
            },
            _ => numbers.push(item.number()?),
        }
        limits::check_count("the number of points", numbers.len() as u64 / 2, most)
    })?;
    match numbers.as_chunks() {
        (points, []) => Ok(points.to_vec()),
        _ => Err(Problem::new("the last point has no y")),
    }
}

/// Clockwise, about the origin.
pub fn turned([x, y]: Point, angle: f64) -> Point {
    let (sin, cos) = sin_cos(angle);
    [x * cos - y * sin, x * sin + y * cos]
}

/// Finds the boxes near another. A box is its lowest and its highest corner.
pub struct BoxIndex {
    tree: StaticAABB2DIndex<f64>,
    stack: RefCell<Vec<usize>>,
}

impl BoxIndex {
    /// Nothing unless all are finite.
    pub fn new(boxes: impl ExactSizeIterator<Item = [Point; 2]>) -> Option<Self> {
        let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(boxes.len(), 8);
        for [low, high] in boxes {
            low.iter()
                .chain(&high)
                .all(|part| part.abs() < 1e300)
                .then(|| builder.add(low[X], low[Y], high[X], high[Y]))?;
        }
        Some(Self { tree: builder.build().ok()?, stack: RefCell::default() })
    }

    /// The places of all its boxes, in an order that keeps neighbours together.
    pub fn places(&self) -> &[usize] {
        self.tree.item_indices()
    }

    /// Gives `each` the place of every box that touches `bounds`, for as long as it returns true.
    #[inline]
    pub fn visit(&self, [low, high]: [Point; 2], mut each: impl FnMut(usize) -> bool) {
        let mut visitor = |place| if each(place) { Control::Continue } else { Control::Break(()) };
        self.tree.visit_query_with_stack(
            low[X],
            low[Y],
            high[X],
            high[Y],
            &mut visitor,
            &mut self.stack.borrow_mut(),
        );
    }
}

pub fn read_box(arg: Arg<'_>) -> Result<Rect> {
    let rect = arg.rect()?;
    if rect.w < 0.0 || rect.h < 0.0 {
        return Err(Problem::new(format!("a box cannot be {} by {}", rect.w, rect.h))
            .hint("give its top-left corner as `x` and `y`, and sizes of 0 or more"));
    }
    Ok(rect)
}

pub fn overlaps(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
}

/// The top and left edges are inside, so that a point is in exactly one of two neighbours.
pub fn contains(rect: Rect, [x, y]: Point) -> bool {
    (rect.x..rect.x + rect.w).contains(&x) && (rect.y..rect.y + rect.h).contains(&y)
}

pub fn circle_box(centre @ [x, y]: Point, radius: f64, rect: Rect) -> bool {
    let nearest = [x.min(rect.x + rect.w).max(rect.x), y.min(rect.y + rect.h).max(rect.y)];
    distance(centre, nearest) < radius || overlaps(Rect { x, y, w: 0.0, h: 0.0 }, rect)
}

pub fn circles(a: Point, a_radius: f64, b: Point, b_radius: f64) -> bool {
    distance(a, b) < a_radius + b_radius
}

/// Not `hypot`, whose last digit differs between systems.
pub fn distance(a: Point, b: Point) -> f64 {
    let (dx, dy) = (b[X] - a[X], b[Y] - a[Y]);
    (dx * dx + dy * dy).sqrt()
}
