//! From a machine's own numbers to the room's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::limits::PLAYERS;
use crate::sim::input::{Axis, Button, Event};

/// The room's number for each of a machine's players. In a game without `config.players`, they are its pads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seats(pub BTreeMap<u8, u8>);

impl Seats {
    fn number(&self, own: u8) -> Option<u8> {
        self.0.get(&own).copied().filter(|number| (1..=PLAYERS).contains(number))
    }

    pub fn own_number(&self, player: u8) -> Option<u8> {
        self.0.iter().find(|(_, number)| **number == player).map(|(own, _)| *own)
    }

    /// A player's input as the game gets it. Nothing if they have no seat, or if it is not a player's input.
    pub fn translate(&self, event: &Event, has_players: bool) -> Option<Event> {
        let (own, event) = event.split();
        if matches!(
            event,
            Event::Join(..)
                | Event::Leave(_)
                | Event::Set(..)
                | Event::Restart
                | Event::Dt(_)
                | Event::Rebuild
        ) {
            return None;
        }
        let number = self.number(own)?;
        if has_players {
            return Some(Event::of(number, event.clone()));
        }
        let button = |button: &Button| match *button {
            Button::Pad(pad, name) => Some(Button::Pad(self.number(pad)?, name)),
            other => Some(other),
        };
        // Every screen counts its fingers from the same number.
        let finger = |id: &u32| id ^ (u32::from(number - 1) << 24);
        Some(match event {
            _ if own != 1 || is_setting(event) => return None,
            Event::Down(down) => Event::Down(button(down)?),
            Event::Up(up) => Event::Up(button(up)?),
            Event::Axis(Axis(pad, kind), value) => Event::Axis(Axis(self.number(*pad)?, kind), *value),
            Event::Touch(id, position) => Event::Touch(finger(id), *position),
            Event::Lift(id) => Event::Lift(finger(id)),
            other => other.clone(),
        })
    }
}

/// Whether it says something of a player that holds until they leave, and so must be said again if they join again.
pub fn is_setting(event: &Event) -> bool {
    matches!(event, Event::Saves(_) | Event::Keyboard(_))
}
