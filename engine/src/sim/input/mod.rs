//! Input as a step sees it.

mod event;
mod labels;
mod message;
mod names;
mod player_name;
pub mod script;
mod touches;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::limits::PLAYERS;
use crate::base::math::{Vec2, vec2};
use crate::base::problem::Result;
use crate::sim::part::{CopyOnWrite, Part, hash_of};
use crate::sim::schedule::TOLERANCE;
use crate::value::Arg;

pub use event::Event;
pub use labels::{Labels, PadMaker, titled};
pub use message::Message;
pub use names::{Axis, AxisKind, Button, PADS, PadButton};
pub use player_name::clean_name;
pub use touches::Touches;

const TOUCH_BUTTON: Button = Button::Mouse("mouse_left");
const DEAD_ZONE: f32 = 0.2;
/// A stick or trigger presses its button here, and lets go a little earlier so that it cannot chatter.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.4;

/// `config.actions`.
pub type Actions = BTreeMap<Arc<str>, Vec<Button>>;

/// One name or a list of them, each once.
pub fn read_buttons(names: Arg<'_>) -> Result<Vec<Button>> {
    let button = |name: Arg<'_>| Button::parse(name.text()?);
    let mut buttons = if let Arg::Text(_) = names { vec![button(names)?] } else { names.items(button)? };
    let mut seen = std::collections::BTreeSet::new();
    buttons.retain(|button| seen.insert(*button));
    Ok(buttons)
}

/// A player's number.
pub fn read_player(arg: Arg<'_>) -> Result<u8> {
    match arg.integer_between(1, PLAYERS.into()) {
        Ok(player) => Ok(player as u8),
        Err(_) => Err(arg
            .mismatch(&format!("a player from 1 to {PLAYERS}"))
            .hint("give a number that `on_join` or `players.list()` gave you")),
    }
}

/// A call that a step owes to an input handler.
#[derive(Debug, PartialEq)]
pub enum Notice {
    Key(&'static str),
    Action(Arc<str>),
    Text(Arc<str>),
    Message(Message),
    Menu(Arc<str>, Message),
    Join,
    Leave,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Changes {
    buttons: Vec<Button>,
    actions: Vec<Arc<str>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputState {
    held: Vec<Button>,
    pressed: Changes,
    released: Changes,
    /// Only those that are off centre.
    axes: Vec<(Axis, f32)>,
    pub mouse: Vec2,
    pub wheel: f64,
    /// Version 1 of replays has neither this nor `held_since`.
    #[serde(default)]
    pub touches: Touches,
    /// When each held button went down, in the run's seconds.
    #[serde(default)]
    held_since: Vec<(Button, f64)>,
    /// This step's text, each piece with the number of presses before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    typed: Vec<(usize, Arc<str>)>,
}

/// What a name in `input.down` and its kin stands for.
enum Query<'a> {
    Action(&'a str, &'a [Button]),
    Button(Button),
    Any,
}

impl<'a> Query<'a> {
    fn parse(name: &'a str, actions: &'a Actions) -> Result<Self> {
        match (actions.get(name), Button::named(name)) {
            (Some(buttons), _) => Ok(Self::Action(name, buttons)),
            (None, Some(button)) => Ok(Self::Button(button)),
            (None, None) if name == "any" => Ok(Self::Any),
            (None, None) => Err(names::unknown_button(name, actions)),
        }
    }

    fn covers(&self, real: Button) -> bool {
        match self {
            Self::Action(_, buttons) => buttons.iter().any(|button| button.covers(real)),
            Self::Button(button) => button.covers(real),
            Self::Any => true,
        }
    }

    fn is_among(&self, changes: &Changes) -> bool {
        match self {
            Self::Action(name, _) => changes.actions.iter().any(|action| **action == **name),
            _ => changes.buttons.iter().any(|button| self.covers(*button)),
        }
    }
}

impl InputState {
    /// Whether a step with no events would leave it as it is.
    pub fn is_settled(&self) -> bool {
        self.pressed.buttons.is_empty()
            && self.released.buttons.is_empty()
            && self.wheel == 0.0
            && self.typed.is_empty()
            && self.touches.is_settled()
    }

    /// Takes in one step's events, whoever's they are, and gives the handler calls that they cause, in order.
    pub fn latch(&mut self, events: &[Event], actions: &Actions) -> Vec<Notice> {
        self.begin_step();
        let mut notices = Vec::new();
        for event in events {
            self.take(event, actions, &mut notices);
        }
        notices
    }

    pub fn begin_step(&mut self) {
        (self.pressed, self.released, self.wheel, self.typed) = Default::default();
        self.touches.begin_step();
    }

    pub fn take(&mut self, event: &Event, actions: &Actions, notices: &mut Vec<Notice>) {
        match event {
            Event::Down(button) => self.set_button(*button, true, actions, notices),
            Event::Up(button) => self.set_button(*button, false, actions, notices),
            Event::Axis(axis, value) => self.set_axis(*axis, *value, actions, notices),
            Event::Mouse(position) => self.mouse = *position,
            Event::Wheel(notches) => self.wheel += f64::from(*notches),
            Event::Touch(id, position) => {
                if self.touches.touch(*id, *position) {
                    self.mouse = *position;
                    self.set_button(TOUCH_BUTTON, true, actions, notices);
                }
            }
            Event::Lift(id) => {
                if self.touches.lift(*id) {
                    self.set_button(TOUCH_BUTTON, false, actions, notices);
                }
            }
            Event::Text(text) => {
                self.typed.push((self.pressed.buttons.len(), text.clone()));
                notices.push(Notice::Text(text.clone()));
            }
            Event::Menu(id, value) => notices.push(Notice::Menu(id.clone(), value.clone())),
            Event::Message(message) => notices.push(Notice::Message(message.clone())),
            Event::Player(_, event) => self.take(event, actions, notices),
            Event::Join(..) | Event::Leave(_) | Event::Keyboard(_) | Event::Saves(_) => {}
            Event::Dt(_) | Event::Restart | Event::Rebuild | Event::Set(..) => {}
        }
    }

    /// With nothing held, and the pointer where it is.
    #[must_use]
    pub fn idle(&self) -> Self {
        Self { mouse: self.mouse, ..Self::default() }
    }

    pub fn held(&self) -> &[Button] {
        &self.held
    }

    /// Of this step, in order.
    pub fn presses(&self) -> &[Button] {
        &self.pressed.buttons
    }

    pub fn typed(&self) -> &[(usize, Arc<str>)] {
        &self.typed
    }

    /// After `latch`.
    pub fn note_times(&mut self, now: f64) {
        self.held_since
            .retain(|(button, _)| self.held.contains(button) && !self.pressed.buttons.contains(button));
        for button in &self.held {
            if self.held_since.iter().all(|(known, _)| known != button) {
                self.held_since.push((*button, now));
            }
        }
    }

    fn set_button(&mut self, button: Button, down: bool, actions: &Actions, notices: &mut Vec<Notice>) {
        if self.held.contains(&button) == down {
            return;
        }
        self.held.retain(|held| *held != button);
        // An action changes with the first of its buttons to go down, and the last to come up.
        let changed = actions.iter().filter(|(name, buttons)| {
            let action = Query::Action(name, buttons);
            action.covers(button) && !self.held.iter().any(|held| action.covers(*held))
        });
        let changed: Vec<_> = changed.map(|(name, _)| name.clone()).collect();
        if down {
            self.held.push(button);
            notices.extend(button.key_name().map(Notice::Key));
            notices.extend(changed.iter().cloned().map(Notice::Action));
        }
        let changes = if down { &mut self.pressed } else { &mut self.released };
        changes.buttons.push(button);
        changes.actions.extend(changed);
    }

    fn set_axis(&mut self, axis: Axis, value: f32, actions: &Actions, notices: &mut Vec<Notice>) {
        self.axes.retain(|(moved, _)| *moved != axis);
        self.axes.extend((value != 0.0).then_some((axis, value)));
        for (button, direction) in axis.buttons() {
            let threshold = if self.held.contains(&button) { RELEASE_AT } else { PRESS_AT };
            self.set_button(button, value * direction >= threshold, actions, notices);
        }
    }

    /// A tap that began and ended within this step counts, so that none is too quick to be seen.
    fn buttons_down(&self) -> impl Iterator<Item = Button> {
        self.held.iter().chain(&self.pressed.buttons).copied()
    }

    pub fn down(&self, name: &str, actions: &Actions) -> Result<bool> {
        Query::parse(name, actions).map(|query| self.buttons_down().any(|button| query.covers(button)))
    }

    pub fn pressed(&self, name: &str, actions: &Actions) -> Result<bool> {
        Query::parse(name, actions).map(|query| query.is_among(&self.pressed))
    }

    pub fn released(&self, name: &str, actions: &Actions) -> Result<bool> {
        Query::parse(name, actions).map(|query| query.is_among(&self.released))
    }

    pub fn last_pressed(&self) -> Option<Button> {
        self.pressed.buttons.last().copied()
    }

    /// Whether it was pressed, or has been held for `delay` and some number of `interval`s, in the `dt` before `now`.
    pub fn repeated(&self, name: &str, actions: &Actions, times: [f64; 2], waits: [f64; 2]) -> Result<bool> {
        let query = Query::parse(name, actions)?;
        let since = self.held_since.iter().find(|(button, _)| query.covers(*button)).map(|(_, since)| *since);
        Ok(query.is_among(&self.pressed) || since.is_some_and(|since| is_repeating(since, times, waits)))
    }

    /// The same for every button that went down at `earliest` or later, without the press itself.
    pub fn repeats(&self, earliest: f64, times: [f64; 2], waits: [f64; 2]) -> impl Iterator<Item = Button> {
        let is_due = move |since: f64| since >= earliest && is_repeating(since, times, waits);
        self.held_since.iter().filter(move |(_, since)| is_due(*since)).map(|(button, _)| *button)
    }

    /// For any pad, the one pushed furthest.
    pub fn axis(&self, name: &str) -> Result<f64> {
        let wanted = Axis::named(name)?;
        let values = self.axes.iter().filter(|(axis, _)| wanted.covers(*axis)).map(|(_, value)| *value);
        Ok(past_dead_zone(values.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)).into())
    }

    /// How far `name` is pushed: 0 or 1 for a key, and anything between for a stick.
    fn strength(&self, name: &str, actions: &Actions) -> Result<f32> {
        let query = Query::parse(name, actions)?;
        let analogue = || {
            let buttons =
                |&(axis, value): &(Axis, f32)| axis.buttons().map(move |(button, way)| (button, value * way));
            self.axes.iter().flat_map(buttons)
        };
        let digital = self.buttons_down().filter(|down| analogue().all(|(button, _)| button != *down));
        let pushed =
            analogue().chain(digital.map(|button| (button, 1.0))).filter(|(button, _)| query.covers(*button));
        Ok(pushed.map(|(_, value)| past_dead_zone(value)).fold(0.0, f32::max))
    }

    /// How far left, right, up and down are pushed, for `direction`.
    pub fn strengths(&self, names: [&str; 4], actions: &Actions) -> Result<[f32; 4]> {
        let [left, right, up, down] = names.map(|name| self.strength(name, actions));
        Ok([left?, right?, up?, down?])
    }

    /// The events that make this state's buttons, axes, touches and mouse those of `real`.
    pub fn events_to_match(&self, real: &Self) -> Vec<Event> {
        let value =
            |state: &Self, axis| state.axes.iter().find(|(moved, _)| *moved == axis).map(|(_, value)| *value);
        let axes =
            self.axes.iter().chain(&real.axes).filter(|(axis, _)| value(self, *axis) != value(real, *axis));
        let axes = axes.map(|(axis, _)| Event::Axis(*axis, value(real, *axis).unwrap_or(0.0)));
        let ups = self.held.iter().filter(|button| !real.held.contains(button)).copied().map(Event::Up);
        let downs = real.held.iter().filter(|button| !self.held.contains(button)).copied().map(Event::Down);
        let (ours, theirs) = (self.touches.held(), real.touches.held());
        let lifts = ours.iter().filter(|(id, _)| !real.touches.is_held(*id)).map(|(id, _)| Event::Lift(*id));
        let touches =
            theirs.iter().filter(|finger| !ours.contains(finger)).map(|(id, at)| Event::Touch(*id, *at));
        axes.chain(lifts)
            .chain(touches)
            .chain(ups)
            .chain(downs)
            .chain((self.mouse != real.mouse).then_some(Event::Mouse(real.mouse)))
            .collect()
    }
}

fn is_repeating(since: f64, [now, dt]: [f64; 2], [delay, interval]: [f64; 2]) -> bool {
    let repeats = |held: f64| ((held - delay + TOLERANCE) / interval.max(TOLERANCE)).floor().max(-1.0);
    repeats(now - since) > repeats(now - since - dt)
}

/// No longer than 1, so that a diagonal is no faster.
pub fn direction([left, right, up, down]: [f32; 4]) -> Vec2 {
    let direction = vec2(right - left, down - up);
    if direction.length() > 1.0 { direction.normalized() } else { direction }
}

/// Rises from 0 at the edge of the dead zone, so that slow movement is possible.
fn past_dead_zone(value: f32) -> f32 {
    if value.abs() <= DEAD_ZONE {
        0.0
    } else {
        ((value.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).copysign(value)
    }
}

impl Part for InputState {
    const DESCRIPTION: &str = "the input";

    /// What is held stays held.
    fn restart(_: &mut CopyOnWrite<Self>, _: f64) {}

    /// Without what only repeats this step's events.
    fn hash(&self) -> u64 {
        let mut lasting = Self { typed: Vec::new(), ..self.clone() };
        lasting.touches.lifted.clear();
        hash_of(&lasting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_action_hides_a_key_of_the_same_name() {
        let actions = Actions::from([("left".into(), vec![Button::Key("a")])]);
        let mut input = InputState::default();
        input.latch(&[Event::Down(Button::Key("left"))], &actions);
        assert_eq!(
            (input.down("left", &actions), input.down("left", &Actions::new())),
            (Ok(false), Ok(true))
        );
    }
}
