//! Images that are scaled, flipped or rotated.

use rustc_hash::FxHashMap;

use super::Target;
use super::convex::spans;
use crate::base::geometry::{Affine, Pixels, Point, point};
use crate::base::pixel::bilinear;
use crate::draw::list::{Patch, Style};
use crate::draw::shader::Texels;

/// Upright patches up to this many pixels are stretched once and kept, up to a total.
const LARGEST_KEPT: u64 = 256 * 256;
const MOST_KEPT: usize = 4 << 20;
/// The fixed-point one of texel coordinates.
const ONE: i64 = 1 << 32;
/// Makes a centre exactly between two texels take the later one, however the sums were rounded.
const TIE: i64 = ONE >> 14;

fn fixed(at: Point) -> [i64; 2] {
    [at.x, at.y].map(|part| (part.clamp(-32768.0, 32768.0) * ONE as f64) as i64)
}

#[derive(PartialEq, Eq, Hash)]
struct Stretch {
    image: u64,
    source: Pixels,
    /// Where the source's top and left edges point.
    edges: [i32; 4],
    smooth: bool,
}

#[derive(Default)]
pub struct Patches {
    /// Where each stretched copy starts in `kept`.
    starts: FxHashMap<Stretch, usize>,
    kept: Vec<u32>,
    row: Vec<u32>,
}

impl Patches {
    pub fn draw(&mut self, target: &mut Target<'_>, patch: &Patch, texels: Texels<'_>, style: Style) {
        let Style { smooth, clip, .. } = style;
        let [origin, across, opposite, down] = patch.corners;
        let (across, down) = (across - origin, down - origin);
        let is_upright = (across.y == 0.0 && down.x == 0.0) || (across.x == 0.0 && down.y == 0.0);
        let area = Pixels::between(origin, opposite);
        let is_whole =
            [origin, opposite].iter().all(|at| point((at.x as i32).into(), (at.y as i32).into()) == *at);
        let Some(image) = texels.id.filter(|_| is_upright && is_whole && area.area() <= LARGEST_KEPT) else {
            let Some(sampler) = Sampler::new(patch, Point::default(), texels, smooth) else { return };
            let mut filled = None;
            return spans(patch.corners, clip, |span| {
                self.row.resize(self.row.len().max(span.width() + 8), 0);
                // Enlarged pixel art repeats each row several times.
                let wanted = sampler.texel_row(span.top_left()).map(|row| (row, span.left, span.right));
                if wanted.is_none() || std::mem::replace(&mut filled, wanted) != wanted {
                    sampler.fill(span.top_left(), &mut self.row[..span.width()]);
                }
                target.paint_image(span, &self.row, 0, patch.color, style);
            });
        };
        let seen = area.within(clip);
        if seen.is_empty() {
            return;
        }
        if self.kept.len() + self.starts.len() * 16 > MOST_KEPT {
            self.kept.clear();
            self.starts.clear();
        }
        let edges = [across.x, across.y, down.x, down.y].map(|part| part as i32);
        let start =
            *self.starts.entry(Stretch { image, source: patch.source, edges, smooth }).or_insert_with(|| {
                let start = self.kept.len();
                self.kept.resize(start + area.area() as usize + 8, 0);
                if let Some(sampler) = Sampler::new(patch, area.top_left(), texels, smooth) {
                    for (y, row) in
                        self.kept[start..].chunks_exact_mut(area.width()).take(area.height()).enumerate()
                    {
                        sampler.fill(point(0.0, y as f64), row);
                    }
                }
                start
            });
        let skipped = (seen.top - area.top) as usize * area.width() + (seen.left - area.left) as usize;
        target.paint_image(seen, &self.kept[start + skipped..], area.width(), patch.color, style);
    }
}

/// From pixel positions measured from `zero`, to texels measured from the source's top-left.
pub fn to_texels(patch: &Patch, zero: Point) -> Option<Affine> {
    let ([origin, across, _, down], source) = (patch.corners, patch.source);
    let x = (across - origin) * (1.0 / source.width() as f64);
    let y = (down - origin) * (1.0 / source.height() as f64);
    Affine { x, y, origin: origin - zero }.inverse()
}

struct Sampler<'a> {
    /// From the source's top-left on.
    pixels: &'a [u32],
    stride: usize,
    /// The source's last column and row.
    last: [i64; 2],
    to_texels: Affine,
    smooth: bool,
}

impl<'a> Sampler<'a> {
    /// It takes pixel positions measured from `zero`.
    fn new(patch: &Patch, zero: Point, texels: Texels<'a>, smooth: bool) -> Option<Self> {
        let source = patch.source;
        Some(Self {
            pixels: &texels.pixels[source.top as usize * texels.width + source.left as usize..],
            stride: texels.width,
            last: [source.width() as i64 - 1, source.height() as i64 - 1],
            to_texels: to_texels(patch, zero)?,
            smooth,
        })
    }

    /// The one row of texels that `fill` would show from `first`, if nothing else decides its result.
    fn texel_row(&self, first: Point) -> Option<i64> {
        let is_upright = self.to_texels.x.y == 0.0 && self.to_texels.y.x == 0.0;
        (is_upright && !self.smooth)
            .then(|| (fixed(self.to_texels.apply(first + point(0.5, 0.5)))[1] + TIE) >> 32)
    }

    /// Samples a row of pixels, from the one at `first` rightwards.
    fn fill(&self, first: Point, row: &mut [u32]) {
        let ([mut u, mut v], [du, dv]) =
            (fixed(self.to_texels.apply(first + point(0.5, 0.5))), fixed(self.to_texels.x));
        let [last_u, last_v] = self.last;
        if !self.smooth {
            (u, v) = (u + TIE, v + TIE);
            for pixel in row {
                let (x, y) = ((u >> 32).max(0).min(last_u), (v >> 32).max(0).min(last_v));
                *pixel = self.pixels[y as usize * self.stride + x as usize];
                (u, v) = (u + du, v + dv);
            }
            return;
        }
        // The two texels either side of a coordinate, and the weight of the second.
        let straddle = |at: i64, last: i64| {
            let at = ((at - ONE / 2 + ONE / 512) >> 24).max(0).min(last << 8);
            ((at >> 8) as usize, ((at + 255) >> 8) as usize, (at & 255) as u32)
        };
        let rows = |v: i64| {
            let (top, bottom, down) = straddle(v, last_v);
            let row = |y: usize| &self.pixels[y * self.stride..][..=last_u as usize];
            (row(top), row(bottom), down)
        };
        let mut sample = |(above, below, down): (&[u32], &[u32], u32)| {
            let (left, right, across) = straddle(u, last_u);
            u += du;
            bilinear([above[left], above[right]], [below[left], below[right]], across, down)
        };
        if dv == 0 {
            let rows = rows(v);
            row.iter_mut().for_each(|pixel| *pixel = sample(rows));
        } else {
            for pixel in row {
                *pixel = sample(rows(v));
                v += dv;
            }
        }
    }
}
