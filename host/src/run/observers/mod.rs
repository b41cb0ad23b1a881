//! What follows a run to write something of it: a recording, a GIF, a screenshot or the last world.

mod recorder;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::timeline::Session;
use recorder::Recorder;

use super::options::RunOptions;
use super::status::Status;
use crate::capture::{GifWriter, write_png};
use crate::log::Log;
use crate::system::System;

pub trait Observer {
    /// The file that it writes.
    fn output(&self) -> Option<&Path>;

    /// After the start, each reload and each live step.
    fn follow(&mut self, _session: &Session, _has_stepped: bool) -> Result<(), ObserverError> {
        Ok(())
    }

    fn finish(self: Box<Self>, session: &Session, status: &Status) -> Result<(), Fault>;
}

pub enum ObserverError {
    /// The observer cannot go on, and so the run ends.
    Fatal(Fault),
    /// The game's own error.
    InDraw(Fault),
}

pub fn for_options(
    system: &'static dyn System,
    log: &Rc<dyn Log>,
    options: &RunOptions,
) -> Vec<Box<dyn Observer>> {
    let mut observers: Vec<Box<dyn Observer>> = Vec::new();
    if let Some(path) = options.record.clone() {
        observers.push(Box::new(Recorder::new(system, path)));
    }
    if let Some(path) = options.gif.clone() {
        observers.push(Box::new(Gif { system, path, writer: None }));
    }
    if let Some(path) = options.screenshot.clone() {
        observers.push(Box::new(Screenshot { system, path }));
    }
    if options.print_world {
        observers.push(Box::new(PrintWorld(log.clone())));
    }
    observers
}

struct Gif {
    system: &'static dyn System,
    path: PathBuf,
    /// Nothing until there has been a frame.
    writer: Option<GifWriter>,
}

impl Observer for Gif {
    fn output(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn follow(&mut self, session: &Session, has_stepped: bool) -> Result<(), ObserverError> {
        let trouble = |fault: Fault| {
            if fault.is_usage { ObserverError::Fatal(fault) } else { ObserverError::InDraw(fault) }
        };
        let (game, now) = (session.game(), session.now());
        match &mut self.writer {
            None => {
                self.writer = Some(GifWriter::begin(self.system, &self.path, game, now).map_err(trouble)?)
            }
            Some(writer) if has_stepped => writer.follow(game, now).map_err(trouble)?,
            Some(_) => {}
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Session, _: &Status) -> Result<(), Fault> {
        self.writer.map_or(Ok(()), GifWriter::finish)
    }
}

struct Screenshot {
    system: &'static dyn System,
    path: PathBuf,
}

impl Observer for Screenshot {
    fn output(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn finish(self: Box<Self>, session: &Session, status: &Status) -> Result<(), Fault> {
        if !status.can_draw() {
            return Ok(());
        }
        write_png(self.system, &self.path, &session.game().picture(session.now())?).map_err(Fault::usage)
    }
}

struct PrintWorld(Rc<dyn Log>);

impl Observer for PrintWorld {
    fn output(&self) -> Option<&Path> {
        None
    }

    fn finish(self: Box<Self>, session: &Session, _: &Status) -> Result<(), Fault> {
        self.0.print(&session.world_json()?)
    }
}
