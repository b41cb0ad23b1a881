//! A rotated or smoothly scaled patch with AVX2, eight pixels at a time, with exactly `Sampler::fill`'s results.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hint::select_unpredictable;

use bytemuck::cast;

use super::Target;
use super::avx2::{blended, product};
use super::convex::spans;
use super::sampler::{ONE, Sampler, TIE, fixed};
use crate::base::geometry::point;
use crate::base::pixel::WHITE;
use crate::draw::list::{Blend, Patch, Style};

/// Says whether it could.
pub fn draw(target: &mut Target<'_>, patch: &Patch, sampler: &Sampler<'_>, style: Style) -> bool {
    let [right, bottom] = sampler.last.map(|last| last as usize);
    // Texels are read in pairs, so the last one needs another after it.
    let can = style.flash == 0
        && bottom * sampler.stride + right + 1 < sampler.pixels.len().min(i32::MAX as usize)
        && is_x86_feature_detected!("avx2");
    if can {
        // SAFETY: the processor has AVX2, and the source and one more texel are inside `pixels`, as just checked.
        unsafe {
            if sampler.smooth {
                fill::<true>(target, patch, sampler, style)
            } else {
                fill::<false>(target, patch, sampler, style)
            }
        }
    }
    can
}

/// One texel coordinate for eight pixels. The high half of each 64-bit lane is in 256ths of a texel.
#[derive(Clone, Copy)]
struct Lanes {
    even: __m256i,
    odd: __m256i,
}

impl Lanes {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn stepping(step: i64) -> Self {
        let lanes = |pixels: [i64; 4]| cast(pixels.map(|pixel| (step << 8).wrapping_mul(pixel)));
        Self { even: lanes([0, 2, 4, 6]), odd: lanes([1, 3, 5, 7]) }
    }

    /// From `start`, and kept between 0 and `last`.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn at(self, start: i64, last: __m256i) -> __m256i {
        let start = _mm256_set1_epi64x(start << 8);
        let (even, odd) = (_mm256_add_epi64(self.even, start), _mm256_add_epi64(self.odd, start));
        let all = _mm256_blend_epi32::<0b1010_1010>(_mm256_srli_epi64::<32>(even), odd);
        _mm256_min_epi32(_mm256_max_epi32(all, _mm256_setzero_si256()), last)
    }
}

/// A row of a patch: where it starts in the target and in the source, and its length.
#[derive(Clone, Copy, Default)]
struct Span {
    first: usize,
    texel: [i64; 2],
    width: usize,
}

/// # Safety
/// `sampler.pixels` must hold the source's last texel, and one more.
#[target_feature(enable = "avx2")]
unsafe fn fill<const SMOOTH: bool>(
    target: &mut Target<'_>,
    patch: &Patch,
    sampler: &Sampler<'_>,
    style: Style,
) {
    let ([du, dv], shift) = (fixed(sampler.to_texels.x), if SMOOTH { ONE / 512 - ONE / 2 } else { TIE });
    let (across, down) = (Lanes::stepping(du), Lanes::stepping(dv));
    let [last_u, last_v] = sampler.last.map(|last| _mm256_set1_epi32((last << 8) as i32));
    let (stride, tint) = (_mm256_set1_epi32(sampler.stride as i32), _mm256_set1_epi32(patch.color as i32));
    // One flat loop over many rows. The processor cannot foresee a short row's end, and would wait at each.
    let mut paint = |spans: &[Span]| {
        let (mut row, mut done) = (0, 0);
        while let Some(&Span { first, texel: [u, v], width }) = spans.get(row) {
            let (u, v) = (across.at(u + done as i64 * du, last_u), down.at(v + done as i64 * dv, last_v));
            // SAFETY: the coordinates are clamped to the source, which the caller vouches for.
            let mut over = unsafe { sample::<SMOOTH>(sampler.pixels, stride, u, v) };
            if patch.color != WHITE {
                over = product(over, tint);
            }
            // Lanes past the span blend a transparent pixel, which changes nothing.
            let left = _mm256_set1_epi32((width - done) as i32);
            over =
                _mm256_and_si256(over, _mm256_cmpgt_epi32(left, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)));
            let rest = &mut target.pixels[first + done..];
            match rest.first_chunk_mut::<8>() {
                Some(group) => *group = cast(blended(cast(*group), over, style.blend)),
                None => blend_last(rest, over, style.blend),
            }
            let goes_on = done + 8 < width;
            (row, done) = (row + usize::from(!goes_on), select_unpredictable(goes_on, done + 8, 0));
        }
    };
    let (mut found, mut count) = ([Span::default(); 32], 0);
    spans(patch.corners, style.clip, |span| {
        let [u, v] = fixed(sampler.to_texels.apply(span.top_left() + point(0.5, 0.5)));
        let first = span.top as usize * target.stride + span.left as usize;
        found[count] = Span { first, texel: [u + shift, v + shift], width: span.width() };
        count += 1;
        if count == found.len() {
            paint(&found);
            count = 0;
        }
    });
    paint(&found[..count]);
}

/// For the target's last pixels, which are fewer than eight.
#[cold]
#[target_feature(enable = "avx2")]
fn blend_last(pixels: &mut [u32], over: __m256i, blend: Blend) {
    let mut group = [0; 8];
    group[..pixels.len()].copy_from_slice(pixels);
    group = cast(blended(cast(group), over, blend));
    pixels.copy_from_slice(&group[..pixels.len()]);
}

/// # Safety
/// Each place, which is in 256ths of a texel, must be inside `pixels`, with one more texel after it.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn sample<const SMOOTH: bool>(pixels: &[u32], stride: __m256i, u: __m256i, v: __m256i) -> __m256i {
    let low_byte = _mm256_set1_epi32(255);
    let above =
        _mm256_add_epi32(_mm256_mullo_epi32(_mm256_srli_epi32::<8>(v), stride), _mm256_srli_epi32::<8>(u));
    if !SMOOTH {
        // SAFETY: as the caller vouches.
        return unsafe { _mm256_i32gather_epi32::<4>(pixels.as_ptr().cast(), above) };
    }
    let (across, down) = (_mm256_and_si256(u, low_byte), _mm256_and_si256(v, low_byte));
    let below = _mm256_add_epi32(above, _mm256_sign_epi32(stride, down));
    let doubled = |weight| _mm256_or_si256(weight, _mm256_slli_epi32::<16>(weight));
    let (across, down) = (doubled(across), doubled(down));
    let mix = |a, b, weight| {
        let start = _mm256_or_si256(_mm256_slli_epi16::<8>(a), _mm256_set1_epi16(128));
        _mm256_srli_epi16::<8>(_mm256_add_epi16(start, _mm256_mullo_epi16(_mm256_sub_epi16(b, a), weight)))
    };
    // Blue and red, and then green and alpha, in 16 bits each.
    let row = |places: __m256i| {
        let places: [u32; 8] = cast(places);
        // SAFETY: as the caller vouches. A row below is read only where `v` is before the last row.
        let pair = |lane: usize| unsafe {
            pixels.as_ptr().add(places[lane] as usize).cast::<i64>().read_unaligned()
        };
        let first = _mm256_castsi256_ps(_mm256_setr_epi64x(pair(0), pair(1), pair(4), pair(5)));
        let second = _mm256_castsi256_ps(_mm256_setr_epi64x(pair(2), pair(3), pair(6), pair(7)));
        let left = _mm256_castps_si256(_mm256_shuffle_ps::<0b1000_1000>(first, second));
        let right = _mm256_castps_si256(_mm256_shuffle_ps::<0b1101_1101>(first, second));
        let bytes = _mm256_set1_epi16(255);
        let even = mix(_mm256_and_si256(left, bytes), _mm256_and_si256(right, bytes), across);
        (even, mix(_mm256_srli_epi16::<8>(left), _mm256_srli_epi16::<8>(right), across))
    };
    let (above, below) = (row(above), row(below));
    _mm256_or_si256(mix(above.0, below.0, down), _mm256_slli_epi16::<8>(mix(above.1, below.1, down)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::color::Color;
    use crate::base::geometry::{Pixels, Point};
    use crate::base::pixel::premultiplied;
    use crate::draw::shader::Texels;

    proptest! {
        #[test]
        fn it_gives_the_pixels_that_any_processor_does(
            image in prop::collection::vec(any::<u32>().prop_map(|number| premultiplied(Color::from_number(number))), 37),
            [x, y, ax, ay, bx, by] in [-9.0..30.0, -9.0..30.0, -40.0..40.0, -40.0..40.0, -40.0..40.0, -40.0..40.0f64],
            (left, top, smooth) in (0..6, 0..6, any::<bool>()),
            blend in prop::sample::select(vec![Blend::Alpha, Blend::Add, Blend::Multiply]),
        ) {
            let (origin, across, down) = (point(x, y), point(ax, ay), point(bx, by));
            let corners = [origin, origin + across, origin + across + down, origin + down];
            let patch = Patch { corners, source: Pixels { left, top, right: 6, bottom: 6 }, color: image[0] };
            let texels = Texels { pixels: &image, width: 6, height: 6, id: None };
            let Some(sampler) = Sampler::new(&patch, Point::default(), texels, smooth) else { return Ok(()) };
            let style = Style { clip: Pixels::sized(0, 0, 21, 40), blend, smooth, flash: 0, shading: None };
            let [mut fast, mut plain] = [[0xFF40_8020; 21 * 40]; 2];
            let mut target = Target { pixels: &mut plain, width: 21, height: 40, stride: 21 };
            spans(corners, style.clip, |span| {
                let mut row = [0; 32];
                sampler.fill(span.top_left(), &mut row[..span.width()]);
                target.paint_image(span, &row, 0, patch.color, style);
            });
            if draw(&mut Target { pixels: &mut fast, width: 21, height: 40, stride: 21 }, &patch, &sampler, style) {
                prop_assert_eq!(fast, plain);
            }
        }
    }
}
