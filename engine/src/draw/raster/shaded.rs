//! A batch with a shader: each primitive, a row at a time.

use super::blend::Ink;
use super::{Target, convex, patch};
use crate::base::geometry::{Pixels, Point, point};
use crate::base::pixel::{WHITE, faded};
use crate::draw::atlas::Page;
use crate::draw::frame::Frame;
use crate::draw::list::{Batch, List, Primitive, Texture};
use crate::draw::shader::{Shading, Span, Texels};

const CENTRE: Point = point(0.5, 0.5);

pub fn draw(
    frame: &Frame<'_>,
    list: &List,
    batch: &Batch,
    shading: &Shading,
    image: Option<Texels<'_>>,
    target: &mut Target<'_>,
) {
    let clip = batch.style.clip.within(target.bounds());
    let mut row = Vec::new();
    // `coverage` is how much of each pixel a glyph or a smoothed edge has.
    let mut shade = |area: Pixels, color: u32, [texel, step]: [Point; 2], coverage: &dyn Fn(usize) -> u8| {
        // Blending reads whole groups of pixels.
        row.resize(area.width() + 8, 0);
        let pixels = &mut row[..area.width()];
        shading.shader.shade(&shading.uniforms, &Span { area, color, image, texel, step }, pixels);
        for (place, pixel) in pixels.iter_mut().enumerate() {
            *pixel = faded(*pixel, coverage(place).into());
        }
        target.paint(area, Ink::Image(&row, 0), WHITE, batch.style.blend);
    };
    match batch.primitive {
        Primitive::Quads => {
            for quad in &list.quads[batch.range.clone()] {
                let (area, [u, top]) = (quad.area().within(clip), quad.texel.map(usize::from));
                for (v, y) in (top..).zip(area.top..area.bottom).filter(|_| !area.is_empty()) {
                    let texels = [point(u as f64, v as f64) + CENTRE, point(1.0, 0.0)];
                    shade(Pixels { top: y, bottom: y + 1, ..area }, quad.color, texels, &|place| match batch
                        .texture
                    {
                        Texture::Masks(page) => frame.pages[page].coverage[v * Page::SIDE + u + place],
                        _ => u8::MAX,
                    });
                }
            }
        }
        Primitive::Patches => {
            for patch in &list.patches[batch.range.clone()] {
                let Some(to_texels) = patch::to_texels(patch, Point::default()) else { continue };
                convex::spans(patch.corners, clip, |span| {
                    let first = patch.source.top_left() + to_texels.apply(span.top_left() + CENTRE);
                    shade(span, patch.color, [first, to_texels.x], &|_| u8::MAX);
                });
            }
        }
        Primitive::Triangles => {
            for triangle in &list.triangles[batch.range.clone()] {
                let opacities = convex::opacities(triangle);
                convex::spans(convex::corners(triangle), clip, |span| {
                    let (first, slope) = opacities(span);
                    let coverage = |place: usize| (first + slope * place as f64) as u8;
                    shade(span, triangle.color, [Point::default(); 2], &coverage);
                });
            }
        }
    }
}
