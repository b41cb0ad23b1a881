//! Editing one line of text. The caret is at a byte, and moves by what a reader sees as one character.

use unicode_segmentation::UnicodeSegmentation;

use super::layout::{Cell, Layout};

/// What a pad turns the letter before the caret through.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -.abcdefghijklmnopqrstuvwxyz";

pub struct Line {
    pub text: String,
    pub caret: usize,
    /// In characters.
    most: usize,
}

fn boundaries(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.grapheme_indices(true).map(|(start, _)| start).chain([text.len()])
}

impl Line {
    /// The game may have changed the text since the caret was placed.
    pub fn new(text: &str, caret: usize, most: usize) -> Self {
        let caret = boundaries(text).find(|boundary| *boundary >= caret).unwrap_or(text.len());
        Self { text: text.to_owned(), caret, most }
    }

    fn neighbour(&self, is_forward: bool) -> usize {
        let found = match is_forward {
            true => boundaries(&self.text).find(|boundary| *boundary > self.caret),
            false => boundaries(&self.text).rfind(|boundary| *boundary < self.caret),
        };
        found.unwrap_or(self.caret)
    }

    pub fn step(&mut self, is_forward: bool) {
        self.caret = self.neighbour(is_forward);
    }

    pub fn erase(&mut self, is_forward: bool) {
        let other = self.neighbour(is_forward);
        self.text.replace_range(self.caret.min(other)..self.caret.max(other), "");
        self.caret = self.caret.min(other);
    }

    /// As much as fits. Pasted lines are joined with spaces.
    pub fn insert(&mut self, typed: &str) {
        let typed = typed.trim_matches(['\r', '\n']).replace("\r\n", " ");
        let mut room = self.most.saturating_sub(self.text.chars().count());
        for character in typed.graphemes(true) {
            let character = if matches!(character, "\n" | "\r" | "\t") { " " } else { character };
            let Some(left) = room.checked_sub(character.chars().count()) else { break };
            if !character.contains(char::is_control) {
                self.text.insert_str(self.caret, character);
                (self.caret, room) = (self.caret + character.len(), left);
            }
        }
    }

    /// For a pad: moves right, and at the end adds a letter.
    pub fn extend(&mut self) {
        if self.caret == self.text.len() { self.insert(&LETTERS[..1]) } else { self.step(true) }
    }

    /// For a pad: changes the letter before the caret to the next or the last.
    pub fn turn(&mut self, is_forward: bool) {
        if self.caret == 0 {
            return self.extend();
        }
        let now = &self.text[self.neighbour(false)..self.caret];
        let by = if is_forward { 1 } else { LETTERS.len() - 1 };
        let next = LETTERS.find(now).map_or(0, |place| (place + by) % LETTERS.len());
        self.erase(false);
        self.insert(&LETTERS[next..=next]);
    }
}

impl Layout<'_> {
    /// Where a field's text starts. One that is too long moves left, to keep the caret in view.
    pub(super) fn text_start(&self, cell: &Cell<'_>, text: &str, caret: usize) -> f64 {
        let (inset, before) = (self.theme.ems(0.3), text.get(..caret).unwrap_or(text));
        let hidden = self.text_width(before, self.theme.size) - (cell.control.w - 2.0 * inset);
        cell.control.x + inset - hidden.max(0.0).ceil()
    }

    /// The place for a caret that is nearest to `offset` from the start of `text`.
    pub(super) fn caret_at(&self, text: &str, offset: f64) -> usize {
        let all: Vec<_> = boundaries(text).collect();
        let width = |place: usize| self.text_width(&text[..all[place]], self.theme.size);
        let places: Vec<_> = (1..all.len()).collect();
        all[places.partition_point(|place| (width(place - 1) + width(*place)) / 2.0 < offset)]
    }
}
