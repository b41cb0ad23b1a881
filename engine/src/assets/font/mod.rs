//! Fonts. Every measure is in ems, with y down from the baseline.

mod bitmap;
mod layered;
mod opentype;
mod outlines;
mod paint_graph;

use std::cell::RefCell;
use std::rc::Rc;

use ab_glyph::FontArc;
use rustc_hash::FxHashMap;

use self::outlines::Outlines;
use super::{Asset, Assets, Image};
use crate::base::extras;
use crate::base::geometry::{Pixels, Point};
use crate::base::id::unique_id;
use crate::base::math::Vec2;
use crate::base::problem::Result;

static BUILT_IN: &[u8] = include_bytes!("GamehostSans.otf");

/// Known glyphs are forgotten past this many, so that text cannot fill memory with them.
const MOST_GLYPHS: usize = 20_000;
const USUAL_LINE_HEIGHT: f64 = 1.2;

pub struct Font {
    id: u64,
    face: Box<dyn Face>,
    ascent: f64,
    line_height: f64,
    by_letter: RefCell<FxHashMap<char, Rc<Glyph>>>,
    by_number: RefCell<FxHashMap<u32, Rc<Glyph>>>,
}

/// A kind of font file. Glyphs are known by their numbers in it.
trait Face {
    /// The ascent and the height of a line.
    fn heights(&self) -> (f64, f64);

    fn number(&self, letter: char) -> Option<u32>;

    fn glyph(&self, number: u32) -> Glyph;

    fn kerning(&self, first: u32, second: u32) -> f64;

    /// Nothing if it has one glyph for each character, and no rules but `kerning`.
    fn shape(&self, _run: TextRun<'_>) -> Option<Vec<Shaped>> {
        None
    }

    /// For a glyph that `is_picture`, at about `em` pixels to the em.
    fn picture(&self, _number: u32, _em: f64) -> Option<Picture> {
        None
    }
}

#[derive(Default)]
pub(crate) struct Glyph {
    pub font: u64,
    pub number: u32,
    pub advance: f64,
    /// Cubic Bézier curves.
    pub curves: Vec<[Vec2; 4]>,
    pub extent: (Point, Point),
    pub is_picture: bool,
}

/// A glyph that is made of pixels.
#[derive(Clone)]
pub(crate) struct Picture {
    pub image: Rc<Image>,
    pub source: Pixels,
    pub from: Point,
    pub to: Point,
    /// An emoji keeps its own colours.
    pub takes_color: bool,
}

/// Text in one script and one direction.
#[derive(Clone, Copy)]
pub(crate) struct TextRun<'a> {
    pub text: &'a str,
    pub is_right_to_left: bool,
    pub has_ligatures: bool,
}

pub(crate) struct Shaped {
    pub number: u32,
    /// The first byte of the characters that it shows.
    pub index: usize,
    pub advance: f64,
    pub offset: Point,
}

impl Font {
    fn new(face: Box<dyn Face>) -> Self {
        let (ascent, stated) = face.heights();
        let line_height = if stated > 0.0 { stated } else { USUAL_LINE_HEIGHT };
        let (by_letter, by_number) = Default::default();
        Self { id: unique_id(), face, ascent, line_height, by_letter, by_number }
    }

    /// Parsed on first use.
    pub fn built_in() -> Rc<Self> {
        fn parsed() -> Font {
            let face = FontArc::try_from_slice(BUILT_IN).ok().and_then(Outlines::new);
            // Its own units come a hair short, and a text of size 10 should be 12 high.
            Font {
                line_height: USUAL_LINE_HEIGHT,
                ..Font::new(Box::new(face.expect("the built-in font is sound")))
            }
        }
        thread_local! {
            static FONT: Rc<Font> = Rc::new(parsed());
        }
        FONT.with(Rc::clone)
    }

    /// From the top of a line to its baseline.
    pub fn ascent(&self) -> f64 {
        self.ascent
    }

    pub fn line_height(&self) -> f64 {
        self.line_height
    }

    pub(crate) fn has(&self, letter: char) -> bool {
        is_invisible(letter) || self.face.number(letter).is_some()
    }

    /// The glyph for `letter`: from the built-in font if this one lacks it, and failing that a box.
    pub(crate) fn glyph(&self, letter: char) -> Rc<Glyph> {
        let mut glyphs = self.by_letter.borrow_mut();
        if glyphs.len() > MOST_GLYPHS {
            glyphs.clear();
        }
        let read = || match self.face.number(letter) {
            _ if is_invisible(letter) => Rc::default(),
            Some(number) => self.numbered(number),
            None if self.id != Self::built_in().id => Self::built_in().glyph(letter),
            None => self.numbered(self.face.number(' ').filter(|_| letter.is_whitespace()).unwrap_or(0)),
        };
        glyphs.entry(letter).or_insert_with(read).clone()
    }

    pub(crate) fn numbered(&self, number: u32) -> Rc<Glyph> {
        let mut glyphs = self.by_number.borrow_mut();
        if glyphs.len() > MOST_GLYPHS {
            glyphs.clear();
        }
        let read = || Rc::new(Glyph { font: self.id, number, ..self.face.glyph(number) });
        glyphs.entry(number).or_insert_with(read).clone()
    }

    pub(crate) fn kerning(&self, first: &Glyph, second: &Glyph) -> f64 {
        if first.font != self.id || second.font != self.id {
            return 0.0;
        }
        self.face.kerning(first.number, second.number)
    }

    /// In the order of reading. Nothing if the font has one glyph for each character.
    pub(crate) fn shape(&self, run: TextRun<'_>) -> Option<Vec<Shaped>> {
        self.face.shape(run)
    }

    pub(crate) fn picture(&self, glyph: &Glyph, em: f64) -> Option<Picture> {
        (glyph.font == self.id).then(|| self.face.picture(glyph.number, em))?
    }
}

/// Control characters, soft hyphens, joiners and variation selectors.
pub(crate) fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}

impl Asset for Font {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        if !extras::are_linked() {
            return Err(extras::missing());
        }
        let bytes = assets.bytes(path)?;
        Ok(Self::new(match opentype::OpenType::new(&bytes) {
            Err(_) if path.to_ascii_lowercase().ends_with(".fnt") => {
                Box::new(bitmap::Bitmap::new(path, assets)?)
            }
            face => Box::new(face?),
        }))
    }
}
