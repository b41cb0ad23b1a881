//! The engine of gamehost. It knows no script language.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.

pub mod assets;
pub mod audio;
pub mod capture;
pub mod collide;
pub mod color;
pub mod config;
pub mod context;
pub mod disk;
pub mod draw;
pub mod ease;
pub mod fault;
pub mod game;
pub mod grid;
pub mod interrupt;
pub mod limits;
pub mod math;
pub mod memory;
pub mod outbox;
pub mod platform;
pub mod playtest;
pub mod problem;
pub mod profile;
pub mod runner;
pub mod saves;
pub mod sim;
pub mod terminal;
pub mod testing;
pub mod text;
pub mod tilemap;
pub mod timeline;
pub mod value;
pub mod watchdog;

mod overlay;

/// Property tests take the same cases on every run, so that a red run can be repeated.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
