//! The limits that protect a relay from its users. `docs/limits.md` states each one.

use gamehost_engine::base::limits::{MIB, ROOM_MESSAGE_BYTES};

/// From connecting to a whole request, and for a WebSocket to its first message.
pub const HANDSHAKE_SECONDS: f64 = 10.0;
pub const REQUEST_BYTES: usize = 16 * 1024;
pub const HELLO_BYTES: usize = 1024;
/// What may wait to be sent on one connection.
pub const QUEUE_BYTES: usize = 6 * ROOM_MESSAGE_BYTES;
/// How long a connection may take none of it.
pub const STALL_SECONDS: f64 = 60.0;
/// An address may try this many codes at once, and then one a second.
pub const TRIES: f64 = 60.0;
/// Pings and other frames that carry no message: this many, and one more each second.
pub const EMPTY_FRAMES: f64 = 100.0;
pub const DRAIN_SECONDS: u64 = 3600;

/// Those that an operator may change.
#[derive(Clone, Copy)]
pub struct Limits {
    pub rooms: usize,
    /// A school is often one address.
    pub rooms_an_address: usize,
    /// For rooms, and messages on their way in or out.
    pub memory: usize,
}

impl Limits {
    pub const USUAL: Self = Self { rooms: 1000, rooms_an_address: 50, memory: 1024 * MIB };

    pub fn connections(&self) -> usize {
        self.rooms.saturating_mul(8).max(256)
    }

    pub fn connections_an_address(&self) -> usize {
        self.rooms_an_address.saturating_mul(8).max(64)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::USUAL
    }
}
