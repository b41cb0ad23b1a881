//! Finding the pixels whose centres a convex shape covers.

use super::Target;
use super::blend::{Ink, blended};
use crate::base::geometry::{Pixels, Point, point};
use crate::base::pixel::{faded, sum};
use crate::base::vectors::{prefetch, with_widest};
use crate::draw::list::{Blend, Triangle};

/// Of opacity, in each pixel. The fringe of a shape is always steeper.
const GENTLE: f64 = 32.0;

/// The first pixel whose centre is at or after `edge`.
#[inline(always)]
fn first_pixel(edge: f64) -> i32 {
    let (before, whole) = (edge - 0.5, (edge - 0.5) as i32);
    whole.saturating_add((f64::from(whole) < before).into())
}

/// Calls `each` with every row's pixels. Shapes that share an edge share no pixel and leave none out.
#[inline(always)]
pub fn spans<const N: usize>(corners: [Point; N], clip: Pixels, mut each: impl FnMut(Pixels)) {
    let top = (1..N).fold(0, |top, index| if corners[index].y < corners[top].y { index } else { top });
    // Walks down both sides at once, each holding the corner above and the one below.
    let mut sides = [(top, (top + 1) % N), (top, (top + N - 1) % N)];
    let mut y = first_pixel(corners[top].y).max(clip.top);
    for _ in 0..N {
        let [(a, a_end), (b, b_end)] = sides.map(|(above, below)| (corners[above], corners[below]));
        let end = first_pixel(a_end.y.min(b_end.y)).min(clip.bottom);
        if y < end {
            // Each is measured from its top, so it gives the same places to both shapes that share it.
            let edges = [(a, a_end), (b, b_end)].map(|(top, end)| (top, (end.x - top.x) / (end.y - top.y)));
            for row in y..end {
                let middle = f64::from(row) + 0.5;
                let [a, b] = edges.map(|(top, slope)| first_pixel(top.x + (middle - top.y) * slope));
                let (left, right) = (a.min(b).max(clip.left), a.max(b).min(clip.right));
                if left < right {
                    each(Pixels { left, top: row, right, bottom: row + 1 });
                }
            }
            y = end;
        }
        if sides[0].1 == sides[1].1 {
            return;
        }
        let (side, step) = if a_end.y <= b_end.y { (0, 1) } else { (1, N - 1) };
        sides[side] = (sides[side].1, (sides[side].1 + step) % N);
    }
}

pub fn corners(corners: [[f32; 2]; 3]) -> [Point; 3] {
    corners.map(|[x, y]| point(x.into(), y.into()))
}

/// How a value that a triangle's corners have changes with x and y.
#[inline(always)]
pub fn slope([a, b, c]: [Point; 3], [at_a, at_b, at_c]: [f64; 3]) -> Point {
    let (ab, ac, to_b, to_c) = (b - a, c - a, at_b - at_a, at_c - at_a);
    point(to_b * ac.y - to_c * ab.y, to_c * ab.x - to_b * ac.x) * (1.0 / ab.cross(ac))
}

/// For a span, the opacity of its first pixel plus a half, and how much that grows with each pixel.
#[inline(always)]
pub fn opacities(triangle: &Triangle) -> impl Fn(Pixels) -> (f64, f64) {
    let (corners, opacities) = (corners(triangle.corners), triangle.opacity.map(f64::from));
    let slope = slope(corners, opacities);
    move |span| (opacities[0] + 0.5 + slope.dot(span.top_left() + point(0.5, 0.5) - corners[0]), slope.x)
}

pub fn triangle(target: &mut Target<'_>, triangle: &Triangle, clip: Pixels, blend: Blend) {
    if triangle.opacity == [255; 3] {
        return spans(corners(triangle.corners), clip, |span| {
            target.paint(span, Ink::Plain, triangle.color, blend)
        });
    }
    if blend == Blend::Add
        && slope(corners(triangle.corners), triangle.opacity.map(f64::from)).length() < GENTLE
    {
        return with_widest(
            #[inline(always)]
            || glow(target, triangle, clip),
        );
    }
    let opacities = opacities(triangle);
    spans(corners(triangle.corners), clip, |span| {
        let (mut opacity, slope) = opacities(span);
        for pixel in
            &mut target.pixels[span.top as usize * target.stride + span.left as usize..][..span.width()]
        {
            *pixel = blended(*pixel, faded(triangle.color, (opacity as u8).into()), blend);
            opacity += slope;
        }
    });
}

/// Adds a triangle that fades over many pixels, as a light's do. Its rows are short, so each is done in whole groups,
/// which add nothing past its end.
#[inline(always)]
fn glow(target: &mut Target<'_>, triangle: &Triangle, clip: Pixels) {
    const GROUP: usize = 8;
    const ROWS_AHEAD: usize = 4;
    let (opacities, color) = (opacities(triangle), triangle.color);
    spans(
        corners(triangle.corners),
        clip,
        #[inline(always)]
        |span| {
            let (first, slope) = opacities(span);
            let ([first, slope], width) = ([first, slope].map(|part| (part * 65536.0) as i32), span.width());
            let lit = |pixel: u32, place: i32| {
                let opacity = (first.wrapping_add(slope.wrapping_mul(place)) >> 16).clamp(0, 255) as u32;
                sum(pixel, faded(color, if place < width as i32 { opacity } else { 0 }))
            };
            let row = &mut target.pixels[span.top as usize * target.stride + span.left as usize..];
            prefetch(row, ROWS_AHEAD * target.stride);
            prefetch(row, ROWS_AHEAD * target.stride + width);
            let length = width.next_multiple_of(GROUP).min(row.len());
            let (groups, rest) = row[..length].as_chunks_mut::<GROUP>();
            let mut start = 0;
            for group in groups {
                for (lane, pixel) in group.iter_mut().enumerate() {
                    *pixel = lit(*pixel, start + lane as i32);
                }
                start += GROUP as i32;
            }
            for (place, pixel) in (start..).zip(rest) {
                *pixel = lit(*pixel, place);
            }
        },
    );
}
