//! The saved values, as the game sees them.

use std::collections::BTreeMap;

use super::part::{BYTES_A_VALUE, CopyOnWrite, Part};
use crate::value::Value;

pub type Saves = BTreeMap<String, Value>;

impl Part for Saves {
    const DESCRIPTION: &str = "the saved values";

    /// They are kept.
    fn restart(_: &mut CopyOnWrite<Self>, _: f64) {}

    fn weigh(&self, kept: &Self) -> usize {
        let new = self.iter().filter(|(name, value)| kept.get(*name) != Some(value));
        new.map(|(_, value)| value.size() as usize * BYTES_A_VALUE).sum()
    }

    fn hash(&self) -> u64 {
        Value::map(self.iter().map(|(name, value)| (name.as_str(), value.clone()))).fingerprint()
    }
}
