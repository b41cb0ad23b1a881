//! An event on the wire. Those that come many times a second take a few bytes, and the rest go as their text.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::base::limits::{PLAYERS, ROOM_INPUT_BYTES};
use crate::base::math::vec2;
use crate::sim::camera::FARTHEST;
use crate::sim::input::{Actions, Axis, Button, Event};

/// Of a stick, from its middle to its edge. It is even, so that half way is one of them.
const AXIS_STEPS: f32 = 126.0;

static BUTTONS: LazyLock<Vec<Button>> =
    LazyLock::new(|| Button::all().filter(|button| button.real() == *button).collect());
static AXES: LazyLock<Vec<Axis>> =
    LazyLock::new(|| Axis::all().filter(|axis| axis.real() == *axis).collect());

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Form", try_from = "Form")]
pub struct Packed(pub Event);

/// Each short one starts with the player.
#[derive(Serialize, Deserialize)]
enum Form {
    Down(u8, usize),
    Up(u8, usize),
    Axis(u8, usize, i8),
    Mouse(u8, f32, f32),
    Line(String),
}

/// The nearest position of a stick that takes one byte.
pub fn rounded(axis_value: f32) -> f32 {
    f32::from((axis_value * AXIS_STEPS).round() as i8) / AXIS_STEPS
}

impl From<Packed> for Form {
    fn from(Packed(event): Packed) -> Self {
        let place = |button| BUTTONS.iter().position(|known| known == button);
        let short = match event.split() {
            (player, Event::Down(button)) => place(button).map(|place| Self::Down(player, place)),
            (player, Event::Up(button)) => place(button).map(|place| Self::Up(player, place)),
            (player, Event::Axis(axis, value)) if rounded(*value).to_bits() == value.to_bits() => AXES
                .iter()
                .position(|known| known == axis)
                .map(|place| Self::Axis(player, place, (value * AXIS_STEPS).round() as i8)),
            (player, Event::Mouse(position)) => Some(Self::Mouse(player, position.x, position.y)),
            _ => None,
        };
        short.unwrap_or_else(|| Self::Line(event.to_string()))
    }
}

impl TryFrom<Form> for Packed {
    type Error = &'static str;

    fn try_from(form: Form) -> Result<Self, Self::Error> {
        let is_near = |coordinate: f32| f64::from(coordinate).abs() <= FARTHEST;
        let (player, event) = match form {
            Form::Down(player, place) => (player, BUTTONS.get(place).copied().map(Event::Down)),
            Form::Up(player, place) => (player, BUTTONS.get(place).copied().map(Event::Up)),
            Form::Axis(player, place, steps) => {
                let value = (f32::from(steps) / AXIS_STEPS).clamp(-1.0, 1.0);
                (player, AXES.get(place).map(|axis| Event::Axis(*axis, value)))
            }
            Form::Mouse(player, x, y) => {
                (player, (is_near(x) && is_near(y)).then(|| Event::Mouse(vec2(x, y))))
            }
            Form::Line(line) if line.len() > 4 * ROOM_INPUT_BYTES => return Err("too long"),
            Form::Line(line) => {
                let events = Event::parse(&line, &Actions::new()).unwrap_or_default();
                return <[Event; 1]>::try_from(events).map(|[event]| Self(event)).or(Err("not an event"));
            }
        };
        let event = event.filter(|_| (1..=PLAYERS).contains(&player)).ok_or("not an event")?;
        Ok(Self(Event::of(player, event)))
    }
}

/// Roughly the most that it takes, on the wire or in memory.
pub fn size_of_event(event: &Event) -> usize {
    match event.split().1 {
        Event::Text(_) | Event::Message(_) | Event::Menu(..) | Event::Saves(_) | Event::Set(..) => {
            event.to_string().len()
        }
        _ => 64,
    }
}

pub fn pack(events: impl IntoIterator<Item = Event>) -> Vec<Packed> {
    events.into_iter().map(Packed).collect()
}

pub fn unpack(events: Vec<Packed>) -> Vec<Event> {
    events.into_iter().map(|Packed(event)| event).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_arrives_as_it_was_sent() {
        let buttons = BUTTONS.iter().flat_map(|button| [Event::Down(*button), Event::Up(*button)]);
        let values = [-1.0, -0.0, 0.0, 0.3, rounded(0.3), 0.5, 1.0];
        let axes = AXES.iter().flat_map(|axis| values.map(|value| Event::Axis(*axis, value)));
        let others = [Event::Mouse(vec2(0.1, -7.0)), Event::Text("é \n".into()), Event::Lift(3)];
        for event in buttons.chain(axes).chain(others).map(|event| Event::of(3, event)) {
            let bytes = postcard::to_allocvec(&Packed(event.clone())).unwrap();
            assert_eq!(postcard::from_bytes::<Packed>(&bytes).unwrap().0.to_string(), event.to_string());
        }
    }
}
