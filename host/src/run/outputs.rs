//! Delivering an outbox.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, quoted, shortened};
use gamehost_engine::game::GameCode;
use gamehost_engine::game::outbox::{Effect, Outbox, RoomRequest};
use gamehost_engine::game::probe::Probe;
use gamehost_engine::timeline::Session;
use gamehost_engine::value::Value;

use crate::log::Log;
use crate::save_folder::SaveFolder;

/// A driver that never asks must not fill the memory.
const TRANSCRIPT_LINES: usize = 10_000;

/// What a game has printed, and the sounds that it has started.
#[derive(Default)]
pub struct Transcript {
    pub printed: Vec<String>,
    pub sounds: Vec<String>,
}

/// Pauses a run after a step that a debugger may want to stop in.
pub trait Tripwire {
    /// Before each live step. Gives the probe to run it with.
    fn arm(&self, session: &Session) -> Option<Rc<Probe>>;

    /// After it. It may keep effects back.
    fn is_tripped(&self, session: &Session, outbox: &mut Outbox) -> bool;
}

pub struct Outputs {
    log: Rc<dyn Log>,
    /// `None` where nothing may be written.
    pub saves: Option<SaveFolder>,
    pub prints_to_stderr: bool,
    /// What a window has yet to do. Without one, there is no queue.
    pub for_window: Option<Outbox>,
    /// Whether that includes showing prints and warnings.
    pub shows_notes: bool,
    /// What `--wav` has yet to mix. Without it, there is no queue.
    pub(super) heard: Option<Outbox>,
    /// Since a driver last asked.
    pub transcript: Option<Transcript>,
    /// Whether warnings about the code are said here, or are left for whoever gathers those of many games.
    pub says_warnings: bool,
    /// What `app.send` has sent. Where nobody listens, there is no queue.
    pub messages: Option<Vec<Value>>,
    /// Why each of an embedder's effects failed, for the owner to report.
    pub failed_calls: Vec<Problem>,
    /// The first of each kind, for the owner to act on.
    pub room_requests: Vec<RoomRequest>,
    pub tripwire: Option<Box<dyn Tripwire>>,
    pub(super) has_tripped: bool,
    /// Spares the disk when a game saves the same value in every step.
    written: BTreeMap<String, Value>,
    /// The newest value of each save whose last write failed.
    unwritten: BTreeMap<String, Value>,
}

impl Outputs {
    pub fn new(log: Rc<dyn Log>) -> Self {
        let (written, unwritten) = Default::default();
        Self {
            log,
            saves: None,
            prints_to_stderr: false,
            for_window: None,
            shows_notes: false,
            heard: None,
            transcript: None,
            says_warnings: true,
            messages: None,
            failed_calls: Vec::new(),
            room_requests: Vec::new(),
            tripwire: None,
            has_tripped: false,
            written,
            unwritten,
        }
    }

    pub fn save_in(&mut self, folder: Option<SaveFolder>) {
        if self.saves.as_ref().map(SaveFolder::path) != folder.as_ref().map(SaveFolder::path) {
            // They belong to the old folder's game.
            if let Some(problem) = self.retry_saves() {
                self.log.say(&problem);
            }
            self.unwritten.clear();
        }
        self.saves = folder;
        self.written.clear();
    }

    /// Each reload must come here before its outbox does, or it may replace a save that it cannot read.
    pub fn note_code(&self, game: &GameCode) {
        if let Some(folder) = &self.saves {
            folder.note_code(game);
        }
    }

    /// Fails only if stdout has gone, and delivers the rest even then.
    pub fn deliver(&mut self, outbox: Outbox) -> Result<(), Fault> {
        let (mut result, mut saves) = (Ok(()), BTreeMap::new());
        for effect in outbox {
            self.copy_out(&effect);
            match effect {
                Effect::Print(line) if !self.prints_to_stderr => {
                    result = result.and_then(|()| self.log.print(&line))
                }
                Effect::Print(line) | Effect::Warning(line) => self.log.say(&line),
                Effect::Save { name, value, player: None } => _ = saves.insert(name, value),
                // It belongs to another machine.
                Effect::Save { .. } => {}
                Effect::Call(call) => self.failed_calls.extend(call().err()),
                Effect::Room(request) => {
                    let is_new =
                        self.room_requests.iter().all(|it| discriminant(it) != discriminant(&request));
                    self.room_requests.extend(is_new.then_some(request));
                }
                Effect::Message(message) => {
                    if let Some(queue) = &mut self.messages {
                        queue.push(message);
                    }
                }
                other => {
                    if let Some(queue) = &mut self.for_window {
                        queue.push(other);
                    }
                }
            }
        }
        for (name, value) in saves {
            self.save(name, value);
        }
        result
    }

    fn copy_out(&mut self, effect: &Effect) {
        if let Some(queue) = self.for_window.as_mut().filter(|_| self.shows_notes && effect.text().is_some())
        {
            queue.push(effect.clone());
        }
        if let (Effect::Sound(_) | Effect::Restarted, Some(heard)) = (effect, &mut self.heard) {
            heard.push(effect.clone());
        }
        match (effect, &mut self.transcript) {
            (Effect::Print(line), Some(transcript)) if transcript.printed.len() < TRANSCRIPT_LINES => {
                transcript.printed.push(shortened(line, TRANSCRIPT_LINES))
            }
            (Effect::Sound(command), Some(transcript)) if transcript.sounds.len() < TRANSCRIPT_LINES => {
                transcript.sounds.extend(command.played())
            }
            _ => {}
        }
    }

    fn save(&mut self, name: String, value: Value) {
        let Some(folder) = &self.saves else { return };
        let exactly = |value| serde_json::to_string(value).ok();
        if self.written.get(&name).is_some_and(|written| exactly(written) == exactly(&value)) {
            self.unwritten.remove(&name);
            return;
        }
        let mut warnings = Vec::new();
        match folder.write(&name, &value, &mut |warning| warnings.push(warning)) {
            Ok(()) => {
                self.unwritten.remove(&name);
                self.written.insert(name, value);
            }
            Err(problem) => warnings.extend(self.unwritten.insert(name, value).is_none().then_some(problem)),
        }
        for warning in warnings {
            self.copy_out(&Effect::Warning(warning.to_string()));
            self.log.say(&warning);
        }
    }

    /// A last try at the saves that could not be written, since the disk may have room by now. Says which are lost.
    pub fn retry_saves(&mut self) -> Option<Problem> {
        let folder = self.saves.as_ref()?;
        let mut warn = |warning: Problem| self.log.say(&warning);
        let lost =
            self.unwritten.iter().filter(|(name, value)| folder.write(name, value, &mut warn).is_err());
        let names: Vec<_> = lost.map(|(name, _)| quoted(name)).collect();
        (!names.is_empty()).then(|| {
            Problem::new(format!(
                "{}: these saves were not written: {}",
                folder.path().display(),
                shortened(&names.join(", "), 400)
            ))
        })
    }
}
