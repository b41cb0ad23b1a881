//! What runs a game for a person: the loops, reloading, the overlay, `--control`, the debugger, tests, playtests and sound. All but
//! `desktop` reach the operating system through a `System` and a `Log` that are handed in.
//!
//! This crate is internal and may change in any release. Programs should use the `gamehost` crate.

pub mod accumulator;
pub mod capture;
pub mod control;
#[cfg(not(target_family = "wasm"))]
pub mod debugger;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
pub mod findings;
pub mod frame_loop;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod headless;
pub mod icon;
pub mod inspect;
pub mod log;
pub mod machines;
pub mod metrics;
pub mod mixer;
pub mod online;
pub mod overlay;
pub mod pack;
pub mod pause_menu;
pub mod playtest;
pub mod replay_files;
pub mod run;
pub mod save_folder;
pub mod screen;
pub mod seats;
pub mod shell;
pub mod software;
pub mod system;
pub mod testing;
pub mod touch_pad;

/// Property tests take the same cases on every run, so that a red run can be repeated.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
