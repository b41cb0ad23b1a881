//! A rotated or smoothly scaled patch with AVX2, eight pixels at a time, with exactly `Sampler::fill`'s results.
#![allow(unsafe_code)]

mod colors;

use std::arch::x86_64::*;
use std::hint::select_unpredictable;

use bytemuck::cast;

use self::colors::{filter, filter_pairs, pairs, pick};
use super::Target;
use super::avx2::{blended, product};
use super::convex::{Side, trapezoids};
use super::sampler::{ONE, Sampler, TIE, fixed};
use crate::base::geometry::{Affine, Pixels};
use crate::base::pixel::WHITE;
use crate::draw::list::{Blend, Patch, Style};
use crate::draw::shader::Texels;

/// Working memory. Each stage is done for many pixels before the next, since one long chain of dependent instructions
/// leaves most of the processor idle.
#[derive(Default)]
pub struct Work {
    spans: Spans,
    groups: [Group; 32],
    pairs: Vec<[u32; 2]>,
}

impl Work {
    /// For drawing nothing but `texels`, many times over.
    pub fn for_image(texels: Texels<'_>) -> Self {
        Self { pairs: pairs(texels), ..Self::default() }
    }
}

/// The ways to find a pixel's colour. They are numbers so that each can have its own copy of the loops.
const NEAREST: u8 = 0;
const SMOOTH: u8 = 1;
const PAIRED: u8 = 2;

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
    // Texels are read two at a time, so the last one needs another after it.
    let can = style.flash == 0
        && bottom * sampler.stride + right + 1 < sampler.pixels.len().min(i32::MAX as usize)
        && target.pixels.len() < i32::MAX as usize
        && is_x86_feature_detected!("avx2");
    if can && !style.clip.is_empty() {
        // SAFETY: the processor has AVX2, and the source and one more texel are inside `pixels`, as just checked.
        unsafe {
            if !sampler.smooth {
                fill::<NEAREST>(work, target, top, patch, sampler, style)
            } else if work.pairs.len() < sampler.pixels.len() {
                fill::<SMOOTH>(work, target, top, patch, sampler, style)
            } else {
                fill::<PAIRED>(work, target, top, patch, sampler, style)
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
    step: i64,
}

impl Lanes {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn stepping(step: i64) -> Self {
        let step = step << 8;
        let lanes = |pixels: [i64; 4]| cast(pixels.map(|pixel| step.wrapping_mul(pixel)));
        Self { even: lanes([0, 2, 4, 6]), odd: lanes([1, 3, 5, 7]), step }
    }

    /// From `skipped` pixels after `start`, and kept between 0 and `last`.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn at(self, start: i64, skipped: i32, last: __m256i) -> __m256i {
        let start = _mm256_set1_epi64x(self.step.wrapping_mul(skipped.into()).wrapping_add(start));
        let (even, odd) = (_mm256_add_epi64(self.even, start), _mm256_add_epi64(self.odd, start));
        let all = _mm256_blend_epi32::<0b1010_1010>(_mm256_srli_epi64::<32>(even), odd);
        _mm256_min_epi32(_mm256_max_epi32(all, _mm256_setzero_si256()), last)
    }
}

/// Rows of a patch: where each starts in the target and, in the units of `Lanes`, in the source, and its length.
#[derive(Default)]
struct Spans {
    first: [i32; Self::ROOM],
    width: [i32; Self::ROOM],
    texel: [[i64; Self::ROOM]; 2],
    count: usize,
}

impl Spans {
    const ROOM: usize = 32;

    /// Finds four rows from `row` on, as `convex::spans` and `Sampler::fill` would, and keeps `wanted` of them.
    /// `starts` is where their first columns are in the target.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn add<const WAY: u8>(
        &mut self,
        row: i32,
        wanted: usize,
        starts: __m128i,
        sides: [Side; 2],
        clip: Pixels,
        to_texels: &Affine,
    ) {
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
            let bias = if WAY == NEAREST { TIE } else { ONE / 512 - ONE / 2 };
            let at = _mm256_sub_epi64(cast(shifted), _mm256_sub_epi64(cast(shift), _mm256_set1_epi64x(bias)));
            cast(_mm256_slli_epi64::<8>(at))
        };
        let (Affine { x: across, y: down, origin }, places) = (*to_texels, self.count..self.count + 4);
        let first: [i32; 4] = cast(_mm_add_epi32(starts, _mm256_cvttpd_epi32(left)));
        let width: [i32; 4] = cast(_mm256_cvttpd_epi32(_mm256_sub_pd(right, left)));
        self.first[places.clone()].copy_from_slice(&first);
        self.width[places.clone()].copy_from_slice(&width);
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
    first: i32,
    /// The pixels from `first` to the span's end.
    left: i32,
}

/// # Safety
/// `sampler.pixels` must hold the source's last texel, and one more.
#[target_feature(enable = "avx2")]
unsafe fn fill<const WAY: u8>(
    Work { spans, groups, pairs }: &mut Work,
    target: &mut Target<'_>,
    top: i32,
    patch: &Patch,
    sampler: &Sampler<'_>,
    style: Style,
) {
    let stride = target.stride as i32;
    let mut flush = |spans: &mut Spans| {
        let mut next = (0, 0);
        while next.0 < spans.count {
            let count = locate::<WAY>(groups, spans, &mut next, sampler);
            let groups = &mut groups[..count];
            // SAFETY: `locate` keeps within the source, which the caller vouches for. The pairs are as many.
            unsafe {
                match WAY {
                    NEAREST => pick(groups, sampler.pixels),
                    SMOOTH => filter(groups, sampler.pixels),
                    _ => filter_pairs(groups, &pairs[pairs.len() - sampler.pixels.len()..]),
                }
            }
            if patch.color == WHITE && style.blend == Blend::Alpha {
                paint(groups, target.pixels, |under, over| blended(under, over, Blend::Alpha));
            } else {
                let tint = _mm256_set1_epi32(patch.color as i32);
                let tinted = |over| if patch.color == WHITE { over } else { product(over, tint) };
                paint(groups, target.pixels, |under, over| blended(under, tinted(over), style.blend));
            }
        }
        spans.count = 0;
    };
    let four_rows = _mm_mullo_epi32(_mm_setr_epi32(0, 1, 2, 3), _mm_set1_epi32(stride));
    trapezoids(patch.corners, style.clip, |rows, sides| {
        for row in rows.clone().step_by(4) {
            if spans.count + 4 > Spans::ROOM {
                flush(spans);
            }
            let starts = _mm_add_epi32(four_rows, _mm_set1_epi32((row - top) * stride));
            spans.add::<WAY>(
                row,
                (rows.end - row).min(4) as usize,
                starts,
                sides,
                style.clip,
                &sampler.to_texels,
            );
        }
    });
    flush(spans);
}

/// Finds the texels for as many groups as fit, and says how many. `next` is a span, and the pixels of it that are done.
#[inline]
#[target_feature(enable = "avx2")]
fn locate<const WAY: u8>(
    groups: &mut [Group],
    spans: &Spans,
    next: &mut (usize, i32),
    sampler: &Sampler<'_>,
) -> usize {
    let [du, dv] = fixed(sampler.to_texels.x);
    let (across, down) = (Lanes::stepping(du), Lanes::stepping(dv));
    let [last_u, last_v] = sampler.last.map(|last| _mm256_set1_epi32((last << 8) as i32));
    let stride = _mm256_set1_epi32(sampler.stride as i32);
    let ((mut row, mut done), mut count) = (*next, 0);
    // One flat loop over many rows. The processor cannot foresee a short row's end, and would wait at each.
    while row < spans.count.min(Spans::ROOM) && count < groups.len() {
        let u = across.at(spans.texel[0][row], done, last_u);
        let v = down.at(spans.texel[1][row], done, last_v);
        let above = _mm256_add_epi32(
            _mm256_mullo_epi32(_mm256_srli_epi32::<8>(v), stride),
            _mm256_srli_epi32::<8>(u),
        );
        let group = &mut groups[count];
        group.above = cast(above);
        if WAY != NEAREST {
            let weight = |at| _mm256_srli_epi16::<1>(_mm256_shuffle_epi8(at, cast(LOW_BYTE_TO_WORDS)));
            (group.across, group.down) = (cast(weight(u)), cast(weight(v)));
        }
        if WAY == SMOOTH {
            // A row below is read only where `v` is before the last row.
            group.below = cast(_mm256_add_epi32(above, _mm256_sign_epi32(stride, cast(group.down))));
        }
        group.first = spans.first[row] + done;
        group.left = spans.width[row] - done;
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
fn paint(groups: &[Group], pixels: &mut [u32], blend: impl Fn(__m256i, __m256i) -> __m256i) {
    for group in groups {
        // Lanes past the span blend a transparent pixel, which changes nothing.
        let wanted =
            _mm256_cmpgt_epi32(_mm256_set1_epi32(group.left), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        let (over, rest) =
            (_mm256_and_si256(cast(group.colors), wanted), &mut pixels[group.first as usize..]);
        match rest.first_chunk_mut::<8>() {
            Some(under) => *under = cast(blend(cast(*under), over)),
            None => blend_last(rest, over, &blend),
        }
    }
}

/// For the target's last pixels, which are fewer than eight.
#[cold]
#[target_feature(enable = "avx2")]
fn blend_last(pixels: &mut [u32], over: __m256i, blend: impl Fn(__m256i, __m256i) -> __m256i) {
    let mut group = [0; 8];
    group[..pixels.len()].copy_from_slice(pixels);
    group = cast(blend(cast(group), over));
    pixels.copy_from_slice(&group[..pixels.len()]);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::color::Color;
    use crate::base::geometry::{Point, point};
    use crate::base::pixel::premultiplied;
    use crate::draw::raster::convex::spans;

    proptest! {
        #[test]
        fn it_gives_the_pixels_that_any_processor_does(
            image in prop::collection::vec(any::<u32>().prop_map(|number| premultiplied(Color::from_number(number))), 37),
            [x, y, ax, ay, bx, by] in [-9.0..30.0, -9.0..30.0, -40.0..40.0, -40.0..40.0, -40.0..40.0, -40.0..40.0f64],
            (left, top, [smooth, is_paired, is_tinted]) in (0..6, 0..6, any::<[bool; 3]>()),
            blend in prop::sample::select(vec![Blend::Alpha, Blend::Add, Blend::Multiply]),
        ) {
            let (origin, across, down) = (point(x, y), point(ax, ay), point(bx, by));
            let corners = [origin, origin + across, origin + across + down, origin + down];
            let color = if is_tinted { image[0] } else { WHITE };
            let patch = Patch { corners, source: Pixels { left, top, right: 6, bottom: 6 }, color };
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
            let mut work = if is_paired { Work::for_image(texels) } else { Work::default() };
            if draw(&mut work, &mut Target { pixels: &mut fast, width: 21, height: 40, stride: 21 }, 0, &patch, &sampler, style) {
                prop_assert_eq!(fast, plain);
            }
        }
    }
}
