//! A finished frame, for a backend to draw.

use super::atlas::Page;
use super::list::{List, Texture};
use super::shader::Shading;

pub struct Frame<'a> {
    /// In device pixels.
    pub width: usize,
    pub height: usize,
    /// Stretched images are filtered, rather than taking the nearest texel.
    pub smooth: bool,
    /// In the order in which to draw them. The last is the screen's.
    pub passes: Vec<Pass<'a>>,
    pub shadings: &'a [Shading],
    pub pages: &'a [Page],
}

pub struct Pass<'a> {
    pub target: PassTarget,
    pub list: &'a List,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassTarget {
    Screen,
    /// An image with alpha, of the frame's size, that later passes may draw. It lasts one frame.
    Layer(usize),
}

/// The screen's pass, after those of the layers that it needs.
pub(super) fn passes<'a>(layers: &'a [List], screen: &'a List) -> Vec<Pass<'a>> {
    let mut passes = vec![Pass { target: PassTarget::Screen, list: screen }];
    for (layer, list) in layers.iter().enumerate().rev() {
        let mut later = passes.iter().flat_map(|pass| &pass.list.batches);
        if later.any(|batch| matches!(batch.texture, Texture::Layer(drawn) if drawn == layer)) {
            passes.push(Pass { target: PassTarget::Layer(layer), list });
        }
    }
    passes.reverse();
    passes
}

impl Frame<'_> {
    /// Whether drawing it would change nothing, as with an idle overlay.
    pub fn is_empty(&self) -> bool {
        self.passes.iter().all(|pass| pass.list.background.is_none() && pass.list.batches.is_empty())
    }
}
