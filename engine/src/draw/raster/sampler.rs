//! The colour of an image at each pixel of a patch.

use crate::base::geometry::{Affine, Point, point};
use crate::base::pixel::bilinear;
use crate::base::vectors::with_widest;
use crate::draw::list::Patch;
use crate::draw::shader::Texels;

/// The fixed-point one of texel coordinates.
const ONE: i64 = 1 << 32;
/// Makes a centre exactly between two texels take the later one, however the sums were rounded.
const TIE: i64 = ONE >> 14;
/// Pixels that are filtered together.
const GROUP: usize = 16;

#[inline]
fn fixed(at: Point) -> [i64; 2] {
    [at.x, at.y].map(|part| (part.clamp(-32768.0, 32768.0) * ONE as f64) as i64)
}

/// From pixel positions measured from `zero`, to texels measured from the source's top-left.
pub fn to_texels(patch: &Patch, zero: Point) -> Option<Affine> {
    let ([origin, across, _, down], source) = (patch.corners, patch.source);
    let x = (across - origin) * (1.0 / source.width() as f64);
    let y = (down - origin) * (1.0 / source.height() as f64);
    Affine { x, y, origin: origin - zero }.inverse()
}

pub struct Sampler<'a> {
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
    pub fn new(patch: &Patch, zero: Point, texels: Texels<'a>, smooth: bool) -> Option<Self> {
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
    pub fn texel_row(&self, first: Point) -> Option<i64> {
        let is_upright = self.to_texels.x.y == 0.0 && self.to_texels.y.x == 0.0;
        (is_upright && !self.smooth)
            .then(|| (fixed(self.to_texels.apply(first + point(0.5, 0.5)))[1] + TIE) >> 32)
    }

    /// Samples a row of pixels, from the one at `first` rightwards.
    pub fn fill(&self, first: Point, row: &mut [u32]) {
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
        // In 256ths of a texel, from the first one's centre.
        let position = |at: i64, last: i64| ((at - ONE / 2 + ONE / 512) >> 24).max(0).min(last << 8) as u32;
        with_widest(
            #[inline(always)]
            || {
                for group in row.chunks_mut(GROUP) {
                    let (mut x, mut y) = ([0; GROUP], [0; GROUP]);
                    for lane in 0..GROUP {
                        (x[lane], y[lane]) = (position(u, last_u), position(v, last_v));
                        (u, v) = (u + du, v + dv);
                    }
                    group.copy_from_slice(&bilinear(self.pixels, self.stride as u32, &x, &y)[..group.len()]);
                }
            },
        );
    }
}
