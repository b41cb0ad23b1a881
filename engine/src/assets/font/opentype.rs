//! A TrueType or OpenType file, with its rules for shaping and its glyphs in colour.

use std::cell::RefCell;
use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;

use ab_glyph::{Font as _, FontArc};
use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use image::imageops::{FilterType, resize};
use image::{ImageFormat, ImageReader, Limits};
use rustc_hash::FxHashMap;
use ttf_parser::{GlyphId, RasterImageFormat};

use super::outlines::Outlines;
use super::{Face, Glyph, Picture, Shaped, TextRun, layered};
use crate::assets::Image;
use crate::base::geometry::{Pixels, point};
use crate::base::problem::{Problem, Result};

/// In pixels to the em. Larger colour glyphs are stretched.
const LARGEST_PICTURE: u16 = 512;
/// Pictures are forgotten past this many pixels.
const MOST_PIXELS: u64 = 16 << 20;

/// The script, whether it reads from the right, and whether it has ligatures.
type PlanKey = (Option<Script>, bool, bool);

pub(super) struct OpenType {
    outlines: Outlines,
    shaper: harfrust::Font,
    has_colors: bool,
    plans: RefCell<FxHashMap<PlanKey, ShapePlan>>,
    buffer: RefCell<Buffer>,
    pictures: RefCell<Pictures>,
}

#[derive(Default)]
struct Pictures {
    by_glyph_and_em: FxHashMap<(u32, u16), Option<Picture>>,
    pixels: u64,
}

impl OpenType {
    pub fn new(bytes: &Arc<[u8]>) -> Result<Self> {
        let read = || {
            let outlines = Outlines::new(FontArc::try_from_vec(bytes.to_vec()).ok()?)?;
            let file = ttf_parser::Face::parse(bytes, 0).ok()?;
            let has_bitmaps = (0..file.number_of_glyphs()).any(|number| has_bitmap(&file, GlyphId(number)));
            let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes.clone());
            let (shaper, has_colors) =
                (harfrust::Font::new(shared, 0)?, has_bitmaps || file.tables().colr.is_some());
            let (plans, pictures) = Default::default();
            (has_bitmaps || outlines.has_any()).then_some(Self {
                outlines,
                shaper,
                has_colors,
                plans,
                buffer: Buffer::new().into(),
                pictures,
            })
        };
        read().ok_or_else(|| {
            if bytes.starts_with(b"wOF") {
                return Problem::new("the file is a WOFF font, which is for web pages")
                    .hint("use the .ttf or .otf file of the same font");
            }
            Problem::new("the file is not a TrueType or OpenType font with outlines, or is damaged")
                .hint("use a .ttf or .otf file, or a BMFont .fnt file")
        })
    }

    fn colors(&self) -> Option<ttf_parser::Face<'_>> {
        self.has_colors.then(|| ttf_parser::Face::parse(self.outlines.file.font_data(), 0).ok())?
    }
}

fn has_bitmap(file: &ttf_parser::Face<'_>, glyph: GlyphId) -> bool {
    file.glyph_raster_image(glyph, u16::MAX).is_some_and(|bitmap| bitmap.format == RasterImageFormat::PNG)
}

/// A glyph that is stored as a PNG. It is shrunk here, since drawing reads only four texels for a pixel.
fn bitmap(file: &ttf_parser::Face<'_>, glyph: GlyphId, em: u16) -> Option<Picture> {
    let stored = file.glyph_raster_image(glyph, em).filter(|stored| stored.pixels_per_em > 0)?;
    let (mut reader, mut limits) =
        (ImageReader::with_format(Cursor::new(stored.data), ImageFormat::Png), Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(2048), Some(2048));
    reader.limits(limits);
    let whole = Image::from_rgba(reader.decode().ok()?.into_rgba8());
    let unit = 1.0 / f64::from(stored.pixels_per_em);
    let size = point(whole.width().into(), whole.height().into()) * unit;
    let from = point(f64::from(stored.x) * unit, -f64::from(stored.y) * unit - size.y);
    let [width, height] = [size.x, size.y].map(|side| ((side * f64::from(em)).round() as u32).clamp(1, 2048));
    let bytes = bytemuck::cast_slice(whole.pixels()).to_vec();
    let small = resize(
        &image::RgbaImage::from_raw(whole.width(), whole.height(), bytes)?,
        width,
        height,
        FilterType::Triangle,
    );
    let image =
        Image::from_pixels(width, height, small.pixels().map(|pixel| u32::from_ne_bytes(pixel.0)).collect());
    let source = Pixels::sized(0, 0, width as i32, height as i32);
    Some(Picture { image: Rc::new(image), source, from, to: from + size, takes_color: false })
}

impl Face for OpenType {
    fn heights(&self) -> (f64, f64) {
        self.outlines.heights()
    }

    fn number(&self, letter: char) -> Option<u32> {
        self.outlines.number(letter)
    }

    fn glyph(&self, number: u32) -> Glyph {
        let glyph = GlyphId(number as u16);
        let is_picture =
            self.colors().is_some_and(|file| file.is_color_glyph(glyph) || has_bitmap(&file, glyph));
        Glyph { is_picture, ..self.outlines.glyph(number) }
    }

    fn kerning(&self, first: u32, second: u32) -> f64 {
        self.outlines.kerning(first, second)
    }

    fn shape(&self, TextRun { text, is_right_to_left, has_ligatures }: TextRun<'_>) -> Option<Vec<Shaped>> {
        let direction = if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = self.buffer.borrow_mut();
        buffer.clear();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let without = [b"liga", b"clig"].map(|name| Feature::new(Tag::new(name), 0, ..));
        let (features, script) = (if has_ligatures { &[][..] } else { &without[..] }, buffer.script());
        let mut plans = self.plans.borrow_mut();
        let plan = plans
            .entry((script, is_right_to_left, has_ligatures))
            .or_insert_with(|| ShapePlan::new(&self.shaper, direction, script, None, features));
        let options = ShapeOptions::new().plan(Some(plan)).features(features);
        harfrust::shape(&ShaperFont::new(&self.shaper), &mut buffer, options).ok()?;
        if is_right_to_left {
            buffer.reverse();
        }
        let unit = self.outlines.unit;
        let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(glyph, at)| Shaped {
            number: glyph.glyph_id,
            index: glyph.cluster as usize,
            advance: f64::from(at.x_advance) * unit,
            offset: point(at.x_offset.into(), -f64::from(at.y_offset)) * unit,
        });
        Some(shaped.collect())
    }

    fn picture(&self, number: u32, em: f64) -> Option<Picture> {
        // Coarser steps for larger sizes, so that text which grows does not make a picture in every frame.
        let em = (em.round() as u16).clamp(1, LARGEST_PICTURE);
        let em = if em > 64 { em.next_multiple_of(32) } else { em };
        let mut pictures = self.pictures.borrow_mut();
        if let Some(known) = pictures.by_glyph_and_em.get(&(number, em)) {
            return known.clone();
        }
        if pictures.pixels > MOST_PIXELS {
            *pictures = Pictures::default();
        }
        let (file, glyph) = (self.colors()?, GlyphId(number as u16));
        let picture = layered::picture(&file, &self.outlines, glyph, em).or_else(|| bitmap(&file, glyph, em));
        pictures.pixels += picture.as_ref().map_or(0, |picture| picture.source.area()) + 64;
        pictures.by_glyph_and_em.insert((number, em), picture.clone());
        picture
    }
}
