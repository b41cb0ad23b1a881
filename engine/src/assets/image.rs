//! PNG and JPEG images.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Rgba, RgbaImage};

use super::{Asset, Assets};
use crate::base::color::Color;
use crate::base::id::unique_id;
use crate::base::limits::{IMAGE_SIDE, exceeded};
use crate::base::pixel::premultiplied;
use crate::base::problem::{Problem, Result};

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

impl Asset for Image {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let bytes = assets.bytes(path)?;
        let format = image::guess_format(&bytes).ok().filter(|format| format.reading_enabled());
        let format = format.ok_or_else(|| {
            Problem::new("the file is not a PNG or JPEG image").hint(
                if path.ends_with(".aseprite") || path.ends_with(".ase") {
                    "in Aseprite, use File > Export Sprite Sheet with JSON data, and draw the .json file"
                } else {
                    "export it as PNG"
                },
            )
        })?;
        let damaged = |error: ImageError| {
            Problem::new(format!("the image is damaged: {}", error.to_string().trim()))
                .hint("export it again")
        };
        let mut decoder =
            ImageReader::with_format(Cursor::new(&bytes[..]), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > IMAGE_SIDE {
            let limit = format_args!("{IMAGE_SIDE} pixels a side");
            return Err(exceeded(&format!("the image's size, {width} by {height},"), limit)
                .hint("scale it down, or cut it into several images"));
        }
        // A photograph may be stored on its side, with a note of which way is up.
        let orientation = decoder.orientation();
        let mut decoded = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        if let Ok(orientation) = orientation {
            decoded.apply_orientation(orientation);
        }
        Ok(Self::from_rgba(decoded.into_rgba8()))
    }
}
