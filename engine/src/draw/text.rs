//! Drawing text. Glyphs are rasterised as they land on the device, so they are sharp at any scale and angle.

use std::borrow::Cow;
use std::rc::Rc;

use super::Painter;
use super::atlas::Key;
use super::layout::Layout;
use super::list::Texture;
use super::sprite::{Outline, Part};
use crate::assets::{Font, Glyph, Picture};
use crate::base::color::Color;
use crate::base::coverage::{Coverage, flatten, widen};
use crate::base::geometry::{Affine, Pixels, Point, floor, point};
use crate::base::math::{Vec2, vec2};
use crate::base::pixel::{faded, premultiplied};
use crate::base::problem::Result;

/// Text scaled beyond this many device pixels to the em is not drawn.
const LARGEST_EM: f64 = 1e7;
/// In device pixels.
const THICKEST_OUTLINE: f64 = 256.0;

#[derive(Default)]
pub struct Text<'a> {
    pub string: Cow<'a, str>,
    /// The byte at which each span ends, and its own colour if it has one.
    spans: Vec<(usize, Option<Color>)>,
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(string: &'a str) -> Self {
        Cow::from(string).into()
    }
}

impl<'a> From<Cow<'a, str>> for Text<'a> {
    fn from(string: Cow<'a, str>) -> Self {
        Self { string, spans: Vec::new() }
    }
}

impl Text<'_> {
    pub fn push(&mut self, span: &str, color: Option<Color>) {
        self.string.to_mut().push_str(span);
        self.spans.push((self.string.len(), color));
    }

    fn color_at(&self, index: usize) -> Option<Color> {
        self.spans.get(self.spans.partition_point(|(end, _)| *end <= index))?.1
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct Shadow {
    pub color: Color,
    pub offset: Vec2,
}

#[derive(Clone, Default)]
pub struct TextStyle {
    /// Each character comes from the first that has it. The built-in font is always the last.
    pub fonts: Vec<Rc<Font>>,
    /// Without `wrap`, which part of each line is at x. With it, where each line sits in that width.
    pub align: Align,
    /// The width at which lines break.
    pub wrap: Option<f32>,
    /// How many characters are shown.
    pub reveal: Option<usize>,
    pub outline: Option<Outline>,
    pub shadow: Option<Shadow>,
    /// Added between letters, and between lines.
    pub spacing: Vec2,
    /// Unless it is given, outlines are smooth, and a bitmap font is filtered as sprites are.
    pub smooth: Option<bool>,
    /// How far letters lean to the right, for their height.
    pub slant: f64,
}

impl TextStyle {
    /// The size of the box that `text` would fill.
    pub fn measure(&self, text: &str, size: f32) -> Result<Vec2> {
        let layout = Layout::of(text, size, &self.fonts, self.wrap, self.spacing)?;
        let size = f64::from(size.max(0.0));
        Ok(vec2((layout.width() * size) as f32, (layout.height() * size) as f32))
    }
}

/// A text that is laid out, to be gone over once for each coat.
struct Setting<'a> {
    text: &'a Text<'a>,
    layout: &'a Layout,
    style: &'a TextStyle,
    at: Point,
    size: f64,
    color: Color,
}

#[derive(Clone, Copy)]
enum Coat {
    Letters {
        opacity: u8,
    },
    /// The letters' shape in one colour, widened by a thickness.
    Under {
        color: Color,
        thickness: f64,
        shift: Point,
    },
}

impl Painter {
    /// Draws `text` from its top-left. `size` is the font's em, as in CSS; 0 or less draws nothing.
    pub fn text<'a>(
        &mut self,
        text: impl Into<Text<'a>>,
        at: Vec2,
        size: f32,
        color: Color,
        style: &TextStyle,
    ) -> Result<()> {
        let text = &text.into();
        let layout = &Layout::of(&text.string, size, &style.fonts, style.wrap, style.spacing)?;
        self.draw_setting(&Setting { text, layout, style, at: at.into(), size: size.into(), color })?;
        self.end_call()
    }

    fn draw_setting(&mut self, setting: &Setting<'_>) -> Result<()> {
        let TextStyle { outline, shadow, .. } = *setting.style;
        if outline.is_none() && shadow.is_none() {
            return self.coat(setting, Coat::Letters { opacity: setting.color.a });
        }
        let thickness = outline.map_or(0.0, |outline| f64::from(outline.thickness.max(0.0)));
        let shadow = shadow.map(|Shadow { color, offset }| (color, Point::from(offset)));
        let undercoats = [shadow, outline.map(|outline| (outline.color, Point::default()))];
        let mut result = Ok(());
        // Each coat lies under the next, so they must fade as one.
        self.as_one(setting.color.a, |painter, opacity| {
            for (color, shift) in undercoats.into_iter().flatten() {
                let color = painter.palette.color(color);
                let mut draw = |painter: &mut Self, a: u8| {
                    result = result.clone().and(
                        painter.coat(setting, Coat::Under { color: Color { a, ..color }, thickness, shift }),
                    );
                };
                match faded(color.a.into(), opacity.into()) as u8 {
                    a if thickness > 0.0 => painter.as_one(a, draw),
                    a => draw(painter, a),
                }
            }
            result = result.clone().and(painter.coat(setting, Coat::Letters { opacity }));
        });
        result
    }

    fn coat(&mut self, setting: &Setting<'_>, coat: Coat) -> Result<()> {
        let &Setting { text, layout, style, at, size, color } = setting;
        let transform = self.state.transform;
        let single = |axis: Point| Point::from(vec2((axis.x * size) as f32, (axis.y * size) as f32));
        let em = Affine { x: single(transform.x), y: single(transform.y), origin: Point::default() };
        if !(size > 0.0 && em.x.length() + em.y.length() < LARGEST_EM) {
            return Ok(());
        }
        let share = match style.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let shown = style
            .reveal
            .and_then(|count| text.string.char_indices().nth(count))
            .map_or(usize::MAX, |(end, _)| end);
        let (shift, reach) = match coat {
            Coat::Letters { .. } => (Point::default(), 0.0),
            Coat::Under { thickness, shift, .. } => {
                (shift, thickness * transform.x.cross(transform.y).abs().sqrt())
            }
        };
        let ink = |painter: &Self, own: Option<Color>| match (coat, own) {
            (Coat::Under { color, .. }, _) => premultiplied(color),
            (Coat::Letters { opacity }, Some(own)) => faded(painter.ink(own), opacity.into()),
            (Coat::Letters { opacity }, None) => painter.ink(Color { a: opacity, ..color }),
        };
        let usual_ink = ink(self, None);
        for (row, line) in layout.lines.iter().enumerate() {
            let left = (style.wrap.map_or(0.0, f64::from) - line.width * size) * share;
            let mut start = transform.apply(at + shift + point(left, layout.top(row) * size));
            let mut drop = em.y * layout.ascent;
            if transform.keeps_axes() {
                // A baseline on a pixel's edge keeps letters crisp, and the same wherever they move.
                (start, drop) = (self.snapped(start), point(floor(drop.x + 0.5), floor(drop.y + 0.5)));
            }
            for placed in line.glyphs.iter().filter(|placed| placed.index < shown) {
                let (glyph, em) = (
                    &placed.glyph,
                    Affine {
                        origin: start + drop + em.vector(placed.offset),
                        y: em.y - em.x * style.slant,
                        ..em
                    },
                );
                let ink = text.color_at(placed.index).map_or(usual_ink, |own| ink(self, Some(own)));
                if glyph.is_picture
                    && let Some(picture) =
                        style.fonts.iter().find_map(|font| font.picture(glyph, em.y.length()))
                {
                    self.picture(&picture, em, ink, coat, setting)?;
                } else {
                    self.glyph(glyph, em, ink, reach.min(THICKEST_OUTLINE), style.smooth == Some(false))?;
                }
            }
        }
        Ok(())
    }

    fn picture(
        &mut self,
        picture: &Picture,
        em: Affine,
        ink: u32,
        coat: Coat,
        setting: &Setting<'_>,
    ) -> Result<()> {
        let &Picture { ref image, source, from, to, takes_color } = picture;
        let was_smooth = self.state.style.smooth;
        self.state.style.smooth = setting.style.smooth.unwrap_or(was_smooth || !takes_color);
        let texture = &Texture::Image(image.clone());
        let draw = |painter: &mut Self, shift: Point, color: u32| {
            let em = em.translated(shift * (1.0 / setting.size));
            painter.part(texture, Part { source, from, to }, em, Vec2::ZERO, color);
        };
        match coat {
            Coat::Letters { .. } => {
                draw(self, Point::default(), if takes_color { ink } else { (ink >> 24) * 0x0101_0101 })
            }
            Coat::Under { color, thickness, .. } if thickness > 0.0 => {
                self.silhouettes(color, thickness, draw)
            }
            Coat::Under { color, .. } => {
                self.state.style.flash = premultiplied(Color { a: 255, ..color });
                draw(self, Point::default(), u32::from(color.a) * 0x0101_0101);
                self.state.style.flash = 0;
            }
        }
        self.state.style.smooth = was_smooth;
        self.check_limits()
    }

    /// `em` takes the glyph's outline to the device, where it is widened by `reach`.
    fn glyph(&mut self, glyph: &Glyph, em: Affine, color: u32, reach: f64, is_sharp: bool) -> Result<()> {
        if glyph.curves.is_empty() || !(em.origin.x.abs() < 1e8 && em.origin.y.abs() < 1e8) {
            return Ok(());
        }
        // Small glyphs are placed to a quarter of a pixel. In large ones nobody would see it.
        let steps = if em.y.dot(em.y) < 64.0 * 64.0 && !is_sharp { 4.0 } else { 1.0 };
        let at = point(floor(em.origin.x * steps + 0.5), floor(em.origin.y * steps + 0.5)) * (1.0 / steps);
        let origin = point(floor(at.x), floor(at.y));
        let em = Affine { origin: at - origin, ..em };
        let matrix = [em.x.x, em.x.y, em.y.x, em.y.y].map(|part| (part as f32).to_bits());
        let phase = [(em.origin.x * 4.0) as u8, (em.origin.y * 4.0) as u8];
        let widened = (reach * 8.0 + 0.5) as u16;
        let paint = |tile| {
            let curves = || glyph.curves.iter().map(|curve| curve.map(|at| em.apply(at.into())));
            let mut coverage = if is_sharp { Coverage::sharp(tile) } else { Coverage::new(tile) };
            curves().for_each(|curve| coverage.curve(curve));
            let mut mask = coverage.finish();
            for curve in curves().filter(|_| widened > 0) {
                flatten(curve, |from, to| {
                    widen(&mut mask, tile, [from, to], f64::from(widened) / 8.0, is_sharp)
                });
            }
            mask
        };
        let area =
            Pixels::around(&em.corners(glyph.extent.0, glyph.extent.1)).grown(widened.div_ceil(8).into());
        let glyph = glyph.font << 16 | u64::from(glyph.number);
        self.stamp(
            origin,
            area,
            color,
            |tile| Key::Glyph { glyph, matrix, phase, widened, is_sharp, tile },
            paint,
        )
    }
}
