//! The outlines and plain measures of a TrueType or OpenType font.

use ab_glyph::{Font as _, FontArc, GlyphId, OutlineCurve};

use super::{Face, Glyph};
use crate::base::geometry::extent;
use crate::base::math::vec2;

pub(super) struct Outlines {
    pub file: FontArc,
    /// Ems to one of the font's own units.
    pub unit: f64,
}

impl Outlines {
    pub fn new(file: FontArc) -> Option<Self> {
        Some(Self { unit: 1.0 / f64::from(file.units_per_em()?), file })
    }

    /// A file that was cut short still parses, but has lost them.
    pub fn has_any(&self) -> bool {
        (0..self.file.glyph_count()).any(|number| self.file.outline(GlyphId(number as u16)).is_some())
    }
}

impl Face for Outlines {
    fn heights(&self) -> (f64, f64) {
        let line = self.file.height_unscaled() + self.file.line_gap_unscaled();
        (f64::from(self.file.ascent_unscaled()) * self.unit, f64::from(line) * self.unit)
    }

    fn number(&self, letter: char) -> Option<u32> {
        Some(self.file.glyph_id(letter).0.into()).filter(|number| *number != 0)
    }

    fn glyph(&self, number: u32) -> Glyph {
        let (number, unit) = (GlyphId(number as u16), self.unit as f32);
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
            self.file.outline(number).into_iter().flat_map(|outline| outline.curves).map(cubic).collect();
        Glyph {
            advance: f64::from(self.file.h_advance_unscaled(number)) * self.unit,
            extent: extent(&curves.iter().flatten().map(|&at| at.into()).collect::<Vec<_>>()),
            curves,
            ..Glyph::default()
        }
    }

    fn kerning(&self, first: u32, second: u32) -> f64 {
        f64::from(self.file.kern_unscaled(GlyphId(first as u16), GlyphId(second as u16))) * self.unit
    }
}
