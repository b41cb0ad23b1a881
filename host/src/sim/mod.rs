//! The deterministic step and its state.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::value::Value;

pub type Saves = BTreeMap<String, Value>;

#[derive(Clone, Default)]
pub struct SimState {
    pub saves: Arc<Saves>,
    last_id: i64,
}

impl SimState {
    /// An id that no timer, system or sound of this run has had.
    pub fn next_id(&mut self) -> i64 {
        self.last_id += 1;
        self.last_id
    }
}
