//! Replays hold the state and check its hashes, so the form in which it is stored cannot change by accident.

use gamehost_engine::sim::{SimState, State};
use serde_json::Value as Json;

/// From a replay of version 3, with something in every part.
const STORED: &str = include_str!("fixtures/state.json");

#[test]
fn every_part_is_stored_with_the_fields_that_it_was_read_with() {
    let state = SimState::restore(serde_json::from_str(STORED).unwrap()).unwrap();
    let written = serde_json::to_string(&state.store()).unwrap();
    assert_eq!(written.parse::<Json>().unwrap(), STORED.parse::<Json>().unwrap());
}

#[test]
fn an_unknown_button_or_field_is_refused() {
    for (old, new, why) in
        [("pad2_a", "pad2_q", "unknown input name"), ("\"lag\"", "\"log\"", "unknown field")]
    {
        let error = serde_json::from_str::<State>(&STORED.replace(old, new)).err().unwrap();
        assert!(error.to_string().starts_with(why), "{error}");
    }
}
