//! Outlines as triangles, with a fringe one pixel wide that fades out to smooth their edges.

use super::Painter;
use super::atlas::Key;
use super::list::{Primitive, Texture, Triangle};
use crate::base::coverage::Coverage;
use crate::base::geometry::{Pixels, Point, are_workable, clipped, crosses_itself, extent, point};
use crate::base::problem::Result;

/// Triangles that reach further than this outside the clip are cut, to keep their numbers small.
pub(super) const GUARD_BAND: i32 = 2048;

/// Twice the area; positive if `outline` runs clockwise on the screen.
pub(super) fn winding(outline: &[Point]) -> f64 {
    outline.windows(2).map(|pair| (pair[0] - outline[0]).cross(pair[1] - outline[0])).sum()
}

fn edges(outline: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    (0..outline.len()).map(|place| (outline[place], *outline.get(place + 1).unwrap_or(&outline[0])))
}

/// `outline` moved half a pixel in, and half a pixel out. `turn` is the sign of its winding.
fn offset(outline: &[Point], turn: f64, inside: &mut Vec<Point>, outside: &mut Vec<Point>) {
    inside.clear();
    outside.clear();
    let mut before = (outline[0] - outline[outline.len() - 1]).normal();
    for (at, next) in edges(outline) {
        let after = (next - at).normal();
        // The floor keeps the mitre of a sharp corner short.
        let shift = (before + after) * (turn * 0.5 / (1.0 + before.dot(after)).max(0.25));
        inside.push(at - shift);
        outside.push(at + shift);
        before = after;
    }
}

fn is_convex(outline: &[Point]) -> bool {
    let sides = || edges(outline).map(|(from, to)| to - from);
    let turns = || sides().zip(sides().skip(1).chain(sides().take(1)));
    // A star turns one way too, but goes down and up more than once.
    let reversals = turns().filter(|(a, b)| (a.y > 0.0) != (b.y > 0.0)).count();
    reversals <= 2 && (turns().all(|(a, b)| a.cross(b) >= 0.0) || turns().all(|(a, b)| a.cross(b) <= 0.0))
}

impl Painter {
    pub(super) fn can_show(&self, outline: &[Point], color: u32) -> bool {
        color != 0
            && outline.len() >= 3
            && are_workable(outline)
            && !Pixels::around(outline).grown(2).within(self.state.style.clip).is_empty()
    }

    /// Fills any outline, in device pixels.
    pub(super) fn fill_polygon(&mut self, outline: &[Point], color: u32) -> Result<()> {
        if !self.can_show(outline, color) {
            return Ok(());
        }
        if is_convex(outline) {
            self.fill_convex(outline, color);
            return Ok(());
        }
        let flat: Vec<f64> = outline.iter().flat_map(|at| [at.x, at.y]).collect();
        let Some(indices) = (!crosses_itself(outline)).then(|| earcutr::earcut(&flat, &[], 2).ok()).flatten()
        else {
            return self.fill_tangle(outline, &flat, color);
        };
        self.with_fringe(outline, color, |painter, inside| {
            for corners in indices.as_chunks::<3>().0 {
                painter.triangle(corners.map(|index| inside[index]), [255; 3], color);
            }
        });
        Ok(())
    }

    /// An outline that crosses itself, such as a pentagram, has no one inside for a fringe to follow.
    fn fill_tangle(&mut self, outline: &[Point], flat: &[f64], color: u32) -> Result<()> {
        let points = xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(flat));
        let area = Pixels::around(outline).within(self.screen.style.clip);
        let points = points ^ (area.width() as u64) << 32 ^ area.height() as u64;
        let paint = |tile| {
            let mut coverage = Coverage::new(tile);
            for (from, to) in edges(outline) {
                coverage.line(from, to);
            }
            coverage.finish()
        };
        self.stamp(Point::default(), area, color, |tile| Key::Polygon { points, tile }, paint)
    }

    pub(super) fn fill_convex(&mut self, outline: &[Point], color: u32) {
        if !self.can_show(outline, color) {
            return;
        }
        self.with_fringe(outline, color, |painter, inside| {
            // A zigzag down from the top makes wide, short triangles, which fill faster than a fan.
            let count = inside.len();
            let top = (0..count).min_by(|&a, &b| inside[a].y.total_cmp(&inside[b].y)).unwrap_or(0);
            let zigzag = |step: usize| {
                let place = top + if step % 2 == 1 { step.div_ceil(2) } else { count - step / 2 };
                inside[if place < count { place } else { place - count }]
            };
            let mut corners = [Point::default(), zigzag(0), zigzag(1)];
            for step in 2..count {
                corners = [corners[1], corners[2], zigzag(step)];
                painter.triangle(corners, [255; 3], color);
            }
        });
    }

    fn with_fringe(&mut self, outline: &[Point], color: u32, fill: impl FnOnce(&mut Self, &[Point])) {
        let winding = winding(outline);
        if winding == 0.0 {
            return;
        }
        let mut loops = std::mem::take(&mut self.loops);
        let [inside, outside, ..] = &mut loops;
        offset(outline, winding.signum(), inside, outside);
        fill(self, inside);
        self.band((inside, 255), (outside, 0), color);
        self.loops = loops;
    }

    /// Fills between two convex outlines of as many points, at least a pixel apart.
    pub(super) fn fill_ring(&mut self, outer: &[Point], inner: &[Point], color: u32) {
        if !self.can_show(outer, color) || !are_workable(inner) {
            return;
        }
        let mut loops = std::mem::take(&mut self.loops);
        let [hole, solid_from, solid_to, outside] = &mut loops;
        let turn = winding(outer).signum();
        offset(inner, turn, hole, solid_from);
        offset(outer, turn, solid_to, outside);
        self.band((hole, 0), (solid_from, 255), color);
        self.band((solid_from, 255), (solid_to, 255), color);
        self.band((solid_to, 255), (outside, 0), color);
        self.loops = loops;
    }

    /// Joins two loops, each with its opacity.
    fn band(&mut self, (from, a): (&[Point], u8), (to, b): (&[Point], u8), color: u32) {
        for ((from, next_from), (to, next_to)) in edges(from).zip(edges(to)) {
            self.triangle([from, next_from, to], [a, a, b], color);
            self.triangle([next_from, next_to, to], [a, b, b], color);
        }
    }

    pub(super) fn triangle(&mut self, corners: [Point; 3], opacity: [u8; 3], color: u32) {
        let (clip, (low, high)) = (self.state.style.clip, extent(&corners));
        let (from, to) = (clip.top_left(), clip.bottom_right());
        if clip.is_empty() || high.x <= from.x || high.y <= from.y || low.x >= to.x || low.y >= to.y {
            return;
        }
        let (before, beyond) = (from - low, high - to);
        if [before.x, before.y, beyond.x, beyond.y].iter().all(|reach| *reach <= GUARD_BAND.into()) {
            self.near_triangle(corners, opacity, color);
        } else {
            self.far_triangle(corners, opacity, color);
        }
    }

    #[cold]
    fn far_triangle(&mut self, corners: [Point; 3], opacity: [u8; 3], color: u32) {
        let guard = self.state.style.clip.grown(GUARD_BAND);
        let part = clipped(&[0, 1, 2].map(|i| [corners[i].x, corners[i].y, opacity[i].into()]), guard);
        for next in 2..part.len() {
            let fan = [part[0], part[next - 1], part[next]];
            self.near_triangle(
                fan.map(|[x, y, _]| point(x, y)),
                fan.map(|[.., share]| (share + 0.5) as u8),
                color,
            );
        }
    }

    #[inline]
    fn near_triangle(&mut self, corners: [Point; 3], opacity: [u8; 3], color: u32) {
        let [a, b, c] = corners.map(Point::on_fine_grid);
        let area = (b - a).cross(c - a).abs() / 2.0;
        if area > 0.0 {
            let (low, high) = extent(&corners);
            let seen = Pixels::between(low, high).grown(1).within(self.state.style.clip);
            // Starting a row costs about as much as eight of its pixels.
            self.record(
                Primitive::Triangles,
                &Texture::Plain,
                seen.area().min(area as u64) + 8 * seen.height() as u64,
            );
            let corners = [a, b, c].map(|at| [at.x as f32, at.y as f32]);
            self.list.triangles.push(Triangle { corners, opacity, color });
        }
    }
}
