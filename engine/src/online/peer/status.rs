//! What a machine can tell of its room.

use std::collections::BTreeMap;

use super::connection::Arrival;
use super::{Peer, Stage};
use crate::game::Here;
use crate::online::protocol::{Hold, ToMachine};
use crate::online::seats::Seats;

/// Counts since the start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    /// Calls of `predict` in a room that was running, and those that could not go as far as they should.
    pub frames: u64,
    pub stalls: u64,
    pub rollbacks: u64,
    pub predicted_steps: u64,
    /// Bytes both ways, with each message's WebSocket header.
    pub traffic: u64,
    /// Now, in ticks and in seconds.
    pub delay: u64,
    pub round_trip: f64,
}

impl Peer {
    /// For `draw`. It has no `room`, which needs the link.
    pub fn here(&self) -> Here {
        let ping =
            |(player, theirs): &(u8, u16)| (*player, self.timing.round_trip + f64::from(*theirs) / 1000.0);
        let pings: BTreeMap<_, _> = self.round_trips.iter().map(ping).collect();
        let is_seated = self.is_host() && !self.is_playing() && self.seats.0.is_empty();
        let players = (!is_seated).then(|| self.seats.0.values().copied().collect());
        Here { players, pings, ..Here::default() }
    }

    /// Whether it has the room's world.
    pub fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Playing | Stage::Stuck(_))
            || (self.stage == Stage::Starting && self.is_open())
    }

    /// Whether the room has ever had this machine's world, or given it one.
    pub fn is_open(&self) -> bool {
        self.told_pace > 0.0
    }

    /// Whether the session is the room's, or is about to be, so that nothing else may step it.
    pub fn has_session(&self) -> bool {
        self.is_open() || self.stage == Stage::Starting
    }

    /// The room's number for each of this machine's players.
    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    pub fn is_reconnecting(&self) -> bool {
        self.connection.was_welcomed() && self.stage == Stage::Connecting
    }

    /// Whether `tick` is the last that it is to run.
    pub fn is_done(&self, tick: u64) -> bool {
        self.options.last_tick.is_some_and(|last| tick >= last)
    }

    pub fn has_ended(&self) -> bool {
        self.stage == Stage::Ended
    }

    /// Why the room confirms no ticks, if it does not.
    pub fn held_for(&self) -> Option<Hold> {
        self.timing.hold().filter(|_| self.is_playing())
    }

    /// From 0 to 1, while the room's files are coming.
    pub fn download(&self) -> Option<f64> {
        let Some(Arrival::Message(ToMachine::World { manifest, .. })) = self.inbox.front() else {
            return None;
        };
        self.files.is_fetching.then(|| self.files.store.progress(manifest))
    }

    /// Whether the game came from the room, and so must keep its saves apart.
    pub fn is_downloaded(&self) -> bool {
        self.files.is_downloaded()
    }

    pub fn statistics(&self) -> Statistics {
        Statistics {
            rollbacks: self.prediction.rollbacks,
            predicted_steps: self.prediction.steps,
            traffic: self.connection.traffic,
            delay: self.timing.delay,
            round_trip: self.timing.round_trip,
            ..self.statistics
        }
    }
}
