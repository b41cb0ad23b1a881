//! `--record`: a replay that grows as the game is played.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Session;
use super::replay::{Check, Record, hashes, real_folder, to_line};
use crate::disk;
use crate::fault::Fault;

/// In real time and in game time, so that a kill loses less than a second of either.
const FLUSH_PERIOD: Duration = Duration::from_millis(500);

pub struct Recorder {
    path: PathBuf,
    written: Option<Written>,
}

struct Written {
    file: File,
    revision: u64,
    tick: u64,
    seconds: f64,
    when: Instant,
    files: BTreeMap<String, u64>,
}

impl Recorder {
    pub fn new(path: PathBuf) -> Self {
        Self { path, written: None }
    }

    /// Brings the file up to date if that is due. It starts afresh after a reload, or when the future is dropped.
    pub fn follow(&mut self, session: &Session) -> Result<(), Fault> {
        match &self.written {
            Some(written) if written.revision == session.revision => {
                let seconds = session.now.sim.clock.run_seconds() - written.seconds;
                if seconds >= FLUSH_PERIOD.as_secs_f64() - 1e-9 || written.when.elapsed() >= FLUSH_PERIOD {
                    self.append(session, None)?;
                }
                Ok(())
            }
            _ => self.start_afresh(session),
        }
    }

    /// Ends the file. If the next step failed, it is included, so that the replay fails too.
    pub fn finish(&mut self, session: &Session, next_step_failed: bool) -> Result<(), Fault> {
        self.follow(session)?;
        self.append(session, Some(session.known_end.max(session.tick() + u64::from(next_step_failed))))
    }

    fn start_afresh(&mut self, session: &Session) -> Result<(), Fault> {
        let replay = session.replay(session.tick())?;
        self.written = None;
        disk::write(&self.path, replay.body(&real_folder(&self.path)).as_bytes()).map_err(Fault::usage)?;
        let file = File::options().append(true).open(&self.path);
        self.written = Some(Written {
            file: file.map_err(|error| Fault::usage(disk::write_failed(&self.path, &error)))?,
            revision: session.revision,
            tick: session.tick(),
            seconds: session.now.sim.clock.run_seconds(),
            when: Instant::now(),
            files: replay.files,
        });
        Ok(())
    }

    fn append(&mut self, session: &Session, end: Option<u64>) -> Result<(), Fault> {
        let Some(written) = &mut self.written else { return Ok(()) };
        let mut records = Vec::new();
        for (path, hash) in hashes(session.newest.assets()) {
            if written.files.insert(path.clone(), hash).is_none() {
                records.push(Record::file(&path, hash));
            }
        }
        let inputs = |after, through| session.log.between(after, through).map(|event| Record::input(&event));
        if session.tick() > written.tick {
            records.extend(inputs(written.tick, session.tick()));
            records.push(Record::check(session.tick(), &Check::new(&session.world()?, &session.now.sim)));
            (written.tick, written.seconds) = (session.tick(), session.now.sim.clock.run_seconds());
        }
        if let Some(tick) = end {
            records.extend(inputs(written.tick, tick).chain([Record::End { tick }]));
        }
        written.when = Instant::now();
        let text: String = records.iter().map(to_line).collect();
        written
            .file
            .write_all(text.as_bytes())
            .map_err(|error| Fault::usage(disk::write_failed(&self.path, &error)))
    }
}
