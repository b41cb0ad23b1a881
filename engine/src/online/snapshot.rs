//! A moment on its way to another machine.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::refusal::Refusal;
use crate::base::fault::Fault;
use crate::base::limits::{MIB, REPLAY_BYTES, ROOM_MESSAGE_BYTES};
use crate::base::problem::{Problem, Result, shortened};
use crate::game::ambience::Ambience;
use crate::timeline::Session;
use crate::timeline::replay::{Origin, Replay};
use crate::value::exact;

/// Leaves room for the list of files.
const MOST_BYTES: usize = ROOM_MESSAGE_BYTES - 4 * MIB;

pub struct Snapshot {
    pub origin: Origin,
    pub ambience: Ambience,
}

impl Snapshot {
    /// The session's present. It goes as a replay of no steps, so it is read with all of a replay's checks.
    pub fn write(session: &Session) -> Result<Vec<u8>, Fault> {
        let replay = Replay::new(session.game(), session.origin_now()?).text(String::new());
        let bytes = deflate(&(replay, session.ambience()));
        bytes.ok_or_else(|| Fault::failure(Problem::new(Refusal::WorldTooLarge.to_string())))
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let damaged =
            |why: &str| Problem::new(format!("the room's world is damaged: {}", shortened(why, 200)));
        let (replay, ambience): (String, Ambience) =
            inflate(bytes, REPLAY_BYTES).ok_or_else(|| damaged("it cannot be unpacked"))?;
        let replay = Replay::parse(replay.as_bytes()).map_err(|(_, problem)| damaged(&problem.message))?;
        Ok(Self { origin: replay.origin, ambience })
    }
}

/// Nothing if it would not fit a message.
pub fn deflate(contents: &impl Serialize) -> Option<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&serde_json::to_vec(contents).ok()?).ok()?;
    encoder.finish().ok().filter(|bytes| bytes.len() <= MOST_BYTES)
}

pub fn inflate<T: DeserializeOwned>(bytes: &[u8], most: usize) -> Option<T> {
    let mut json = Vec::new();
    DeflateDecoder::new(bytes).take(most as u64).read_to_end(&mut json).ok()?;
    exact::parse(&json).ok()
}
