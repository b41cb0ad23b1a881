//! A run that may be ended with no warning, as a browser ends a hidden tab.

use std::path::Path;

use gamehost_engine::game::outbox::Effect;
use gamehost_engine::value::Value;

use super::Run;
use crate::save_folder::SaveFolder;

impl Run {
    /// Where this run keeps its saves, if it does.
    pub fn save_folder(&self) -> Option<&Path> {
        self.outputs.saves.as_ref().map(SaveFolder::path)
    }

    /// Writes the saves that `on_quit` would, with no other effect, so the game can go on. Gives their names.
    pub fn save_as_if_quitting(&mut self) -> Vec<String> {
        // A guest's world has the host's saves, and its own players' come back from the room.
        let is_live = self.status.fault().is_none() && !self.is_guest() && !self.only_visits();
        let Some(session) = self.session.as_ref().filter(|session| is_live && !session.is_in_the_past())
        else {
            return Vec::new();
        };
        // Its error is for the real end to report.
        let mut outbox = session.game().quit(session.now()).unwrap_or_default();
        outbox.retain(|effect| matches!(effect, Effect::Save { .. } | Effect::Warning(_)));
        let name = |effect: &Effect| match effect {
            Effect::Save { name, player: None, .. } => Some(name.clone()),
            _ => None,
        };
        let names = outbox.iter().filter_map(name).collect();
        self.deliver(outbox);
        names
    }

    /// Undoes `save_as_if_quitting`, since the game did go on.
    pub fn take_back_saves(&mut self, names: Vec<String>) {
        let Some(session) = &self.session else { return };
        let saves = &session.now().sim.saves;
        let restore = |name: String| {
            let value = saves.get(&name).cloned().unwrap_or(Value::Nil);
            Effect::Save { name, value, player: None }
        };
        let outbox = names.into_iter().map(restore).collect();
        self.deliver(outbox);
    }
}
