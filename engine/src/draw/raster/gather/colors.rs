//! The colours of groups of pixels whose texels have been found.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Group;
use crate::draw::shader::Texels;

/// A larger image would take too long to pair, and too much of the processor's cache.
const LARGEST_PAIRED: usize = 40_000;

/// Each texel with the one under it, so that one load fetches the four that a pixel mixes. None for a large image.
pub fn pairs(Texels { pixels, width, .. }: Texels<'_>) -> Vec<[u32; 2]> {
    let count = if pixels.len() <= LARGEST_PAIRED { pixels.len() } else { 0 };
    (0..count).map(|place| [pixels[place], pixels.get(place + width).copied().unwrap_or(0)]).collect()
}

/// # Safety
/// Each texel that a group names must be inside `pixels`.
#[inline]
pub unsafe fn pick(groups: &mut [Group], pixels: &[u32]) {
    for group in groups {
        // SAFETY: as the caller vouches.
        group.colors = group.above.map(|place| unsafe { *pixels.get_unchecked(place as usize) });
    }
}

/// # Safety
/// Each texel that a group names must be inside `pixels`, with one more after it.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn filter(groups: &mut [Group], pixels: &[u32]) {
    let row = |places: &[u32; 8]| {
        // SAFETY: as the caller vouches.
        let two = |lane: usize| unsafe {
            pixels.as_ptr().add(places[lane] as usize).cast::<i64>().read_unaligned()
        };
        let first = _mm256_castsi256_ps(_mm256_setr_epi64x(two(0), two(1), two(4), two(5)));
        let second = _mm256_castsi256_ps(_mm256_setr_epi64x(two(2), two(3), two(6), two(7)));
        let left = _mm256_castps_si256(_mm256_shuffle_ps::<0b1000_1000>(first, second));
        [left, _mm256_castps_si256(_mm256_shuffle_ps::<0b1101_1101>(first, second))]
    };
    for group in groups {
        group.colors = bilinear(row(&group.above), row(&group.below), group);
    }
}

/// # Safety
/// Each texel that a group names must be inside `pairs`, with one more after it.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn filter_pairs(groups: &mut [Group], pairs: &[[u32; 2]]) {
    for group in groups {
        let four = |lane: usize| pairs.as_ptr().wrapping_add(group.above[lane] as usize).cast();
        // SAFETY: as the caller vouches.
        let load = |lane: usize| unsafe { _mm256_loadu2_m128i(four(lane + 4), four(lane)) };
        let (a, b, c, d) = (load(0), load(1), load(2), load(3));
        let left = [_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)];
        let right = [_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)];
        let above = [_mm256_unpacklo_epi64(left[0], left[1]), _mm256_unpacklo_epi64(right[0], right[1])];
        let below = [_mm256_unpackhi_epi64(left[0], left[1]), _mm256_unpackhi_epi64(right[0], right[1])];
        group.colors = bilinear(above, below, group);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn bilinear(above: [__m256i; 2], below: [__m256i; 2], group: &Group) -> [u32; 8] {
    let mix = |a, b, weight| _mm256_add_epi16(a, _mm256_mulhrs_epi16(_mm256_sub_epi16(b, a), weight));
    let (across, down) = (cast(group.across), cast(group.down));
    // Blue and red, and then green and alpha, in 16 bits each.
    let row = |[left, right]: [__m256i; 2]| {
        let bytes = _mm256_set1_epi16(255);
        let even = mix(_mm256_and_si256(left, bytes), _mm256_and_si256(right, bytes), across);
        (even, mix(_mm256_srli_epi16::<8>(left), _mm256_srli_epi16::<8>(right), across))
    };
    let (above, below) = (row(above), row(below));
    let (even, odd) = (mix(above.0, below.0, down), mix(above.1, below.1, down));
    cast(_mm256_or_si256(even, _mm256_slli_epi16::<8>(odd)))
}
