//! The saved values, as the game sees them.

use std::collections::BTreeMap;

use super::part::{BYTES_A_VALUE, CopyOnWrite, Part};
use crate::base::limits::{self, ALL_SAVES_BYTES, SAVE_BYTES, SAVE_COUNT, SAVE_NAME_BYTES};
use crate::base::problem::Result;
use crate::value::Value;

pub type Saves = BTreeMap<String, Value>;

/// Refuses saves from outside that no game could have made.
pub fn check_saves(saves: &Saves) -> Result<()> {
    limits::check_count("the number of saves", saves.len() as u64, SAVE_COUNT)?;
    let mut total = 0;
    for (name, value) in saves {
        limits::check_count("the length of a save's name", name.len() as u64, SAVE_NAME_BYTES)?;
        let size = serde_json::to_vec(value).map_or(0, |bytes| bytes.len() as u64);
        limits::check_bytes("the save's size", size, SAVE_BYTES)?;
        total += size;
    }
    limits::check_bytes("the size of all saves", total, ALL_SAVES_BYTES)
}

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
