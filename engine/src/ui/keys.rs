//! What the keys and pads of one step ask of a menu, in order.

use std::sync::Arc;

use crate::sim::input::{Actions, Button, InputState};

/// Before a held key repeats, and between repeats, in seconds.
const REPEAT: [f64; 2] = [0.4, 0.08];

/// One player's, in one step.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub player: u8,
    pub state: &'a InputState,
    pub actions: &'a Actions,
    /// In the run's seconds.
    pub now: f64,
    pub dt: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Left,
    Right,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Way),
    /// With Tab, in the order of the items.
    Next(bool),
    Page(bool),
    End(bool),
    /// Backspace, or forwards for Delete.
    Erase(bool),
    Choose,
    Back,
}

pub enum Stroke {
    Press(Button),
    Repeat(Button),
    Text(Arc<str>),
}

impl Input<'_> {
    /// A key that has been held since before `opened` does not repeat.
    pub fn strokes(&self, opened: f64) -> Vec<Stroke> {
        let (mut strokes, mut typed) = (Vec::new(), self.state.typed().iter().peekable());
        for (place, button) in self.state.presses().iter().enumerate() {
            while let Some((_, text)) = typed.next_if(|(before, _)| *before <= place) {
                strokes.push(Stroke::Text(text.clone()));
            }
            strokes.push(Stroke::Press(*button));
        }
        strokes.extend(typed.map(|(_, text)| Stroke::Text(text.clone())));
        strokes.extend(self.state.repeats(opened, [self.now, self.dt], REPEAT).map(Stroke::Repeat));
        strokes
    }

    /// In a field, a key that types does only that.
    pub fn command(&self, button: Button, is_in_field: bool) -> Option<Command> {
        use Command::*;
        let is_shifted =
            || self.state.held().iter().any(|held| matches!(held, Button::Key("left_shift" | "right_shift")));
        Some(match button {
            Button::Key("left") | Button::Pad(_, "left" | "stick_left") => Go(Way::Left),
            Button::Key("right") | Button::Pad(_, "right" | "stick_right") => Go(Way::Right),
            Button::Key("up") | Button::Pad(_, "up" | "stick_up") => Go(Way::Up),
            Button::Key("down") | Button::Pad(_, "down" | "stick_down") => Go(Way::Down),
            Button::Key("enter" | "keypad_enter") | Button::Pad(_, "a") => Choose,
            Button::Key("escape") | Button::Pad(_, "b") | Button::Mouse("mouse_back") => Back,
            Button::Key("tab") => Next(!is_shifted()),
            Button::Key("page_up") | Button::Pad(_, "left_shoulder") => Page(false),
            Button::Key("page_down") | Button::Pad(_, "right_shoulder") => Page(true),
            Button::Key("home") => End(false),
            Button::Key("end") => End(true),
            Button::Key("backspace") | Button::Pad(_, "x") => Erase(false),
            Button::Key("delete") => Erase(true),
            Button::Key(_) if is_in_field => return None,
            Button::Key("space") => Choose,
            _ => Go(self.way_of(button)?),
        })
    }

    /// The game's own actions of these names come before WASD.
    fn way_of(&self, button: Button) -> Option<Way> {
        const WAYS: [(&str, &str, Way); 4] = [
            ("left", "a", Way::Left),
            ("right", "d", Way::Right),
            ("up", "w", Way::Up),
            ("down", "s", Way::Down),
        ];
        let is_bound =
            |name: &str| self.actions.get(name).is_some_and(|own| own.iter().any(|it| it.covers(button)));
        let own = WAYS.iter().find(|(name, ..)| is_bound(name));
        own.or_else(|| WAYS.iter().find(|(_, key, _)| button == Button::Key(key))).map(|(.., way)| *way)
    }
}
