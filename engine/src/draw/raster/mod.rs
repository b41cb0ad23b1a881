//! Draws a frame on the CPU. The same frame gives the same pixels on every machine.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod blend;
mod convex;
mod paint;
mod patch;
mod pick;
mod sampler;
mod shaded;
mod spans;

use image::RgbImage;

use self::blend::{Block, Ink};
use self::patch::Patches;
use super::atlas::Page;
use super::frame::{Frame, Pass, PassTarget};
use super::list::{Batch, Blend, Primitive, Style, Texture};
use super::shader::{Machine, Texels};
use crate::base::extras;
use crate::base::geometry::Pixels;
use crate::base::pixel::{OPAQUE, WHITE, flashed, product};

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

    /// `texels` run from the top-left of `area`.
    #[inline(always)]
    fn paint_image(&mut self, area: Pixels, texels: &[u32], stride: usize, color: u32, style: Style) {
        if style.flash == 0 {
            self.paint(area, Ink::Image(texels, stride), color, style.blend);
        } else {
            self.paint_flashed(area, texels, stride, color, style);
        }
    }

    #[inline(never)]
    fn paint_flashed(&mut self, area: Pixels, texels: &[u32], stride: usize, color: u32, style: Style) {
        // Blending reads whole groups of pixels.
        let mut pixels = Vec::with_capacity(area.area() as usize + 8);
        for row in 0..area.height() {
            let row = &texels[row * stride..][..area.width()];
            pixels.extend(row.iter().map(|texel| flashed(product(*texel, color), style.flash)));
        }
        pixels.extend([0; 8]);
        self.paint(area, Ink::Image(&pixels, area.width()), WHITE, style.blend);
    }
}

#[derive(Clone, Default)]
struct LayerPixels {
    pixels: Vec<u32>,
    width: usize,
    height: usize,
}

/// Keeps working memory between frames.
#[derive(Default)]
pub struct Rasterizer {
    layers: Vec<LayerPixels>,
    patches: Patches,
    machine: Machine,
}

impl Rasterizer {
    /// Draws `frame` at the top-left of `target`, as far as both reach.
    pub fn render(&mut self, frame: &Frame<'_>, target: Target<'_>) {
        let (width, height) = (frame.width, frame.height);
        let mut screen =
            Target { width: target.width.min(width), height: target.height.min(height), ..target };
        self.machine.work = 0;
        // A layer that this frame does not have gives its memory back.
        let mut earlier = std::mem::take(&mut self.layers);
        for pass in &frame.passes {
            let PassTarget::Layer(layer) = pass.target else {
                self.draw(frame, pass, &mut screen);
                continue;
            };
            let Pass { width, height, .. } = *pass;
            let mut pixels =
                earlier.get_mut(layer).map(|old| std::mem::take(&mut old.pixels)).unwrap_or_default();
            if pass.list.background.is_none_or(|color| color < OPAQUE) {
                pixels.clear();
            }
            pixels.resize(width * height, 0);
            pixels.shrink_to(width * height * 2);
            self.draw(frame, pass, &mut Target { pixels: &mut pixels, width, height, stride: width });
            self.layers.resize(layer, LayerPixels::default());
            self.layers.push(LayerPixels { pixels, width, height });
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

    fn draw(&mut self, frame: &Frame<'_>, pass: &Pass<'_>, target: &mut Target<'_>) {
        let (list, bounds) = (pass.list, target.bounds());
        if bounds.is_empty() {
            return;
        }
        if let Some(color) = list.background {
            target.paint(bounds, Ink::Plain, color, Blend::Alpha);
        }
        for batch in &list.batches {
            self.draw_batch(frame, pass, batch, target);
        }
    }

    fn draw_batch(&mut self, frame: &Frame<'_>, pass: &Pass<'_>, batch: &Batch, target: &mut Target<'_>) {
        let (list, bounds) = (pass.list, target.bounds());
        let (range, texels) = (batch.range.clone(), texels_of(&batch.texture, &self.layers));
        let style = Style { clip: batch.style.clip.within(bounds), ..batch.style };
        if let Some(shading) = style.shading.filter(|_| extras::are_linked()) {
            let shading = &frame.shadings[usize::from(shading)];
            let own = shading.sampled(&batch.texture).texture;
            let images = [&own].into_iter().chain(&shading.images);
            let units: Vec<_> = images.map(|image| texels_of(image, &self.layers)).collect();
            return shaded::draw(&mut self.machine, frame, pass, batch, &units, target);
        }
        match batch.primitive {
            Primitive::Quads => {
                for quad in &list.quads[range] {
                    // A small target cuts off only the right and the bottom, so the first texel stays the same.
                    let (area, [u, v]) = (quad.area().within(bounds), quad.texel.map(usize::from));
                    match batch.texture {
                        _ if area.is_empty() => {}
                        Texture::Plain => target.paint(area, Ink::Plain, quad.color, style.blend),
                        Texture::Masks(page) => {
                            let mask =
                                Ink::Mask(&frame.pages[page].coverage[v * Page::SIDE + u..], Page::SIDE);
                            target.paint(area, mask, quad.color, style.blend);
                        }
                        _ => target.paint_image(
                            area,
                            &texels.pixels[v * texels.width + u..],
                            texels.width,
                            quad.color,
                            style,
                        ),
                    }
                }
            }
            Primitive::Patches => {
                for patch in &list.patches[range] {
                    self.patches.draw(target, patch, texels, style);
                }
            }
            Primitive::Triangles => {
                for triangle in &list.triangles[range] {
                    convex::triangle(target, triangle, style.clip, style.blend);
                }
            }
            Primitive::Faces => spans::draw_faces(frame, list, batch, texels, target),
        }
    }
}

fn texels_of<'a>(texture: &'a Texture, layers: &'a [LayerPixels]) -> Texels<'a> {
    match texture {
        Texture::Image(image) => {
            let (width, height) = (image.width() as usize, image.height() as usize);
            Texels { pixels: image.pixels(), width, height, id: Some(image.id()) }
        }
        Texture::Layer(layer) => {
            let LayerPixels { ref pixels, width, height } = layers[*layer];
            Texels { pixels, width, height, id: None }
        }
        Texture::Plain | Texture::Masks(_) => Texels::WHITE,
    }
}
