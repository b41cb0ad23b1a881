//! Gradients and meshes.

use std::f64::consts::TAU;

use super::Painter;
use super::list::{Face, Primitive, Texture};
use super::mesh::GUARD_BAND;
use super::sheet::Sheet;
use crate::base::color::Color;
use crate::base::geometry::{Affine, Pixels, Point, are_workable, clipped, point};
use crate::base::math::{Vec2, sin_cos};
use crate::base::pixel::premultiplied;
use crate::base::problem::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Down,
    Right,
    /// From the middle to the ellipse that fits the box.
    Radial,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub at: Vec2,
    pub color: Color,
    /// From 0 to 1 over the image.
    pub place: Vec2,
}

/// On the device, its place in the texture, and its pixel.
type Corner = (Point, Point, u32);

impl Painter {
    pub fn gradient(&mut self, at: Vec2, size: Vec2, colors: [Color; 2], direction: Direction) -> Result<()> {
        let mut corners = self.state.transform.corners(at.into(), Point::from(at) + size.into());
        if self.state.transform.keeps_axes() {
            corners = corners.map(|corner| self.snapped(corner));
        }
        let [origin, across, _, down] = corners;
        let (unit, [from, to]) =
            (Affine { origin, x: across - origin, y: down - origin }, colors.map(|color| self.ink(color)));
        let mut face = |corners: [(Point, u32); 3]| {
            self.face(&Texture::Plain, corners.map(|(at, pixel)| (unit.apply(at), at, pixel)))
        };
        if direction == Direction::Radial {
            // A multiple of eight, so that the box's corners fall on spokes.
            const SPOKES: usize = 48;
            let middle = point(0.5, 0.5);
            let spokes: [_; SPOKES] = std::array::from_fn(|spoke| {
                let (y, x) = sin_cos(TAU * spoke as f64 / SPOKES as f64);
                [0.5, 0.5 / x.abs().max(y.abs())].map(|reach| (middle + point(x, y) * reach, to))
            });
            for (spoke, [rim, edge]) in spokes.into_iter().enumerate() {
                let [next_rim, next_edge] = spokes[(spoke + 1) % SPOKES];
                face([(middle, from), rim, next_rim]);
                face([rim, edge, next_rim]);
                face([edge, next_edge, next_rim]);
            }
        } else {
            let [right, below] = if direction == Direction::Right { [to, from] } else { [from, to] };
            let (first, last) = ((point(0.0, 0.0), from), (point(1.0, 1.0), to));
            face([first, (point(1.0, 0.0), right), last]);
            face([first, last, (point(0.0, 1.0), below)]);
        }
        self.end_call()
    }

    /// One triangle of a mesh.
    pub fn mesh_triangle(&mut self, vertices: [Vertex; 3], sheet: Option<&Sheet>) -> Result<()> {
        let corners = vertices.map(|Vertex { at, color, place }| {
            (
                self.placed(at.into()),
                place.into(),
                if sheet.is_some() { premultiplied(color) } else { self.ink(color) },
            )
        });
        self.face(sheet.map_or(&Texture::Plain, |sheet| &sheet.texture), corners);
        self.end_call()
    }

    fn face(&mut self, texture: &Texture, corners: [Corner; 3]) {
        let points = corners.map(|(at, ..)| at);
        let (bounds, guard) = (Pixels::around(&points), self.state.style.clip.grown(GUARD_BAND));
        if corners.iter().all(|(.., pixel)| *pixel == 0) || !are_workable(&points) {
            return;
        }
        if bounds.within(guard) == bounds {
            return self.near_face(texture, corners);
        }
        let spread = |(at, place, pixel): Corner| {
            let [a, r, g, b] = pixel.to_be_bytes().map(f64::from);
            [at.x, at.y, place.x, place.y, a, r, g, b]
        };
        let gather = |[x, y, u, v, channels @ ..]: [f64; 8]| {
            (point(x, y), point(u, v), u32::from_be_bytes(channels.map(|channel| (channel + 0.5) as u8)))
        };
        let part = clipped(&corners.map(spread), guard);
        for next in 2..part.len() {
            self.near_face(texture, [part[0], part[next - 1], part[next]].map(gather));
        }
    }

    fn near_face(&mut self, texture: &Texture, corners: [Corner; 3]) {
        let points @ [a, b, c] = corners.map(|(at, ..)| at.on_fine_grid());
        let (area, seen) =
            ((b - a).cross(c - a).abs() / 2.0, Pixels::around(&points).within(self.state.style.clip));
        if area > 0.0 && !seen.is_empty() {
            self.record(Primitive::Faces, texture, seen.area().min(area as u64) + 8 * seen.height() as u64);
            let single = |at: Point| [at.x as f32, at.y as f32];
            self.list.faces.push(Face {
                corners: points.map(single),
                places: corners.map(|(_, place, _)| single(place)),
                colors: corners.map(|(.., pixel)| pixel),
            });
        }
    }
}
