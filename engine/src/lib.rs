//! A game as a pure function of its files, a seed and its input. It knows no script language, and has no window,
//! thread, clock or disk: whoever runs a game hands those in. Each module uses only those before it.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.

pub mod base;

pub mod value;

pub mod assets;

pub mod kit;

pub mod draw;

pub mod sim;

pub mod ui;

pub mod game;

pub mod timeline;

pub mod online;

/// Property tests take the same cases on every run, so that a red run can be repeated.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
