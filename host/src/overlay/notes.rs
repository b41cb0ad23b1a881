//! The latest prints and warnings, which fade. Not everyone has a terminal in view.

use std::collections::VecDeque;

use gamehost_engine::base::math::vec2;
use gamehost_engine::base::problem::shortened;

use super::canvas::{Canvas, MARGIN, PANEL, TEXT, TEXT_SIZE, WARNING};

const MOST_PRINTS: usize = 5;
const MOST_WARNINGS: usize = 2;
const PRINT_SECONDS: f64 = 4.0;
const WARNING_SECONDS: f64 = 10.0;
const FADE_SECONDS: f64 = 1.0;

struct Note {
    text: String,
    is_warning: bool,
    until: f64,
}

/// Oldest first.
#[derive(Default)]
pub struct Notes(VecDeque<Note>);

impl Notes {
    /// A flood of prints does not push out a warning.
    pub fn add(&mut self, text: &str, is_warning: bool, now: f64) {
        let (most, seconds, letters) = if is_warning {
            (MOST_WARNINGS, WARNING_SECONDS, 400)
        } else {
            (MOST_PRINTS, PRINT_SECONDS, 160)
        };
        let text =
            shortened(text, letters).replace('\t', "  ").lines().take(3).collect::<Vec<_>>().join("\n");
        let same_kind: Vec<_> =
            (0..self.0.len()).filter(|place| self.0[*place].is_warning == is_warning).collect();
        if same_kind.len() >= most {
            self.0.remove(same_kind[0]);
        }
        self.0.push_back(Note { text, is_warning, until: now + seconds });
    }

    /// For when other code has taken over, of which they may not be true.
    pub fn drop_warnings(&mut self) {
        self.0.retain(|note| !note.is_warning);
    }

    pub(super) fn has_any(&mut self, now: f64) -> bool {
        self.0.retain(|note| now < note.until);
        !self.0.is_empty()
    }

    pub(super) fn paint(&self, canvas: &mut Canvas<'_>, room: f32, bottom: f32, now: f64) {
        let (width, mut top) = (room - 3.0 * MARGIN, bottom - MARGIN);
        for Note { text, is_warning, until } in self.0.iter().rev() {
            let opacity = ((until - now) / FADE_SECONDS).min(1.0);
            let size = canvas.measure(text, TEXT_SIZE, Some(width)) + vec2(MARGIN, 4.0);
            top -= size.y + 2.0;
            canvas.rect(MARGIN, top, size.x, size.y, PANEL.with_alpha(0.85 * opacity));
            let color = if *is_warning { WARNING } else { TEXT };
            canvas.paragraph(
                text,
                vec2(1.5 * MARGIN, top + 2.0),
                width,
                TEXT_SIZE,
                color.with_alpha(opacity),
            );
        }
    }
}
