//! One machine in a room, connected or not.

use std::collections::BTreeMap;

use crate::base::limits::{
    ROOM_BULK_BYTES_A_SECOND, ROOM_BYTES_A_SECOND, ROOM_GAME_BYTES, ROOM_INPUT_BYTES, ROOM_MESSAGES_A_SECOND,
};
use crate::online::protocol::{Seats, ToMachine, encode};
use crate::sim::input::Event;

/// A connection that has stalled delivers several seconds' worth at once.
const BURST_SECONDS: f64 = 10.0;

pub type ConnectionId = u64;

#[derive(Debug, PartialEq)]
pub enum Outgoing {
    Message(Vec<u8>),
    Close,
}

pub enum Stage {
    /// It has not asked for the world.
    Idle,
    Asking,
    /// A snapshot is on its way, and these follow it.
    Awaiting(Vec<Vec<u8>>),
    Playing,
}

/// A token bucket.
pub struct Allowance {
    left: f64,
    most: f64,
    a_second: f64,
    at: f64,
}

impl Allowance {
    fn new(a_second: usize, most: f64, now: f64) -> Self {
        Self { left: most, most, a_second: a_second as f64, at: now }
    }

    /// Says whether there was that much.
    pub fn spend(&mut self, amount: usize, now: f64) -> bool {
        self.left = (self.left + (now - self.at) * self.a_second).min(self.most) - amount as f64;
        self.at = now;
        self.left >= 0.0
    }
}

pub struct Machine {
    pub token: u128,
    pub connection: Option<ConnectionId>,
    pub stage: Stage,
    pub heard_at: f64,
    pub is_away: bool,
    /// It has been away so long that its players have left.
    pub is_gone: bool,
    /// In milliseconds, as it says.
    pub round_trip: u16,
    /// Input for ticks after the next.
    pub early: BTreeMap<u64, Vec<Event>>,
    pub early_bytes: usize,
    /// The `Input` messages of this connection.
    pub received: u32,
    /// What it was last told.
    pub seats: Seats,
    /// It gets no other snapshot before this, since each costs every machine a rebuilt world.
    pub next_snapshot_at: f64,
    /// The digest of the files that it says it has a world of its own for.
    pub has_world_for: Option<u64>,
    /// Whether it has ever been asked for a world. The answer may still be on its way when the need has passed.
    pub was_asked_for_bulk: bool,
    pub messages: Allowance,
    pub bytes: Allowance,
    /// For worlds and files, both ways.
    pub bulk: Allowance,
    outgoing: Vec<Vec<u8>>,
}

impl Machine {
    pub fn new(token: u128, now: f64) -> Self {
        let burst = |a_second: usize| a_second as f64 * BURST_SECONDS;
        Self {
            token,
            connection: None,
            stage: Stage::Idle,
            heard_at: now,
            is_away: false,
            is_gone: false,
            round_trip: 0,
            early: BTreeMap::new(),
            early_bytes: 0,
            received: 0,
            seats: Seats::default(),
            next_snapshot_at: now,
            has_world_for: None,
            was_asked_for_bulk: false,
            messages: Allowance::new(ROOM_MESSAGES_A_SECOND, burst(ROOM_MESSAGES_A_SECOND), now),
            bytes: Allowance::new(
                ROOM_BYTES_A_SECOND,
                burst(ROOM_BYTES_A_SECOND) + 2.0 * ROOM_INPUT_BYTES as f64,
                now,
            ),
            bulk: Allowance::new(ROOM_BULK_BYTES_A_SECOND, 2.0 * ROOM_GAME_BYTES as f64, now),
            outgoing: Vec::new(),
        }
    }

    pub fn connect(&mut self, connection: ConnectionId, now: f64) {
        (self.connection, self.heard_at, self.is_gone) = (Some(connection), now, false);
    }

    pub fn disconnect(&mut self) -> Option<ConnectionId> {
        (self.stage, self.received, self.seats) = (Stage::Idle, 0, Seats::default());
        (self.early, self.early_bytes) = Default::default();
        self.connection.take()
    }

    pub fn send(&mut self, message: &ToMachine) {
        if self.connection.is_some() {
            self.outgoing.push(encode(message));
        }
    }

    pub fn ask_for_bulk(&mut self, request: &ToMachine) {
        self.was_asked_for_bulk = true;
        self.send(request);
    }

    /// For a message that makes sense only after the world that it follows.
    pub fn stream(&mut self, message: &ToMachine) {
        match &mut self.stage {
            Stage::Playing => self.send(message),
            Stage::Awaiting(backlog) => backlog.push(encode(message)),
            Stage::Idle | Stage::Asking => {}
        }
    }

    /// Sends its world, and what has waited for that.
    pub fn play_from(&mut self, world: &ToMachine) {
        self.send(world);
        if let Stage::Awaiting(backlog) = std::mem::replace(&mut self.stage, Stage::Playing) {
            self.outgoing.extend(backlog);
        }
    }

    pub fn take_outgoing(&mut self, all: &mut Vec<(ConnectionId, Outgoing)>) {
        if let Some(connection) = self.connection {
            all.extend(self.outgoing.drain(..).map(|message| (connection, Outgoing::Message(message))));
        }
    }

    pub fn bytes(&self) -> usize {
        let backlog = if let Stage::Awaiting(backlog) = &self.stage { &backlog[..] } else { &[] };
        size_of::<Self>() + self.early_bytes + backlog.iter().map(Vec::len).sum::<usize>()
    }
}
