//! One piece of input, and its text form in input files, replays and `--control`.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::message::Message;
use super::{Actions, Axis, Button, clean_name, names};
use crate::base::limits::PLAYERS;
use crate::base::math::{Vec2, vec2};
use crate::base::problem::{Problem, Result, quoted};
use crate::sim::camera::FARTHEST;
use crate::sim::clock::LONGEST_DT;
use crate::sim::{Saves, check_saves};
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
    /// One of the game's own items in the pause menu, with its value.
    Menu(Arc<str>, Message),
    /// The length of a variable step.
    Dt(f64),
    /// A change to the world, from the console or `--control`.
    Set(Path, Value),
    /// F5.
    Restart,
    /// Every machine builds its world anew.
    Rebuild,
    /// For one who is present, it only gives the name.
    Join(u8, Option<Arc<str>>),
    Leave(u8),
    /// A personal event of any player but the first, whose events are bare. Make it with `Event::of`.
    Player(u8, Box<Event>),
    /// Which of `config.keyboards` the player uses, from 1.
    Keyboard(u8),
    /// Gives the player saves of their own.
    Saves(Arc<Saves>),
}

const FORMS: [(&str, &str); 20] = [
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
    ("menu", "menu ID [VALUE]"),
    ("dt", "dt SECONDS"),
    ("set", "set [\"player\", \"hp\"] 99"),
    ("restart", "restart"),
    ("rebuild", "rebuild"),
    ("join", "join PLAYER [NAME]"),
    ("leave", "leave PLAYER"),
    ("player", "player PLAYER EVENT"),
    ("keyboard", "keyboard NUMBER"),
    ("saves", "saves {\"best\": 12}"),
];

impl Event {
    /// `event` as this player's, whoever's it was. One that is nobody's, such as `restart`, stays as it is.
    pub fn of(player: u8, event: Self) -> Self {
        match event {
            Self::Join(_, name) => Self::Join(player, name),
            Self::Leave(_) => Self::Leave(player),
            Self::Player(_, event) => Self::of(player, *event),
            event if player != 1 && event.is_personal() => Self::Player(player, Box::new(event)),
            event => event,
        }
    }

    /// Whose it is, and the event without that. One that is nobody's counts as player 1's.
    pub fn split(&self) -> (u8, &Self) {
        match self {
            Self::Player(player, event) => (*player, event),
            Self::Join(player, _) | Self::Leave(player) => (*player, self),
            _ => (1, self),
        }
    }

    /// Whether it may follow `player 2`.
    pub fn is_personal(&self) -> bool {
        use Event::*;
        !matches!(self, Dt(_) | Set(..) | Restart | Rebuild | Join(..) | Leave(_) | Player(..))
    }

    pub fn dt_among(events: &[Self]) -> Option<f64> {
        events.iter().find_map(|event| if let Self::Dt(dt) = event { Some(*dt) } else { None })
    }

    /// Reads a line such as `down right`. `press` gives two events. An action's name stands for one of its buttons.
    pub fn parse(line: &str, actions: &Actions) -> Result<Vec<Self>> {
        Self::parse_by_player(line, |_| actions)
    }

    /// As `parse`, where each player has actions of their own.
    pub fn parse_by_player<A: Borrow<Actions>>(
        line: &str,
        actions_of: impl Fn(u8) -> A,
    ) -> Result<Vec<Self>> {
        let (verb, rest) = first_word(line);
        if !verb.eq_ignore_ascii_case("player") {
            return Self::parse_bare(line, actions_of(1).borrow());
        }
        let (number, rest) = first_word(rest);
        if rest.trim().is_empty() {
            return Err(malformed("player", line));
        }
        let player = player(number)?;
        let events = Self::parse_bare(rest, actions_of(player).borrow())?;
        if !events.iter().all(Self::is_personal) {
            return Err(Problem::new(format!("{} is not one player's event", quoted(first_word(rest).0)))
                .hint(format!("leave out `player {player}`")));
        }
        Ok(events.into_iter().map(|event| Self::of(player, event)).collect())
    }

    fn parse_bare(line: &str, actions: &Actions) -> Result<Vec<Self>> {
        let (verb, rest) = first_word(line);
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
            ("menu", [_, ..]) => menu_item(rest.trim())?,
            ("dt", [seconds]) => Self::Dt(number(seconds, 0.0, LONGEST_DT)?),
            ("set", _) => assignment(rest)?.ok_or_else(|| malformed(&verb, line))?,
            ("restart", []) => Self::Restart,
            ("rebuild", []) => Self::Rebuild,
            ("join", [number, ..]) => Self::Join(player(number)?, given_name(first_word(rest).1.trim())),
            ("leave", [number]) => Self::Leave(player(number)?),
            ("keyboard", [number]) => Self::Keyboard(ordinal("keyboard", number)?),
            ("saves", _) => own_saves(rest)?.ok_or_else(|| malformed(&verb, line))?,
            _ => return Err(malformed(&verb, line)),
        }])
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

fn player(word: &str) -> Result<u8> {
    ordinal("player", word)
}

fn ordinal(kind: &str, word: &str) -> Result<u8> {
    word.parse().ok().filter(|number| (1..=PLAYERS).contains(number)).ok_or_else(|| {
        Problem::new(format!("expected a {kind} from 1 to {PLAYERS}, got {}", quoted(word)))
            .hint(format!("write the {kind}'s number, as in `join 2` or `player 2 keyboard 2`"))
    })
}

/// Quotes, as in JSON, keep a `#` from starting a comment.
fn given_name(text: &str) -> Option<Arc<str>> {
    match serde_json::Deserializer::from_str(text).into_iter::<String>().next() {
        Some(Ok(name)) => clean_name(&name),
        _ => clean_name(
            &text.split_whitespace().take_while(|word| !word.starts_with('#')).collect::<Vec<_>>().join(" "),
        ),
    }
}

/// Quotes, as in JSON, let an id have spaces. The value is JSON, and `true` if it is left out.
fn menu_item(text: &str) -> Result<Event> {
    let mut parts = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let (id, value) = match parts.next() {
        Some(Ok(id)) => (id.into(), &text[parts.byte_offset()..]),
        _ => (first_word(text).0.into(), first_word(text).1),
    };
    let value = Some(value.trim()).filter(|value| !value.is_empty() && !value.starts_with('#'));
    let hint = "write it as in `menu hard true` or `menu speed \"Fast\"`";
    Ok(Event::Menu(id, Message::parse(value.unwrap_or("true")).map_err(|problem| problem.hint(hint))?))
}

/// JSON as a replay holds it, which a comment may follow.
fn stored<T: DeserializeOwned>(text: &str) -> Option<T> {
    let uncommented = || text.split(" #").next().unwrap_or(text);
    exact::parse(text.as_bytes()).or_else(|_| exact::parse(uncommented().as_bytes())).ok()
}

fn own_saves(text: &str) -> Result<Option<Event>> {
    let Some(mut saves) = stored::<Saves>(text) else { return Ok(None) };
    saves.retain(|_, value| !matches!(value, Value::Nil));
    check_saves(&saves).map(|()| Some(Event::Saves(saves.into())))
}

/// The path is plain JSON, and the value is as a replay holds it.
fn assignment(text: &str) -> Result<Option<Event>> {
    let mut parts = serde_json::Deserializer::from_str(text).into_iter::<serde_json::Value>();
    let Some(Ok(path)) = parts.next() else { return Ok(None) };
    let path = Path::read(Value::from_json(&path).as_arg())?;
    Ok(stored(&text[parts.byte_offset()..]).map(|value| Event::Set(path, value)))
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
            Self::Menu(id, value) => write!(out, "menu {} {value}", serde_json::Value::from(&**id)),
            Self::Dt(seconds) => write!(out, "dt {seconds}"),
            Self::Set(path, value) => write!(
                out,
                "set {} {}",
                path.to_value(),
                serde_json::to_string(value).map_err(|_| fmt::Error)?
            ),
            Self::Restart => out.write_str("restart"),
            Self::Rebuild => out.write_str("rebuild"),
            Self::Join(player, None) => write!(out, "join {player}"),
            Self::Join(player, Some(name)) if name.contains(['"', '#']) => {
                write!(out, "join {player} {}", serde_json::Value::from(&**name))
            }
            Self::Join(player, Some(name)) => write!(out, "join {player} {name}"),
            Self::Leave(player) => write!(out, "leave {player}"),
            Self::Player(player, event) => write!(out, "player {player} {event}"),
            Self::Keyboard(number) => write!(out, "keyboard {number}"),
            Self::Saves(saves) => {
                write!(out, "saves {}", serde_json::to_string(saves).map_err(|_| fmt::Error)?)
            }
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
            Event::Menu("a \"b\" #".into(), Message::parse("0.5").unwrap()),
            Event::Dt(1.0 / 59.94),
            Event::Restart,
            Event::Rebuild,
            Event::Join(2, None),
            Event::Join(1, Some("Ada Lovelace".into())),
            Event::Join(8, Some("\"Ada\" #1".into())),
            Event::Leave(3),
            Event::of(2, Event::Keyboard(2)),
            Event::of(3, Event::Text("a # b".into())),
            Event::of(2, Event::Saves(Saves::from([("at #".to_owned(), vec2(1.0, 2.0).into())]).into())),
        ];
        for event in Button::all().map(|button| Event::Down(button.real())).chain(others) {
            assert_eq!(Event::parse(&event.to_string(), &Actions::new()).unwrap(), [event]);
        }
    }
}
