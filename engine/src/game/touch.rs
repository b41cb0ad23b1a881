//! `config.touch`: which on-screen pad a game has.

use std::sync::Arc;

use crate::base::limits::{self, TOUCH_CONTROLS};
use crate::base::math::{Vec2, vec2};
use crate::base::problem::{Problem, Result};
use crate::sim::input::{Actions, Button};
use crate::value::Arg;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Touch {
    /// Ours, unless the game has read the pointer.
    #[default]
    Usual,
    Always,
    Never,
    Own(Vec<OwnControl>),
}

/// In the picture's coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnControl {
    pub sends: Sends,
    pub label: Option<Arc<str>>,
    pub at: Vec2,
    pub radius: f32,
}

/// Names are those of actions, keys or buttons.
#[derive(Clone, Debug, PartialEq)]
pub enum Sends {
    Action(Arc<str>),
    /// Whatever moves the player in our own pad.
    LeftStick,
    RightStick,
    /// Left, right, up and down.
    Directions([Arc<str>; 4]),
}

impl Touch {
    pub(super) fn read(arg: Arg<'_>) -> Result<Self> {
        match arg {
            Arg::Bool(true) => Ok(Self::Always),
            Arg::Bool(false) => Ok(Self::Never),
            Arg::Table(_) => {
                let controls = arg.items(control)?;
                limits::check_count("the number of controls", controls.len() as u64, TOUCH_CONTROLS)?;
                Ok(Self::Own(controls))
            }
            _ => Err(arg.mismatch("true, false or a list of controls")),
        }
    }

    /// Once the whole of `config` has been read.
    pub(super) fn check_names(&self, actions: &Actions) -> Result<()> {
        let Self::Own(controls) = self else { return Ok(()) };
        let mut names = controls.iter().flat_map(|control| match &control.sends {
            Sends::Action(name) => std::slice::from_ref(name),
            Sends::Directions(names) => names,
            Sends::LeftStick | Sends::RightStick => &[],
        });
        match names.find(|name| !actions.contains_key(*name) && Button::named(name).is_none()) {
            Some(name) => Err(Problem::unknown("action", name, actions.keys())
                .or_hint("name one of `config.actions`, or a key such as \"space\"")),
            None => Ok(()),
        }
    }
}

fn control(map: Arg<'_>) -> Result<OwnControl> {
    let (mut sends, mut label) = (None, None);
    map.each_option("field", &["action", "stick", "label", "x", "y", "r"], |name, value| {
        match name {
            "action" => sends = Some(Sends::Action(value.text()?.into())),
            "stick" => sends = Some(stick(value)?),
            "label" => label = Some(value.text()?.into()),
            "r" => _ = value.between(1.0, 1e5)?,
            _ => _ = value.between(-1e5, 1e5)?,
        }
        Ok(())
    })?;
    let example = "write a control as in `{ action = \"jump\", x = 580, y = 420, r = 40 }`";
    let sends = sends.ok_or_else(|| Problem::new("a control needs `action` or `stick`").hint(example))?;
    let [x, y, radius] =
        map.numbers(["x", "y", "r"]).map_err(|problem| problem.hint(example))?.map(|it| it as f32);
    Ok(OwnControl { sends, label, at: vec2(x, y), radius })
}

fn stick(arg: Arg<'_>) -> Result<Sends> {
    let wrong = || arg.mismatch("\"left\", \"right\" or a list of four actions: left, right, up and down");
    match arg {
        Arg::Bool(true) | Arg::Text("left") => Ok(Sends::LeftStick),
        Arg::Text("right") => Ok(Sends::RightStick),
        Arg::Table(_) => arg
            .items(|name| name.text().map(Arc::from))?
            .try_into()
            .map(Sends::Directions)
            .map_err(|_| wrong()),
        _ => Err(wrong()),
    }
}
