//! PNG and JPEG images, and the first frame of an Aseprite file.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::{Asset, Assets, Image, aseprite};
use crate::base::extras;
use crate::base::limits::{IMAGE_SIDE, exceeded};
use crate::base::problem::{Problem, Result};

impl Image {
    /// The width and height of the image at `path`. A plain PNG is not decoded for it.
    pub fn size_at(path: &str, assets: &Assets) -> Result<[u32; 2]> {
        let bytes = assets.find(path)?.unwrap_or_default();
        if let Ok(mut png) = PngDecoder::new(Cursor::new(&bytes[..]))
            && matches!(png.exif_metadata(), Ok(None))
        {
            return Ok(png.dimensions().into());
        }
        assets.load::<Self>(path).map(|image| [image.width(), image.height()])
    }
}

impl Asset for Image {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let bytes = assets.bytes(path)?;
        if extras::has_common() && aseprite::is_sprite(&bytes) {
            return aseprite::first_frame(&bytes);
        }
        let known = image::guess_format(&bytes).ok();
        let format = known.filter(|format| format.reading_enabled()).ok_or_else(|| {
            let kind = known.and_then(|format| format.extensions_str().first());
            let kind = kind.map_or_else(String::new, |kind| format!(": it is {}", kind.to_uppercase()));
            Problem::new(format!("the file is not a PNG or JPEG image{kind}")).hint("export it as PNG")
        })?;
        let damaged = |error: ImageError| {
            Problem::new(format!("the image is damaged: {}", error.to_string().trim()))
                .hint("export it again")
        };
        let (source, limits) = (Cursor::new(&bytes[..]), Limits::default());
        let mut decoder: Box<dyn ImageDecoder> = match format {
            ImageFormat::Png => Box::new(PngDecoder::with_limits(source, limits).map_err(damaged)?),
            _ if !extras::are_linked() => return Err(extras::missing()),
            _ => Box::new(ImageReader::with_format(source, format).into_decoder().map_err(damaged)?),
        };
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
