//! What a replay knows of the game at one tick.

use std::collections::BTreeMap;

use crate::base::fault::Fault;
use crate::base::problem::Result;
use crate::sim::SimState;
use crate::timeline::Session;
use crate::value::Value;

pub const WORLD: &str = "world";

#[derive(Clone, Debug)]
pub struct Check {
    pub world: u64,
    /// How that was hashed.
    pub fingerprint: fn(&Value) -> Result<u64>,
    /// By part. One that is left out is not checked.
    pub state: BTreeMap<String, u64>,
}

impl Check {
    pub fn new(world: &Value, state: &SimState) -> Self {
        Self::of_hashes(world.fingerprint(), state.hashes())
    }

    pub(super) fn of_hashes(world: u64, state: BTreeMap<String, u64>) -> Self {
        Self { world, fingerprint: |world| Ok(world.fingerprint()), state }
    }

    /// `WORLD`, or else the first part of the state that is not as it was.
    pub fn differing_part(&self, session: &Session) -> Result<Option<&str>, Fault> {
        let world =
            (self.fingerprint)(&session.world()?).map_err(|problem| session.game().blame("", problem))?;
        if world != self.world {
            return Ok(Some(WORLD));
        }
        let now = session.now().sim.hashes();
        Ok(self.state.iter().find(|(part, hash)| now.get(*part) != Some(hash)).map(|(part, _)| part.as_str()))
    }
}
