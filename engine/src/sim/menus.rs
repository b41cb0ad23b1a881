//! What each menu keeps from step to step. It may come from a file or another machine, so its numbers are clamped
//! where they are used.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::input::Button;
use super::part::Part;
use crate::base::limits::{MENUS, PLAYERS};
use crate::base::math::Vec2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MenuState {
    /// The focused item's place, id and `Item::variant`. Those two find it again when the items change.
    pub focus: Option<(usize, String, u64)>,
    pub scroll: f64,
    /// In pixels a second, after a flick.
    pub glide: f64,
    /// Where each player's pointer was, since one at rest takes no focus.
    pub pointers: [Vec2; PLAYERS as usize],
    pub grab: Option<Grab>,
    pub mode: Mode,
    /// The player who used it last.
    pub user: u8,
    /// When it was first updated after a gap, in the run's seconds.
    pub opened: f64,
    /// The last step that updated it, and a bit for each player whose input it took then.
    pub tick: u64,
    pub heard: u8,
    /// Whether it has a use for Escape, and whether a field has the focus.
    pub takes_escape: bool,
    pub takes_text: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Browsing,
    /// With the caret's byte, and the text that Escape goes back to.
    Typing(usize, Arc<str>),
    /// For the focused binding's new input.
    Listening,
    /// That input is another action's. With whether "Cancel" has the focus.
    Clash(Button, bool),
}

/// A mouse button or a finger that went down on the menu.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grab {
    pub finger: Option<u32>,
    pub from: Vec2,
    pub last: Vec2,
    pub gesture: Gesture,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    /// On the focused item, unless it moves far enough to be a scroll.
    Press,
    /// On anything else.
    Rest,
    Slide,
    Scroll,
    Scrollbar,
}

/// By id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Menus(pub BTreeMap<Arc<str>, MenuState>);

impl Menus {
    /// A new one takes the place of the one that has been closed longest, if there are too many.
    pub fn state(&mut self, id: &Arc<str>) -> &mut MenuState {
        if self.0.len() >= MENUS && !self.0.contains_key(id) {
            let oldest = self.0.iter().min_by_key(|(_, state)| state.tick).map(|(id, _)| id.clone());
            oldest.and_then(|id| self.0.remove(&id));
        }
        self.0.entry(id.clone()).or_default()
    }

    /// Those that this step updated.
    pub fn open_at(&self, tick: u64) -> impl Iterator<Item = &MenuState> {
        self.0.values().filter(move |state| state.tick == tick && state.heard != 0)
    }
}

impl Part for Menus {
    const DESCRIPTION: &str = "the menus";

    fn weigh(&self, _: &Self) -> usize {
        self.0.len() * size_of::<MenuState>()
    }

    fn is_unused(&self) -> bool {
        self.0.is_empty()
    }
}
