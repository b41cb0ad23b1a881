//! Swapping colours, in shapes and in images.

use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::assets::Image;
use crate::base::color::Color;
use crate::base::pixel::faded;

/// Images in other palettes are dropped when the cache passes this many pixels, or this many images.
const MOST_PIXELS: usize = 16 << 20;
const MOST_IMAGES: usize = 1024;

#[derive(Default)]
pub struct Palette {
    swaps: FxHashMap<[u8; 3], Color>,
    hash: u64,
    /// By image and palette, as a cycle comes back to the same few. `None` if the palette changes nothing in it.
    images: FxHashMap<(u64, u64), Option<Rc<Image>>>,
    pixels: usize,
}

impl Palette {
    pub fn set(&mut self, swaps: Vec<(Color, Color)>) {
        self.hash = std::hash::BuildHasher::hash_one(&FxBuildHasher, &swaps);
        self.swaps.clear();
        self.swaps.extend(swaps.into_iter().rev().map(|(from, to)| ([from.r, from.g, from.b], to)));
        if !self.swaps.is_empty() && (self.pixels > MOST_PIXELS || self.images.len() > MOST_IMAGES) {
            // This palette's own stay, or a large game would recolour everything every frame.
            self.images.retain(|(_, palette), _| *palette == self.hash);
            self.pixels = self.images.values().flatten().map(|image| image.pixels().len()).sum();
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.swaps.is_empty()
    }

    #[inline(always)]
    pub fn color(&self, color: Color) -> Color {
        if self.swaps.is_empty() { color } else { self.swapped(color) }
    }

    fn swapped(&self, color: Color) -> Color {
        match self.swaps.get(&[color.r, color.g, color.b]) {
            Some(to) => Color { a: faded(color.a.into(), to.a.into()) as u8, ..*to },
            None => color,
        }
    }

    /// `image` in this palette, if that differs.
    #[inline(always)]
    pub fn image(&mut self, image: &Image) -> Option<Rc<Image>> {
        if self.swaps.is_empty() { None } else { self.recolored(image) }
    }

    fn recolored(&mut self, image: &Image) -> Option<Rc<Image>> {
        let key = (image.id(), self.hash);
        if let Some(known) = self.images.get(&key) {
            return known.clone();
        }
        let (mut rgba, mut changed) = (image.to_rgba(), false);
        for pixel in rgba.pixels_mut().filter(|pixel| pixel[3] > 0) {
            let [r, g, b, a] = pixel.0;
            let Color { r, g, b, a } = self.swapped(Color { r, g, b, a });
            changed |= std::mem::replace(&mut pixel.0, [r, g, b, a]) != [r, g, b, a];
        }
        let recolored = changed.then(|| Rc::new(Image::from_rgba(rgba)));
        self.pixels += recolored.as_ref().map_or(0, |image| image.pixels().len());
        self.images.insert(key, recolored.clone());
        recolored
    }
}
