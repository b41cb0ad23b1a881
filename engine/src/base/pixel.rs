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

/// Blends two rows of two pixels. A weight of 0 takes the first of its pair, and 256 the second.
#[inline(always)]
pub fn bilinear(above: [u32; 2], below: [u32; 2], across: u32, down: u32) -> u32 {
    // With sixteen bits for each channel, one multiplication does all four.
    const CHANNELS: u64 = 0x00FF_00FF_00FF_00FF;
    let spread = |pixel: u32| (u64::from(pixel) | u64::from(pixel) << 24) & CHANNELS;
    let mix = |a: u64, b: u64, weight: u32| {
        let shift = b.wrapping_sub(a).wrapping_mul(weight.into());
        (a << 8 | 0x0080_0080_0080_0080).wrapping_add(shift) >> 8 & CHANNELS
    };
    let row = |[left, right]: [u32; 2]| mix(spread(left), spread(right), across);
    let mixed = mix(row(above), row(below), down);
    (mixed | mixed >> 24) as u32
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
