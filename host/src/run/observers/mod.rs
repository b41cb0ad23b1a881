//! What follows a run to write something of it: a recording, a GIF, its sound, a screenshot or the last world.

mod recorder;

use std::path::{Path, PathBuf};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::outbox::Outbox;
use gamehost_engine::timeline::Session;
use recorder::Recorder;

use super::Run;
use super::options::RunOptions;
#[cfg(not(target_family = "wasm"))]
use crate::capture::wav::WavWriter;
use crate::capture::{GifWriter, write_png};
use crate::system::System;

pub enum Observer {
    Recording(Box<Recorder>),
    /// There is no writer until there has been a frame.
    Gif(PathBuf, Option<Box<GifWriter>>),
    #[cfg(not(target_family = "wasm"))]
    Wav(PathBuf, Option<Box<WavWriter>>),
    Screenshot(PathBuf),
    PrintWorld,
}

impl Observer {
    pub fn for_options(options: &RunOptions) -> Vec<Self> {
        let observers = [
            options.record.clone().map(|path| Self::Recording(Recorder::new(path).into())),
            options.gif.clone().map(|path| Self::Gif(path, None)),
            #[cfg(not(target_family = "wasm"))]
            options.wav.clone().map(|path| Self::Wav(path, None)),
            options.screenshot.clone().map(Self::Screenshot),
            options.print_world.then_some(Self::PrintWorld),
        ];
        observers.into_iter().flatten().collect()
    }

    /// The file that it writes.
    pub fn output(&self) -> Option<&Path> {
        match self {
            Self::Recording(recorder) => Some(&recorder.path),
            Self::Gif(path, _) | Self::Screenshot(path) => Some(path),
            #[cfg(not(target_family = "wasm"))]
            Self::Wav(path, _) => Some(path),
            Self::PrintWorld => None,
        }
    }

    /// After the start, each reload and each live step. `heard` has the sounds since the last call.
    #[cfg_attr(target_family = "wasm", allow(unused_variables, clippy::ptr_arg))]
    pub fn follow(
        &mut self,
        system: &dyn System,
        session: &Session,
        has_stepped: bool,
        heard: &mut Outbox,
    ) -> Result<(), Fault> {
        let (game, now) = (session.game(), session.now());
        match self {
            Self::Recording(recorder) => recorder.update(system, session)?,
            // A page asks for none, and saying so keeps the encoder out of its runtime.
            Self::Gif(..) if cfg!(target_family = "wasm") => {}
            Self::Gif(path, writer @ None) => {
                *writer = Some(GifWriter::begin(system, path, game, now)?.into())
            }
            Self::Gif(_, Some(writer)) if has_stepped => writer.follow(game, now)?,
            #[cfg(not(target_family = "wasm"))]
            Self::Wav(path, writer) => {
                let writer = match writer {
                    Some(writer) => writer,
                    None => writer.insert(WavWriter::begin(system, path)?.into()),
                };
                writer.follow(session, has_stepped, std::mem::take(heard))?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(self, run: &Run, session: &Session) -> Result<(), Fault> {
        match self {
            Self::Recording(recorder) => recorder.finish(run.system, session, run.status.next_step_fails()),
            Self::Gif(_, Some(writer)) if !cfg!(target_family = "wasm") => writer.finish(),
            #[cfg(not(target_family = "wasm"))]
            Self::Wav(_, Some(writer)) => writer.finish(),
            Self::Screenshot(path) if run.status.can_draw() => {
                write_png(run.system, &path, &session.game().picture(session.now())?).map_err(Fault::usage)
            }
            Self::PrintWorld => run.log.print(&session.world_json()?),
            _ => Ok(()),
        }
    }
}
