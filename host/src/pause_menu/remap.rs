//! The player's own controls. They are swaps of one input for another, made before the game hears of it, so they are in
//! no world or replay, and online they change nobody else's.

use gamehost_engine::ui::can_swap;
use std::collections::BTreeMap;

use gamehost_engine::base::sort;
use gamehost_engine::sim::input::{Axis, Button, Event};

/// Where a trigger that stands for a button counts as pressed.
const PULLED: f32 = 0.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remap {
    /// For each of the game's inputs that has moved, what the player presses for it. A pad's are for any pad.
    pub moved: BTreeMap<Button, Button>,
    /// What is down, and what the game got for it, which its release must match.
    held: Vec<(Button, Button)>,
}

fn on_any_pad(button: Button) -> Button {
    if let Button::Pad(_, name) = button { Button::Pad(0, name) } else { button }
}

impl Remap {
    /// What the player presses for one of the game's inputs.
    pub fn pressed_for(&self, button: Button) -> Button {
        let button = on_any_pad(button);
        self.moved.get(&button).copied().unwrap_or(button)
    }

    /// The reverse.
    fn meant_by(&self, pressed: Button) -> Button {
        let found = self.moved.iter().find(|(_, own)| **own == on_any_pad(pressed));
        match (found.map_or(pressed, |(meant, _)| *meant), pressed) {
            (Button::Pad(_, name), Button::Pad(pad, _)) => Button::Pad(pad, name),
            (meant, _) => meant,
        }
    }

    /// Each now does what the other did.
    pub fn swap(&mut self, one: Button, other: Button) {
        let (one, other) = (on_any_pad(one), on_any_pad(other));
        if can_swap(one)
            && can_swap(other)
            && matches!(one, Button::Pad(..)) == matches!(other, Button::Pad(..))
        {
            self.moved.extend([(self.meant_by(one), other), (self.meant_by(other), one)]);
            let moved = self.moved.iter().map(|(meant, pressed)| (*meant, *pressed));
            self.moved = sort::tree(moved.filter(|(meant, pressed)| meant != pressed));
        }
    }

    /// Nothing if it changes nothing for the game. With `as_it_is`, a new press is not swapped, as a menu needs.
    pub fn translate(&mut self, event: Event, as_it_is: bool) -> Option<Event> {
        let (pressed, is_down) = match event {
            Event::Down(button) => (button, true),
            Event::Up(button) => (button, false),
            Event::Axis(Axis(pad, name), value) if self.moved.contains_key(&Button::Pad(0, name)) => {
                let trigger = Button::Pad(pad, name);
                let was_down = self.held.iter().any(|(held, _)| *held == trigger);
                (
                    trigger,
                    Some(value >= if was_down { PULLED * 0.8 } else { PULLED })
                        .filter(|now| *now != was_down)?,
                )
            }
            other => return Some(other),
        };
        let before =
            self.held.iter().position(|(held, _)| *held == pressed).map(|place| self.held.remove(place).1);
        let meant = before.unwrap_or(if as_it_is { pressed } else { self.meant_by(pressed) });
        self.held.extend(is_down.then_some((pressed, meant)));
        Some(if is_down { Event::Down(meant) } else { Event::Up(meant) })
    }

    pub fn forget_held(&mut self) {
        self.held.clear();
    }
}
