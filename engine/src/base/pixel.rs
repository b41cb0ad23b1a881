//! Arithmetic on premultiplied `0xAARRGGBB` pixels.

use serde::{Deserialize, Serialize};

use crate::base::color::Color;

/// How new pixels combine with what is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    #[default]
    Alpha,
    Add,
    Multiply,
}

pub const WHITE: u32 = u32::MAX;
pub const OPAQUE: u32 = 0xFF00_0000;
/// Every other channel, so that two can be multiplied at once.
const EVEN: u32 = 0x00FF_00FF;

/// Every channel times `amount / 255`, rounded.
#[inline(always)]
pub fn faded(pixel: u32, amount: u32) -> u32 {
    let pair = |channels: u32| {
        let product = (channels & EVEN) * amount + 0x0080_0080;
        (product + (product >> 8 & EVEN)) >> 8 & EVEN
    };
    pair(pixel) | pair(pixel >> 8) << 8
}

/// Channel times channel, over 255.
#[inline(always)]
pub fn product(a: u32, b: u32) -> u32 {
    let channel = |shift: u32| {
        let product = (a >> shift & 255) * (b >> shift & 255) + 128;
        (product + (product >> 8)) >> 8 << shift
    };
    channel(0) | channel(8) | channel(16) | channel(24)
}

/// Channel plus channel, stopping at 255.
#[inline(always)]
pub fn sum(a: u32, b: u32) -> u32 {
    let pair = |a: u32, b: u32| {
        let sum = (a & EVEN) + (b & EVEN);
        (sum | ((sum >> 8 & EVEN) * 255)) & EVEN
    };
    pair(a, b) | pair(a >> 8, b >> 8) << 8
}

/// `weight` is the second's share, of 256.
#[inline(always)]
fn mixed(a: u32, b: u32, weight: u32) -> u32 {
    let pair = |a: u32, b: u32| {
        let shift = (b & EVEN).wrapping_sub(a & EVEN).wrapping_mul(weight);
        ((a & EVEN) << 8 | 0x0080_0080).wrapping_add(shift)
    };
    pair(a, b) >> 8 & EVEN | pair(a >> 8, b >> 8) & !EVEN
}

/// An image's colours at places that are in 256ths of a pixel from the first one's centre. Each stage is a loop of its
/// own, which the compiler turns into vector code.
#[inline(always)]
pub fn bilinear<const N: usize>(pixels: &[u32], stride: u32, x: &[u32; N], y: &[u32; N]) -> [u32; N] {
    let [mut places, mut across, mut down] = [[0; N]; 3];
    for lane in 0..N {
        places[lane] = (y[lane] >> 8).wrapping_mul(stride).wrapping_add(x[lane] >> 8);
        across[lane] = u32::from(x[lane] & 255 != 0);
        down[lane] = if y[lane] & 255 == 0 { 0 } else { stride };
    }
    let at = |place: u32| pixels[place as usize];
    let [mut a, mut b, mut c, mut d] = [[0; N]; 4];
    for lane in 0..N {
        let (above, below) = (places[lane], places[lane].wrapping_add(down[lane]));
        (a[lane], b[lane]) = (at(above), at(above.wrapping_add(across[lane])));
        (c[lane], d[lane]) = (at(below), at(below.wrapping_add(across[lane])));
    }
    for lane in 0..N {
        let weight = x[lane] & 255;
        a[lane] = mixed(mixed(a[lane], b[lane], weight), mixed(c[lane], d[lane], weight), y[lane] & 255);
    }
    a
}

#[inline(always)]
pub fn premultiplied(color: Color) -> u32 {
    let opaque = u32::from_be_bytes([255, color.r, color.g, color.b]);
    if color.a == 255 { opaque } else { faded(opaque, color.a.into()) }
}

/// `pixel` with its opacity multiplied by `share`, which is kept in 0..1.
pub fn thinned(pixel: u32, share: f64) -> u32 {
    faded(pixel, ((share * 255.0 + 0.5) as u8).into())
}

/// `pixel` with its colour replaced by `flash`'s, as far as that is opaque. Its alpha stays.
#[inline(always)]
pub fn flashed(pixel: u32, flash: u32) -> u32 {
    sum(faded(pixel, 255 - (flash >> 24)), faded(flash, pixel >> 24))
}
