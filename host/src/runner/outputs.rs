//! Delivering an outbox.

use std::collections::{BTreeMap, BTreeSet};

use crate::fault::Fault;
use crate::outbox::{Effect, Outbox};
use crate::saves::SaveFolder;
use crate::terminal;
use crate::value::Value;

#[derive(Default)]
pub struct Outputs {
    /// `None` where nothing may be written.
    pub saves: Option<SaveFolder>,
    pub prints_to_stderr: bool,
    /// What a window has yet to do. Without one, there is no queue.
    pub for_window: Option<Outbox>,
    /// Spares the disk when a game saves the same value in every step.
    written: BTreeMap<String, Value>,
    unwritable: BTreeSet<String>,
}

impl Outputs {
    pub fn save_in(&mut self, folder: Option<SaveFolder>) {
        self.saves = folder;
        self.written.clear();
    }

    /// Fails only if stdout has gone, and delivers the rest even then.
    pub fn deliver(&mut self, outbox: Outbox) -> Result<(), Fault> {
        let (mut result, mut saves) = (Ok(()), BTreeMap::new());
        for effect in outbox {
            match effect {
                Effect::Print(line) if !self.prints_to_stderr => {
                    result = result.and_then(|()| terminal::print(line))
                }
                Effect::Print(line) | Effect::Warning(line) => terminal::say(line),
                Effect::Save { name, value } => _ = saves.insert(name, value),
                other => self.for_window.iter_mut().for_each(|queue| queue.push(other.clone())),
            }
        }
        saves.into_iter().for_each(|(name, value)| self.save(name, value));
        result
    }

    fn save(&mut self, name: String, value: Value) {
        let Some(folder) = &self.saves else { return };
        let exactly = |value| serde_json::to_string(value).ok();
        if self.written.get(&name).is_some_and(|written| exactly(written) == exactly(&value)) {
            return;
        }
        match folder.write(&name, &value) {
            Ok(()) => {
                self.unwritable.remove(&name);
                self.written.insert(name, value);
            }
            Err(problem) if self.unwritable.insert(name) => terminal::say(problem),
            Err(_) => {}
        }
    }
}
