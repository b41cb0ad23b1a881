//! TrueType and OpenType fonts, and the built-in one. Every measure is in ems, with y down from the baseline.

use std::cell::RefCell;
use std::rc::Rc;

use ab_glyph::{Font as _, FontArc, GlyphId, OutlineCurve};
use rustc_hash::FxHashMap;

use super::{Asset, Assets};
use crate::base::geometry::{Point, extent};
use crate::base::id::unique_id;
use crate::base::math::{Vec2, vec2};
use crate::base::problem::{Problem, Result};

static BUILT_IN: &[u8] = include_bytes!("font/GamehostSans.otf");

/// Known characters are forgotten past this many, so that text cannot fill memory with them.
const MOST_GLYPHS: usize = 20_000;
const USUAL_LINE_HEIGHT: f64 = 1.2;

pub struct Font {
    id: u64,
    face: FontArc,
    /// Ems to one of the font's own units.
    unit: f64,
    line_height: f64,
    glyphs: RefCell<FxHashMap<char, Rc<Glyph>>>,
}

#[derive(Default)]
pub(crate) struct Glyph {
    /// The font's id, then the glyph's number within it in the low 16 bits.
    pub id: u64,
    pub advance: f64,
    /// Cubic Bézier curves.
    pub curves: Vec<[Vec2; 4]>,
    pub extent: (Point, Point),
}

impl Font {
    fn new(face: FontArc) -> Option<Self> {
        let unit = 1.0 / f64::from(face.units_per_em()?);
        let stated = f64::from(face.height_unscaled() + face.line_gap_unscaled()) * unit;
        let line_height = if stated > 0.0 { stated } else { USUAL_LINE_HEIGHT };
        Some(Self { id: unique_id(), face, unit, line_height, glyphs: RefCell::default() })
    }

    /// Parsed on first use.
    pub fn built_in() -> Rc<Self> {
        fn parsed() -> Font {
            let font = FontArc::try_from_slice(BUILT_IN).ok().and_then(Font::new);
            // Its own units come a hair short, and a text of size 10 should be 12 high.
            Font { line_height: USUAL_LINE_HEIGHT, ..font.expect("the built-in font is sound") }
        }
        thread_local! {
            static FONT: Rc<Font> = Rc::new(parsed());
        }
        FONT.with(Rc::clone)
    }

    /// From the top of a line to its baseline.
    pub fn ascent(&self) -> f64 {
        f64::from(self.face.ascent_unscaled()) * self.unit
    }

    pub fn line_height(&self) -> f64 {
        self.line_height
    }

    /// The glyph for `letter`: from the built-in font if this one lacks it, and failing that a box.
    pub(crate) fn glyph(&self, letter: char) -> Rc<Glyph> {
        let mut glyphs = self.glyphs.borrow_mut();
        if glyphs.len() > MOST_GLYPHS {
            glyphs.clear();
        }
        let read = || match self.face.glyph_id(letter) {
            _ if is_invisible(letter) => Rc::default(),
            GlyphId(0) if self.id != Self::built_in().id => Self::built_in().glyph(letter),
            GlyphId(0) if letter.is_whitespace() => Rc::new(self.read(self.face.glyph_id(' '))),
            number => Rc::new(self.read(number)),
        };
        glyphs.entry(letter).or_insert_with(read).clone()
    }

    fn read(&self, number: GlyphId) -> Glyph {
        let unit = self.unit as f32;
        let em = |at: ab_glyph::Point| vec2(at.x * unit, -at.y * unit);
        let cubic = |curve| match curve {
            OutlineCurve::Line(a, b) => {
                [em(a), em(a).lerp(em(b), 1.0 / 3.0), em(b).lerp(em(a), 1.0 / 3.0), em(b)]
            }
            OutlineCurve::Quad(a, b, c) => {
                [em(a), em(a).lerp(em(b), 2.0 / 3.0), em(c).lerp(em(b), 2.0 / 3.0), em(c)]
            }
            OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d].map(em),
        };
        let curves: Vec<_> =
            self.face.outline(number).into_iter().flat_map(|outline| outline.curves).map(cubic).collect();
        Glyph {
            id: self.id << 16 | u64::from(number.0),
            advance: f64::from(self.face.h_advance_unscaled(number)) * self.unit,
            extent: extent(&curves.iter().flatten().map(|&at| at.into()).collect::<Vec<_>>()),
            curves,
        }
    }

    pub(crate) fn kerning(&self, first: &Glyph, second: &Glyph) -> f64 {
        if first.id >> 16 != self.id || second.id >> 16 != self.id {
            return 0.0;
        }
        f64::from(self.face.kern_unscaled(GlyphId(first.id as u16), GlyphId(second.id as u16))) * self.unit
    }
}

/// Control characters, soft hyphens, joiners and variation selectors.
fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}

impl Asset for Font {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let font = FontArc::try_from_vec(assets.bytes(path)?.to_vec()).ok().and_then(Self::new);
        // A file that was cut short still parses, but has lost its outlines.
        let has_outlines = |font: &Self| {
            (0..font.face.glyph_count()).any(|number| font.face.outline(GlyphId(number as u16)).is_some())
        };
        font.filter(has_outlines).ok_or_else(|| {
            Problem::new("the file is not a TrueType or OpenType font with outlines, or is damaged")
                .hint("use a .ttf or .otf file; WOFF and bitmap fonts need converting first")
        })
    }
}
