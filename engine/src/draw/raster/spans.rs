//! Any primitive as rows of pixels over which everything changes evenly. It is slower than the ways made for each, and
//! serves what those do not: shaders and faces.

use super::blend::Ink;
use super::{Target, convex, sampler};
use crate::base::geometry::{Pixels, Point, point};
use crate::base::math::single::{clamp, nearest};
use crate::base::pixel::{WHITE, product};
use crate::base::vectors::with_widest;
use crate::draw::atlas::Page;
use crate::draw::frame::Frame;
use crate::draw::list::{Batch, Face, List, Primitive, Texture};
use crate::draw::shader::{LANES, Texels, sample};

const CENTRE: Point = point(0.5, 0.5);

/// A value at the first pixel's centre, and its change with each pixel across and down.
pub type Plane = [f32; 3];

/// How much of each pixel a glyph or a smoothed edge has.
#[derive(Clone, Copy)]
pub enum Coverage<'a> {
    Full,
    Mask(&'a [u8]),
    Slope(f64, f64),
}

impl Coverage<'_> {
    pub fn after(self, pixels: usize) -> Self {
        match self {
            Self::Full => Self::Full,
            Self::Mask(mask) => Self::Mask(&mask[pixels..]),
            Self::Slope(first, slope) => Self::Slope(first + slope * pixels as f64, slope),
        }
    }

    #[inline(always)]
    pub fn at(self, place: usize) -> u8 {
        match self {
            Self::Full => u8::MAX,
            Self::Mask(mask) => mask[place],
            Self::Slope(first, slope) => (first + slope * place as f64) as u8,
        }
    }
}

pub struct Span<'a> {
    pub area: Pixels,
    /// Alpha, red, green and blue, premultiplied, up to 255.
    pub color: [Plane; 4],
    /// From 0 to 1 over the image.
    pub place: [Plane; 2],
    pub coverage: Coverage<'a>,
}

impl Span<'_> {
    fn plain(area: Pixels, color: u32) -> Self {
        let color = color.to_be_bytes().map(|channel| [channel.into(), 0.0, 0.0]);
        Self { area, color, place: [[0.0; 3]; 2], coverage: Coverage::Full }
    }
}

pub fn each<'a>(
    frame: &Frame<'a>,
    list: &List,
    batch: &Batch,
    image: Texels<'_>,
    clip: Pixels,
    mut visit: impl FnMut(Span<'a>),
) {
    let (range, (width, height)) = (batch.range.clone(), (image.width as f64, image.height as f64));
    let place = |first: Point, across: Point, down: Point| {
        [
            [first.x, across.x, down.x].map(|x| (x / width) as f32),
            [first.y, across.y, down.y].map(|y| (y / height) as f32),
        ]
    };
    match batch.primitive {
        Primitive::Quads => {
            for quad in &list.quads[range] {
                let (area, [u, top]) = (quad.area().within(clip), quad.texel.map(usize::from));
                for (v, y) in (top..).zip(area.top..area.bottom).filter(|_| !area.is_empty()) {
                    let mut span = Span::plain(Pixels { top: y, bottom: y + 1, ..area }, quad.color);
                    match batch.texture {
                        Texture::Plain => {}
                        Texture::Masks(page) => {
                            span.coverage = Coverage::Mask(&frame.pages[page].coverage[v * Page::SIDE + u..])
                        }
                        _ => {
                            span.place =
                                place(point(u as f64, v as f64) + CENTRE, point(1.0, 0.0), point(0.0, 1.0))
                        }
                    }
                    visit(span);
                }
            }
        }
        Primitive::Patches => {
            for patch in &list.patches[range] {
                let Some(to_texels) = sampler::to_texels(patch, Point::default()) else { continue };
                convex::spans(patch.corners, clip, |area| {
                    let first = patch.source.top_left() + to_texels.apply(area.top_left() + CENTRE);
                    visit(Span {
                        place: place(first, to_texels.x, to_texels.y),
                        ..Span::plain(area, patch.color)
                    });
                });
            }
        }
        Primitive::Triangles => {
            for triangle in &list.triangles[range] {
                let opacities = convex::opacities(triangle);
                convex::spans(convex::corners(triangle.corners), clip, |area| {
                    let (first, slope) = opacities(area);
                    visit(Span {
                        coverage: Coverage::Slope(first, slope),
                        ..Span::plain(area, triangle.color)
                    });
                });
            }
        }
        Primitive::Faces => list.faces[range].iter().for_each(|face| of_face(face, clip, &mut visit)),
    }
}

fn of_face<'a>(face: &Face, clip: Pixels, visit: &mut impl FnMut(Span<'a>)) {
    let corners = convex::corners(face.corners);
    let plane = |values: [f64; 3]| (values[0], convex::slope(corners, values));
    let color = [24, 16, 8, 0].map(|shift| plane(face.colors.map(|pixel| (pixel >> shift & 255).into())));
    let place = [0, 1].map(|axis| plane(face.places.map(|place| place[axis].into())));
    convex::spans(corners, clip, |area| {
        let offset = area.top_left() + CENTRE - corners[0];
        let here = |(first, slope): (f64, Point)| {
            [first + slope.dot(offset), slope.x, slope.y].map(|part| part as f32)
        };
        visit(Span { area, color: color.map(here), place: place.map(here), coverage: Coverage::Full });
    });
}

/// A batch of faces that has no shader.
pub fn draw_faces(frame: &Frame<'_>, list: &List, batch: &Batch, image: Texels<'_>, target: &mut Target<'_>) {
    // Blending reads whole groups of pixels.
    let mut row = [0; LANES + 8];
    each(frame, list, batch, image, batch.style.clip.within(target.bounds()), |span| {
        for skipped in (0..span.area.width()).step_by(LANES) {
            let count = (span.area.width() - skipped).min(LANES);
            with_widest(
                #[inline(always)]
                || face_pixels(&span, skipped as i32, image, batch, &mut row[..count.next_multiple_of(8)]),
            );
            let area = Pixels::sized(span.area.left + skipped as i32, span.area.top, count as i32, 1);
            target.paint(area, Ink::Image(&row, 0), WHITE, batch.style.blend);
        }
    });
}

#[inline(always)]
fn face_pixels(span: &Span<'_>, skipped: i32, image: Texels<'_>, batch: &Batch, row: &mut [u32]) {
    let at =
        |[first, across, _]: Plane, place: usize| first + across * skipped.wrapping_add(place as i32) as f32;
    for (place, pixel) in row.iter_mut().enumerate() {
        let alpha = clamp(at(span.color[0], place), 0.0, 255.0);
        let channel = |plane: Plane| nearest(clamp(at(plane, place), 0.0, alpha)) as u32;
        *pixel = (nearest(alpha) as u32) << 24
            | channel(span.color[1]) << 16
            | channel(span.color[2]) << 8
            | channel(span.color[3]);
    }
    if !matches!(batch.texture, Texture::Plain) {
        let ([u, v], mut texels) =
            (span.place.map(|plane| std::array::from_fn(|place| at(plane, place).to_bits())), [0; LANES]);
        sample(&image, batch.style.smooth, &u, &v, &mut texels);
        for (pixel, texel) in row.iter_mut().zip(texels) {
            *pixel = product(*pixel, texel);
        }
    }
}
