//! A game's icon, in each system's format.

use std::io::Cursor;

use gamehost_engine::assets::{Assets, Image};
use gamehost_engine::draw::default_icon;
use gamehost_engine::game::config::Config;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, RgbaImage};

pub struct Icon(pub RgbaImage);

impl Icon {
    pub fn of(config: &Config, assets: &Assets) -> Self {
        let own = config.icon.as_ref().and_then(|path| assets.load::<Image>(path).ok());
        Self(own.map_or_else(default_icon, |image| image.to_rgba()))
    }

    /// Centred in a square. A small one is likely to be pixel art, so it is enlarged with no blur.
    pub fn png(&self, side: u32) -> Vec<u8> {
        let filter = if self.0.width().max(self.0.height()) <= side {
            FilterType::Nearest
        } else {
            FilterType::Triangle
        };
        let fitted = DynamicImage::from(self.0.clone()).resize(side, side, filter).into_rgba8();
        let (mut square, mut png) = (RgbaImage::new(side, side), Cursor::new(Vec::new()));
        let margin = |length: u32| i64::from(side.saturating_sub(length) / 2);
        imageops::replace(&mut square, &fitted, margin(fitted.width()), margin(fitted.height()));
        square.write_to(&mut png, ImageFormat::Png).expect("memory can be written to");
        png.into_inner()
    }

    /// Windows' format: a directory, then the pictures.
    pub fn ico(&self) -> Vec<u8> {
        const SIDES: [u32; 4] = [256, 48, 32, 16];
        let (mut directory, mut pictures) = (vec![0, 0, 1, 0, SIDES.len() as u8, 0], Vec::new());
        for side in SIDES {
            let (png, offset) = (self.png(side), 6 + 16 * SIDES.len() + pictures.len());
            // 256 is written as 0. There is one plane, of 32 bits.
            directory.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
            directory.extend([png.len(), offset].map(|number| (number as u32).to_le_bytes()).as_flattened());
            pictures.extend(png);
        }
        [directory, pictures].concat()
    }

    /// Apple's format: chunks, each with its kind and its whole length.
    pub fn icns(&self) -> Vec<u8> {
        let chunk = |kind: &[u8], contents: &[u8]| {
            [kind, &(contents.len() as u32 + 8).to_be_bytes(), contents].concat()
        };
        chunk(b"icns", &[chunk(b"ic07", &self.png(128)), chunk(b"ic09", &self.png(512))].concat())
    }
}
