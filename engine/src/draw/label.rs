//! Draws a map's text object. Tiled names a font of the artist's machine, so it is in the built-in one.

use super::layout::Layout;
use super::{Align, Outline, Painter, TextStyle};
use crate::base::color::Color;
use crate::base::math::{Vec2, vec2};
use crate::base::problem::Result;
use crate::kit::tilemap::object::Label;

/// In ems: where an underline and a strikeout are below the baseline, and how thick.
const RULES: [f64; 2] = [0.08, -0.3];
const RULE_THICKNESS: f32 = 1.0 / 16.0;

impl Painter {
    /// In a box of `room`, whose top-left is the origin.
    pub(super) fn label(&mut self, label: &Label, room: Vec2, color: Color) -> Result<()> {
        let &Label { ref text, size, alignment: [across, down], .. } = label;
        let style = TextStyle {
            align: [Align::Left, Align::Center, Align::Right][(across * 2.0) as usize],
            wrap: Some(room.x).filter(|width| label.wraps && *width > 0.0),
            outline: label
                .bold
                .then_some(Outline { color: Color { a: 255, ..color }, thickness: size / 40.0 }),
            slant: if label.italic { 0.2 } else { 0.0 },
            ..TextStyle::default()
        };
        let (layout, em) = (Layout::of(text, size, &[], style.wrap, Vec2::ZERO)?, f64::from(size));
        let top = (f64::from(room.y) - layout.height() * em) * down;
        let left = if style.wrap.is_some() { 0.0 } else { room.x * across as f32 };
        self.text(text.as_str(), vec2(left, top as f32), size, color, &style)?;
        for (drop, _) in RULES.into_iter().zip([label.underline, label.strikeout]).filter(|(_, is_on)| *is_on)
        {
            for (row, line) in layout.lines.iter().enumerate().filter(|(_, line)| line.width > 0.0) {
                let x = (f64::from(room.x) - line.width * em) * across;
                let y = top + (layout.top(row) + layout.ascent + drop) * em;
                self.rect(
                    vec2(x as f32, y as f32),
                    vec2((line.width * em) as f32, size * RULE_THICKNESS),
                    color,
                )?;
            }
        }
        Ok(())
    }
}
