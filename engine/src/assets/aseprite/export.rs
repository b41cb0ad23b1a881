//! What Export Sprite Sheet writes: a JSON file of frames, tags and slices, and an image.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Cursor;
use std::rc::Rc;

use image::codecs::png::PngDecoder;
use image::{ImageDecoder, imageops};
use rustc_hash::FxHashSet;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::names::{self, Name};
use super::profile::Profile;
use super::strip::Strip;
use super::{Aseprite, Frame, Slice, Tag, Trim};
use crate::assets::data::bounded_text;
use crate::assets::{Assets, Image};
use crate::base::limits::{self, SPRITE_PARTS, SPRITE_WORK};
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::problem::{Problem, Result, quoted};

const EXPORT: &str = "in Aseprite, use File > Export Sprite Sheet with both Output File and JSON Data ticked";

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "in_file_order")]
    frames: Vec<Entry>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    app: serde_json::Value,
    image: Option<String>,
    version: serde_json::Value,
    frame_tags: Vec<Tag>,
    slices: Vec<Slice>,
    layers: Vec<serde_json::Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    #[serde(default)]
    filename: String,
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Rect>,
    source_size: Option<Size>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

/// Tags count frames in the order written, which the names in the hash form do not sort into.
fn in_file_order<'de, D: Deserializer<'de>>(frames: D) -> Result<Vec<Entry>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<Entry>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a list or a map of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose())
                .map(|entry| entry.map(|(filename, entry)| Entry { filename, ..entry }))
                .collect()
        }
    }
    frames.deserialize_any(Entries)
}

/// Aseprite writes a tag's Repeat as a string.
pub fn repeat<'de, D: Deserializer<'de>>(field: D) -> Result<u16, D::Error> {
    let given = serde_json::Value::deserialize(field)?;
    let times = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
    times.parse().map_err(|_| serde::de::Error::custom(format_args!("a tag's repeat is {}", quoted(&times))))
}

impl Entry {
    fn to_frame(&self, number: usize, image: &Image) -> Result<Frame> {
        let (Rect { x, y, w, h }, width, height) = (self.frame, image.width(), image.height());
        if self.rotated {
            return Err(Problem::new(format!("frame {number} is stored rotated"))
                .hint("export the sheet with rotation turned off"));
        }
        if x.min(y).min(w).min(h) < 0.0 || x + w > width.into() || y + h > height.into() {
            return Err(Problem::new(format!(
                "frame {number} is outside the image, which is {width} by {height}"
            ))
            .hint("export the image and the JSON again, together"));
        }
        // Inner Padding is counted in the frame, and not in what was kept of the sprite.
        let kept = self.sprite_source_size;
        let padding = kept
            .filter(|kept| kept.w.min(kept.h) >= 0.0 && w - kept.w == h - kept.h)
            .map_or(0.0, |kept| ((w - kept.w) / 2.0).max(0.0));
        let Size { w: whole_w, h: whole_h } = self.source_size.unwrap_or(Size { w: w as f32, h: h as f32 });
        Ok(Frame {
            source: Rect { x: x + padding, y: y + padding, w: w - 2.0 * padding, h: h - 2.0 * padding },
            trim: Trim {
                offset: kept.map_or(Vec2::ZERO, |kept| vec2(kept.x as f32, kept.y as f32)),
                size: vec2(whole_w, whole_h),
            },
            milliseconds: self.duration.unwrap_or(100),
            number,
        })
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

/// Through the sprite's colour profile, which Aseprite puts in the PNG.
fn load_image(path: &str, assets: &Assets) -> Result<Rc<Image>> {
    let (image, bytes) = (assets.load::<Image>(path)?, assets.bytes(path)?);
    let icc = PngDecoder::new(Cursor::new(&bytes[..])).and_then(|mut png| png.icc_profile());
    let Some(profile) = Profile::from_icc(&icc.ok().flatten().unwrap_or_default())? else { return Ok(image) };
    let mut pixels = image.to_rgba();
    profile.convert(&mut pixels);
    Ok(Rc::new(Image::from_rgba(pixels)))
}

fn export_without(what: &str, option: &str) -> Problem {
    Problem::new(what).hint(format!("draw the .aseprite file itself, or export it without {option}"))
}

pub fn read(path: &str, assets: &Assets) -> Result<Aseprite> {
    let Export { frames: entries, meta } = serde_json::from_str(&bounded_text(path, assets)?)
        .map_err(|error| Problem::new(format!("the file is not an Aseprite sheet: {error}")).hint(EXPORT))?;
    if entries.is_empty() {
        return Err(Problem::new("the sheet has no frames").hint(EXPORT));
    }
    let parts = entries.len() as u64 * (meta.frame_tags.len() as u64 + 1);
    limits::check_count("the number of frames times the number of tags", parts, SPRITE_PARTS * 64)?;
    let image = load_image(&image_path(path, meta.image.as_deref(), assets), assets)?;
    let frames = entries
        .iter()
        .enumerate()
        .map(|(number, entry)| entry.to_frame(number, &image))
        .collect::<Result<_>>()?;
    let mut sheet =
        Aseprite { image, frames, tags: meta.frame_tags.clone(), slices: meta.slices, doubt: None };
    let filenames: Vec<_> = entries.iter().map(|entry| entry.filename.as_str()).collect();
    let layers: Vec<_> = meta.layers.iter().filter_map(|layer| layer["name"].as_str()).collect();
    limits::check_count(
        "the number of frames times the number of layers",
        entries.len() as u64 * layers.len() as u64,
        SPRITE_PARTS * 64,
    )?;
    let usual: Option<Vec<_>> = filenames.iter().map(|name| names::parse(name, &sheet.tags)).collect();
    let usual = usual.filter(|names| names.iter().all(|name| name.title == names[0].title));
    // Other programs write this format too, and their names mean other things.
    let is_aseprite =
        meta.app.as_str().is_some_and(|app| app.contains("libresprite") || app.contains("aseprite"));
    let names = usual.or_else(|| names::guess(&filenames, &meta.frame_tags, &layers).filter(|_| is_aseprite));
    let Some(mut names) = names else { return Ok(sheet) };
    let distinct = names.iter().collect::<FxHashSet<_>>().len();
    if distinct < names.len() {
        // Where all are alike, the Item Filename has no frame number.
        sheet.doubt = (distinct > 1 && !names::are_in_place(&names, &sheet.tags)).then(|| {
            let what = "several frames have one name, so there is no telling which are its own";
            export_without(what, "Split Grid or Split Slices, and with the usual Item Filename")
        });
        return Ok(sheet);
    }
    if names.iter().any(|name| name.layer != names[0].layer) {
        let is_blended = |layer: &&serde_json::Value| {
            layer["blendMode"].as_str().is_some_and(|mode| mode != "normal")
                && names.iter().any(|name| layer["name"] == name.layer)
        };
        if let Some(layer) = meta.layers.iter().find(is_blended) {
            let (name, mode) = (&layer["name"], &layer["blendMode"]);
            let what =
                format!("the layer {name} has the blend mode {mode}, which is not supported in split layers");
            return Err(export_without(&what, "Split Layers"));
        }
        names = join_layers(&mut sheet, &names)?;
    }
    let counts_on =
        names.is_sorted_by(|a, b| a.number < b.number) && names.iter().any(|name| name.tag != names[0].tag);
    let is_split =
        |name: &Name<'_>| name.tag != names[0].tag || sheet.tags.iter().any(|tag| tag.name == name.tag);
    if !counts_on && names.iter().any(is_split) {
        number_by_tags(&mut sheet, &names);
    } else if sheet.tags.iter().any(|tag| tag.to >= names.len())
        || !(names[0].number == 1 && names[names.len() - 1].number == names.len())
    {
        // Aseprite 1.2 renumbers its tags when it leaves frames out.
        let are_renumbered = meta.version.as_str().is_some_and(|version| version.starts_with("1.2"))
            && sheet.tags.iter().all(|tag| tag.to < names.len());
        if names.is_sorted_by_key(|name| name.number) && !are_renumbered {
            sheet.frames.iter_mut().zip(&names).for_each(|(frame, name)| frame.number = name.number);
        }
    }
    Ok(sheet)
}

/// After Split Tags, each tag has its own copies of its frames.
fn number_by_tags(sheet: &mut Aseprite, names: &[Name<'_>]) {
    let mut start = 0;
    for group in names.chunk_by(|a, b| a.tag == b.tag) {
        let (name, own) = (group[0].tag, start..start + group.len());
        let place =
            sheet.tags.iter().position(|tag| tag.name == name && tag.own.is_none()).unwrap_or_else(|| {
                let to = start + group[group.len() - 1].number;
                sheet.tags.push(Tag { name: name.to_owned(), from: start, to, ..Tag::default() });
                sheet.tags.len() - 1
            });
        let tag = &mut sheet.tags[place];
        sheet.frames[own.clone()]
            .iter_mut()
            .zip(group)
            .for_each(|(frame, name)| frame.number = tag.from.saturating_add(name.number));
        (start, tag.own) = (own.end, Some(own));
    }
}

/// Draws the layers of each frame over one another, after Split Layers. Gives the names of the new frames.
fn join_layers<'a>(sheet: &mut Aseprite, names: &[Name<'a>]) -> Result<Vec<Name<'a>>> {
    let (mut tags, mut stacks) = (BTreeMap::new(), BTreeMap::<_, Vec<usize>>::new());
    for (place, name) in names.iter().enumerate() {
        stacks.entry((*tags.entry(name.tag).or_insert(place), name.number)).or_default().push(place);
    }
    let work = sheet.frames.iter().map(|frame| (frame.source.w * frame.source.h) as u64).sum();
    limits::check_count("the number of pixels in the layers", work, SPRITE_WORK)?;
    let (size, pixels) = (sheet.frame_size(), sheet.image.to_rgba());
    let mut strip = Strip::new([size.x as u32, size.y as u32], stacks.len())?;
    for stack in stacks.values() {
        let mut picture = strip.blank();
        for Frame { source, trim, .. } in stack.iter().map(|place| &sheet.frames[*place]) {
            let layer = imageops::crop_imm(
                &pixels,
                source.x as u32,
                source.y as u32,
                source.w as u32,
                source.h as u32,
            );
            imageops::overlay(
                &mut picture,
                &*layer,
                (trim.offset.x as i32).into(),
                (trim.offset.y as i32).into(),
            );
        }
        strip.push(&picture, sheet.frames[stack[0]].milliseconds);
    }
    (sheet.image, sheet.frames) = strip.finish();
    Ok(stacks.values().map(|stack| names[stack[0]]).collect())
}
