//! One piece of input, and its text form in input files, replays and `--control`.

use std::fmt;
use std::sync::Arc;

use super::message::Message;
use super::{Actions, Axis, Button, names};
use crate::base::math::{Vec2, vec2};
use crate::base::problem::{Problem, Result, quoted};
use crate::sim::camera::FARTHEST;
use crate::sim::clock::LONGEST_DT;
use crate::value::{Path, Value, exact};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Down(Button),
    Up(Button),
    Mouse(Vec2),
    Wheel(f32),
    /// A finger lands or moves.
    Touch(u32, Vec2),
    Lift(u32),
    Axis(Axis, f32),
    Text(Arc<str>),
    Message(Message),
    /// The length of a variable step.
    Dt(f64),
    /// A change to the world, from the console or `--control`.
    Set(Path, Value),
    /// F5.
    Restart,
}

const FORMS: [(&str, &str); 13] = [
    ("down", "down NAME"),
    ("up", "up NAME"),
    ("press", "press NAME"),
    ("mouse", "mouse X Y"),
    ("wheel", "wheel NOTCHES"),
    ("touch", "touch ID X Y"),
    ("lift", "lift ID"),
    ("axis", "axis NAME VALUE"),
    ("text", "text WORDS"),
    ("message", "message JSON"),
    ("dt", "dt SECONDS"),
    ("set", "set [\"player\", \"hp\"] 99"),
    ("restart", "restart"),
];

impl Event {
    pub fn dt_among(events: &[Self]) -> Option<f64> {
        events.iter().find_map(|event| if let Self::Dt(dt) = event { Some(*dt) } else { None })
    }

    /// Reads a line such as `down right`. `press` gives two events. An action's name stands for one of its buttons.
    pub fn parse(line: &str, actions: &Actions) -> Result<Vec<Self>> {
        let line = line.trim_start();
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let verb = verb.to_lowercase();
        let words: Vec<&str> = rest.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        let coordinate = |word| number(word, -FARTHEST, FARTHEST).map(|_| word.parse().unwrap_or(0.0));
        Ok(vec![match (verb.as_str(), words.as_slice()) {
            ("down", [name]) => Self::Down(button(name, actions)?),
            ("up", [name]) => Self::Up(button(name, actions)?),
            ("press", [name]) => {
                return button(name, actions).map(|button| vec![Self::Down(button), Self::Up(button)]);
            }
            ("mouse", [x, y]) => Self::Mouse(vec2(coordinate(x)?, coordinate(y)?)),
            ("wheel", [notches]) => Self::Wheel(coordinate(notches)?),
            ("touch", [id, x, y]) => Self::Touch(finger(id)?, vec2(coordinate(x)?, coordinate(y)?)),
            ("lift", [id]) => Self::Lift(finger(id)?),
            ("axis", [name, value]) => Self::Axis(
                Axis::named(&name.to_lowercase())?.real(),
                number(value, -1.0, 1.0).and(coordinate(value))?,
            ),
            ("text", _) if !rest.trim().is_empty() => Self::Text(typed_text(rest.trim()).into()),
            ("message", _) => Self::Message(Message::parse(rest.trim())?),
            ("dt", [seconds]) => Self::Dt(number(seconds, 0.0, LONGEST_DT)?),
            ("set", _) => assignment(rest)?.ok_or_else(|| malformed(&verb, line))?,
            ("restart", []) => Self::Restart,
            _ => return Err(malformed(&verb, line)),
        }])
    }
}

/// The path is plain JSON, and the value is as a replay holds it.
fn assignment(text: &str) -> Result<Option<Event>> {
    let mut parts = serde_json::Deserializer::from_str(text).into_iter::<serde_json::Value>();
    let Some(Ok(path)) = parts.next() else { return Ok(None) };
    let path = Path::read(Value::from_json(&path).as_arg())?;
    let rest = &text[parts.byte_offset()..];
    let value = exact::parse(rest.as_bytes())
        .or_else(|_| exact::parse(rest.split(" #").next().unwrap_or(rest).as_bytes()));
    Ok(value.ok().map(|value| Event::Set(path, value)))
}

fn malformed(verb: &str, line: &str) -> Problem {
    match FORMS.iter().find(|(known, _)| *known == verb) {
        Some((_, form)) => Problem::new(format!("cannot read the event {}", quoted(line.trim())))
            .hint(format!("write it as `{form}`")),
        None => Problem::unknown("event", verb, FORMS.map(|(verb, _)| verb)),
    }
}

fn button(name: &str, actions: &Actions) -> Result<Button> {
    let lower = name.to_lowercase();
    let action = actions
        .get(name)
        .or_else(|| actions.iter().find(|(key, _)| key.to_lowercase() == lower).map(|a| a.1));
    let bound = action.map_or(&[][..], Vec::as_slice);
    let own = Button::named(&lower).filter(|button| bound.is_empty() || bound.contains(button));
    own.or(bound.first().copied()).map(Button::real).ok_or_else(|| names::unknown_button(name, actions))
}

fn finger(word: &str) -> Result<u32> {
    word.parse().map_err(|_| {
        Problem::new(format!("expected a touch's id, got {}", quoted(word)))
            .hint("give a whole number, as in `touch 1 320 200`")
    })
}

fn number(word: &str, low: f64, high: f64) -> Result<f64> {
    word.parse().ok().filter(|number| (low..=high).contains(number)).ok_or_else(|| {
        Problem::new(format!("expected a number from {low} to {high}, got {}", quoted(word)))
            .hint("write numbers with a point and no separators, as in -0.5")
    })
}

/// Quotes, as in JSON, keep spaces at either end.
fn typed_text(text: &str) -> String {
    serde_json::from_str(text).unwrap_or_else(|_| text.to_owned())
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Down(button) => write!(out, "down {button}"),
            Self::Up(button) => write!(out, "up {button}"),
            Self::Mouse(position) => write!(out, "mouse {} {}", position.x, position.y),
            Self::Wheel(notches) => write!(out, "wheel {notches}"),
            Self::Touch(id, position) => write!(out, "touch {id} {} {}", position.x, position.y),
            Self::Lift(id) => write!(out, "lift {id}"),
            Self::Axis(axis, value) => write!(out, "axis {} {value}", String::from(*axis)),
            Self::Text(text) => write!(out, "text {}", serde_json::Value::from(&**text)),
            Self::Message(message) => write!(out, "message {message}"),
            Self::Dt(seconds) => write!(out, "dt {seconds}"),
            Self::Set(path, value) => write!(
                out,
                "set {} {}",
                path.to_value(),
                serde_json::to_string(value).map_err(|_| fmt::Error)?
            ),
            Self::Restart => out.write_str("restart"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_comes_back_from_its_text() {
        let others = [
            Event::Mouse(vec2(0.1, -3e8)),
            Event::Wheel(-1.5),
            Event::Touch(7, vec2(0.1, 3.0)),
            Event::Lift(7),
            Event::Axis(Axis(2, "left_x"), -0.123_456_79),
            Event::Text(" \"é\" #\n".into()),
            Event::Message(Message::parse(r##"{"a": [1, 1.0, -0.0, 1e9, "\n #"]} # A comment."##).unwrap()),
            Event::Set(
                Path::read(Value::from_json(&serde_json::json!(["a #", 2, {"id": 7}])).as_arg()).unwrap(),
                Value::map([("at #", vec2(1.0, 2.0).into())]),
            ),
            Event::Dt(1.0 / 59.94),
            Event::Restart,
        ];
        for event in Button::all().map(|button| Event::Down(button.real())).chain(others) {
            assert_eq!(Event::parse(&event.to_string(), &Actions::new()).unwrap(), [event]);
        }
    }
}
