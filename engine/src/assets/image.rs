//! An image's pixels.

use std::cell::OnceCell;
use std::rc::Rc;

use image::{Rgba, RgbaImage};

use crate::base::color::Color;
use crate::base::id::unique_id;
use crate::base::pixel::premultiplied;

/// Lets the rasteriser read the last row in whole groups of pixels.
const PADDING: usize = 8;
const COLOR: u32 = 0x00FF_FFFF;

pub struct Image {
    id: u64,
    width: u32,
    height: u32,
    /// Premultiplied, so that the colour of a transparent pixel never shows at a filtered edge.
    pixels: Vec<u32>,
    /// The colours that premultiplying changed: those of the pixels that are not opaque, in order, as runs with the length
    /// in the top byte. Empty if it changed none, and `None` if the pixels came premultiplied.
    lost_colors: Option<Box<[u32]>>,
    /// Made when a shader first asks.
    straight: OnceCell<Rc<Image>>,
}

impl Image {
    pub fn from_rgba(rgba: RgbaImage) -> Self {
        let (width, height) = rgba.dimensions();
        let mut pixels = Vec::with_capacity(width as usize * height as usize + PADDING);
        pixels.extend(rgba.pixels().map(|&Rgba([r, g, b, a])| premultiplied(Color { r, g, b, a })));
        let mut runs: Vec<u32> = Vec::new();
        for &Rgba([r, g, b, _]) in rgba.pixels().filter(|pixel| pixel[3] < 255) {
            let color = u32::from_be_bytes([0, r, g, b]);
            match runs.last_mut() {
                Some(run) if *run & COLOR == color && *run >> 24 < 255 => *run += 1 << 24,
                _ => runs.push(color | 1 << 24),
            }
        }
        if runs.iter().all(|run| run & COLOR == 0) {
            runs.clear();
        }
        Self { lost_colors: Some(runs.into()), ..Self::from_pixels(width, height, pixels) }
    }

    /// From premultiplied pixels, row after row.
    pub fn from_pixels(width: u32, height: u32, mut pixels: Vec<u32>) -> Self {
        pixels.resize(width as usize * height as usize + PADDING, 0);
        Self { id: unique_id(), width, height, pixels, lost_colors: None, straight: OnceCell::new() }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    fn straight_pixels(&self) -> impl Iterator<Item = u32> {
        let runs = self.lost_colors.iter().flatten();
        let mut lost = runs.flat_map(|run| std::iter::repeat_n(run & COLOR, (run >> 24) as usize));
        self.pixels[..self.pixels.len() - PADDING].iter().map(move |&pixel| {
            if pixel >> 24 == 255 { pixel } else { lost.next().map_or(pixel, |color| pixel & !COLOR | color) }
        })
    }

    /// As it was given to `from_rgba`.
    pub fn to_rgba(&self) -> RgbaImage {
        let bytes = self.straight_pixels().flat_map(|pixel| pixel.rotate_left(8).to_be_bytes());
        RgbaImage::from_raw(self.width, self.height, bytes.collect()).unwrap_or_default()
    }

    /// For a shader to read: an image whose `pixels` are not premultiplied. Nothing if they never were any other way.
    pub fn straight(self: &Rc<Self>) -> Option<Rc<Self>> {
        if self.lost_colors.as_ref()?.is_empty() {
            return Some(self.clone());
        }
        let make = || Rc::new(Self::from_pixels(self.width, self.height, self.straight_pixels().collect()));
        Some(self.straight.get_or_init(make).clone())
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    /// Row after row, and then a little padding.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }
}
