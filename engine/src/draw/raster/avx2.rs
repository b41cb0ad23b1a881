//! `blend`, eight pixels at a time, with exactly the same results.
//!
//! A row's last group may reach past the block. Those lanes blend a transparent pixel, which changes nothing.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::blend::{Block, Ink, portable};
use crate::base::pixel::WHITE;
use crate::draw::list::Blend;

#[inline]
pub fn paint(block: Block<'_>, ink: Ink<'_>, color: u32, blend: Blend) {
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, as just checked.
        unsafe { paint_groups(block, ink, color, blend) }
    } else {
        portable(block, ink, color, blend);
    }
}

#[target_feature(enable = "avx2")]
fn paint_groups(mut block: Block<'_>, ink: Ink<'_>, color: u32, blend: Blend) {
    let tint = _mm256_set1_epi32(color as i32);
    // One copy of the loops for each mode.
    let done = match blend {
        Blend::Alpha => {
            with_ink(&mut block, ink, color, tint, |under, over| blended(under, over, Blend::Alpha))
        }
        Blend::Add => with_ink(&mut block, ink, color, tint, |under, over| blended(under, over, Blend::Add)),
        Blend::Multiply => {
            with_ink(&mut block, ink, color, tint, |under, over| blended(under, over, Blend::Multiply))
        }
    };
    if done < block.height {
        let pixels = &mut block.pixels[done * block.stride..];
        portable(Block { pixels, height: block.height - done, ..block }, ink.below(done), color, blend);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn blended(under: __m256i, over: __m256i, blend: Blend) -> __m256i {
    let clear = _mm256_shuffle_epi8(_mm256_xor_si256(over, _mm256_set1_epi8(-1)), cast(ALPHA_TO_WORDS));
    match blend {
        Blend::Alpha => _mm256_add_epi8(over, times(under, clear, clear)),
        Blend::Add => _mm256_adds_epu8(under, over),
        Blend::Multiply => {
            product(under, _mm256_add_epi8(over, _mm256_or_si256(clear, _mm256_slli_epi16::<8>(clear))))
        }
    }
}

/// The shuffle that puts each pixel's alpha in both of its 16-bit halves.
const ALPHA_TO_WORDS: [[u32; 4]; 2] = [[0x8003_8003, 0x8007_8007, 0x800B_800B, 0x800F_800F]; 2];

/// Blue and red times the 16-bit factors in `even`, and green and alpha times those in `odd`, over 255.
#[inline]
#[target_feature(enable = "avx2")]
fn times(pixels: __m256i, even: __m256i, odd: __m256i) -> __m256i {
    let (half, reciprocal) = (_mm256_set1_epi16(128), _mm256_set1_epi16(257));
    let even = _mm256_mullo_epi16(_mm256_and_si256(pixels, _mm256_set1_epi16(255)), even);
    let odd = _mm256_mullo_epi16(_mm256_srli_epi16::<8>(pixels), odd);
    let even = _mm256_mulhi_epu16(_mm256_add_epi16(even, half), reciprocal);
    let odd = _mm256_mulhi_epu16(_mm256_add_epi16(odd, half), reciprocal);
    _mm256_or_si256(even, _mm256_slli_epi16::<8>(odd))
}

#[inline]
#[target_feature(enable = "avx2")]
fn product(a: __m256i, b: __m256i) -> __m256i {
    times(a, _mm256_and_si256(b, _mm256_set1_epi16(255)), _mm256_srli_epi16::<8>(b))
}

#[inline]
#[target_feature(enable = "avx2")]
fn with_ink(
    block: &mut Block<'_>,
    ink: Ink<'_>,
    color: u32,
    tint: __m256i,
    blend: impl Fn(__m256i, __m256i) -> __m256i,
) -> usize {
    match ink {
        // The texels are not read; they only need to be long enough.
        Ink::Plain => rows(block, &[(); 1 << 20], 0, |_| tint, blend),
        Ink::Mask(mask, stride) => {
            let texels = |group: [u8; 8]| {
                let amount = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(group)));
                let amount = _mm256_or_si256(amount, _mm256_slli_epi32::<16>(amount));
                times(tint, amount, amount)
            };
            rows(block, mask, stride, texels, blend)
        }
        Ink::Image(image, stride) if color == WHITE => rows(block, image, stride, cast, blend),
        Ink::Image(image, stride) => rows(block, image, stride, |group| product(cast(group), tint), blend),
    }
}

/// Paints rows until one's last group would pass the end of a slice, and returns how many it did.
#[inline]
#[target_feature(enable = "avx2")]
fn rows<T: Copy>(
    block: &mut Block<'_>,
    texels: &[T],
    stride: usize,
    source: impl Fn([T; 8]) -> __m256i,
    blend: impl Fn(__m256i, __m256i) -> __m256i,
) -> usize {
    let Some(last) = block.width.div_ceil(8).checked_sub(1) else { return block.height };
    let padded = (last + 1) * 8;
    let in_last = _mm256_set1_epi32((block.width - last * 8) as i32);
    let wanted = _mm256_cmpgt_epi32(in_last, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    for row in 0..block.height {
        let (to, from) = (row * block.stride, row * stride);
        let (Some(pixels), Some(texels)) =
            (block.pixels.get_mut(to..to + padded), texels.get(from..from + padded))
        else {
            return row;
        };
        let (pixels, texels) = (pixels.as_chunks_mut::<8>().0, texels.as_chunks::<8>().0);
        for group in 0..last {
            pixels[group] = cast(blend(cast(pixels[group]), source(texels[group])));
        }
        pixels[last] = cast(blend(cast(pixels[last]), _mm256_and_si256(source(texels[last]), wanted)));
    }
    block.height
}
