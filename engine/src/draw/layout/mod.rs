//! Breaking text into lines and measuring it. Nothing here depends on the device's scale.

mod shaping;

use std::rc::Rc;

use self::shaping::{Placed, Shaper};
use crate::assets::Font;
use crate::base::limits::{TEXT_BYTES, TEXT_SIZE, exceeded};
use crate::base::math::Vec2;
use crate::base::problem::Result;

pub struct Line {
    /// From left to right. Each `index` is into the whole text.
    pub glyphs: Vec<Placed>,
    pub width: f64,
}

/// Text in lines. All its measures are in ems: multiples of the size.
pub struct Layout {
    pub lines: Vec<Line>,
    pub ascent: f64,
    line_height: f64,
    line_spacing: f64,
}

impl Layout {
    pub fn of(text: &str, size: f32, fonts: &[Rc<Font>], wrap: Option<f32>, spacing: Vec2) -> Result<Self> {
        if text.len() > TEXT_BYTES {
            return Err(exceeded("the text's length", format_args!("{TEXT_BYTES} bytes"))
                .hint("draw only the part that is in view"));
        }
        if size > TEXT_SIZE {
            return Err(exceeded("the text's size", TEXT_SIZE));
        }
        // The slack lets text fit the width that `text_size` gave for it in single precision.
        let room = wrap.map_or(f64::INFINITY, |wrap| f64::from(wrap) / f64::from(size) * (1.0 + 1e-6));
        let spacing =
            [spacing.x, spacing.y].map(|gap| if size > 0.0 { f64::from(gap) / f64::from(size) } else { 0.0 });
        Ok(Self::new(text, fonts, room, spacing))
    }

    fn new(text: &str, fonts: &[Rc<Font>], room: f64, spacing: [f64; 2]) -> Self {
        let font = fonts.first().cloned().unwrap_or_else(Font::built_in);
        let (mut lines, mut start) = (Vec::new(), 0);
        for paragraph in text.split('\n') {
            let shaper = Shaper::new(paragraph, fonts, spacing[0] == 0.0);
            let setter = Setter { shaper, font: &font, spacing: spacing[0] };
            for mut glyphs in setter.break_lines(room) {
                setter.shaper.reorder(&mut glyphs);
                let (mut pen, mut previous) = (0.0, None);
                for placed in &mut glyphs {
                    let left;
                    (left, pen) = setter.advance(pen, placed, previous.replace(placed.index));
                    placed.offset.x += left;
                    placed.index += start;
                }
                lines.push(Line { glyphs, width: pen });
            }
            start += paragraph.len() + 1;
        }
        Self { lines, ascent: font.ascent(), line_height: font.line_height(), line_spacing: spacing[1] }
    }

    pub fn width(&self) -> f64 {
        self.lines.iter().map(|line| line.width).fold(0.0, f64::max)
    }

    /// Of a line, counted from 0.
    pub fn top(&self, row: usize) -> f64 {
        row as f64 * (self.line_height + self.line_spacing)
    }

    pub fn height(&self) -> f64 {
        self.top(self.lines.len()) - self.line_spacing
    }
}

fn is_gap(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\r' | '\u{3000}')
}

/// Sets one paragraph.
struct Setter<'a> {
    shaper: Shaper<'a>,
    font: &'a Font,
    spacing: f64,
}

impl Setter<'_> {
    /// Where a glyph starts and ends. `previous` is the `index` of the one before it on the line.
    #[inline(always)]
    fn advance(&self, pen: f64, placed: &Placed, previous: Option<usize>) -> (f64, f64) {
        let is_tab = self.shaper.text.as_bytes().get(placed.index) == Some(&b'\t');
        let left = match previous {
            Some(previous) if previous != placed.index && placed.advance != 0.0 => {
                pen + placed.kerning + self.spacing
            }
            Some(_) => pen + placed.kerning,
            None => pen,
        };
        if !is_tab {
            return (left, left + placed.advance);
        }
        let stop = (self.font.glyph(' ').advance * 4.0).max(0.1);
        (left, ((left / stop + 1e-6).floor() + 1.0) * stop)
    }

    fn break_lines(&self, room: f64) -> Vec<Vec<Placed>> {
        let text = self.shaper.text;
        let glyphs = self.shaper.shape(0..text.len());
        if room == f64::INFINITY || glyphs.is_empty() {
            return vec![glyphs];
        }
        // Unicode breaks after spaces, but they belong to neither line. A soft hyphen would have to be drawn.
        let ends = unicode_linebreak::linebreaks(text).map(|(end, _)| text[..end].trim_end_matches(is_gap));
        let ends: Vec<_> = ends.filter(|line| !line.ends_with('\u{AD}')).map(str::len).collect();
        let (mut lines, mut rest) = (Vec::new(), &glyphs[..]);
        while let Some(first) = rest.first() {
            let line;
            (line, rest) = rest.split_at(self.fitting(rest, room, &ends));
            // Letters at the ends may join or kern otherwise once they are alone.
            let range = first.index..rest.first().map_or(text.len(), |next| next.index);
            let is_cut =
                self.shaper.uses_files() && line.len() < glyphs.len() && text.get(range.clone()).is_some();
            lines.push(if is_cut { self.shaper.shape(range) } else { line.to_vec() });
            rest = &rest[rest.iter().take_while(|placed| is_gap(self.letter(placed))).count()..];
        }
        lines
    }

    fn letter(&self, placed: &Placed) -> char {
        self.shaper.text.get(placed.index..).and_then(|rest| rest.chars().next()).unwrap_or(' ')
    }

    /// How many glyphs fit in `room`: up to one of `ends` if it can, and always at least one character.
    fn fitting(&self, glyphs: &[Placed], room: f64, ends: &[usize]) -> usize {
        let (mut width, mut last_break, mut cluster) = (0.0, None, 0);
        for (count, placed) in glyphs.iter().enumerate() {
            let previous = count.checked_sub(1).map(|count| &glyphs[count]);
            if previous.is_some_and(|previous| previous.index != placed.index) {
                cluster = count;
                let may_end = ends.binary_search(&placed.index).is_ok();
                last_break = if may_end { Some(count) } else { last_break };
            }
            let (_, right) = self.advance(width, placed, previous.map(|previous| previous.index));
            if right > room && right > width && cluster > 0 {
                return last_break.unwrap_or(cluster);
            }
            width = right;
        }
        glyphs.len()
    }
}
