//! What only this machine knows of the players. No step can see it.

use std::collections::BTreeMap;

use crate::sim::players::{Players, Presence};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Here {
    /// Those at this machine, with its first player first. `None` is everyone present.
    pub players: Option<Vec<u8>>,
    /// In seconds, for those elsewhere.
    pub pings: BTreeMap<u8, f64>,
    pub room: Option<RoomInfo>,
}

/// What `app.room` gives.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomInfo {
    pub status: &'static str,
    pub code: Option<String>,
    pub link: Option<String>,
    pub error: Option<String>,
}

impl RoomInfo {
    pub fn failed(error: String) -> Self {
        Self { status: "failed", error: Some(error), ..Self::default() }
    }
}

impl Here {
    pub fn has(&self, player: u8) -> bool {
        self.players.as_ref().is_none_or(|here| here.contains(&player))
    }

    /// Those here who have joined the world, with the machine's first player first.
    pub fn joined(&self, players: &Players) -> Vec<u8> {
        let joined: Vec<_> = players.with(Presence::Joined).collect();
        match &self.players {
            Some(here) => here.iter().copied().filter(|player| joined.contains(player)).collect(),
            None => joined,
        }
    }

    /// The one whose camera a frame starts with.
    pub fn first(&self, players: &Players) -> Option<u8> {
        match &self.players {
            Some(here) => here.first().copied(),
            None if players.has_begun => players.present().next(),
            None => Some(1),
        }
    }
}
