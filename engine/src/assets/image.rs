//! An image's pixels.

use image::{Rgba, RgbaImage};

use crate::base::color::Color;
use crate::base::id::unique_id;
use crate::base::pixel::premultiplied;

/// Lets the rasteriser read the last row in whole groups of pixels.
const PADDING: usize = 8;

pub struct Image {
    id: u64,
    width: u32,
    height: u32,
    /// Premultiplied, so that the colour of a transparent pixel never shows at a filtered edge.
    pixels: Vec<u32>,
    /// The original, kept only if premultiplying rounded some of its colours.
    straight: Option<RgbaImage>,
}

impl Image {
    pub fn from_rgba(rgba: RgbaImage) -> Self {
        let (width, height) = rgba.dimensions();
        let mut pixels = Vec::with_capacity(width as usize * height as usize + PADDING);
        pixels.extend(rgba.pixels().map(|&Rgba([r, g, b, a])| premultiplied(Color { r, g, b, a })));
        pixels.extend([0; PADDING]);
        let is_rounded = pixels.iter().any(|pixel| !matches!(pixel >> 24, 0 | 255));
        Self { id: unique_id(), width, height, pixels, straight: is_rounded.then_some(rgba) }
    }

    /// From premultiplied pixels, row after row.
    pub fn from_pixels(width: u32, height: u32, mut pixels: Vec<u32>) -> Self {
        pixels.resize(width as usize * height as usize + PADDING, 0);
        Self { id: unique_id(), width, height, pixels, straight: None }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// With straight alpha. Wholly transparent pixels may lose their colour.
    pub fn to_rgba(&self) -> RgbaImage {
        self.straight.clone().unwrap_or_else(|| {
            RgbaImage::from_fn(self.width, self.height, |x, y| {
                Rgba(self.pixels[(y * self.width + x) as usize].rotate_left(8).to_be_bytes())
            })
        })
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    /// Row after row, and then a little padding.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }
}
