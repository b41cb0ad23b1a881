//! A recording, as a value.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::{self, REPLAY_BYTES};
use gamehost_engine::timeline::replay;
use gamehost_host::desktop::Desktop;
use gamehost_host::replay_files;

use super::error::Error;
use super::on_deep_stack;

/// A game's start and input, with checks of its worlds. It does not hold the game.
#[derive(Clone)]
pub struct Replay {
    pub(super) contents: Rc<replay::Replay>,
    pub(super) file: Option<PathBuf>,
}

impl Replay {
    /// Reads a file from [`Replay::write`], `--record`, F9, a crash or a playtest.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is from a newer release.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let contents = on_deep_stack(|| replay_files::read(&Desktop, path.as_ref()))?.into();
        Ok(Self { contents, file: Some(path.as_ref().to_owned()) })
    }

    /// As [`Replay::read`], from a file's bytes.
    ///
    /// # Errors
    /// If they are damaged, too many, or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        limits::check_bytes("the replay's size", bytes.len() as u64, REPLAY_BYTES).map_err(Error::usage)?;
        let blame = |(line, problem)| Fault::in_file(Path::new("replay"), Some(line), problem);
        Ok(Self {
            contents: on_deep_stack(|| replay::Replay::parse(bytes).map_err(blame))?.into(),
            file: None,
        })
    }

    /// Writes a file that `gamehost replay` plays. An old one is replaced only once this is whole.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        on_deep_stack(|| replay_files::write(&Desktop, path.as_ref(), &self.contents).map_err(Fault::usage))
    }

    /// The bytes of a file that expects its game beside it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let game = self.contents.game.file_name().unwrap_or_default().to_string_lossy();
        on_deep_stack(|| Ok(self.contents.text(game.into()).into())).unwrap_or_default()
    }

    /// The tick at which it starts: 0, or that of the last reload.
    pub fn first_tick(&self) -> u64 {
        self.contents.origin.tick()
    }

    /// The tick at which it ends.
    pub fn last_tick(&self) -> u64 {
        self.contents.end
    }
}
