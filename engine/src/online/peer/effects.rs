//! Which of a step's effects are this machine's. Every machine runs every step, and most effects are for all.

use super::Peer;
use crate::game::outbox::{Effect, Outbox, RoomRequest};
use crate::sim::input::Event;
use crate::value::Value;

/// Whether a step that did something for no named player did it for this machine. It is for whoever pressed something
/// in it, or else let something go, or else for all.
pub fn is_ours(events: &[Event], own: &[Event]) -> bool {
    let pressed = |event: &Event| {
        matches!(event.split().1, Event::Down(_) | Event::Touch(..) | Event::Message(_) | Event::Menu(..))
    };
    let released = |event: &Event| matches!(event.split().1, Event::Up(_) | Event::Lift(_));
    match (events.iter().any(pressed), events.iter().any(released)) {
        (true, _) => own.iter().any(pressed),
        (false, true) => own.iter().any(released),
        (false, false) => true,
    }
}

impl Peer {
    /// This machine's number for a player, if they are here or have only just left. A game without `config.players`
    /// has only player 1, who is everywhere.
    fn own_number(&self, player: u8) -> Option<u8> {
        if !self.has_players {
            return Some(player);
        }
        self.seats.own_number(player).or_else(|| self.former_seats.own_number(player))
    }

    /// Nothing if it is for another machine.
    pub(super) fn for_here(&self, effect: Effect, is_ours: bool) -> Option<Effect> {
        match effect {
            Effect::Sound(ref command) => {
                command.player().is_none_or(|player| self.own_number(player).is_some()).then_some(effect)
            }
            Effect::Rumble { player: Some(player), strength, seconds } => {
                Some(Effect::Rumble { player: Some(self.own_number(player)?), strength, seconds })
            }
            Effect::Save { player: None, .. } => self.is_host().then_some(effect),
            Effect::Save { name, value, player: Some(player) } => {
                let is_here = self.input.saves.is_some() && self.own_number(player).is_some();
                is_here.then_some(Effect::Save { name, value, player: None })
            }
            Effect::Room(RoomRequest::Leave(Some(player))) if self.has_players => {
                self.own_number(player).and(Some(effect))
            }
            Effect::Room(RoomRequest::Leave(_)) | Effect::SetFullscreen(_) | Effect::OpenPauseMenu => {
                is_ours.then_some(effect)
            }
            Effect::Room(_) => None,
            _ => Some(effect),
        }
    }

    /// What is to be done here of the effects of `tick`, which is confirmed.
    pub(super) fn confirm_effects(&mut self, tick: u64, outbox: Outbox, is_ours: bool) -> Outbox {
        let mut here = Outbox::new();
        for effect in outbox {
            let Some(effect) = self.for_here(effect, is_ours) else { continue };
            match (&effect, &mut self.input.saves) {
                (Effect::Save { name, value: Value::Nil, .. }, Some(saves)) => {
                    _ = std::sync::Arc::make_mut(saves).remove(name)
                }
                (Effect::Save { name, value, .. }, Some(saves)) => {
                    std::sync::Arc::make_mut(saves).insert(name.clone(), value.clone());
                }
                _ => {}
            }
            self.sounds.confirm(tick, effect, &mut here);
        }
        here
    }

    /// This machine's part of effects that come from no step, such as those of `on_quit`.
    pub fn own_effects(&self, outbox: Outbox) -> Outbox {
        outbox.into_iter().filter_map(|effect| self.for_here(effect, true)).collect()
    }
}
