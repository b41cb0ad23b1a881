//! Sprite sheets as Aseprite exports them: a JSON file of frames and tags, and an image.

use std::fmt;
use std::rc::Rc;

use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::data::bounded_text;
use super::{Asset, Assets, Image};
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::problem::{Problem, Result, quoted};

const EXPORT: &str = "in Aseprite, use File > Export Sprite Sheet with both Output File and JSON Data ticked";

/// Where a sprite's pixels sit in a larger, empty box that was trimmed away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trim {
    pub offset: Vec2,
    /// The whole box, which `origin` and the flips go by.
    pub size: Vec2,
}

pub struct Aseprite {
    pub image: Rc<Image>,
    frames: Vec<SheetFrame>,
    tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "in_file_order")]
    frames: Vec<SheetFrame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SheetFrame {
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Rect>,
    source_size: Option<Size>,
    /// In milliseconds.
    #[serde(default = "usual_duration")]
    duration: u32,
}

fn usual_duration() -> u32 {
    100
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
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

/// Tags count frames in the order written, which the names in the hash form do not sort into.
fn in_file_order<'de, D: Deserializer<'de>>(frames: D) -> Result<Vec<SheetFrame>, D::Error> {
    struct Frames;
    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<SheetFrame>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a list or a map of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose())
                .map(|entry| entry.map(|(IgnoredAny, frame)| frame))
                .collect()
        }
    }
    frames.deserialize_any(Frames)
}

/// `number` rounded down, if it is one of `count` frames.
pub fn frame_number(number: f64, count: usize) -> Result<usize> {
    if number >= 0.0 && (number as usize) < count {
        return Ok(number as usize);
    }
    Err(Problem::new(format!("there is no frame {}: they go from 0 to {}", number as f32, count - 1))
        .hint(format!("to loop, use `frame % {count}`")))
}

impl SheetFrame {
    fn trim(&self) -> Trim {
        let offset = self.sprite_source_size.map_or(Vec2::ZERO, |kept| vec2(kept.x as f32, kept.y as f32));
        let Size { w, h } =
            self.source_size.unwrap_or(Size { w: self.frame.w as f32, h: self.frame.h as f32 });
        Trim { offset, size: vec2(w, h) }
    }
}

impl Aseprite {
    /// Whether a script that draws `path` means a sheet rather than an image.
    #[inline]
    pub fn is_named_by(path: &str) -> bool {
        path.as_bytes().last_chunk::<5>().is_some_and(|end| end.eq_ignore_ascii_case(b".json"))
    }

    /// The size of a frame before it was trimmed.
    pub fn frame_size(&self) -> Vec2 {
        self.frames[0].trim().size
    }

    /// The frames of one loop of `tag`, or of the whole sheet. A ping-pong shows each end once.
    pub fn sequence(&self, tag: Option<&str>) -> Result<impl Iterator<Item = usize> + Clone + use<>> {
        let (from, to, direction) = match tag {
            None => (0, self.frames.len() - 1, Direction::Forward),
            Some(name) => self.tag(name).map(|tag| (tag.from, tag.to, tag.direction))?,
        };
        let span = to - from;
        let bounces = matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
        let is_reversed = matches!(direction, Direction::Reverse | Direction::PingpongReverse);
        Ok((0..if bounces { (span * 2).max(1) } else { span + 1 }).map(move |step| {
            let step = step.min(span * 2 - step);
            if is_reversed { to - step } else { from + step }
        }))
    }

    fn tag(&self, name: &str) -> Result<&Tag> {
        self.tags.iter().find(|tag| tag.name == name).ok_or_else(|| {
            let problem = Problem::unknown("animation tag", name, self.tags.iter().map(|tag| &tag.name));
            problem.or_hint("tag the frames in Aseprite, and tick Tags under Meta when you export")
        })
    }

    fn milliseconds(&self, frames: impl Iterator<Item = usize>) -> f64 {
        frames.map(|frame| f64::from(self.frames[frame].duration)).sum()
    }

    /// The seconds that one loop takes.
    pub fn length(&self, tag: Option<&str>) -> Result<f64> {
        Ok(self.milliseconds(self.sequence(tag)?) / 1000.0)
    }

    /// The sheet's frame that shows `seconds` into `tag`. With `once`, the last one stays.
    pub fn frame_at(&self, tag: Option<&str>, seconds: f64, once: bool) -> Result<usize> {
        let sequence = self.sequence(tag)?;
        // A time added up from steps can fall a hair short of the frame that it has reached.
        let time = seconds * 1000.0 + 1e-4;
        let mut left = if once { time } else { time.rem_euclid(self.milliseconds(sequence.clone())) };
        let mut shown = 0;
        for frame in sequence {
            (shown, left) = (frame, left - f64::from(self.frames[frame].duration));
            if left < 0.0 {
                break;
            }
        }
        Ok(shown)
    }

    /// The sheet's frame that is number `place` of `tag`, from 0.
    pub fn nth_frame(&self, tag: Option<&str>, place: f64) -> Result<usize> {
        let mut sequence = self.sequence(tag)?;
        let place = frame_number(place, sequence.clone().count())?;
        Ok(sequence.nth(place).unwrap_or(0))
    }

    /// The part of `image` that holds one of the sheet's frames.
    pub fn frame(&self, frame: usize) -> (Rect, Trim) {
        (self.frames[frame].frame, self.frames[frame].trim())
    }

    fn check(&self) -> Result<()> {
        let (width, height) = (self.image.width(), self.image.height());
        for (number, frame) in self.frames.iter().enumerate() {
            let Rect { x, y, w, h } = frame.frame;
            if frame.rotated {
                return Err(Problem::new(format!("frame {number} is stored rotated"))
                    .hint("export the sheet with rotation turned off"));
            }
            if x.min(y).min(w).min(h) < 0.0 || x + w > width.into() || y + h > height.into() {
                return Err(Problem::new(format!(
                    "frame {number} is outside the image, which is {width} by {height}"
                ))
                .hint("export the image and the JSON again, together"));
            }
        }
        match self.tags.iter().find(|tag| tag.from > tag.to || tag.to >= self.frames.len()) {
            Some(tag) => Err(Problem::new(format!(
                "the tag {} runs from frame {} to {}, but the last frame is {}",
                quoted(&tag.name),
                tag.from,
                tag.to,
                self.frames.len() - 1
            ))
            .hint("export all the frames, with Ignore Empty unticked")),
            None => Ok(()),
        }
    }
}

/// Where the image of the sheet at `path` is. `named` may be a path on the artist's machine.
fn image_path(path: &str, named: Option<&str>, assets: &Assets) -> String {
    let Some(named) = named else {
        return format!("{}.png", path.rsplit_once('.').map_or(path, |(stem, _)| stem));
    };
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    let relative = format!("{folder}{named}");
    if !named.starts_with(['/', '\\']) && matches!(assets.find(&relative), Ok(Some(_))) {
        return relative;
    }
    format!("{folder}{}", named.rsplit(['/', '\\']).next().unwrap_or(named))
}

impl Asset for Aseprite {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let Export { frames, meta } =
            serde_json::from_str(&bounded_text(path, assets)?).map_err(|error| {
                Problem::new(format!("the file is not an Aseprite sheet: {error}")).hint(EXPORT)
            })?;
        if frames.is_empty() {
            return Err(Problem::new("the sheet has no frames").hint(EXPORT));
        }
        let image = assets.load(&image_path(path, meta.image.as_deref(), assets))?;
        let sheet = Self { image, frames, tags: meta.frame_tags };
        sheet.check().map(|()| sheet)
    }
}
