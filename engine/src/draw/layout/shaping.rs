//! From characters to glyphs: choosing a font and a direction for each, and asking that font.

use std::ops::Range;
use std::rc::Rc;

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use crate::assets::{Font, Glyph, TextRun, is_invisible};
use crate::base::extras;
use crate::base::geometry::Point;

#[derive(Clone)]
pub struct Placed {
    pub glyph: Rc<Glyph>,
    /// The first byte of the characters that it shows.
    pub index: usize,
    /// Odd where the text reads from the right.
    pub level: u8,
    /// After the glyph before it.
    pub kerning: f64,
    pub advance: f64,
    /// From the pen; and once it is on a line, from the start of that.
    pub offset: Point,
}

/// One paragraph of a text.
pub struct Shaper<'a> {
    pub text: &'a str,
    fonts: &'a [Rc<Font>],
    /// For each byte, or none if all of it reads from the left.
    levels: Vec<Level>,
    has_ligatures: bool,
}

impl<'a> Shaper<'a> {
    pub fn new(text: &'a str, fonts: &'a [Rc<Font>], has_ligatures: bool) -> Self {
        let mut shaper = Self { text, fonts, levels: Vec::new(), has_ligatures };
        // Hebrew is the first script that reads from the right.
        if shaper.uses_files() && text.chars().any(|letter| letter >= '\u{590}') {
            shaper.levels = ParagraphBidiInfo::new(text, None).levels;
        }
        shaper
    }

    /// If not, a part of the text has the same glyphs alone as in the whole.
    #[inline(always)]
    pub fn uses_files(&self) -> bool {
        extras::are_linked() && !self.fonts.is_empty()
    }

    /// In the order of reading.
    pub fn shape(&self, range: Range<usize>) -> Vec<Placed> {
        let (built_in, mut placed) = (Font::built_in(), Vec::with_capacity(range.len()));
        if !self.uses_files() {
            self.place_letters(self.fonts.first().unwrap_or(&built_in), range, &mut placed);
            return placed;
        }
        // The font, level and script of the run that is open.
        let (mut start, mut open) = (range.start, (None, 0, Script::Common));
        for (offset, cluster) in self.text[range.clone()].grapheme_indices(true) {
            let (index, script) =
                (range.start + offset, cluster.chars().next().map_or(Script::Common, |first| first.script()));
            let (font, level) = (self.font_for(cluster), self.level(index));
            let is_neutral = |script| matches!(script, Script::Common | Script::Inherited | Script::Unknown);
            if (font, level) != (open.0, open.1)
                || !(script == open.2 || is_neutral(script) || is_neutral(open.2))
            {
                self.place_run(open.0, start..index, &mut placed);
                (start, open) = (index, (font, level, script));
            } else if !is_neutral(script) {
                open.2 = script;
            }
        }
        self.place_run(open.0, start..range.end, &mut placed);
        placed
    }

    fn level(&self, index: usize) -> u8 {
        self.levels.get(index).map_or(0, Level::number)
    }

    /// The first that has all of a cluster, or failing that its first character. None is the built-in one.
    fn font_for(&self, cluster: &str) -> Option<usize> {
        let first = cluster.chars().next().filter(|first| !is_invisible(*first))?;
        let has_all = |font: &Font| {
            cluster.chars().all(|letter| font.has(letter)) || cluster.nfc().all(|letter| font.has(letter))
        };
        let find = |suits: &dyn Fn(&Font) -> bool| self.fonts.iter().position(|font| suits(font));
        let asks_for_emoji = cluster.contains('\u{FE0F}');
        find(&|font| asks_for_emoji && font.has(first) && font.glyph(first).is_picture)
            .or_else(|| find(&has_all))
            .or_else(|| find(&|font| font.has(first) && !has_all(&Font::built_in())))
    }

    fn place_run(&self, font: Option<usize>, range: Range<usize>, placed: &mut Vec<Placed>) {
        let (font, level) =
            (font.map_or_else(Font::built_in, |font| self.fonts[font].clone()), self.level(range.start));
        let run = TextRun {
            text: &self.text[range.clone()],
            is_right_to_left: level % 2 == 1,
            has_ligatures: self.has_ligatures,
        };
        let Some(shaped) = font.shape(run) else { return self.place_letters(&font, range, placed) };
        placed.extend(shaped.into_iter().map(|shaped| Placed {
            glyph: font.numbered(shaped.number),
            index: range.start + shaped.index,
            level,
            kerning: 0.0,
            advance: shaped.advance,
            offset: shaped.offset,
        }));
    }

    /// A glyph for each character, but one for a letter and its accents if the font has that.
    fn place_letters(&self, font: &Font, range: Range<usize>, placed: &mut Vec<Placed>) {
        let mut letters = self.text[range.clone()].char_indices().peekable();
        while let Some((offset, mut letter)) = letters.next() {
            while let Some(&(_, accent)) = letters.peek().filter(|(_, next)| *next >= '\u{300}')
                && let Some(both) = compose(letter, accent).filter(|both| font.has(*both))
            {
                letter = both;
                letters.next();
            }
            let (glyph, index) = (font.glyph(letter), range.start + offset);
            let kerning = placed.last().map_or(0.0, |before| font.kerning(&before.glyph, &glyph));
            let (level, advance) = (self.level(index), glyph.advance);
            placed.push(Placed { glyph, index, level, kerning, advance, offset: Point::default() });
        }
    }

    /// From the order of reading to left to right.
    pub fn reorder(&self, line: &mut Vec<Placed>) {
        if self.uses_files() && line.iter().any(|placed| placed.level > 0) {
            let levels: Vec<_> = line.iter().map(|placed| Level::from(placed.level)).collect();
            *line = ParagraphBidiInfo::reorder_visual(&levels)
                .into_iter()
                .map(|place| line[place].clone())
                .collect();
        }
    }
}
