//! Draws a frame on the CPU. The same frame gives the same pixels on every machine.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod blend;
mod convex;
mod paint;
mod patch;
mod shaded;

use image::RgbImage;

use self::blend::{Block, Ink};
use self::patch::Patches;
use super::atlas::Page;
use super::frame::{Frame, PassTarget};
use super::list::{Blend, List, Primitive, Texture};
use super::shader::Texels;
use crate::base::geometry::Pixels;
use crate::base::pixel::OPAQUE;

/// Pixels to draw on, as premultiplied `0xAARRGGBB`. The colours do not depend on the alpha, so a window may ignore it.
pub struct Target<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub height: usize,
    /// Pixels from one row to the next.
    pub stride: usize,
}

impl Target<'_> {
    fn bounds(&self) -> Pixels {
        Pixels::sized(0, 0, self.width as i32, self.height as i32)
    }

    /// `area` must be inside the bounds, and not empty.
    #[inline(always)]
    fn paint(&mut self, area: Pixels, ink: Ink<'_>, color: u32, blend: Blend) {
        let pixels = &mut self.pixels[area.top as usize * self.stride + area.left as usize..];
        paint::paint(
            Block { pixels, stride: self.stride, width: area.width(), height: area.height() },
            ink,
            color,
            blend,
        );
    }
}

/// Keeps working memory between frames.
#[derive(Default)]
pub struct Rasterizer {
    layers: Vec<Vec<u32>>,
    patches: Patches,
}

impl Rasterizer {
    /// Draws `frame` at the top-left of `target`, as far as both reach.
    pub fn render(&mut self, frame: &Frame<'_>, target: Target<'_>) {
        let (width, height) = (frame.width, frame.height);
        let mut screen =
            Target { width: target.width.min(width), height: target.height.min(height), ..target };
        for pass in &frame.passes {
            let PassTarget::Layer(layer) = pass.target else {
                draw(frame, pass.list, &self.layers, &mut self.patches, &mut screen);
                continue;
            };
            self.layers.resize(self.layers.len().max(layer + 1), Vec::new());
            let mut pixels = std::mem::take(&mut self.layers[layer]);
            if pass.list.background.is_none() {
                pixels.clear();
            }
            pixels.resize(width * height, 0);
            let mut target = Target { pixels: &mut pixels, width, height, stride: width };
            draw(frame, pass.list, &self.layers, &mut self.patches, &mut target);
            self.layers[layer] = pixels;
        }
    }

    /// Row after row. With no background, what is not drawn on is `blank`.
    pub fn pixels(&mut self, frame: &Frame<'_>, blank: u32) -> Vec<u32> {
        let (width, height) = (frame.width, frame.height);
        let mut pixels = vec![blank; width * height];
        self.render(frame, Target { pixels: &mut pixels, width, height, stride: width });
        pixels
    }

    /// The frame as an image. With no background, it is drawn on black.
    pub fn picture(&mut self, frame: &Frame<'_>) -> RgbImage {
        let mut picture = RgbImage::new(frame.width as u32, frame.height as u32);
        for (rgb, pixel) in picture.as_chunks_mut::<3>().0.iter_mut().zip(self.pixels(frame, OPAQUE)) {
            *rgb = [(pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8];
        }
        picture
    }
}

fn draw(frame: &Frame<'_>, list: &List, layers: &[Vec<u32>], patches: &mut Patches, target: &mut Target<'_>) {
    let bounds = target.bounds();
    if bounds.is_empty() {
        return;
    }
    if let Some(color) = list.background {
        target.paint(bounds, Ink::Plain, color, Blend::Alpha);
    }
    for batch in &list.batches {
        let (range, clip) = (batch.range.clone(), batch.style.clip.within(bounds));
        let image = match &batch.texture {
            Texture::Image(image) => {
                let (width, height) = (image.width() as usize, image.height() as usize);
                Some(Texels { pixels: image.pixels(), width, height, id: Some(image.id()) })
            }
            Texture::Layer(layer) => {
                Some(Texels { pixels: &layers[*layer], width: frame.width, height: frame.height, id: None })
            }
            Texture::Plain | Texture::Masks(_) => None,
        };
        if let Some(shading) = batch.style.shading {
            shaded::draw(frame, list, batch, &frame.shadings[usize::from(shading)], image, target);
            continue;
        }
        let texels = image.unwrap_or(Texels { pixels: &[], width: 0, height: 0, id: None });
        match batch.primitive {
            Primitive::Quads => {
                for quad in &list.quads[range] {
                    // A small target cuts off only the right and the bottom, so the first texel stays the same.
                    let (area, [u, v]) = (quad.area().within(bounds), quad.texel.map(usize::from));
                    let ink = match batch.texture {
                        Texture::Plain => Ink::Plain,
                        Texture::Masks(page) => {
                            Ink::Mask(&frame.pages[page].coverage[v * Page::SIDE + u..], Page::SIDE)
                        }
                        _ => Ink::Image(&texels.pixels[v * texels.width + u..], texels.width),
                    };
                    if !area.is_empty() {
                        target.paint(area, ink, quad.color, batch.style.blend);
                    }
                }
            }
            Primitive::Patches => {
                for patch in &list.patches[range] {
                    patches.draw(target, patch, texels, frame.smooth, clip, batch.style.blend);
                }
            }
            Primitive::Triangles => {
                for triangle in &list.triangles[range] {
                    convex::triangle(target, triangle, clip, batch.style.blend);
                }
            }
        }
    }
}
