//! `--record`: a replay file that grows as the game is played.

use std::io::Write;
use std::path::PathBuf;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::recording::Recording;

use crate::replay_files::name_of_game;
use crate::system::{System, write_failed};

/// In real time and in game time, so that a kill loses less than a second of either.
const FLUSH_SECONDS: f64 = 0.5;

pub struct Recorder {
    pub path: PathBuf,
    open: Option<(Recording, Box<dyn Write>)>,
    flushed_at: f64,
}

impl Recorder {
    pub fn new(path: PathBuf) -> Self {
        Self { path, open: None, flushed_at: 0.0 }
    }

    /// Brings the file up to date if that is due. It starts afresh after a reload, or when the future is dropped.
    pub fn update(&mut self, system: &dyn System, session: &Session) -> Result<(), Fault> {
        let Some((recording, _)) =
            self.open.as_ref().filter(|(recording, _)| recording.is_still_true(session))
        else {
            return self.start_afresh(system, session);
        };
        let behind = recording.seconds_behind(session).max(system.seconds() - self.flushed_at);
        if behind < FLUSH_SECONDS - 1e-9 {
            return Ok(());
        }
        self.flushed_at = system.seconds();
        self.append(|recording| recording.catch_up(session))
    }

    fn start_afresh(&mut self, system: &dyn System, session: &Session) -> Result<(), Fault> {
        let game = name_of_game(system, &session.game().options.location.path(), &self.path);
        let (recording, text) = Recording::begin(session, game)?;
        self.open = None;
        system.write(&self.path, text.as_bytes()).map_err(Fault::usage)?;
        let file =
            system.append(&self.path).map_err(|error| Fault::usage(write_failed(&self.path, &error)))?;
        (self.open, self.flushed_at) = (Some((recording, file)), system.seconds());
        Ok(())
    }

    fn append(&mut self, lines: impl FnOnce(&mut Recording) -> Result<String, Fault>) -> Result<(), Fault> {
        let Some((recording, file)) = &mut self.open else { return Ok(()) };
        file.write_all(lines(recording)?.as_bytes())
            .map_err(|error| Fault::usage(write_failed(&self.path, &error)))
    }

    pub fn finish(
        mut self,
        system: &dyn System,
        session: &Session,
        next_step_fails: bool,
    ) -> Result<(), Fault> {
        self.update(system, session)?;
        self.append(|recording| recording.end(session, next_step_fails))
    }
}
