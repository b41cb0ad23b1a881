//! Keys, buttons and axes, and their names.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::Actions;
use crate::base::problem::{Problem, Result};

pub const PADS: u8 = 8;
/// The pad number that stands for every pad.
const ANY_PAD: u8 = 0;

/// Runs of key names by USB HID usage, which is a key's position whatever the layout, and is SDL's scancode.
const KEYS: [(u8, &str); 5] = [
    (
        4,
        "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 enter escape backspace tab space \
         minus equals left_bracket right_bracket backslash",
    ),
    (
        51,
        "semicolon apostrophe grave comma period slash caps_lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 print_screen \
         scroll_lock pause insert home page_up delete end page_down right left down up num_lock",
    ),
    (
        84,
        "keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter keypad_1 keypad_2 keypad_3 keypad_4 \
         keypad_5 keypad_6 keypad_7 keypad_8 keypad_9 keypad_0 keypad_period",
    ),
    (100, "iso_backslash menu"),
    (224, "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super"),
];

const MOUSE_BUTTONS: [&str; 5] = ["mouse_left", "mouse_middle", "mouse_right", "mouse_back", "mouse_forward"];

/// A pad's button, as it is named after `pad_`.
pub type PadButton = &'static str;
/// A pad's axis, as it is named after `pad_`.
pub type AxisKind = &'static str;

const PAD_BUTTONS: &str =
    "a b x y back guide start left_thumb right_thumb left_shoulder right_shoulder up down left right";

/// Each axis, with the buttons that it presses when pushed the positive way and the negative way.
const AXES: [(AxisKind, &[PadButton]); 6] = [
    ("left_x", &["stick_right", "stick_left"]),
    ("left_y", &["stick_down", "stick_up"]),
    ("right_x", &["right_stick_right", "right_stick_left"]),
    ("right_y", &["right_stick_down", "right_stick_up"]),
    ("left_trigger", &["left_trigger"]),
    ("right_trigger", &["right_trigger"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "String")]
pub enum Button {
    Key(&'static str),
    Mouse(&'static str),
    /// Pads count from 1.
    Pad(u8, PadButton),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub struct Axis(pub u8, pub AxisKind);

fn keys() -> impl Iterator<Item = (u8, &'static str)> {
    KEYS.iter().flat_map(|(first, names)| (*first..=u8::MAX).zip(names.split(' ')))
}

static BUTTONS: LazyLock<FxHashMap<String, Button>> =
    LazyLock::new(|| Button::all().map(|button| (button.to_string(), button)).collect());

impl Button {
    pub fn all() -> impl Iterator<Item = Self> {
        let pad_buttons =
            || PAD_BUTTONS.split(' ').chain(AXES.iter().flat_map(|(_, buttons)| buttons.iter().copied()));
        let pads =
            (ANY_PAD..=PADS).flat_map(move |pad| pad_buttons().map(move |button| Self::Pad(pad, button)));
        keys().map(|(_, name)| Self::Key(name)).chain(MOUSE_BUTTONS.map(Self::Mouse)).chain(pads)
    }

    pub fn named(name: &str) -> Option<Self> {
        BUTTONS.get(name).copied()
    }

    pub fn parse(name: &str) -> Result<Self> {
        Self::named(name).ok_or_else(|| unknown_button(name, &Actions::new()))
    }

    pub fn from_scancode(scancode: i32) -> Option<Self> {
        keys().find(|(usage, _)| i32::from(*usage) == scancode).map(|(_, name)| Self::Key(name))
    }

    /// Mouse buttons count from 1: left, middle, right, back, forward.
    pub fn from_mouse(number: u8) -> Option<Self> {
        MOUSE_BUTTONS.get(usize::from(number).checked_sub(1)?).copied().map(Self::Mouse)
    }

    /// Pad buttons count from 0, in the order of SDL's standard controller.
    pub fn from_pad(pad: u8, number: u8) -> Option<Self> {
        PAD_BUTTONS.split(' ').nth(number.into()).map(|button| Self::Pad(pad, button))
    }

    pub fn key_name(self) -> Option<&'static str> {
        if let Self::Key(name) = self { Some(name) } else { None }
    }

    /// The first pad's buttons stand for any pad's, as they do in a game for one player.
    #[must_use]
    pub fn on_any_pad(self) -> Self {
        if let Self::Pad(1, name) = self { Self::Pad(0, name) } else { self }
    }

    pub fn is_development_key(self) -> bool {
        matches!(
            self,
            Self::Key("f1" | "f2" | "f3" | "f5" | "f6" | "f7" | "f8" | "f9" | "f10" | "f11" | "f12")
        )
    }

    /// Whether a press of `real` is a press of this.
    pub fn covers(self, real: Self) -> bool {
        match (self, real) {
            (Self::Pad(ANY_PAD, button), Self::Pad(_, pressed)) => button == pressed,
            _ => self == real,
        }
    }

    /// The button that an event presses: "any pad" is the first.
    pub fn real(self) -> Self {
        if let Self::Pad(ANY_PAD, button) = self { Self::Pad(1, button) } else { self }
    }
}

pub(super) fn unknown_button(name: &str, actions: &Actions) -> Problem {
    let elsewhere = [("return", "enter"), ("esc", "escape"), (" ", "space"), ("lshift", "left_shift")];
    let left_stick = name.replace("left_stick_", "stick_");
    let ours = elsewhere.iter().find(|(theirs, _)| *theirs == name).map_or(&*left_stick, |(_, ours)| ours);
    let known = actions.keys().map(|action| action.to_string()).chain(Button::all().map(String::from));
    let problem = Problem::unknown("input name", name, known);
    match Button::named(ours) {
        Some(_) => problem.hint(format!("did you mean \"{ours}\"?")),
        None => problem
            .or_hint("use a key such as \"space\", \"mouse_left\", \"pad_a\", or a name in `config.actions`"),
    }
}

impl Axis {
    pub fn all() -> impl Iterator<Item = Self> {
        (ANY_PAD..=PADS).flat_map(|pad| AXES.iter().map(move |(kind, _)| Self(pad, kind)))
    }

    pub fn named(name: &str) -> Result<Self> {
        static NAMED: LazyLock<FxHashMap<String, Axis>> =
            LazyLock::new(|| Axis::all().map(|axis| (axis.into(), axis)).collect());
        NAMED.get(name).copied().ok_or_else(|| {
            Problem::unknown("axis", name, Self::all().map(String::from))
                .or_hint("use an axis such as \"pad_left_x\"")
        })
    }

    /// Axes count from 0, in the order of SDL's standard controller.
    pub fn from_pad(pad: u8, number: u8) -> Option<Self> {
        AXES.get(usize::from(number)).map(|(kind, _)| Self(pad, kind))
    }

    pub fn covers(self, real: Self) -> bool {
        self.1 == real.1 && (self.0 == ANY_PAD || self.0 == real.0)
    }

    pub fn real(self) -> Self {
        Self(self.0.max(1), self.1)
    }

    /// The buttons that it presses, each with the sign of the values that do so.
    pub(super) fn buttons(self) -> impl Iterator<Item = (Button, f32)> {
        let buttons =
            AXES.iter().filter(move |(kind, _)| *kind == self.1).flat_map(|(_, buttons)| buttons.iter());
        buttons.map(move |button| Button::Pad(self.0, button)).zip([1.0, -1.0])
    }
}

impl fmt::Display for Button {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(name) | Self::Mouse(name) => out.write_str(name),
            Self::Pad(ANY_PAD, name) => write!(out, "pad_{name}"),
            Self::Pad(pad, name) => write!(out, "pad{pad}_{name}"),
        }
    }
}

impl From<Button> for String {
    fn from(button: Button) -> Self {
        button.to_string()
    }
}

impl From<Axis> for String {
    fn from(Axis(pad, kind): Axis) -> Self {
        Button::Pad(pad, kind).into()
    }
}

impl<'de> Deserialize<'de> for Button {
    fn deserialize<D: Deserializer<'de>>(name: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(name)?).map_err(|problem| D::Error::custom(problem.message))
    }
}

impl<'de> Deserialize<'de> for Axis {
    fn deserialize<D: Deserializer<'de>>(name: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(name)?).map_err(|problem| D::Error::custom(problem.message))
    }
}
