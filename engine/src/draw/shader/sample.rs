//! Reading an image for many pixels at once. Outside it, its edge goes on.

use crate::base::math::single::{clamp, nearest};
use crate::base::pixel::bilinear;

/// Pixels that run a shader together. The more there are, the less its instructions cost to step through.
pub const LANES: usize = 128;

pub type Lanes = [u32; LANES];

/// Pixels, row after row. They are premultiplied, unless a shader reads a file's own colours.
#[derive(Clone, Copy)]
pub struct Texels<'a> {
    pub pixels: &'a [u32],
    pub width: usize,
    pub height: usize,
    /// `None` if they may change from frame to frame.
    pub id: Option<u64>,
}

impl Texels<'_> {
    /// What a shape or text is drawn from.
    pub const WHITE: Self = Self { pixels: &[u32::MAX], width: 1, height: 1, id: None };
}

/// In 256ths of a texel, as GPUs have it.
#[inline(always)]
fn positions(coordinates: &Lanes, size: usize, shift: f32) -> Lanes {
    let (scale, last) = (size as f32 * 256.0, (size - 1) as f32 * 256.0);
    let mut positions = [0; LANES];
    for (position, coordinate) in positions.iter_mut().zip(coordinates) {
        *position = nearest(clamp(f32::from_bits(*coordinate) * scale - shift, 0.0, last)) as u32;
    }
    positions
}

/// `u` and `v` are floats, from 0 to 1 over the image.
#[inline(always)]
pub fn sample(image: &Texels<'_>, smooth: bool, u: &Lanes, v: &Lanes, out: &mut Lanes) {
    let (stride, shift) = (image.width as u32, if smooth { 128.0 } else { 0.0 });
    let (x, y) = (positions(u, image.width, shift), positions(v, image.height, shift));
    let fractions = x.iter().zip(&y).fold(0, |fractions, (x, y)| fractions | x | y) & 255;
    if smooth && fractions != 0 {
        *out = bilinear(image.pixels, stride, &x, &y);
        return;
    }
    let mut places = [0; LANES];
    for lane in 0..LANES {
        places[lane] = (y[lane] >> 8).wrapping_mul(stride).wrapping_add(x[lane] >> 8);
    }
    for (pixel, place) in out.iter_mut().zip(places) {
        *pixel = image.pixels[place as usize];
    }
}
