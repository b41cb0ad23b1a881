//! Breaking text into lines and measuring it. Nothing here depends on the device's scale.

use std::rc::Rc;

use crate::assets::{Font, Glyph};
use crate::base::limits::{TEXT_BYTES, TEXT_SIZE, exceeded};
use crate::base::problem::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

#[derive(Clone, Default)]
pub struct TextStyle {
    /// `None` is the built-in font.
    pub font: Option<Rc<Font>>,
    /// Without `wrap`, which part of each line is at x. With it, where each line sits in that width.
    pub align: Align,
    /// The width at which lines break.
    pub wrap: Option<f32>,
}

pub struct Line<'a> {
    pub text: &'a str,
    /// In ems.
    pub width: f64,
}

/// Text in lines. All its measures are in ems: multiples of the size.
pub struct Layout<'a> {
    pub font: Rc<Font>,
    pub lines: Vec<Line<'a>>,
}

impl<'a> Layout<'a> {
    pub fn new(text: &'a str, size: f32, style: &TextStyle) -> Result<Self> {
        if text.len() > TEXT_BYTES {
            return Err(exceeded("the text's length", format_args!("{TEXT_BYTES} bytes"))
                .hint("draw only the part that is in view"));
        }
        if size > TEXT_SIZE {
            return Err(exceeded("the text's size", TEXT_SIZE));
        }
        let font = style.font.clone().unwrap_or_else(Font::built_in);
        // The slack lets text fit the width that `text_size` gave for it in single precision.
        let room = style.wrap.map_or(f64::INFINITY, |wrap| f64::from(wrap) / f64::from(size) * (1.0 + 1e-6));
        let mut lines = Vec::new();
        for paragraph in text.split('\n') {
            let mut rest = paragraph;
            loop {
                let line = first_line(&font, rest, room);
                rest = rest[line.text.len()..].trim_start_matches(is_gap);
                lines.push(line);
                if rest.is_empty() {
                    break;
                }
            }
        }
        Ok(Self { font, lines })
    }

    pub fn width(&self) -> f64 {
        self.lines.iter().map(|line| line.width).fold(0.0, f64::max)
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * self.font.line_height()
    }
}

fn is_gap(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\r' | '\u{3000}')
}

/// A character on a line.
pub struct Placed {
    /// Its first byte in the line.
    pub index: usize,
    pub letter: char,
    pub glyph: Rc<Glyph>,
    pub left: f64,
    pub right: f64,
}

pub fn place(font: &Font, line: &str) -> impl Iterator<Item = Placed> {
    let (mut pen, mut previous) = (0.0, None::<Rc<Glyph>>);
    line.char_indices().map(move |(index, letter)| {
        let glyph = font.glyph(letter);
        let left =
            pen + previous.replace(glyph.clone()).map_or(0.0, |previous| font.kerning(&previous, &glyph));
        pen = match letter {
            '\t' => {
                let stop = (font.glyph(' ').advance * 4.0).max(0.1);
                ((left / stop + 1e-6).floor() + 1.0) * stop
            }
            _ => left + glyph.advance,
        };
        Placed { index, letter, glyph, left, right: pen }
    })
}

/// As much of `text` as fits in `room`: whole words if it can, and always at least one character.
fn first_line<'a>(font: &Font, text: &'a str, room: f64) -> Line<'a> {
    let (mut width, mut last_break, mut previous) = (0.0, None, ' ');
    for Placed { index, letter, right, .. } in place(font, text) {
        let so_far = Line { text: &text[..index], width };
        if !is_gap(previous) && (is_gap(letter) || (previous == '-' && letter.is_alphabetic() && index > 1)) {
            last_break = Some(Line { ..so_far });
        }
        if right > room && right > width && index > 0 {
            return last_break.unwrap_or(so_far);
        }
        (width, previous) = (right, letter);
    }
    Line { text, width }
}
