//! A rotated or smoothly scaled patch with AVX2, eight pixels at a time, with exactly `Sampler::fill`'s results.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hint::select_unpredictable;

use bytemuck::cast;

use super::Target;
use super::avx2::{blended, product};
use super::convex::{Side, trapezoids};
use super::sampler::{ONE, Sampler, TIE, fixed};
use crate::base::geometry::{Affine, Pixels};
use crate::base::pixel::WHITE;
use crate::draw::list::{Blend, Patch, Style};

/// Working memory. Each stage is done for many pixels before the next, since one long chain of dependent instructions
/// leaves most of the processor idle.
#[derive(Default)]
pub struct Work {
    spans: Spans,
    groups: [Group; 32],
}

/// Says whether it could. `target` starts at the row `top`.
pub fn draw(
    work: &mut Work,
    target: &mut Target<'_>,
    top: i32,
    patch: &Patch,
    sampler: &Sampler<'_>,
    style: Style,
) -> bool {
    let [right, bottom] = sampler.last.map(|last| last as usize);
    // Texels are read in pairs, so the last one needs another after it.
    let can = style.flash == 0
        && bottom * sampler.stride + right + 1 < sampler.pixels.len().min(i32::MAX as usize)
        && is_x86_feature_detected!("avx2");
    if can && !style.clip.is_empty() {
        // SAFETY: the processor has AVX2, and the source and one more texel are inside `pixels`, as just checked.
        unsafe {
            if sampler.smooth {
                fill::<true>(work, target, top, patch, sampler, style)
            } else {
                fill::<false>(work, target, top, patch, sampler, style)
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

/// Rows of a patch that follow one another: where each starts in the target and in the source, and its length.
#[derive(Default)]
struct Spans {
    left: [i32; Self::ROOM],
    width: [i32; Self::ROOM],
    texel: [[i64; Self::ROOM]; 2],
    count: usize,
}

impl Spans {
    const ROOM: usize = 32;

    /// Finds four rows from `row` on, as `convex::spans` and `Sampler::fill` would, and keeps `wanted` of them.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn add(&mut self, row: i32, wanted: usize, sides: [Side; 2], clip: Pixels, to_texels: &Affine) {
        let all = |number: f64| _mm256_set1_pd(number);
        let within = |at, low: f64, high: f64| _mm256_min_pd(_mm256_max_pd(at, all(low)), all(high));
        let y = _mm256_add_pd(all(row.into()), _mm256_setr_pd(0.5, 1.5, 2.5, 3.5));
        let column = |Side { top, slope }| {
            let x = _mm256_add_pd(all(top.x), _mm256_mul_pd(_mm256_sub_pd(y, all(top.y)), all(slope)));
            within(_mm256_ceil_pd(_mm256_sub_pd(x, all(0.5))), clip.left.into(), clip.right.into())
        };
        let (a, b) = (column(sides[0]), column(sides[1]));
        let (left, right) = (_mm256_min_pd(a, b), _mm256_max_pd(a, b));
        let x = _mm256_add_pd(left, all(0.5));
        let texel = |across: f64, down: f64, origin: f64| -> [i64; 4] {
            let at = _mm256_add_pd(_mm256_mul_pd(all(across), x), _mm256_mul_pd(all(down), y));
            let at =
                _mm256_mul_pd(within(_mm256_add_pd(at, all(origin)), -32768.0, 32768.0), all(ONE as f64));
            // Adding this leaves a whole number in the low bits.
            let shift = all((3u64 << 51) as f64);
            let shifted =
                _mm256_add_pd(_mm256_round_pd::<{ _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC }>(at), shift);
            cast(_mm256_sub_epi64(cast(shifted), cast(shift)))
        };
        let (Affine { x: across, y: down, origin }, places) = (*to_texels, self.count..self.count + 4);
        let whole = |numbers| -> [i32; 4] { cast(_mm256_cvttpd_epi32(numbers)) };
        self.left[places.clone()].copy_from_slice(&whole(left));
        self.width[places.clone()].copy_from_slice(&whole(_mm256_sub_pd(right, left)));
        self.texel[0][places.clone()].copy_from_slice(&texel(across.x, down.x, origin.x));
        self.texel[1][places].copy_from_slice(&texel(across.y, down.y, origin.y));
        self.count += wanted;
    }
}

/// Up to eight pixels of a span.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Group {
    /// Each pixel's texel, and the one under it.
    above: [u32; 8],
    below: [u32; 8],
    /// How far each lies towards the next texel, in 32,768ths, in both halves.
    across: [u32; 8],
    down: [u32; 8],
    colors: [u32; 8],
    first: usize,
    /// The pixels from `first` to the span's end.
    left: i32,
}

/// # Safety
/// `sampler.pixels` must hold the source's last texel, and one more.
#[target_feature(enable = "avx2")]
unsafe fn fill<const SMOOTH: bool>(
    Work { spans, groups }: &mut Work,
    target: &mut Target<'_>,
    top: i32,
    patch: &Patch,
    sampler: &Sampler<'_>,
    style: Style,
) {
    let mut flush = |spans: &mut Spans, next_row: i32| {
        let first = ((next_row - top) as usize - spans.count) * target.stride;
        let mut next = (0, 0);
        while next.0 < spans.count {
            let count = locate::<SMOOTH>(groups, spans, &mut next, [first, target.stride], sampler);
            // SAFETY: `locate` keeps within the source, which the caller vouches for.
            unsafe { sample::<SMOOTH>(&mut groups[..count], sampler.pixels) };
            paint(&groups[..count], target.pixels, patch.color, style.blend);
        }
        spans.count = 0;
    };
    let mut next_row = top;
    trapezoids(patch.corners, style.clip, |rows, sides| {
        for row in rows.clone().step_by(4) {
            if spans.count + 4 > Spans::ROOM {
                flush(spans, row);
            }
            spans.add(row, (rows.end - row).min(4) as usize, sides, style.clip, &sampler.to_texels);
        }
        next_row = rows.end;
    });
    flush(spans, next_row);
}

/// Finds the texels for as many groups as fit, and says how many. `next` is a span, and the pixels of it that are done.
/// The first span's row starts at `first` in the target.
#[inline]
#[target_feature(enable = "avx2")]
fn locate<const SMOOTH: bool>(
    groups: &mut [Group],
    spans: &Spans,
    next: &mut (usize, usize),
    [first, target_stride]: [usize; 2],
    sampler: &Sampler<'_>,
) -> usize {
    let ([du, dv], shift) = (fixed(sampler.to_texels.x), if SMOOTH { ONE / 512 - ONE / 2 } else { TIE });
    let (across, down) = (Lanes::stepping(du), Lanes::stepping(dv));
    let [last_u, last_v] = sampler.last.map(|last| _mm256_set1_epi32((last << 8) as i32));
    let stride = _mm256_set1_epi32(sampler.stride as i32);
    let ((mut row, mut done), mut count) = (*next, 0);
    // One flat loop over many rows. The processor cannot foresee a short row's end, and would wait at each.
    while row < spans.count.min(Spans::ROOM) && count < groups.len() {
        let u = across.at(spans.texel[0][row] + shift + done as i64 * du, last_u);
        let v = down.at(spans.texel[1][row] + shift + done as i64 * dv, last_v);
        let above = _mm256_add_epi32(
            _mm256_mullo_epi32(_mm256_srli_epi32::<8>(v), stride),
            _mm256_srli_epi32::<8>(u),
        );
        let group = &mut groups[count];
        group.above = cast(above);
        if SMOOTH {
            let weight = |at| _mm256_srli_epi16::<1>(_mm256_shuffle_epi8(at, cast(LOW_BYTE_TO_WORDS)));
            let down = weight(v);
            // A row below is read only where `v` is before the last row.
            group.below = cast(_mm256_add_epi32(above, _mm256_sign_epi32(stride, down)));
            (group.across, group.down) = (cast(weight(u)), cast(down));
        }
        group.first = first + row * target_stride + spans.left[row] as usize + done;
        group.left = spans.width[row] - done as i32;
        let goes_on = group.left > 8;
        (row, done, count) =
            (row + usize::from(!goes_on), select_unpredictable(goes_on, done + 8, 0), count + 1);
    }
    *next = (row, done);
    count
}

/// The shuffle that puts each lane's low byte at the top of both of its 16-bit halves.
const LOW_BYTE_TO_WORDS: [[u32; 4]; 2] = [[0x0080_0080, 0x0480_0480, 0x0880_0880, 0x0C80_0C80]; 2];

#[inline]
#[target_feature(enable = "avx2")]
fn paint(groups: &[Group], pixels: &mut [u32], color: u32, blend: Blend) {
    for group in groups {
        let mut over = cast(group.colors);
        if color != WHITE {
            over = product(over, _mm256_set1_epi32(color as i32));
        }
        // Lanes past the span blend a transparent pixel, which changes nothing.
        let wanted =
            _mm256_cmpgt_epi32(_mm256_set1_epi32(group.left), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        let (over, rest) = (_mm256_and_si256(over, wanted), &mut pixels[group.first..]);
        match rest.first_chunk_mut::<8>() {
            Some(under) => *under = cast(blended(cast(*under), over, blend)),
            None => blend_last(rest, over, blend),
        }
    }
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
/// Each texel that a group names must be inside `pixels`, with one more after it.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn sample<const SMOOTH: bool>(groups: &mut [Group], pixels: &[u32]) {
    for group in groups {
        if !SMOOTH {
            // SAFETY: as the caller vouches.
            group.colors = group.above.map(|place| unsafe { *pixels.get_unchecked(place as usize) });
            continue;
        }
        let mix = |a, b, weight| _mm256_add_epi16(a, _mm256_mulhrs_epi16(_mm256_sub_epi16(b, a), weight));
        let (across, down) = (cast(group.across), cast(group.down));
        // Blue and red, and then green and alpha, in 16 bits each.
        let row = |places: &[u32; 8]| {
            // SAFETY: as the caller vouches.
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
        let (above, below) = (row(&group.above), row(&group.below));
        let (even, odd) = (mix(above.0, below.0, down), mix(above.1, below.1, down));
        group.colors = cast(_mm256_or_si256(even, _mm256_slli_epi16::<8>(odd)));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::color::Color;
    use crate::base::geometry::{Point, point};
    use crate::base::pixel::premultiplied;
    use crate::draw::raster::convex::spans;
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
            if draw(&mut Work::default(), &mut Target { pixels: &mut fast, width: 21, height: 40, stride: 21 }, 0, &patch, &sampler, style) {
                prop_assert_eq!(fast, plain);
            }
        }
    }
}
