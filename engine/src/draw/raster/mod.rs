//! Draws a frame on the CPU. The same frame gives the same pixels on every machine.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod blend;
mod convex;
mod patch;

use image::RgbImage;

use self::blend::{Block, Ink};
use self::patch::{Patches, Texels};
use super::atlas::Page;
use super::list::{Blend, Frame, List, Primitive, Texture};
use crate::base::geometry::Pixels;
use crate::base::pixel::OPAQUE;

/// Pixels to draw on, as `0x??RRGGBB`. The top byte is ignored, and left as anything.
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
        blend::paint(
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
    scene: Vec<u32>,
    patches: Patches,
}

impl Rasterizer {
    /// Draws `frame` at the top-left of `target`, as far as both reach.
    pub fn render(&mut self, frame: &Frame<'_>, target: Target<'_>) {
        let (width, height) = (frame.width, frame.height);
        if let Some(list) = frame.scene {
            self.scene.resize(width * height, 0);
            if list.background.is_none() {
                self.scene.fill(0);
            }
            let target = Target { pixels: &mut self.scene, width, height, stride: width };
            draw(frame, list, &[], &mut self.patches, target);
        }
        let target = Target { width: target.width.min(width), height: target.height.min(height), ..target };
        draw(frame, frame.list, &self.scene, &mut self.patches, target);
    }

    /// The frame as an image. With no background, it is drawn on black.
    pub fn picture(&mut self, frame: &Frame<'_>) -> RgbImage {
        let (width, height) = (frame.width, frame.height);
        let mut pixels = vec![OPAQUE; width * height];
        self.render(frame, Target { pixels: &mut pixels, width, height, stride: width });
        let mut picture = RgbImage::new(width as u32, height as u32);
        for (rgb, pixel) in picture.as_chunks_mut::<3>().0.iter_mut().zip(pixels) {
            *rgb = [(pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8];
        }
        picture
    }
}

fn draw(frame: &Frame<'_>, list: &List, scene: &[u32], patches: &mut Patches, mut target: Target<'_>) {
    let bounds = target.bounds();
    if bounds.is_empty() {
        return;
    }
    if let Some(color) = list.background {
        target.paint(bounds, Ink::Plain, color, Blend::Alpha);
    }
    for batch in &list.batches {
        let (range, clip) = (batch.range.clone(), batch.clip.within(bounds));
        let texels = match &batch.texture {
            Texture::Image(image) => {
                Texels { pixels: image.pixels(), stride: image.width() as usize, id: Some(image.id()) }
            }
            _ => Texels { pixels: scene, stride: frame.width, id: None },
        };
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
                        _ => Ink::Image(&texels.pixels[v * texels.stride + u..], texels.stride),
                    };
                    if !area.is_empty() {
                        target.paint(area, ink, quad.color, batch.blend);
                    }
                }
            }
            Primitive::Patches => {
                for patch in &list.patches[range] {
                    patches.draw(&mut target, patch, texels, frame.smooth, clip, batch.blend);
                }
            }
            Primitive::Triangles => {
                for triangle in &list.triangles[range] {
                    convex::triangle(&mut target, triangle, clip, batch.blend);
                }
            }
        }
    }
}
