//! What passes between a machine and its room, in postcard's encoding. Neither end trusts the other.
//!
//! A machine numbers its own players and pads from 1, as it does offline, and the room gives them its numbers. So no
//! message can speak for another machine's player.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use super::files::{Entry, Manifest, Piece, Span};
pub use super::packed::Packed;
use super::refusal::Refusal;
pub use super::seats::Seats;
use super::wire::{blob, optional_blob};

/// A relay serves every release that has its version.
const SIGNATURE: &[u8] = b"gamehost room 1\n";
/// Of the program. Only machines of one release can share a room, since another may give other worlds.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
const HELLO_BYTES: usize = 256;

/// A connection's first message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    /// Whether it opens the room, as its host.
    pub opens: bool,
    pub release: String,
    /// A secret that the machine chose, by which it gets its seats back.
    pub token: u128,
}

impl Hello {
    pub fn to_bytes(&self) -> Vec<u8> {
        [SIGNATURE, &encode(self)].concat()
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        match bytes.strip_prefix(SIGNATURE) {
            _ if bytes.len() > HELLO_BYTES => Err(Refusal::TooLarge),
            Some(rest) => decode(rest).ok_or(Refusal::Malformed),
            None if bytes.starts_with(b"gamehost room ") => Err(Refusal::OtherProtocol),
            None => Err(Refusal::Malformed),
        }
    }
}

impl Refusal {
    /// The message to send before closing.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&ToMachine::Refused(self.to_string()))
    }
}

/// Counts the times that the host has given the room a world, so that what was meant for an earlier one can be told.
pub type Generation = u16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToRelay {
    /// They count from `tick`, or from the first after it that is not confirmed.
    Input {
        generation: Generation,
        tick: u64,
        events: Vec<Packed>,
    },
    /// Both are in milliseconds, by the machine's clock.
    Ping {
        sent: u32,
        round_trip: u16,
    },
    Checksum {
        generation: Generation,
        tick: u64,
        hash: u64,
    },
    /// For the room's world. `has` is the digest of the files that this machine has a world of its own for.
    Ask {
        has: Option<u64>,
    },
    /// The answer to `Share`, or nothing if the world is too large.
    Snapshot {
        request: u32,
        #[serde(with = "optional_blob")]
        snapshot: Option<Vec<u8>>,
    },
    Fetch(Vec<Span>),
    Pieces(Vec<Piece>),
    /// For everyone, from a machine that `Parted` called on.
    Testimony(#[serde(with = "blob")] Vec<u8>),
    /// Ticks a second, which a game's `clock.scale` changes.
    Pace(f64),
    Bye,
    /// From the host, or from a machine that was told to `Lead`.
    Start(Box<Start>),
    /// From the host. Nothing lets the room go on.
    Hold(Option<Hold>),
    /// From the host: one tick, though the room is held.
    Step,
    /// From a page that is closing, or only being loaded again: `Bye`, unless it is back in a few seconds.
    Unloading,
}

/// A world that replaces everyone's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    pub tick: u64,
    pub manifest: Manifest,
    /// `config.players`.
    pub players: Option<u8>,
    /// Step 1 waits for this many.
    pub awaited: u8,
    pub pace: f64,
    /// Who is present in it and what they hold, as events.
    pub input: Vec<Packed>,
    #[serde(with = "blob")]
    pub snapshot: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToMachine {
    /// It must stay first, so that every release can read it.
    Refused(String),
    Welcome,
    /// Ticks follow from the snapshot's.
    World {
        generation: Generation,
        manifest: Manifest,
        #[serde(with = "blob")]
        snapshot: Vec<u8>,
    },
    /// This machine's own `Start` is the room's world.
    Started {
        generation: Generation,
    },
    /// Confirms `quiet` ticks with no events, and then one with these. By then, `received` of this connection's `Input`
    /// messages had arrived.
    Ticks {
        quiet: u32,
        events: Vec<Packed>,
        received: u32,
    },
    Clock(Clock),
    /// This machine's, from the next tick.
    Seats(Seats),
    /// `at` is by the relay's clock. Each player's round trip to the relay is in milliseconds.
    Pong {
        sent: u32,
        at: f64,
        round_trips: Vec<(u8, u16)>,
    },
    /// Asks for a snapshot of the last tick that was confirmed.
    Share {
        request: u32,
    },
    /// Asks for a `Start`, since no other machine has a world.
    Lead,
    Fetch(Vec<Span>),
    Pieces(Vec<Piece>),
    /// Two machines' checksums differ at `tick`. Those two are the witnesses.
    Parted {
        tick: u64,
        is_witness: bool,
    },
    /// `is_leaders` if it is from the machine whose world the room goes on from.
    Testimony {
        is_leaders: bool,
        #[serde(with = "blob")]
        testimony: Vec<u8>,
    },
    NoSeat,
    HostLeft,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clock {
    /// `tick` was confirmed at the time `at`, by the relay's clock, and `pace` more are in each second.
    Running {
        tick: u64,
        at: f64,
        pace: f64,
    },
    Held(Hold),
}

/// Why a room confirms no ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hold {
    /// For a world, or new files, from the host.
    Loading,
    Paused,
    /// The host's game has an error.
    Failed,
    Waiting {
        present: u8,
        awaited: u8,
    },
    /// No machine that has the world is connected.
    Deserted,
}

/// Neither end goes by a pace outside this.
pub fn sane_pace(pace: f64) -> f64 {
    if pace.is_nan() { 60.0 } else { pace.clamp(0.05, 1000.0) }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}
