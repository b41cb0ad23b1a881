//! `.aseprite` and `.ase` files.

use std::panic::catch_unwind;

use asefile::{AnimationDirection, AsepriteFile, AsepriteParseError};
use image::RgbaImage;

use super::inspect::{self, damaged, unsupported};
use super::strip::Strip;
use super::{Aseprite, Direction, Slice, SliceKey, Tag, Xy};
use crate::base::math::Rect;
use crate::base::problem::Result;

pub fn read(bytes: &[u8]) -> Result<Aseprite> {
    let checked = inspect::check(bytes)?;
    // The crate asserts what it expects of a file.
    catch_unwind(|| convert(&checked)).unwrap_or_else(|_| Err(damaged("its parts do not fit together")))
}

fn convert(checked: &inspect::Checked) -> Result<Aseprite> {
    let file = AsepriteFile::read(&checked.bytes[..]).map_err(|error| match error {
        AsepriteParseError::UnsupportedFeature(what) => unsupported(&format!("a newer feature ({what})")),
        error => damaged(&error.to_string()),
    })?;
    let (w, h) = (file.width() as u32, file.height() as u32);
    let mut strip = Strip::new([w, h], file.num_frames() as usize)?;
    for frame in (0..file.num_frames()).map(|number| file.frame(number)) {
        let mut picture = RgbaImage::from_raw(w, h, frame.image().into_raw()).unwrap_or_default();
        if let Some(profile) = &checked.profile {
            profile.convert(&mut picture);
        }
        strip.push(&picture, frame.duration());
    }
    let tag = |place| {
        let tag = file.tag(place);
        let direction = match tag.animation_direction() {
            _ if checked.reversed_pingpongs.contains(&place) => Direction::PingpongReverse,
            AnimationDirection::Forward => Direction::Forward,
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::Pingpong,
        };
        Tag {
            name: tag.name().to_owned(),
            from: tag.from_frame() as usize,
            to: tag.to_frame() as usize,
            direction,
            repeat: tag.repeat().map_or(0, |times| times.get() as u16),
            ..Tag::default()
        }
    };
    let rect =
        |(x, y): (i32, i32), (w, h): (u32, u32)| Rect { x: x.into(), y: y.into(), w: w.into(), h: h.into() };
    let key = |key: &asefile::SliceKey| SliceKey {
        frame: key.from_frame as usize,
        bounds: rect(key.origin, key.size),
        center: key
            .slice9
            .as_ref()
            .map(|inner| rect((inner.center_x, inner.center_y), (inner.center_width, inner.center_height))),
        pivot: key.pivot.map(|(x, y)| Xy { x: x as f32, y: y as f32 }),
    };
    let slices = file
        .slices()
        .iter()
        .map(|slice| Slice { name: slice.name.clone(), keys: slice.keys.iter().map(key).collect() });
    let (image, frames) = strip.finish();
    Ok(Aseprite {
        image,
        frames,
        tags: (0..file.num_tags()).map(tag).collect(),
        slices: slices.collect(),
        doubt: None,
    })
}
