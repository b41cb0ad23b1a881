//! A replay's text, made piece by piece as the game is played.

use std::collections::BTreeMap;

use super::Session;
use super::replay::{Check, Record, hashes, to_line};
use crate::base::fault::Fault;

/// What has been given out so far.
pub struct Recording {
    revision: u64,
    tick: u64,
    seconds: f64,
    files: BTreeMap<String, u64>,
}

impl Recording {
    /// With the text up to now, for a file that knows its game as `game`.
    pub fn begin(session: &Session, game: String) -> Result<(Self, String), Fault> {
        let replay = session.replay(session.tick())?;
        let text = replay.body(game);
        let seconds = session.now.sim.clock.run_seconds();
        Ok((
            Self { revision: session.extent.revision(), tick: session.tick(), seconds, files: replay.files },
            text,
        ))
    }

    /// It is not after a reload, or once the future is dropped.
    pub fn is_still_true(&self, session: &Session) -> bool {
        self.revision == session.extent.revision()
    }

    /// In game time.
    pub fn seconds_behind(&self, session: &Session) -> f64 {
        session.now.sim.clock.run_seconds() - self.seconds
    }

    /// The lines that bring it up to now.
    pub fn catch_up(&mut self, session: &Session) -> Result<String, Fault> {
        let mut records = Vec::new();
        for (path, hash) in hashes(session.newest.assets()) {
            if self.files.insert(path.clone(), hash).is_none() {
                records.push(Record::file(&path, hash));
            }
        }
        if session.tick() > self.tick {
            records.extend(self.inputs(session, session.tick()));
            records.push(Record::check(session.tick(), &Check::new(&session.world()?, &session.now.sim)));
            (self.tick, self.seconds) = (session.tick(), session.now.sim.clock.run_seconds());
        }
        Ok(records.iter().map(to_line).collect())
    }

    /// Its last lines. If the next step failed, that is included, so that the replay fails too.
    pub fn end(&mut self, session: &Session, next_step_failed: bool) -> Result<String, Fault> {
        let mut text = self.catch_up(session)?;
        let tick = session.extent.played().max(session.tick() + u64::from(next_step_failed));
        text.extend(self.inputs(session, tick).chain([Record::End { tick }]).map(|record| to_line(&record)));
        Ok(text)
    }

    fn inputs(&self, session: &Session, through: u64) -> impl Iterator<Item = Record> {
        session.log.between(self.tick, through).map(|event| Record::input(&event))
    }
}
