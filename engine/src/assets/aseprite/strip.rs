//! Frames of one size, laid out as one image.

use std::rc::Rc;

use image::{RgbaImage, imageops};

use super::{Frame, Trim};
use crate::assets::Image;
use crate::base::limits::{IMAGE_SIDE, exceeded};
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::problem::{Problem, Result};

/// The largest texture of some phones. A frame with a larger image in it is drawn there without the GPU.
const PHONE_SIDE: u32 = 4096;

pub struct Strip {
    size: [u32; 2],
    pixels: RgbaImage,
    frames: Vec<Frame>,
}

impl Strip {
    pub fn new([w, h]: [u32; 2], count: usize) -> Result<Self> {
        if w == 0 || h == 0 || count == 0 {
            return Err(Problem::new("the sprite is damaged: it has no pixels").hint("save it again"));
        }
        let is_small = u64::from(PHONE_SIDE / w) * u64::from(PHONE_SIDE / h) >= count as u64;
        let columns = (if is_small { PHONE_SIDE } else { IMAGE_SIDE } / w).min(count as u32);
        if columns == 0 || (count as u32).div_ceil(columns) > IMAGE_SIDE / h {
            let what = format!("the sprite's size, {count} frames of {w} by {h},");
            return Err(exceeded(&what, format_args!("a sheet of {IMAGE_SIDE} pixels a side"))
                .hint("split it into several files"));
        }
        Ok(Self {
            size: [w, h],
            pixels: RgbaImage::new(columns * w, (count as u32).div_ceil(columns) * h),
            frames: Vec::new(),
        })
    }

    pub fn blank(&self) -> RgbaImage {
        RgbaImage::new(self.size[0], self.size[1])
    }

    pub fn push(&mut self, picture: &RgbaImage, milliseconds: u32) {
        let ([w, h], number) = (self.size, self.frames.len());
        let columns = self.pixels.width() / w;
        let (x, y) = (number as u32 % columns * w, number as u32 / columns * h);
        imageops::replace(&mut self.pixels, picture, x.into(), y.into());
        let source = Rect { x: x.into(), y: y.into(), w: w.into(), h: h.into() };
        self.frames.push(Frame {
            source,
            trim: Trim { offset: Vec2::ZERO, size: vec2(w as f32, h as f32) },
            milliseconds,
            number,
        });
    }

    pub fn finish(self) -> (Rc<Image>, Vec<Frame>) {
        (Rc::new(Image::from_rgba(self.pixels)), self.frames)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_wrap_to_fit_a_phones_gpu_where_they_can() {
        assert_eq!(Strip::new([64, 64], 100).unwrap().pixels.dimensions(), (4096, 128));
        assert_eq!(Strip::new([5000, 1], 2).unwrap().pixels.dimensions(), (5000, 2));
    }
}
