//! Online play, with no socket or clock of its own. `docs/online.md` describes it.
//!
//! A `Room` runs no game. It gives each event a tick, and confirms ticks at a steady pace. On each machine a `Peer`
//! steps a session through the confirmed ticks, and predicts the rest of the way to the present. Times are seconds from
//! any fixed moment.

mod difference;
mod files;
mod invite;
mod packed;
mod peer;
pub mod protocol;
mod refusal;
mod room;
mod seats;
pub mod simulation;
mod snapshot;
mod socket;
mod wire;

pub use difference::{Side, difference};
pub use invite::{Code, Invite};
pub use peer::{Dial, ListFiles, News, PING_SECONDS, Peer, PeerOptions, Prediction, Slot, Statistics};
pub use protocol::{Hello, Hold};
pub use refusal::Refusal;
pub use room::{ConnectionId, Outgoing, Room};
pub use socket::{Conditions, Received, Socket};
