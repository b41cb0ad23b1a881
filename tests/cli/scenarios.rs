//! Script tests: the games' own, the examples', and the host's in `tests/scenarios`.

use crate::support::Sandbox;

/// On a copy, because a failing snapshot writes pictures beside itself.
fn passes(folder: &str) {
    let outcome = Sandbox::new().copy(folder, "copy").run("test copy").exits(0);
    assert!(outcome.stdout.ends_with(" passed, 0 failed\n"), "{outcome:?}");
}

#[test]
fn the_games_pass_their_tests() {
    passes("scripts");
}

#[test]
fn the_host_passes_its_scenarios() {
    passes("tests/scenarios");
}
