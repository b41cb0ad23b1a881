//! Moves a box until it hits something, then slides it along that.
//!
//! Obstacles are met in the order in which the box would sink a thin skin deep into them, not the order in which
//! it would touch them. On a floor of tiles the tile underfoot then always comes before the side of the next one,
//! so there are no seams, and a box that rounding has left a hair inside a surface is still on it. A corner
//! must sink half as deep again, so that on an exact diagonal a flat side still comes first.

use super::Obstacles;
use crate::base::math::Rect;
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Obstacle, Point, X, Y, distance};
use crate::value::Value;

/// Where a box ended, and which of its sides were stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moved {
    pub x: f64,
    pub y: f64,
    /// Also true for a box that rests on something without falling.
    pub floor: bool,
    pub ceiling: bool,
    pub left: bool,
    pub right: bool,
}

impl From<Moved> for Value {
    fn from(moved: Moved) -> Self {
        Self::map([
            ("x", moved.x.into()),
            ("y", moved.y.into()),
            ("floor", moved.floor.into()),
            ("ceiling", moved.ceiling.into()),
            ("left", moved.left.into()),
            ("right", moved.right.into()),
        ])
    }
}

pub fn move_box(rect: Rect, mut delta: Point, obstacles: &Obstacles) -> Result<Moved> {
    if rect.w <= 0.0 || rect.h <= 0.0 {
        return Err(Problem::new("a box that moves needs a `w` and an `h` above 0")
            .hint("use `collide.raycast` for a point"));
    }
    let mut body = Body::new(rect);
    body.leave_overlaps(obstacles);
    let mut moved = Moved::default();
    let is_rising = delta[Y] < 0.0;
    // Summed at once, so that an axis that is not stopped ends at exactly `x + dx`.
    let mut end = [X, Y].map(|axis| body.at[axis] + delta[axis]);
    // Each hit ends the movement on one axis, so there are two at most.
    while let Some(hit) = body.first_hit(delta, obstacles) {
        let (axis, other) = (hit.axis, 1 - hit.axis);
        let forward = delta[axis] > 0.0;
        *match (axis, forward) {
            (X, true) => &mut moved.right,
            (X, false) => &mut moved.left,
            (_, true) => &mut moved.floor,
            (_, false) => &mut moved.ceiling,
        } = true;
        body.at[axis] = body.against(hit.obstacle, axis, forward);
        body.at[other] += delta[other] * hit.touches;
        (delta[axis], delta[other]) = (0.0, delta[other] * (1.0 - hit.touches));
        end[axis] = body.at[axis];
    }
    body.at = end;
    moved.floor = moved.floor || !is_rising && body.first_hit([0.0, body.skin[Y]], obstacles).is_some();
    Ok(Moved { x: body.at[X], y: body.at[Y], ..moved })
}

#[derive(Clone, Copy)]
struct Body {
    at: Point,
    size: Point,
    skin: Point,
}

/// Times are parts of the movement, from 0 to 1.
struct Hit {
    obstacle: Obstacle,
    axis: usize,
    touches: f64,
    sinks: f64,
}

impl Body {
    fn new(rect: Rect) -> Self {
        let (at, size) = ([rect.x, rect.y], [rect.w, rect.h]);
        // Wide enough for a position that a game keeps in a single-precision `vec2`.
        let skin = |axis: usize| {
            (1e-6 + (at[axis].abs() + size[axis]) * 2.0 * f64::from(f32::EPSILON)).min(size[axis] / 8.0)
        };
        Self { at, size, skin: [skin(X), skin(Y)] }
    }

    fn first_hit(&self, delta: Point, obstacles: &Obstacles) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        if delta == [0.0; 2] {
            return None;
        }
        obstacles.along(self.at, self.size, delta, |obstacle| {
            // On an exact corner the vertical hit wins, which lands a jump.
            let order = |hit: &Hit| (hit.sinks, hit.axis == X, hit.touches);
            if let Some(hit) = self.hit(delta, obstacle)
                && first.as_ref().is_none_or(|first| order(&hit) < order(first))
            {
                first = Some(hit);
            }
        });
        first
    }

    fn hit(&self, delta: Point, obstacle: Obstacle) -> Option<Hit> {
        let (mut gap, mut enters, mut leaves) = ([0.0; 2], [f64::NEG_INFINITY; 2], f64::INFINITY);
        for axis in [X, Y] {
            let before = obstacle.low[axis] - (self.at[axis] + self.size[axis]);
            let after = self.at[axis] - obstacle.high[axis];
            let (speed, skin) = (delta[axis].abs(), self.skin[axis]);
            if speed == 0.0 {
                if before.max(after) >= -skin {
                    return None;
                }
                continue;
            }
            let (near, far) = if delta[axis] > 0.0 { (before, after) } else { (after, before) };
            (gap[axis], enters[axis]) = (near, (near + skin) / speed);
            leaves = leaves.min((-far - skin) / speed);
        }
        let axis = if enters[X] > enters[Y] { X } else { Y };
        let is_ahead = gap[axis] >= -2.0 * self.skin[axis] && enters[axis].max(0.0) < leaves;
        let is_reached = gap[axis] <= delta[axis].abs() && enters[1 - axis] <= 1.0;
        let blocks = !obstacle.one_way || (axis == Y && delta[Y] > 0.0);
        let touches = gap[axis].max(0.0) / delta[axis].abs();
        let corner = enters[1 - axis] + self.skin[1 - axis] / 2.0 / delta[1 - axis].abs();
        let sinks = if corner > enters[axis] { corner } else { enters[axis] };
        (delta[axis] != 0.0 && is_ahead && is_reached && blocks).then_some(Hit {
            obstacle,
            axis,
            touches,
            sinks,
        })
    }

    /// The position on `axis` that touches the obstacle's low or high side, and does not overlap it.
    fn against(&self, obstacle: Obstacle, axis: usize, low_side: bool) -> f64 {
        if !low_side {
            return obstacle.high[axis];
        }
        let at = obstacle.low[axis] - self.size[axis];
        let excess = at + self.size[axis] - obstacle.low[axis];
        if excess > 0.0 { (at - excess).next_down() } else { at }
    }

    fn each_overlap(&self, obstacles: &Obstacles, mut each: impl FnMut(Obstacle)) {
        obstacles.along(self.at, self.size, [0.0; 2], |obstacle| {
            let is_inside = |axis: usize| {
                let depth = self.at[axis] + self.size[axis] - obstacle.low[axis];
                depth.min(obstacle.high[axis] - self.at[axis]) > self.skin[axis]
            };
            if !obstacle.one_way && is_inside(X) && is_inside(Y) {
                each(obstacle);
            }
        });
    }

    /// Takes the shortest way out of solid obstacles, if one is no longer than half the box. Otherwise a hero
    /// placed a pixel into the ground, or standing on a rising lift, would fall through it.
    fn leave_overlaps(&mut self, obstacles: &Obstacles) {
        const WAYS_AN_AXIS: usize = 4;
        let mut ways = [Vec::new(), Vec::new()];
        self.each_overlap(obstacles, |obstacle| {
            for (axis, ways) in ways.iter_mut().enumerate() {
                let length = |way: &f64| (way - self.at[axis]).abs();
                for way in [true, false].map(|low_side| self.against(obstacle, axis, low_side)) {
                    if length(&way) <= self.size[axis] / 2.0 && !ways.contains(&way) {
                        ways.insert(ways.partition_point(|other| length(other) <= length(&way)), way);
                        ways.truncate(WAYS_AN_AXIS);
                    }
                }
            }
        });
        if ways.iter().all(Vec::is_empty) {
            return;
        }
        let [xs, ys] = [X, Y].map(|axis| [&[self.at[axis]], &ways[axis][..]].concat());
        let mut places: Vec<Point> = xs.iter().flat_map(|x| ys.iter().map(|y| [*x, *y])).collect();
        places.sort_by(|a, b| distance(*a, self.at).total_cmp(&distance(*b, self.at)));
        let is_free = |at: &Point| {
            let mut is_free = true;
            Self { at: *at, ..*self }.each_overlap(obstacles, |_| is_free = false);
            is_free
        };
        self.at = places.into_iter().find(is_free).unwrap_or(self.at);
    }
}
