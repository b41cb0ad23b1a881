//! Pictures and sound of a game, as files.

mod gif;
mod palette;
// A page writes none, and leaving it out keeps the mixer out of its runtime.
#[cfg(not(target_family = "wasm"))]
pub mod wav;

use std::path::Path;

use gamehost_engine::base::problem::{Problem, Result};
use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use crate::system::System;

pub use gif::GifWriter;

pub fn png(picture: &RgbImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Up);
    picture.write_with_encoder(encoder).map_err(|error| Problem::new(error.to_string())).and(Ok(bytes))
}

pub fn write_png(system: &dyn System, path: &Path, picture: &RgbImage) -> Result<()> {
    system.write(path, &png(picture).map_err(|problem| problem.within(path.display()))?)
}
