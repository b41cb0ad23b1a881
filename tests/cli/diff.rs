//! `gamehost diff`.

use crate::client::{WALKER, faster};
use crate::replays::with_recordings;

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
