//! Drawing text. Glyphs are rasterised as they land on the device, so they are sharp at any scale and angle.

use super::Painter;
use super::atlas::Key;
use super::coverage::Coverage;
use super::layout::{Align, Layout, TextStyle, place};
use crate::assets::Glyph;
use crate::base::color::Color;
use crate::base::geometry::{Affine, Pixels, Point, floor, point};
use crate::base::math::{Vec2, vec2};
use crate::base::problem::Result;

/// Text scaled beyond this many device pixels to the em is not drawn.
const LARGEST_EM: f64 = 1e7;

impl Painter {
    /// Draws `text` from its top-left. `size` is the font's em, as in CSS; 0 or less draws nothing.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, color: Color, style: &TextStyle) -> Result<()> {
        let layout = Layout::new(text, size, style)?;
        let (transform, size, color) = (self.state.transform, f64::from(size), self.ink(color));
        let single = |axis: Point| Point::from(vec2((axis.x * size) as f32, (axis.y * size) as f32));
        let em = Affine { x: single(transform.x), y: single(transform.y), origin: Point::default() };
        if size > 0.0 && em.x.length() + em.y.length() < LARGEST_EM {
            let share = match style.align {
                Align::Left => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            };
            for (row, line) in layout.lines.iter().enumerate() {
                let left = (style.wrap.map_or(0.0, f64::from) - line.width * size) * share;
                let top = row as f64 * layout.font.line_height() * size;
                let mut start = transform.apply(Point::from(at) + point(left, top));
                let mut drop = em.y * layout.font.ascent();
                if transform.keeps_axes() {
                    // A baseline on a pixel's edge keeps letters crisp, and the same wherever they move.
                    (start, drop) = (self.snapped(start), point(floor(drop.x + 0.5), floor(drop.y + 0.5)));
                }
                for placed in place(&layout.font, line.text) {
                    self.glyph(
                        &placed.glyph,
                        Affine { origin: start + drop + em.x * placed.left, ..em },
                        color,
                    )?;
                }
            }
        }
        self.end_call()
    }

    /// The size of the box that `text` would fill, whatever the view and the transform.
    pub fn text_size(&self, text: &str, size: f32, style: &TextStyle) -> Result<Vec2> {
        let layout = Layout::new(text, size, style)?;
        let size = f64::from(size.max(0.0));
        Ok(vec2((layout.width() * size) as f32, (layout.height() * size) as f32))
    }

    /// `em` takes the glyph's outline to the device.
    fn glyph(&mut self, glyph: &Glyph, em: Affine, color: u32) -> Result<()> {
        if glyph.curves.is_empty() || !(em.origin.x.abs() < 1e8 && em.origin.y.abs() < 1e8) {
            return Ok(());
        }
        // Small glyphs are placed to a quarter of a pixel. In large ones nobody would see it.
        let steps = if em.y.dot(em.y) < 64.0 * 64.0 { 4.0 } else { 1.0 };
        let at = point(floor(em.origin.x * steps + 0.5), floor(em.origin.y * steps + 0.5)) * (1.0 / steps);
        let origin = point(floor(at.x), floor(at.y));
        let em = Affine { origin: at - origin, ..em };
        let matrix = [em.x.x, em.x.y, em.y.x, em.y.y].map(|part| (part as f32).to_bits());
        let phase = [(em.origin.x * 4.0) as u8, (em.origin.y * 4.0) as u8];
        let paint = |tile| {
            let mut coverage = Coverage::new(tile);
            for curve in glyph.curves.iter() {
                coverage.curve(curve.map(|at| em.apply(at.into())));
            }
            coverage.finish()
        };
        let area = Pixels::around(&em.corners(glyph.extent.0, glyph.extent.1));
        self.stamp(origin, area, color, |tile| Key::Glyph { glyph: glyph.id, matrix, phase, tile }, paint)
    }
}
