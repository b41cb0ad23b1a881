//! Blending a block of pixels, on any processor. `avx2` does the same sums faster.

use crate::base::pixel::{WHITE, faded, product, sum};
use crate::draw::list::Blend;

/// A box within a target. `pixels` runs from its top-left to the target's end.
pub struct Block<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub width: usize,
    pub height: usize,
}

/// What a colour is multiplied by: the texels from the block's top-left on, and their stride.
#[derive(Clone, Copy)]
pub enum Ink<'a> {
    Plain,
    Mask(&'a [u8], usize),
    Image(&'a [u32], usize),
}

impl Ink<'_> {
    pub fn below(self, rows: usize) -> Self {
        match self {
            Self::Plain => Self::Plain,
            Self::Mask(mask, stride) => Self::Mask(&mask[rows * stride..], stride),
            Self::Image(image, stride) => Self::Image(&image[rows * stride..], stride),
        }
    }
}

#[inline(always)]
pub fn blended(under: u32, over: u32, blend: Blend) -> u32 {
    let clear = 255 - (over >> 24);
    // No channel of a premultiplied pixel is above its alpha, so these sums cannot carry.
    match blend {
        Blend::Alpha => over.wrapping_add(faded(under, clear)),
        Blend::Add => sum(under, over),
        Blend::Multiply => product(under, over.wrapping_add(clear * 0x0101_0101)),
    }
}

pub fn portable(block: Block<'_>, ink: Ink<'_>, color: u32, blend: Blend) {
    // One copy of the loops for each mode, so that the compiler can vectorise them.
    match blend {
        Blend::Alpha => rows(block, ink, color, |under, over| blended(under, over, Blend::Alpha)),
        Blend::Add => rows(block, ink, color, |under, over| blended(under, over, Blend::Add)),
        Blend::Multiply => rows(block, ink, color, |under, over| blended(under, over, Blend::Multiply)),
    }
}

fn rows(block: Block<'_>, ink: Ink<'_>, color: u32, blend: impl Fn(u32, u32) -> u32) {
    for row in 0..block.height {
        let pixels = block.pixels[row * block.stride..][..block.width].iter_mut();
        match ink.below(row) {
            Ink::Plain => pixels.for_each(|pixel| *pixel = blend(*pixel, color)),
            Ink::Mask(mask, _) => {
                pixels
                    .zip(mask)
                    .for_each(|(pixel, &amount)| *pixel = blend(*pixel, faded(color, amount.into())));
            }
            Ink::Image(image, _) if color == WHITE => {
                pixels.zip(image).for_each(|(pixel, &texel)| *pixel = blend(*pixel, texel));
            }
            Ink::Image(image, _) => {
                pixels.zip(image).for_each(|(pixel, &texel)| *pixel = blend(*pixel, product(texel, color)));
            }
        }
    }
}
