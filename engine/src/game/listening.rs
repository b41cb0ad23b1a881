//! What input a game is listening for. The host asks, to choose an on-screen pad and to know whose Escape it is. No
//! script can see any of it.

use super::{GameCode, Moment};
use crate::sim::input::Button;
use crate::sim::menus::{MenuState, Mode};

/// A game that catches its errors could ask about any number of wrong ones.
const MOST_NAMES: usize = 256;
/// `a or b` does not ask about `b` in every step.
const LATELY_TICKS: u64 = 30;

/// What a game's calls of `input` have asked so far.
#[derive(Default)]
pub struct Asked {
    pub for_the_pointer: bool,
    /// The last step that asked about a key, a button or a stick.
    tick: Option<u64>,
    /// Kept only once the host has shown an interest, since most never do.
    buttons: Option<Vec<Button>>,
    /// Likewise: each name, with the last step that asked about it.
    names: Option<Vec<(String, u64)>>,
}

impl Asked {
    #[inline]
    pub fn note(&mut self, name: &str, tick: u64) {
        self.tick = Some(tick);
        if let Some(buttons) = &mut self.buttons {
            let new = Button::named(name).filter(|button| !buttons.contains(button));
            buttons.extend(new);
        }
        if let Some(names) = &mut self.names {
            match names.iter().position(|(known, _)| known == name) {
                Some(place) => names[place].1 = tick,
                None if names.len() < MOST_NAMES => names.push((name.to_owned(), tick)),
                None => {}
            }
        }
    }
}

/// At one moment, for the players at this machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listening {
    pub has_read_the_pointer: bool,
    pub is_in_a_menu: bool,
    /// A menu is open, and nothing else heeds a key.
    pub is_only_in_a_menu: bool,
    pub takes_escape: bool,
    pub is_rebinding: bool,
    /// A field has the focus.
    pub may_type: bool,
    pub is_typing: bool,
}

impl GameCode {
    pub fn listening(&self, at: &Moment) -> Listening {
        let (sim, here) = (&at.sim, self.context().here.clone());
        let has_players = self.config.players.is_some();
        let is_for_here = |menu: &&MenuState| match menu.mode {
            _ if !has_players => true,
            Mode::Browsing => (0..8).any(|seat| menu.heard >> seat & 1 == 1 && here.has(seat + 1)),
            _ => here.has(menu.user),
        };
        let menus = || sim.menus.open_at(sim.tick).filter(is_for_here);
        let (has_read_the_pointer, has_asked) = {
            let asked = &self.context().asked;
            (asked.for_the_pointer, asked.tick == Some(sim.tick))
        };
        let has_handler = || self.handles(sim, "on_key") || self.handles(sim, "on_action");
        Listening {
            has_read_the_pointer,
            is_in_a_menu: menus().next().is_some(),
            is_only_in_a_menu: menus().next().is_some() && !has_asked && !has_handler(),
            takes_escape: menus().any(|menu| menu.takes_escape),
            is_rebinding: menus().any(|menu| matches!(menu.mode, Mode::Listening | Mode::Clash(..))),
            may_type: menus().any(|menu| menu.takes_text),
            is_typing: menus().any(|menu| matches!(menu.mode, Mode::Typing(..))),
        }
    }

    /// Whether it has lately asked about two letter keys or more, as one that is steered by WASD does. It can tell only
    /// from the step after the first call.
    pub fn steers_by_letters(&self, at: &Moment) -> bool {
        let actions = at.sim.bindings.over(&self.config.actions);
        let (mut context, mut first) = (self.context(), None);
        let names = context.asked.names.get_or_insert_default();
        names.retain(|(_, tick)| tick.abs_diff(at.sim.tick) <= LATELY_TICKS);
        let buttons = |name: &str| {
            actions.get(name).cloned().unwrap_or_else(|| Button::named(name).into_iter().collect())
        };
        let keys = names.iter().flat_map(|(name, _)| buttons(name)).filter_map(Button::key_name);
        let mut letters = keys.filter(|key| matches!(key.as_bytes(), [b'a'..=b'z']));
        letters.any(|letter| *first.get_or_insert(letter) != letter)
    }

    /// The keys and buttons that it has asked about since this was first called.
    pub fn asked_buttons(&self) -> Vec<Button> {
        self.context().asked.buttons.get_or_insert_default().clone()
    }

    /// The text of each script that has been loaded, the main one first.
    pub fn sources(&self) -> Vec<String> {
        let mut paths: Vec<_> = self.assets().hashes().into_iter().map(|(path, _)| path).collect();
        paths.retain(|path| self.language().has_file(path) && *path != self.runtime.main);
        paths.insert(0, self.runtime.main.clone());
        paths.iter().filter_map(|path| self.assets().text(path).ok()).map(|text| text.to_string()).collect()
    }
}
