//! Aseprite's sprites, from its own files and from its exports: frames, tags and slices.

mod export;
mod file;
mod inspect;
mod names;
mod playing;
mod profile;
mod strip;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use image::RgbaImage;
use serde::Deserialize;

use super::{Asset, Assets, Image};
use crate::base::extras;
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::problem::{Problem, Result};
use crate::value::Value;

pub(super) use inspect::is_sprite;

/// Where a sprite's pixels sit in a larger, empty box that was trimmed away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trim {
    pub offset: Vec2,
    /// The whole box, which `origin` and the flips go by.
    pub size: Vec2,
}

pub struct Aseprite {
    pub image: Rc<Image>,
    frames: Vec<Frame>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    /// Why no tag can be played, if an export does not tell which frames are whose.
    doubt: Option<Problem>,
}

struct Frame {
    source: Rect,
    trim: Trim,
    milliseconds: u32,
    /// Its place in the sprite, which tags and slices go by.
    number: usize,
}

#[derive(Clone, Default, Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    /// How many times it plays. 0 is for ever.
    #[serde(default, deserialize_with = "export::repeat")]
    repeat: u16,
    /// The sheet's frames that were exported for this tag alone.
    #[serde(skip)]
    own: Option<Range<usize>>,
    /// The sheet's frames that it plays, once they have been looked for.
    #[serde(skip)]
    played: OnceCell<Result<Vec<usize>>>,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    #[serde(default)]
    keys: Vec<SliceKey>,
}

/// A slice from `frame` on.
#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Rect,
    center: Option<Rect>,
    pivot: Option<Xy>,
}

#[derive(Deserialize)]
struct Xy {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// `number` rounded down, if it is one of `count` frames.
pub fn frame_number(number: f64, count: usize) -> Result<usize> {
    if number >= 0.0 && (number as usize) < count {
        return Ok(number as usize);
    }
    Err(Problem::new(format!("there is no frame {}: they go from 0 to {}", number as f32, count - 1))
        .hint(format!("to loop, use `frame % {count}`")))
}

fn ends_with<const N: usize>(path: &str, extension: &[u8; N]) -> bool {
    path.as_bytes().last_chunk::<N>().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

fn is_own_file(path: &str) -> bool {
    ends_with(path, b".aseprite") || ends_with(path, b".ase")
}

impl Aseprite {
    /// Whether a script that draws `path` means a sheet rather than an image.
    #[inline]
    pub fn is_named_by(path: &str) -> bool {
        ends_with(path, b".json") || is_own_file(path)
    }

    /// The size of a frame before it was trimmed.
    pub fn frame_size(&self) -> Vec2 {
        self.frames[0].trim.size
    }

    /// Whether its image is one whole frame, which a script may cut up as it would a PNG.
    pub fn is_one_picture(&self) -> bool {
        self.frames.len() == 1
            && self.frame_size() == vec2(self.image.width() as f32, self.image.height() as f32)
    }

    pub(super) fn first_picture(&self) -> RgbaImage {
        let size = self.frame_size();
        image::imageops::crop_imm(&self.image.to_rgba(), 0, 0, size.x as u32, size.y as u32).to_image()
    }

    /// The part of `image` that holds one of the sheet's frames.
    pub fn frame(&self, frame: usize) -> (Rect, Trim) {
        (self.frames[frame].source, self.frames[frame].trim)
    }

    /// What `assets.slices` gives for one of the sheet's frames.
    pub fn slices(&self, frame: f64) -> Result<Value> {
        let number = self.frames[frame_number(frame, self.frames.len())?].number;
        let fields = |Rect { x, y, w, h }| {
            [("x", x), ("y", y), ("w", w), ("h", h)].map(|(name, number)| (name, Value::from(number)))
        };
        let mut slices = BTreeMap::new();
        for slice in &self.slices {
            let key = slice.keys.iter().filter(|key| key.frame <= number).max_by_key(|key| key.frame);
            // Aseprite hides a slice by giving it no size.
            let Some(key) = key.filter(|key| key.bounds.w > 0.0 && key.bounds.h > 0.0) else { continue };
            let pivot = key.pivot.as_ref().map(|pivot| ("pivot", vec2(pivot.x, pivot.y).into()));
            let center = key.center.map(|center| ("center", Value::map(fields(center))));
            slices
                .entry(slice.name.as_str())
                .or_insert_with(|| Value::map(fields(key.bounds).into_iter().chain(pivot).chain(center)));
        }
        Ok(Value::map(slices))
    }
}

impl Asset for Aseprite {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        if !extras::has_common() {
            return Err(assets.bytes(path).err().unwrap_or_else(extras::missing));
        }
        if is_own_file(path) { file::read(&assets.bytes(path)?) } else { export::read(path, assets) }
    }
}

/// What stands for a sprite where an image is wanted.
pub(super) fn first_frame(bytes: &[u8]) -> Result<Image> {
    Ok(Image::from_rgba(file::read(bytes)?.first_picture()))
}
