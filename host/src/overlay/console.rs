//! A line to type expressions and assignments into, under the inspector.

use std::collections::VecDeque;

use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::vec2;
use gamehost_engine::base::problem::shortened;
use gamehost_engine::game::outbox::Outbox;
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;

use super::canvas::{ACCENT, Canvas, DIM, ERROR, LINE, MARGIN, PANEL, TEXT, TEXT_SIZE, WELL};
use super::inspector::WIDTH;

const LINES_KEPT: usize = 4;
const LONGEST_INPUT: usize = 1000;

#[derive(Default)]
pub struct Console {
    typed: String,
    output: VecDeque<(String, Color)>,
    history: Vec<String>,
    /// How many entries back the up key has gone.
    recalled: usize,
}

impl Console {
    pub fn type_text(&mut self, text: &str) {
        if self.typed.len() < LONGEST_INPUT {
            self.typed += text;
        }
    }

    /// Gives the event for an assignment, and whatever the line printed.
    pub fn press(&mut self, key: &str, session: &Session) -> (Option<Event>, Outbox) {
        match key {
            "backspace" => _ = self.typed.pop(),
            "up" => self.recall((self.recalled + 1).min(self.history.len())),
            "down" => self.recall(self.recalled.saturating_sub(1)),
            "enter" | "keypad_enter" if !self.typed.trim().is_empty() => return self.submit(session),
            _ => {}
        }
        (None, Outbox::new())
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back;
        self.typed = self.history.get(self.history.len() - back).cloned().unwrap_or_default();
    }

    fn submit(&mut self, session: &Session) -> (Option<Event>, Outbox) {
        let (code, game, now) = (std::mem::take(&mut self.typed), session.game(), session.now());
        let outcome = match game.read_assignment(now, &code) {
            Some(read) => read.map(|(event, outbox)| ("set".to_owned(), Some(event), outbox)),
            None => game.eval(now, &code).map(|(value, outbox)| (value.brief(), None, outbox)),
        };
        let (answer, change, outbox) = match outcome {
            Ok((text, change, outbox)) => ((shortened(&text, 120), TEXT), change, outbox),
            Err(problem) => ((shortened(&problem.to_string(), 160), ERROR), None, Outbox::new()),
        };
        self.output.extend([(shortened(&code, 80), DIM), answer]);
        self.output.drain(..self.output.len().saturating_sub(LINES_KEPT));
        self.history.push(code);
        self.recalled = 0;
        (change, outbox)
    }

    /// Gives the y of its top.
    pub fn paint(&self, canvas: &mut Canvas<'_>, bottom: f32, has_focus: bool) -> f32 {
        let (left, width) = (canvas.size.x - WIDTH, WIDTH - 2.0 * MARGIN);
        let height = |text: &str| canvas.measure(text, TEXT_SIZE, Some(width)).y.max(LINE);
        let (prompt, color) = match self.typed.as_str() {
            _ if !has_focus => ("Click here to type".to_owned(), DIM),
            "" => ("Type an expression, or world.x = 1".to_owned(), DIM),
            typed => (format!("{typed}|"), ACCENT),
        };
        let prompt_top = bottom - height(&prompt) - MARGIN;
        let top = prompt_top - self.output.iter().map(|(line, _)| height(line)).sum::<f32>() - MARGIN;
        canvas.rect(left, top, WIDTH, prompt_top - top, PANEL);
        let mut y = top + MARGIN / 2.0;
        for (line, color) in &self.output {
            y = canvas.paragraph(line, vec2(left + MARGIN, y), width, TEXT_SIZE, *color).max(y + LINE);
        }
        canvas.rect(left, prompt_top, WIDTH, bottom - prompt_top, WELL);
        canvas.paragraph(&prompt, vec2(left + MARGIN, prompt_top + MARGIN / 2.0), width, TEXT_SIZE, color);
        top
    }
}
