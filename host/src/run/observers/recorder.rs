//! `--record`: a replay file that grows as the game is played.

use std::io::Write;
use std::path::{Path, PathBuf};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::recording::Recording;

use super::{Observer, ObserverError};
use crate::replay_files::name_of_game;
use crate::run::status::Status;
use crate::system::{System, write_failed};

/// In real time and in game time, so that a kill loses less than a second of either.
const FLUSH_SECONDS: f64 = 0.5;

pub struct Recorder {
    system: &'static dyn System,
    path: PathBuf,
    open: Option<(Recording, Box<dyn Write>)>,
    flushed_at: f64,
}

impl Recorder {
    pub fn new(system: &'static dyn System, path: PathBuf) -> Self {
        Self { system, path, open: None, flushed_at: 0.0 }
    }

    /// Brings the file up to date if that is due. It starts afresh after a reload, or when the future is dropped.
    fn update(&mut self, session: &Session) -> Result<(), Fault> {
        let Some((recording, _)) =
            self.open.as_ref().filter(|(recording, _)| recording.is_still_true(session))
        else {
            return self.start_afresh(session);
        };
        let behind = recording.seconds_behind(session).max(self.system.seconds() - self.flushed_at);
        if behind < FLUSH_SECONDS - 1e-9 {
            return Ok(());
        }
        self.append(|recording| recording.catch_up(session))
    }

    fn start_afresh(&mut self, session: &Session) -> Result<(), Fault> {
        let game = name_of_game(self.system, &session.game().options.location.path(), &self.path);
        let (recording, text) = Recording::begin(session, game)?;
        self.open = None;
        self.system.write(&self.path, text.as_bytes()).map_err(Fault::usage)?;
        let file =
            self.system.append(&self.path).map_err(|error| Fault::usage(write_failed(&self.path, &error)))?;
        (self.open, self.flushed_at) = (Some((recording, file)), self.system.seconds());
        Ok(())
    }

    fn append(&mut self, lines: impl FnOnce(&mut Recording) -> Result<String, Fault>) -> Result<(), Fault> {
        let Some((recording, file)) = &mut self.open else { return Ok(()) };
        self.flushed_at = self.system.seconds();
        file.write_all(lines(recording)?.as_bytes())
            .map_err(|error| Fault::usage(write_failed(&self.path, &error)))
    }
}

impl Observer for Recorder {
    fn output(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn follow(&mut self, session: &Session, _: bool) -> Result<(), ObserverError> {
        self.update(session).map_err(ObserverError::Fatal)
    }

    fn finish(mut self: Box<Self>, session: &Session, status: &Status) -> Result<(), Fault> {
        self.update(session)?;
        self.append(|recording| recording.end(session, status.next_step_fails()))
    }
}
