//! A finished frame, for a backend to draw.

use super::atlas::Page;
use super::list::{Batch, List, Texture};
use super::shader::{Shading, Surroundings};
use crate::base::geometry::Pixels;

pub struct Frame<'a> {
    /// In device pixels.
    pub width: usize,
    pub height: usize,
    /// In the order in which to draw them. The last is the screen's.
    pub passes: Vec<Pass<'a>>,
    pub shadings: &'a [Shading],
    pub pages: &'a [Page],
}

pub struct Pass<'a> {
    pub target: PassTarget,
    pub list: &'a List,
    /// The target's, in device pixels.
    pub width: usize,
    pub height: usize,
    /// Device pixels to one of the script's.
    pub density: f64,
}

impl<'a> Pass<'a> {
    pub(super) fn on_screen(list: &'a List, width: usize, height: usize, density: f64) -> Self {
        Self { target: PassTarget::Screen, list, width, height, density }
    }

    /// In the script's pixels.
    pub fn size(&self) -> [f32; 2] {
        [self.width, self.height].map(|side| (side as f64 / self.density).round() as f32)
    }
}

/// A finished layer.
pub(super) struct Layer {
    pub list: List,
    pub area: Pixels,
    pub density: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassTarget {
    Screen,
    /// An image with alpha, that later passes may draw. It lasts one frame.
    Layer(usize),
}

/// The screen's pass, after those of the layers that it needs.
pub(super) fn passes<'a>(layers: &'a [Layer], shadings: &[Shading], screen: Pass<'a>) -> Vec<Pass<'a>> {
    let mark = |list: &List, is_needed: &mut [bool]| {
        for batch in &list.batches {
            let uniforms =
                batch.style.shading.iter().flat_map(|shading| &shadings[usize::from(*shading)].images);
            for texture in uniforms.chain([&batch.texture]) {
                if let Texture::Layer(layer) = texture {
                    is_needed[*layer] = true;
                }
            }
        }
    };
    let mut is_needed = vec![false; layers.len()];
    if !layers.is_empty() {
        mark(screen.list, &mut is_needed);
    }
    let mut passes = vec![screen];
    for (number, Layer { list, area, density }) in layers.iter().enumerate().rev() {
        if is_needed[number] {
            mark(list, &mut is_needed);
            let (width, height, density) = (area.width(), area.height(), *density);
            passes.push(Pass { target: PassTarget::Layer(number), list, width, height, density });
        }
    }
    passes.reverse();
    passes
}

impl Frame<'_> {
    /// For a batch of `pass`, and its shader.
    pub fn surroundings(&self, pass: &Pass<'_>, batch: &Batch, shading: &Shading) -> Surroundings {
        let image_size = match &batch.texture {
            Texture::Plain | Texture::Masks(_) => [1.0; 2],
            Texture::Image(image) => [image.width() as f32, image.height() as f32],
            Texture::Layer(layer) => self
                .passes
                .iter()
                .find(|pass| pass.target == PassTarget::Layer(*layer))
                .map_or([1.0; 2], Pass::size),
        };
        let least_alpha = shading.sampled(&batch.texture).least_alpha;
        Surroundings { image_size, screen_size: pass.size(), flash: batch.style.flash, least_alpha }
    }

    /// The numbers of the calls that it shows, in order.
    pub fn calls(&self) -> Vec<u32> {
        let lists = self.passes.iter().map(|pass| pass.list);
        let mut calls: Vec<_> = lists
            .flat_map(|list| list.batches.iter().map(|batch| batch.call).chain([list.background_call]))
            .collect();
        calls.sort_unstable();
        calls.dedup();
        calls
    }

    /// Whether drawing it would change nothing, as with an idle overlay.
    pub fn is_empty(&self) -> bool {
        self.passes.iter().all(|pass| pass.list.background.is_none() && pass.list.batches.is_empty())
    }
}
