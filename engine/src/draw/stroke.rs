//! Lines through several points.
//!
//! A run of gentle corners is one mitred strip, in which nothing overlaps. Runs meet at a round join, which does overlap
//! them, so such a line is drawn `as_one`.

use super::Painter;
use super::mesh::winding;
use crate::base::color::Color;
use crate::base::geometry::crosses_itself;
use crate::base::geometry::{Affine, Point, point};
use crate::base::math::Vec2;
use crate::base::pixel::{premultiplied, thinned};
use crate::base::problem::Result;

/// A corner whose point would reach more than this many half-widths is rounded instead.
const MITRE_LIMIT: f64 = 4.0;

/// From a corner to where its two edges meet once each has moved sideways by 1.
fn mitre(before: Point, after: Point) -> Point {
    let (before, after) = (before.normal(), after.normal());
    (before + after) * (1.0 / (1.0 + before.dot(after)).max(1e-9))
}

/// A line in drawing coordinates, where its width is the same in every direction.
struct Path {
    points: Vec<Point>,
    is_closed: bool,
    half_width: f64,
    /// Half a device pixel.
    fringe: f64,
    transform: Affine,
}

impl Path {
    fn at(&self, place: usize) -> Point {
        self.points[place % self.points.len()]
    }

    fn sides(&self, place: usize) -> [Point; 2] {
        [self.at(place) - self.at(place + self.points.len() - 1), self.at(place + 1) - self.at(place)]
    }

    fn is_end(&self, place: usize) -> bool {
        !self.is_closed && (place == 0 || place + 1 == self.points.len())
    }

    /// Nothing at an end, or where a mitre would be too long or would not fit on its sides.
    fn joint(&self, place: usize) -> Option<Point> {
        let [before, after] = self.sides(place);
        let mitre = mitre(before, after);
        let bite = (mitre.dot(after) / after.length()).abs() * (self.half_width + self.fringe);
        let fits = (0.5..=MITRE_LIMIT).contains(&mitre.length())
            && bite <= before.length().min(after.length()) / 2.0;
        (fits && !self.is_end(place)).then_some(mitre)
    }

    /// Moves a closed path's edges inwards by its half-width. False if that leaves no inside.
    fn inset(&mut self) -> bool {
        let area = winding(&self.points);
        let perimeter: f64 = (0..self.points.len()).map(|place| self.sides(place)[1].length()).sum();
        let moved = |place: usize| {
            let [before, after] = self.sides(place);
            let (mitre, room) =
                (mitre(before, after), before.length().min(after.length()) / 2.0 / self.half_width);
            self.at(place)
                - mitre * (area.signum() * self.half_width * (room.max(1.5) / mitre.length()).min(1.0))
        };
        self.points = (0..self.points.len()).map(moved).collect();
        self.points.dedup();
        self.half_width * 2.0 < area.abs() / perimeter
    }
}

impl Painter {
    /// Centred on its points, with square ends.
    pub fn polyline(&mut self, points: &[Vec2], color: Color, thickness: f32) -> Result<()> {
        if let [from, to] = *points {
            return self.line(from, to, color, thickness);
        }
        if let Some((path, color)) = self.path(points, color, thickness)? {
            self.stroke(&path, color);
        }
        self.end_call()
    }

    /// Inside the polygon, unless that crosses itself and so has no one inside.
    pub fn polygon_outline(&mut self, points: &[Vec2], color: Color, thickness: f32) -> Result<()> {
        let closed: Vec<_> = points.iter().chain(points.first()).copied().collect();
        if let Some((mut path, ink)) = self.path(&closed, color, thickness)? {
            if path.is_closed && !crosses_itself(&path.points) && !path.inset() {
                return self.polygon(points, color);
            }
            self.stroke(&path, ink);
        }
        self.end_call()
    }

    /// It is closed if it ends where it starts. Nothing if there is nothing to see.
    fn path(&self, points: &[Vec2], color: Color, thickness: f32) -> Result<Option<(Path, Color)>> {
        let is_closed = points.len() > 3 && points.first() == points.last();
        let mut placed = self.placed_all(&points[usize::from(is_closed)..])?;
        if is_closed && placed.first() == placed.last() {
            placed.pop();
        }
        let transform = self.state.transform;
        let Some(inverse) = transform.inverse().filter(|_| thickness > 0.0 && placed.len() > 1) else {
            return Ok(None);
        };
        let (width, white) = self.at_least_a_pixel(thickness.into(), u32::MAX);
        let color = self.palette.color(color);
        let path = Path {
            is_closed: is_closed && placed.len() > 2,
            points: placed.into_iter().map(|at| inverse.apply(at)).collect(),
            half_width: width / 2.0,
            fringe: 0.5 / transform.x.length().min(transform.y.length()),
            transform,
        };
        Ok(Some((path, Color { a: (thinned(white, f64::from(color.a) / 255.0) >> 24) as u8, ..color })))
    }

    fn stroke(&mut self, path: &Path, color: Color) {
        let count = path.points.len();
        let joints: Vec<_> = (0..count).map(|place| path.joint(place)).collect();
        let is_round = |place: &usize| joints[*place].is_none() && !path.is_end(*place);
        let draw = |painter: &mut Self, a: u8| {
            let color = premultiplied(Color { a, ..color });
            for place in 0..count - usize::from(!path.is_closed) {
                painter.segment(
                    path,
                    [place, (place + 1) % count].map(|end| (path.at(end), joints[end], path.is_end(end))),
                    color,
                );
            }
            for place in (0..count).filter(is_round) {
                let radii = point(path.half_width, path.half_width);
                painter.tessellate_ring(path.transform.apply(path.at(place)), radii, Point::default(), color);
            }
        };
        if (0..count).any(|place| is_round(&place)) {
            self.as_one(color.a, draw)
        } else {
            draw(self, color.a)
        }
    }

    /// Each end is a point, its mitre if it has one, and whether the line stops there.
    fn segment(&mut self, path: &Path, ends: [(Point, Option<Point>, bool); 2], color: u32) {
        let along = ends[1].0 - ends[0].0;
        let (solid, faint) = (path.half_width - path.fringe, path.half_width + path.fringe);
        let cap = along * (path.fringe / along.length()).min(0.5);
        // Across the line: where its fringe begins, its solid middle, and where the other fringe ends.
        let rib = |at: Point, across: Option<Point>| {
            [-faint, -solid, solid, faint]
                .map(|reach| path.transform.apply(at + across.unwrap_or(along.normal()) * reach))
        };
        let [first, last] = [(ends[0], cap), (ends[1], cap * -1.0)].map(|((at, across, stops), inward)| {
            (rib(if stops { at + inward } else { at }, across), stops.then(|| rib(at - inward, None)))
        });
        if !self.can_show(&[first.0[0], first.0[3], last.0[3], last.0[0]], color) {
            return;
        }
        const SOLID: [u8; 4] = [0, 255, 255, 0];
        self.ladder((first.0, SOLID), (last.0, SOLID), color);
        for (rib, beyond) in [first, last] {
            if let Some(beyond) = beyond {
                self.ladder((rib, SOLID), (beyond, [0; 4]), color);
            }
        }
    }

    /// Joins two ribs, each with its opacities.
    fn ladder(&mut self, (from, a): ([Point; 4], [u8; 4]), (to, b): ([Point; 4], [u8; 4]), color: u32) {
        for near in 0..3 {
            let far = near + 1;
            self.triangle([from[near], from[far], to[near]], [a[near], a[far], b[near]], color);
            self.triangle([from[far], to[far], to[near]], [a[far], b[far], b[near]], color);
        }
    }
}
