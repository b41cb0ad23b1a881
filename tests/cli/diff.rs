//! `gamehost diff`.

use crate::client::{WALKER, faster};
use crate::replays::with_recordings;
use crate::support::Sandbox;

#[test]
fn diff_names_the_first_tick_and_field() {
    with_recordings(|sandbox, main| {
        sandbox.write(&format!("new/{main}"), faster(&sandbox.read(main))).write("other.rhai", WALKER[1].1);
        assert_eq!(
            sandbox.run(&format!("diff a.replay {main} new")).exits(1).stdout,
            "tick 41: world.x differs\n  old: 1\n  new: 2\n"
        );
        sandbox.run(&format!("diff a.replay {main} other.rhai")).exits(0).says("No difference");
    });
}

#[test]
fn two_versions_that_fail_alike_are_said_to_agree() {
    let lua = "function init() return 0 end function tick(n) assert(n < 2, 'worn out') return n + 1 end function draw() end";
    let rhai = r#"fn init() { 0 } fn tick(n) { if n == 2 { throw "worn out"; } n + 1 } fn draw() {}"#;
    let sandbox = Sandbox::with(&[("a.lua", lua), ("b.rhai", rhai)]);
    sandbox.run("run a.lua --headless --ticks 5 --record a.replay").exits(1);
    sandbox.run("diff a.replay a.lua b.rhai").exits(1).says("agree up to tick 2").says("b.rhai:1: worn out");
}
