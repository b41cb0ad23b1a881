//! What the host draws over a game: errors, the timeline, the inspector and the rest.
//!
//! It has a painter of its own, so none of it can appear in a screenshot.

mod answer;
mod canvas;
mod console;
mod contents;
mod inspector;
mod notes;
mod panels;
mod pins;
pub mod plot;
mod rows;
mod timeline;

use answer::{Action, AnswerPanel};
use canvas::Canvas;
use console::Console;
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::playground::worded;
use gamehost_engine::base::{extras, playground};
use gamehost_engine::draw::{Frame, Painter};
use gamehost_engine::game::DrawCall;
use gamehost_engine::sim::input::{Button, Event};
use gamehost_engine::timeline::Session;
use gamehost_engine::value::Path;
use inspector::Inspector;
use notes::Notes;
pub use pins::Outline;
use pins::Pins;

use crate::findings::Finding;
use crate::metrics::Metrics;
use crate::run::{Question, Run, WorldPlace, first_word};

pub const RELOADED: &str = "Reloaded";
const TOAST_SECONDS: f64 = 2.0;
const NOTICE_SECONDS: f64 = 8.0;
/// The overlay is laid out for a window at least this size, and scaled to larger and smaller ones.
const LAYOUT_SIZE: Vec2 = vec2(640.0, 480.0);

pub enum Reaction {
    /// The event is the game's.
    Ignored,
    Used,
    Seek(u64),
    /// It was entered in the console.
    Line(String),
    Ask(Question),
    /// At this place in the window.
    Pick(Vec2),
}

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Timeline,
    Calls,
}

fn why(path: &Path, tick: Option<u64>) -> Reaction {
    Reaction::Ask(Question::Why { path: WorldPlace::Keys(path.to_value()), tick })
}

#[derive(Default)]
pub struct Overlay {
    pub shows_help: bool,
    pub shows_metrics: bool,
    pub notes: Notes,
    pub console: Console,
    pub answer: Option<AnswerPanel>,
    pub pins: Pins,
    shows_inspector: bool,
    painter: Painter,
    inspector: Inspector,
    toast: Option<(String, f64)>,
    /// Device pixels to one of the layout's, and the window's size and the pointer in those.
    scale: f32,
    size: Vec2,
    pointer: Vec2,
    drag: Option<Drag>,
    /// With the inspector open, a click on the game gives it the keyboard, and a click on the panel takes it back.
    has_game_focus: bool,
}

impl Overlay {
    pub fn new(shows_metrics: bool) -> Self {
        Self { shows_metrics, scale: 1.0, ..Self::default() }
    }

    pub fn toggle_inspector(&mut self) {
        (self.shows_inspector, self.has_game_focus) = (!self.shows_inspector, false);
    }

    /// Whether the console has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.shows_inspector && !self.has_game_focus
    }

    pub fn toast(&mut self, text: &str, now: f64) {
        self.toast = Some((text.to_owned(), now + TOAST_SECONDS));
    }

    /// A toast that takes longer to read.
    pub fn notice(&mut self, text: &str, now: f64) {
        self.toast = Some((text.to_owned(), now + NOTICE_SECONDS));
    }

    pub fn show_answer(&mut self, finding: Finding, session: &Session) {
        self.answer = Some(AnswerPanel::new(finding, session, None, Vec::new()));
    }

    /// For the pixel under the pointer. `frame` has each call that draws.
    pub fn show_pick(&mut self, finding: Finding, session: &Session, frame: Vec<DrawCall>) {
        self.answer = Some(AnswerPanel::new(finding, session, Some(self.pointer), frame));
    }

    /// The playground's page has a timeline of its own.
    fn shows_timeline(&self, run: &Run) -> bool {
        let is_paused = run.status.is_paused() && !run.options.is_packed;
        !playground::is_linked() && (is_paused || (self.shows_inspector && !self.pins.is_empty()))
    }

    /// A release always goes on to the game, which ignores one for a press that it never saw.
    pub fn react(&mut self, event: &Event, run: &Run) -> Reaction {
        let Some(session) = &run.session else { return Reaction::Ignored };
        if let Event::Mouse(device) = event {
            self.pointer = *device / self.scale;
        }
        let (is_typing, is_on_inspector) = (self.is_typing(), self.is_on_inspector());
        match (event, &mut self.answer) {
            (Event::Up(button), _) => {
                self.drag.take_if(|_| *button == Button::Mouse("mouse_left"));
                return Reaction::Ignored;
            }
            (Event::Down(Button::Mouse(button)), _) => {
                return self.click(*button == "mouse_left", run, session);
            }
            (Event::Mouse(_), _) if self.drag == Some(Drag::Timeline) && run.status.is_paused() => {
                return Reaction::Seek(timeline::tick_at(session, self.size, self.pointer));
            }
            (Event::Mouse(_), Some(answer)) if self.drag == Some(Drag::Calls) => answer.drag(self.pointer),
            (Event::Down(Button::Key("escape")), answer @ Some(_)) => *answer = None,
            (Event::Down(Button::Key(key @ ("left" | "right"))), Some(answer)) => {
                answer.nudge(if *key == "left" { -1 } else { 1 });
            }
            (Event::Wheel(notches), _) if is_on_inspector => self.inspector.scroll(*notches),
            (Event::Mouse(_), _) if is_on_inspector => {}
            (Event::Down(Button::Key("escape")), _) if self.shows_help || is_typing => {
                (self.shows_help, self.shows_inspector) = (false, false);
            }
            (Event::Down(Button::Key(key)), _) if is_typing => {
                return self.console.press(key).map_or(Reaction::Used, |line| self.enter(line));
            }
            (Event::Text(text), _) if is_typing => self.console.type_text(text),
            _ => return Reaction::Ignored,
        }
        Reaction::Used
    }

    fn is_on_inspector(&self) -> bool {
        self.shows_inspector && self.pointer.x >= self.size.x - inspector::WIDTH
    }

    fn enter(&mut self, line: String) -> Reaction {
        if let Some(("pin" | "history", code)) = first_word(&line) {
            self.pins.toggle(code);
            return Reaction::Used;
        }
        Question::parse(&line).map_or(Reaction::Line(line), Reaction::Ask)
    }

    fn click(&mut self, is_left: bool, run: &Run, session: &Session) -> Reaction {
        let timeline_top = self.size.y - timeline::HEIGHT - self.pins.height();
        if self.shows_timeline(run) && self.pointer.y >= timeline_top {
            if self.pins.click(self.pointer) || !is_left || !run.status.is_paused() {
                return Reaction::Used;
            }
            self.drag = Some(Drag::Timeline);
            return Reaction::Seek(timeline::tick_at(session, self.size, self.pointer));
        }
        if let Some(answer) = self.answer.as_mut().filter(|answer| answer.contains(self.pointer)) {
            match answer.action_at(self.pointer) {
                Some(Action::Earlier(path, tick)) => return why(&path, Some(tick)),
                Some(Action::Show(call)) => answer.show(call),
                Some(Action::Drag) => {
                    self.drag = Some(Drag::Calls);
                    answer.drag(self.pointer);
                }
                Some(Action::Close) => self.answer = None,
                None => {}
            }
            return Reaction::Used;
        }
        self.has_game_focus = !self.is_on_inspector();
        if self.has_game_focus {
            let picks = is_left && run.status.is_paused() && run.status.fault().is_none();
            return if picks { Reaction::Pick(self.pointer * self.scale) } else { Reaction::Ignored };
        }
        match self.inspector.click(self.pointer, self.size.x) {
            Some(inspector::Button::Why(path)) => return why(&path, None),
            Some(inspector::Button::Pin(path)) => self.pins.toggle(&path.to_string()),
            None => {}
        }
        Reaction::Used
    }

    /// Brings what it shows up to the run's tick.
    pub fn follow(&mut self, run: &Run) {
        let Some(session) = run.session.as_ref().filter(|_| extras::are_linked()) else { return };
        self.answer.take_if(|answer| !run.status.is_paused() || !answer.is_about(session));
        if self.shows_inspector {
            self.console.follow(run);
        }
        if (self.shows_timeline(run) || playground::is_linked()) && !self.pins.is_empty() {
            self.pins.follow(session, run.system);
        }
    }

    /// Nothing if there is nothing to show. `under` draws what is for the player, in device pixels.
    pub fn paint(
        &mut self,
        run: &Run,
        metrics: &Metrics,
        looped: Option<(u64, u64)>,
        window: (u32, u32),
        now: f64,
        under: Option<&dyn Fn(&mut Painter)>,
    ) -> Option<Frame<'_>> {
        let window = vec2(window.0 as f32, window.1 as f32);
        let fit = (window.x / LAYOUT_SIZE.x).min(window.y / LAYOUT_SIZE.y).clamp(0.6, 8.0);
        self.scale = gamehost_engine::base::math::pow(fit.into(), 0.75) as f32;
        self.size = window / self.scale;
        self.toast = self.toast.take().filter(|(_, until)| now < *until);
        let is_troubled = run.status.fault().is_some() || run.banner.is_some();
        self.toast = self.toast.take().filter(|(text, _)| !(is_troubled && text == RELOADED));
        // News of a room is stale once that has ended.
        self.toast = self.toast.take().filter(|_| !run.only_visits() || run.visit().is_some());
        let shows_timeline = self.shows_timeline(run) || (looped.is_some() && !playground::is_linked());
        let headline = run.room_headline();
        let has_news = under.is_some()
            || headline.is_some()
            || self.notes.has_any(now)
            || is_troubled
            || self.answer.is_some()
            || self.toast.is_some();
        if !(has_news || shows_timeline || self.shows_help || self.shows_inspector || self.shows_metrics) {
            return None;
        }
        let canvas = &mut Canvas::begin(&mut self.painter, self.size, self.scale);
        under.into_iter().for_each(|under| canvas.in_device_pixels(self.scale, under));
        let mut top = 0.0;
        let width = self.size.x - if self.shows_inspector { inspector::WIDTH } else { 0.0 };
        match (run.status.fault(), &run.banner) {
            (Some(fault), banner) => panels::error(
                canvas,
                width,
                fault,
                banner.as_deref(),
                match run.session {
                    _ if run.options.is_packed || run.is_guest() || run.only_visits() => "",
                    Some(_) => worded(
                        "The world is kept: save a fix to go on. F5 restarts, and F7 steps back.",
                        "The world is kept: mend the code to go on. Or press Restart, or drag the timeline back.",
                    ),
                    None => worded(
                        "Save a fix, and the game will start.",
                        "Mend the code, and the game will start.",
                    ),
                },
            ),
            (None, Some(banner)) => top = panels::banner(canvas, banner),
            (None, None) => {}
        }
        if let Some(headline) = headline.filter(|_| run.status.fault().is_none()) {
            panels::headline(canvas, &headline);
        }
        let mut bottom = self.size.y;
        if let Some(session) = &run.session {
            if shows_timeline && extras::are_linked() {
                bottom = timeline::paint(canvas, session, metrics, run.status.is_paused(), looped);
                bottom = self.pins.paint(canvas, session, bottom);
            }
            if let Some(answer) = self.answer.as_mut().filter(|_| extras::are_linked()) {
                answer.paint(canvas, width, top, bottom);
            }
            if self.shows_inspector && extras::are_linked() {
                let console_top = self.console.paint(canvas, bottom, !self.has_game_focus);
                self.inspector.paint(canvas, session, top, console_top, self.pointer);
            }
            if self.shows_metrics {
                panels::metrics(
                    canvas,
                    metrics,
                    session.game().script().memory(),
                    run.room_statistics(),
                    top,
                );
            }
        }
        if let Some((text, _)) = &self.toast {
            bottom = panels::toast(canvas, text, bottom);
        }
        self.notes.paint(canvas, width, bottom, now);
        if self.shows_help {
            panels::help(canvas);
        }
        Some(self.painter.frame())
    }
}
