//! Giving an action another input, and the two questions that it takes.

use std::sync::Arc;

use super::item::{Item, Kind};
use super::layout::Layout;
use super::menu::Menu;
use crate::sim::input::{Actions, Button};

/// `new` takes the place of `old`, the action's first input on that kind of device.
#[derive(Clone, Debug, PartialEq)]
pub struct Rebinding {
    pub action: Arc<str>,
    pub old: Option<Button>,
    pub new: Button,
    /// The menu's other actions that had `new`, and get `old` for it.
    pub others: Vec<Arc<str>>,
}

fn is_on_a_pad(button: Button) -> bool {
    matches!(button, Button::Pad(..))
}

/// A stick's directions come as axes, which cannot change places with buttons.
pub fn can_swap(button: Button) -> bool {
    !matches!(button, Button::Pad(_, name) if name.contains("stick_"))
}

impl Rebinding {
    pub(super) fn new(layout: &Layout<'_>, actions: &Actions, action: &Arc<str>, pressed: Button) -> Self {
        let own = actions.get(action).map_or(&[][..], Vec::as_slice);
        let old = own.iter().copied().find(|button| is_on_a_pad(*button) == is_on_a_pad(pressed));
        // A pad's number matters only to a game that has told its pads apart.
        let new = match (pressed, old) {
            (Button::Pad(..), Some(Button::Pad(1.., _))) => pressed,
            (Button::Pad(_, name), _) => Button::Pad(0, name),
            _ => pressed,
        };
        let has_new = |other: &&Arc<str>| actions.get(*other).is_some_and(|buttons| buttons.contains(&new));
        let listed = layout.cells.iter().filter_map(|cell| match &cell.item.kind {
            Kind::Binding(other) if other != action && !own.contains(&new) => Some(other),
            _ => None,
        });
        Self { action: action.clone(), old, new, others: listed.filter(has_new).cloned().collect() }
    }

    pub(super) fn is_a_swap(&self) -> bool {
        self.old.is_some() && can_swap(self.new)
    }

    /// The new inputs of one action.
    pub fn inputs(&self, action: &str, actions: &Actions) -> Vec<Button> {
        let (before, is_own) = (actions.get(action).map_or(&[][..], Vec::as_slice), *self.action == *action);
        let mut after = Vec::new();
        for &button in before {
            let swapped = match button {
                _ if Some(button) == self.old && is_own => Some(self.new),
                _ if button == self.new => self.old,
                _ => Some(button),
            };
            after.extend(swapped.filter(|swapped| !after.contains(swapped)));
        }
        after.extend((is_own && self.old.is_none()).then_some(self.new));
        after
    }
}

/// What is shown over a menu while its binding waits for an input.
pub fn listening<'a>(layout: &Layout<'a>, item: &Item, actions: &Actions) -> Menu<'a> {
    let own = if let Kind::Binding(action) = &item.kind { actions.get(action) } else { None };
    let lacks = |on_a_pad| {
        layout.menu.only_swaps && !own.into_iter().flatten().any(|it| is_on_a_pad(*it) == on_a_pad)
    };
    let what = match (lacks(false), lacks(true)) {
        (true, _) => "a pad's button",
        (_, true) => "a key",
        _ => "a key or a button",
    };
    let question = Item::label(&format!("Press {what} for\n{}", item.text));
    Menu::new("", layout.theme, vec![question, Item::button("cancel", "Cancel")])
}

/// The same, when that input is taken.
pub fn clash<'a>(layout: &Layout<'a>, rebinding: &Rebinding) -> Menu<'a> {
    let text_of = |action: &Arc<str>| {
        let is_it = |item: &&Item| matches!(&item.kind, Kind::Binding(own) if own == action);
        layout.cells.iter().map(|cell| cell.item).find(is_it).map_or("", |item| &item.text)
    };
    let others: Vec<_> = rebinding.others.iter().map(text_of).collect();
    let question = Item::label(&format!("That is in use for\n{}", others.join(", ")));
    let answers = Item::row(vec![Item::button("swap", "Swap"), Item::button("cancel", "Cancel")]);
    Menu::new("", layout.theme, vec![question, answers])
}
