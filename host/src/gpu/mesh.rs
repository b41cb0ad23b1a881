//! The draw list's primitives as indexed triangles.

use gamehost_engine::base::geometry::{Pixels, clipped};
use gamehost_engine::base::pixel::faded;
use gamehost_engine::draw::list::{Face, Patch, Style, Triangle};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: [f32; 2],
    pub rgba: [u8; 4],
    pub uv: [f32; 2],
}

#[derive(Default)]
pub struct Mesh {
    vertices: Vec<Vertex>,
    indices: Vec<i32>,
    offset: (i32, i32),
    /// One texel, in texture coordinates.
    texel: [f32; 2],
}

impl Mesh {
    pub fn restart(&mut self, offset: (i32, i32), (width, height): (usize, usize)) {
        self.vertices.clear();
        self.indices.clear();
        (self.offset, self.texel) = (offset, [1.0 / width as f32, 1.0 / height as f32]);
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    pub fn indices(&self) -> &[i32] {
        &self.indices
    }

    pub fn on_target(&self, area: Pixels) -> Pixels {
        Pixels::sized(
            area.left + self.offset.0,
            area.top + self.offset.1,
            area.width() as i32,
            area.height() as i32,
        )
    }

    #[inline(always)]
    fn vertex(&self, [x, y, u, v]: [f32; 4], color: u32) -> Vertex {
        Vertex {
            position: [x + self.offset.0 as f32, y + self.offset.1 as f32],
            rgba: color.rotate_left(8).to_be_bytes(),
            uv: [u * self.texel[0], v * self.texel[1]],
        }
    }

    /// Corners are x, y, u and v, in order round the edge.
    #[inline(always)]
    fn four_sided(&mut self, corners: [[f32; 4]; 4], color: u32) {
        let first = self.vertices.len() as i32;
        let vertices = corners.map(|corner| self.vertex(corner, color));
        self.vertices.extend_from_slice(&vertices);
        self.indices.extend_from_slice(&[0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    #[inline]
    pub fn upright(&mut self, area: Pixels, texel: [u16; 2], color: u32) {
        let ([x, y], [u, v]) = ([area.left as f32, area.top as f32], texel.map(f32::from));
        let (w, h) = ((area.right - area.left) as f32, (area.bottom - area.top) as f32);
        self.four_sided(
            [[x, y, u, v], [x + w, y, u + w, v], [x + w, y + h, u + w, v + h], [x, y + h, u, v + h]],
            color,
        );
    }

    /// A shader must not see a smoothed edge in its colour, so for one the opacity goes in `uv`.
    pub fn triangle(&mut self, triangle: &Triangle, is_shaded: bool) {
        for ([x, y], opacity) in triangle.corners.into_iter().zip(triangle.opacity) {
            let color = if is_shaded { triangle.color } else { faded(triangle.color, opacity.into()) };
            self.indices.push(self.vertices.len() as i32);
            self.vertices.push(self.vertex([x, y, f32::from(opacity) / 255.0, 0.0], color));
        }
    }

    pub fn face(&mut self, face: &Face) {
        for (([x, y], uv), color) in face.corners.into_iter().zip(face.places).zip(face.colors) {
            self.indices.push(self.vertices.len() as i32);
            self.vertices.push(Vertex { uv, ..self.vertex([x, y, 0.0, 0.0], color) });
        }
    }

    pub fn patch(&mut self, patch: &Patch, &Style { smooth, clip, shading, .. }: &Style) {
        let ([origin, across, _, down], source) = (patch.corners, patch.source);
        let (across, down) = (across - origin, down - origin);
        let is_upright = (across.y == 0.0 && down.x == 0.0) || (across.x == 0.0 && down.y == 0.0);
        let stops = |from: i32, to: i32, length: f64, texel: f32| {
            let is_whole = (to - from) as f32 * texel > 0.99999;
            let (from, to) = (f64::from(from), f64::from(to));
            if !smooth {
                // As in the rasteriser, a pixel between two texels takes the later one.
                const HAIR: f64 = 1.0 / 512.0;
                Stops::two(from + HAIR, if is_upright { to + HAIR } else { to - HAIR })
            } else if is_whole || shading.is_some() || (is_upright && length <= to - from) {
                Stops::two(from, to)
            } else {
                Stops::clamped(from, to)
            }
        };
        let columns = stops(source.left, source.right, across.length(), self.texel[0]);
        let rows = stops(source.top, source.bottom, down.length(), self.texel[1]);
        let (bounds, guard) = (Pixels::around(&patch.corners), clip.grown(2048));
        let corner = |(right, u): (f64, f64), (below, v): (f64, f64)| {
            let at = origin + across * right + down * below;
            [at.x, at.y, u, v]
        };
        for (top, bottom) in rows.pairs() {
            for (left, right) in columns.pairs() {
                let cell =
                    [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)];
                if bounds.within(guard) == bounds {
                    self.four_sided(cell.map(|corner| corner.map(|part| part as f32)), patch.color);
                } else {
                    self.fan(&clipped(&cell, guard), patch.color);
                }
            }
        }
    }

    fn fan(&mut self, corners: &[[f64; 4]], color: u32) {
        let first = self.vertices.len() as i32;
        for corner in corners {
            self.vertices.push(self.vertex(corner.map(|part| part as f32), color));
        }
        self.indices
            .extend((2..corners.len() as i32).flat_map(|next| [first, first + next - 1, first + next]));
    }
}

/// Places along one edge of a patch, from 0 to 1, each with its texel coordinate.
struct Stops {
    stops: [(f64, f64); 4],
    count: usize,
}

impl Stops {
    fn two(from: f64, to: f64) -> Self {
        Self { stops: [(0.0, from), (1.0, to), (1.0, to), (1.0, to)], count: 2 }
    }

    /// The outer half texels hold still, so that filtering never reaches the sheet's next frame.
    fn clamped(from: f64, to: f64) -> Self {
        let (half, first, last) = (0.5 / (to - from), from + 0.5, to - 0.5);
        Self { stops: [(0.0, first), (half, first), (1.0 - half, last), (1.0, last)], count: 4 }
    }

    fn pairs(&self) -> impl Iterator<Item = ((f64, f64), (f64, f64))> {
        self.stops[..self.count].windows(2).map(|pair| (pair[0], pair[1]))
    }
}
