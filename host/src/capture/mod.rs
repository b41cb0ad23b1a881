//! Pictures of a game, as files.

mod gif;
mod palette;

use std::path::Path;

pub use gif::GifWriter;
use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use crate::disk;
use crate::problem::{Problem, Result};

pub fn write_png(path: &Path, picture: &RgbImage) -> Result<()> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Up);
    picture
        .write_with_encoder(encoder)
        .map_err(|error| Problem::new(format!("{}: {error}", path.display())))?;
    disk::write(path, &bytes)
}
