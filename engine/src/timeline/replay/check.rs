//! What a replay knows of the game at one tick.

use std::collections::BTreeMap;

use crate::base::fault::Fault;
use crate::sim::SimState;
use crate::timeline::Session;
use crate::value::Value;

pub const WORLD: &str = "world";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub world: u64,
    /// By part. Version 1 has none, and hashes its world another way.
    pub state: Option<BTreeMap<String, u64>>,
}

impl Check {
    pub fn new(world: &Value, state: &SimState) -> Self {
        Self { world: world.fingerprint(), state: Some(state.hashes()) }
    }

    /// `WORLD`, or else the first part of the state that is not as it was.
    pub fn differing_part(&self, session: &Session) -> Result<Option<&str>, Fault> {
        let world = session.world()?;
        let Some(state) = &self.state else {
            let hash = world.version_1_fingerprint().map_err(|problem| session.game().blame("", problem))?;
            return Ok((hash != self.world).then_some(WORLD));
        };
        if world.fingerprint() != self.world {
            return Ok(Some(WORLD));
        }
        let now = session.now().sim.hashes();
        Ok(state.iter().find(|(part, hash)| now.get(*part) != Some(hash)).map(|(part, _)| part.as_str()))
    }
}
