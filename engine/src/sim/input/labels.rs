//! What is printed on the player's keys and pads. It differs between machines, so only drawing may see it.

use std::collections::BTreeMap;

use super::{Actions, Button, names};
use crate::base::problem::Result;

/// A pad's button, and its labels from Microsoft, Sony and Nintendo.
const PAD_LABELS: [(&str, [&str; 3]); 13] = [
    ("a", ["A", "Cross", "A"]),
    ("b", ["B", "Circle", "B"]),
    ("x", ["X", "Square", "X"]),
    ("y", ["Y", "Triangle", "Y"]),
    ("back", ["Back", "Share", "Minus"]),
    ("guide", ["Guide", "PS", "Home"]),
    ("start", ["Start", "Options", "Plus"]),
    ("left_thumb", ["LS", "L3", "LS"]),
    ("right_thumb", ["RS", "R3", "RS"]),
    ("left_shoulder", ["LB", "L1", "L"]),
    ("right_shoulder", ["RB", "R1", "R"]),
    ("left_trigger", ["LT", "L2", "ZL"]),
    ("right_trigger", ["RT", "R2", "ZR"]),
];
const US_MARKS: [(&str, &str); 12] = [
    ("minus", "-"),
    ("equals", "="),
    ("left_bracket", "["),
    ("right_bracket", "]"),
    ("backslash", "\\"),
    ("iso_backslash", "<"),
    ("semicolon", ";"),
    ("apostrophe", "'"),
    ("grave", "`"),
    ("comma", ","),
    ("period", "."),
    ("slash", "/"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadMaker {
    #[default]
    Other,
    Sony,
    /// SDL names its buttons as they are printed.
    Nintendo,
    /// A browser names them by their places, where A and B, and X and Y, are the other way round.
    NintendoByPlace,
}

impl PadMaker {
    /// From its USB vendor id.
    pub fn of(vendor: u16, is_by_place: bool) -> Self {
        match vendor {
            0x054C => Self::Sony,
            0x057E if is_by_place => Self::NintendoByPlace,
            0x057E => Self::Nintendo,
            _ => Self::Other,
        }
    }
}

/// Without a window, they are a US keyboard's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    /// The character that a key types with no modifier.
    pub keys: BTreeMap<Button, char>,
    pub pads: BTreeMap<u8, PadMaker>,
    /// The pad that was pressed last, unless a key has been since.
    pub pad_in_use: Option<u8>,
    /// For each input that the player has moved in the pause menu, what they now press for it.
    pub moved: BTreeMap<Button, Button>,
}

impl Labels {
    /// For an action, that of its first input on the device in use, or failing that its first.
    pub fn of(&self, name: &str, actions: &Actions) -> Result<String> {
        let Some(buttons) = actions.get(name) else {
            return Button::named(name)
                .map(|button| self.of_button(button))
                .ok_or_else(|| names::unknown_button(name, actions));
        };
        let is_in_use = |button: &&Button| matches!(button, Button::Pad(..)) == self.pad_in_use.is_some();
        Ok(buttons
            .iter()
            .find(is_in_use)
            .or(buttons.first())
            .map(|button| self.of_button(*button))
            .unwrap_or_default())
    }

    pub fn of_button(&self, button: Button) -> String {
        let button = self.moved.get(&button).copied().unwrap_or(button);
        let name = match button {
            Button::Key(name) => {
                let mark = US_MARKS.iter().find(|(key, _)| *key == name).map(|(_, mark)| *mark);
                match (self.keys.get(&button).filter(|_| name.len() == 1 || mark.is_some()), mark) {
                    // The capital of ß is two letters.
                    (Some(letter), _) if letter.to_uppercase().len() == 1 => {
                        return letter.to_uppercase().to_string();
                    }
                    (Some(letter), _) => return letter.to_string(),
                    (None, mark) => mark.unwrap_or(name),
                }
            }
            Button::Mouse(name) => name,
            Button::Pad(pad, name) => {
                let pad = if pad == 0 { self.pad_in_use.unwrap_or(1) } else { pad };
                let maker = self.pads.get(&pad).copied().unwrap_or_default();
                match PAD_LABELS.iter().position(|(known, _)| *known == name) {
                    Some(row @ 0..4) if maker == PadMaker::NintendoByPlace => PAD_LABELS[row ^ 1].1[2],
                    Some(row) => PAD_LABELS[row].1[(maker as usize).min(2)],
                    None if name.contains('_') => name,
                    None => return format!("D-pad {}", titled(name)),
                }
            }
        };
        titled(name)
    }
}

/// "Left Shift" for `left_shift`.
pub fn titled(name: &str) -> String {
    let words = name.split('_').map(|word| word.split_at(word.chars().next().map_or(0, char::len_utf8)));
    words.map(|(first, rest)| [&first.to_uppercase(), rest].concat()).collect::<Vec<_>>().join(" ")
}
