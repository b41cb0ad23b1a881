//! Keys and pads.

use super::Update;
use crate::base::math::Rect;
use crate::sim::input::Button;
use crate::sim::menus::Mode;
use crate::ui::item::Kind;
use crate::ui::keys::{Command, Stroke, Way};
use crate::ui::theme::Cue;
use crate::value::Value;

impl Update<'_> {
    pub(super) fn take_stroke(&mut self, stroke: Stroke) {
        let is_in_field = matches!(self.kind(), Some(Kind::Field { .. }));
        let (button, is_repeat) = match stroke {
            // The letter that moved the focus to a field is not meant for it.
            Stroke::Text(_) if self.has_come_by_a_letter => return,
            Stroke::Text(text) => return self.edit(&|line| line.insert(&text)),
            Stroke::Press(button) => (button, false),
            Stroke::Repeat(button) => (button, true),
        };
        let command = self.input.command(button, is_in_field);
        match (&self.state.mode, command) {
            (Mode::Listening | Mode::Clash(..), _) if is_repeat => {}
            (Mode::Listening, _) => self.hear(button),
            (&Mode::Clash(taken, is_on_cancel), _) => {
                self.answer_by_key(button, command, taken, is_on_cancel)
            }
            (_, None) => {}
            (_, Some(Command::Choose | Command::Back)) if is_repeat => {}
            (Mode::Typing(..), Some(command)) => self.type_with(command, matches!(button, Button::Pad(..))),
            (Mode::Browsing, Some(command))
                if matches!(button, Button::Key(_)) && self.is_for_the_field(command) =>
            {
                self.type_with(command, false)
            }
            (Mode::Browsing, Some(command)) => {
                self.browse(command, is_repeat);
                self.has_come_by_a_letter = !is_in_field && self.input.command(button, true).is_none();
            }
        }
    }

    /// A keyboard need not start typing first, as a pad must. In a row, Left and Right go to the neighbours until it has.
    fn is_for_the_field(&self, command: Command) -> bool {
        let (Some(Kind::Field { submit, .. }), Some(focus)) = (self.kind(), self.focus) else { return false };
        let own = self.layout.cells[focus].area;
        let is_beside = |other: Rect| other.y < own.y + own.h && own.y < other.y + other.h;
        match command {
            Command::Choose => submit.is_some(),
            Command::End(_) => true,
            Command::Go(Way::Left | Way::Right) => {
                !self.layout.usable().any(|place| place != focus && is_beside(self.layout.cells[place].area))
            }
            _ => false,
        }
    }

    fn browse(&mut self, command: Command, is_repeat: bool) {
        let adjusts = matches!(self.kind(), Some(Kind::Slider(_) | Kind::Choice { .. }));
        match command {
            Command::Go(way @ (Way::Left | Way::Right)) if adjusts => self.adjust(way == Way::Right),
            Command::Go(way) => self.go(way, !is_repeat),
            Command::Next(is_forward) => self.go_in_order(is_forward),
            Command::Page(is_down) => self.turn_page(is_down),
            Command::End(is_last) => self.go_to_end(is_last),
            Command::Erase(is_forward) => self.edit(&|line| line.erase(is_forward)),
            Command::Choose => self.choose(),
            // The press that opened a menu does not close it too.
            Command::Back if self.state.opened == self.input.now => {}
            Command::Back => {
                self.layout.menu.back.iter().for_each(|id| self.end_with(id.clone(), true.into(), Cue::Back))
            }
        }
    }

    fn type_with(&mut self, command: Command, is_on_a_pad: bool) {
        match command {
            Command::Go(Way::Right) if is_on_a_pad => self.edit(&|line| line.extend()),
            Command::Go(way @ (Way::Up | Way::Down)) if is_on_a_pad => {
                self.edit(&|line| line.turn(way == Way::Up))
            }
            Command::Go(way @ (Way::Left | Way::Right)) => self.edit(&|line| line.step(way == Way::Right)),
            Command::End(is_last) => {
                self.edit(&|line| line.caret = if is_last { line.text.len() } else { 0 })
            }
            Command::Erase(is_forward) => self.edit(&|line| line.erase(is_forward)),
            Command::Choose => self.submit(),
            Command::Back => {
                if let Mode::Typing(_, before) = self.state.mode.clone() {
                    self.edit(&|line| line.text = before.to_string());
                }
                self.state.mode = Mode::Browsing;
                self.sound(Cue::Back);
            }
            Command::Go(_) | Command::Next(_) | Command::Page(_) => {
                self.state.mode = Mode::Browsing;
                self.browse(command, false);
            }
        }
    }

    fn submit(&mut self) {
        self.state.mode = Mode::Browsing;
        self.sound(Cue::Choose);
        // It has the whole text, and so stands for any change in this step too.
        if let Some(Kind::Field { value, submit: Some(id), .. }) = self.kind().cloned() {
            self.outcome.used.take_if(|_| self.changed.as_ref().map(|(place, _)| *place) == self.focus);
            self.end_with(id, Value::Text(value), Cue::Choose);
        }
    }
}
