//! Why a relay ends a connection.

use std::fmt;

use crate::base::limits::{MIB, ROOM_GAME_BYTES, ROOM_MACHINES, ROOM_MESSAGE_BYTES};

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NoSuchRoom,
    CodeInUse,
    RelayFull,
    Draining,
    TooManyTries,
    TooLarge,
    Malformed,
    Flooding,
    OtherProtocol,
    /// With the room's release.
    OtherRelease(String),
    RoomFull,
    HostOnly,
    GameTooLarge,
    WorldTooLarge,
    /// The same machine has connected again.
    Replaced,
    Closed,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NoSuchRoom => {
                "there is no room with that code. Check the link, or ask the host for a new one"
            }
            Self::CodeInUse => "there is already a room with that code. Host again for a new one",
            Self::RelayFull => "the relay is full. Try again later, or use another relay",
            Self::Draining => "the relay is shutting down, and opens no new rooms. Try again in a minute",
            Self::TooManyTries => "there have been too many wrong codes from this address. Wait a minute",
            Self::TooLarge => "a message was too large, so the relay closed the connection",
            Self::Malformed => "a message was malformed, so the relay closed the connection",
            Self::Flooding => "this machine sent too much too fast, so the relay closed the connection",
            Self::OtherProtocol => {
                "the relay is from another release of gamehost. Use the same release at both ends"
            }
            Self::OtherRelease(release) => {
                let release = release.escape_debug();
                return write!(
                    out,
                    "the room runs gamehost {release}, which is another release. Use that one"
                );
            }
            Self::RoomFull => return write!(out, "the room is full: it holds {ROOM_MACHINES} machines"),
            Self::HostOnly => "only the host can set, restart, pause or reload the game",
            Self::GameTooLarge => {
                return write!(
                    out,
                    "the game's files are over a room's limit of {} MiB",
                    ROOM_GAME_BYTES / MIB
                );
            }
            Self::WorldTooLarge => {
                let limit = ROOM_MESSAGE_BYTES / MIB;
                return write!(
                    out,
                    "the world cannot be sent: compressed, it is over the limit of {limit} MiB"
                );
            }
            Self::Replaced => "this seat was taken up again in another window",
            Self::Closed => "the room has closed",
        })
    }
}
