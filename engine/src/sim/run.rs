//! What belongs to the run as a whole.

use serde::{Deserialize, Serialize};

use super::part::{CopyOnWrite, Part};
use crate::value::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunState {
    pub seed: u64,
    pub(super) last_id: u32,
    /// `stop_when` or `app.quit` has ended the run.
    pub stopped: bool,
    /// What `init` was last given.
    pub init_data: Value,
    /// The data of an `app.restart` that is yet to happen, in a list so that "no data" survives JSON.
    pub restart: Option<[Value; 1]>,
}

impl RunState {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn last_id(&self) -> i64 {
        self.last_id.into()
    }

    /// An id that no recent timer, system or sound has had.
    pub fn next_id(&mut self) -> i64 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id.into()
    }
}

impl Part for RunState {
    const DESCRIPTION: &str = "the game's state";

    fn restart(run: &mut CopyOnWrite<Self>, _: f64) {
        run.restart = None;
    }
}
