//! A line to type expressions and assignments into, under the inspector.

use std::collections::VecDeque;
use std::rc::Rc;

use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::vec2;
use gamehost_engine::base::problem::{Problem, shortened};
use gamehost_engine::game::ValueRef;
use gamehost_engine::sim::input::Event;

use super::canvas::{ACCENT, Canvas, DIM, ERROR, LINE, MARGIN, PANEL, TEXT, TEXT_SIZE, WELL};
use super::inspector::WIDTH;
use crate::run::{Answer, Command, Run};

const ENTRIES_KEPT: usize = 2;
/// An expression that takes longer, in seconds, would make the window stutter if it followed the game.
const QUICK: f64 = 0.05;
const LONGEST_INPUT: usize = 1000;

struct Entry {
    code: String,
    answer: (String, Color),
    /// Whether it is worked out again at each tick. If not, its answer says which tick it is from.
    follows: bool,
}

#[derive(Default)]
pub struct Console {
    typed: String,
    entries: VecDeque<Entry>,
    /// The tick and world that their answers are for.
    shown: Option<(u64, ValueRef)>,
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

    /// Gives the line, once it is entered.
    pub fn press(&mut self, key: &str) -> Option<String> {
        match key {
            "backspace" => _ = self.typed.pop(),
            "up" => self.recall((self.recalled + 1).min(self.history.len())),
            "down" => self.recall(self.recalled.saturating_sub(1)),
            "enter" | "keypad_enter" if !self.typed.trim().is_empty() => {
                self.history.push(self.typed.clone());
                self.recalled = 0;
                return Some(std::mem::take(&mut self.typed));
            }
            _ => {}
        }
        None
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back;
        self.typed = self.history.get(self.history.len() - back).cloned().unwrap_or_default();
    }

    /// Says whether the line has changed the world, as input for the next step.
    pub fn run(&mut self, code: String, run: &mut Run) -> bool {
        let Some(session) = &run.session else { return false };
        let (tick, started) = (session.tick(), run.system.seconds());
        let assignment = session.game().read_assignment(session.now(), &code);
        let follows = assignment.is_none();
        let command = match assignment {
            Some(Ok((Event::Set(path, value), outbox))) => {
                run.deliver(outbox);
                Ok(Command::Set { path, value })
            }
            Some(Err(problem)) => Err(problem),
            _ => Ok(Command::Eval { code: code.clone() }),
        };
        let answer = command.and_then(|command| run.perform(command).map_err(|fault| fault.problem.clone()));
        let has_set = matches!(answer, Ok(Answer::Done));
        let text = answer
            .map(|answer| if let Answer::Value(value) = answer { value.brief() } else { "set".to_owned() });
        let follows = follows && run.system.seconds() - started < QUICK;
        self.entries.push_back(Entry { code, answer: shown(text, (!follows).then_some(tick)), follows });
        self.entries.drain(..self.entries.len().saturating_sub(ENTRIES_KEPT));
        has_set
    }

    /// What the expressions print is not said again.
    pub fn follow(&mut self, run: &Run) {
        let Some((game, now)) = run.session.as_ref().map(|session| (session.game(), session.now())) else {
            return;
        };
        let last = self.shown.replace((now.sim.tick, now.world.clone()));
        if last.is_some_and(|(tick, world)| tick == now.sim.tick && Rc::ptr_eq(&world, &now.world)) {
            return;
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.follows) {
            let started = run.system.seconds();
            let text = game.eval(now, &entry.code).map(|(value, _)| value.brief());
            entry.follows = run.system.seconds() - started < QUICK;
            entry.answer = shown(text, (!entry.follows).then_some(now.sim.tick));
        }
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
        let lines =
            self.entries.iter().flat_map(|entry| [(shortened(&entry.code, 80), DIM), entry.answer.clone()]);
        let output: Vec<_> = lines.collect();
        let prompt_top = bottom - height(&prompt) - MARGIN;
        let top = prompt_top - output.iter().map(|(line, _)| height(line)).sum::<f32>() - MARGIN;
        canvas.rect(left, top, WIDTH, prompt_top - top, PANEL);
        let mut y = top + MARGIN / 2.0;
        for (line, color) in &output {
            y = canvas.paragraph(line, vec2(left + MARGIN, y), width, TEXT_SIZE, *color).max(y + LINE);
        }
        canvas.rect(left, prompt_top, WIDTH, bottom - prompt_top, WELL);
        canvas.paragraph(&prompt, vec2(left + MARGIN, prompt_top + MARGIN / 2.0), width, TEXT_SIZE, color);
        top
    }
}

fn shown(answer: Result<String, Problem>, at_tick: Option<u64>) -> (String, Color) {
    let when = at_tick.map(|tick| format!(" (at tick {tick})")).unwrap_or_default();
    match answer {
        Ok(text) => (shortened(&text, 120) + &when, TEXT),
        Err(problem) => (shortened(&problem.to_string(), 160) + &when, ERROR),
    }
}
