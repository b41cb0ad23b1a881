//! Reading an image for many pixels at once. Outside it, its edge goes on.

use crate::base::math::single::{clamp, nearest};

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

/// `weight` is the second's share, of 256.
#[inline(always)]
fn mixed(a: u32, b: u32, weight: u32) -> u32 {
    const EVEN: u32 = 0x00FF_00FF;
    let pair = |a: u32, b: u32| {
        let shift = (b & EVEN).wrapping_sub(a & EVEN).wrapping_mul(weight);
        ((a & EVEN) << 8 | 0x0080_0080).wrapping_add(shift)
    };
    pair(a, b) >> 8 & EVEN | pair(a >> 8, b >> 8) & !EVEN
}

/// `u` and `v` are floats, from 0 to 1 over the image.
#[inline(always)]
pub fn sample(image: &Texels<'_>, smooth: bool, u: &Lanes, v: &Lanes, out: &mut Lanes) {
    let (stride, shift) = (image.width as u32, if smooth { 128.0 } else { 0.0 });
    let (x, y) = (positions(u, image.width, shift), positions(v, image.height, shift));
    let (mut places, mut fractions) = ([0; LANES], 0);
    for lane in 0..LANES {
        places[lane] = (y[lane] >> 8).wrapping_mul(stride).wrapping_add(x[lane] >> 8);
        fractions |= x[lane] | y[lane];
    }
    let at = |place: u32| image.pixels[place as usize];
    if !smooth || fractions & 255 == 0 {
        for (pixel, place) in out.iter_mut().zip(places) {
            *pixel = at(place);
        }
        return;
    }
    let (mut across, mut down) = ([0; LANES], [0; LANES]);
    for lane in 0..LANES {
        across[lane] = u32::from(x[lane] & 255 != 0);
        down[lane] = if y[lane] & 255 == 0 { 0 } else { stride };
    }
    let [mut a, mut b, mut c, mut d] = [[0; LANES]; 4];
    for lane in 0..LANES {
        let (above, below) = (places[lane], places[lane].wrapping_add(down[lane]));
        (a[lane], b[lane]) = (at(above), at(above.wrapping_add(across[lane])));
        (c[lane], d[lane]) = (at(below), at(below.wrapping_add(across[lane])));
    }
    for lane in 0..LANES {
        let weight = x[lane] & 255;
        out[lane] = mixed(mixed(a[lane], b[lane], weight), mixed(c[lane], d[lane], weight), y[lane] & 255);
    }
}
