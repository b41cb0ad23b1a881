//! Explaining the lack of a field that `physics.step` adds to a body, a joint or a space.

use super::Session;
use crate::value::Arg;

const OF_A_BODY: [&str; 4] = ["vx", "vy", "spin", "angle"];
const OF_A_JOINT: [&str; 3] = ["anchor_a", "anchor_b", "rest_angle"];
const OF_A_SPACE: [&str; 3] = ["contacts", "separations", "touching"];

impl Session {
    /// What to try, if `field` is one of those and the game has a space.
    pub(super) fn unstepped_hint(&self, field: &str) -> Option<String> {
        let hints = &self.game.language().hints;
        let with_default = |holder, state, default| {
            let reading = (hints.field_or)(holder, field, default);
            format!(
                "a {holder}'s `{field}` is {state} until it is set or the space is stepped, and is not there before \
                 that. Read it as `{reading}`, or give the {holder} one from the start"
            )
        };
        let hint = match field {
            _ if OF_A_BODY.contains(&field) => with_default("body", "0", "0"),
            _ if OF_A_SPACE.contains(&field) => with_default("space", "empty", hints.empty_list),
            _ if OF_A_JOINT.contains(&field) => format!(
                "a joint's `{field}` is not there until it is set, or a step measures it for a kind of joint that needs \
                 it. Read it only once the space has been stepped, or give the joint one from the start"
            ),
            _ => return None,
        };
        let mut has_space = self.game.uses_physics();
        let _ = self.game.script().inspect(&self.now.world, &mut |world| {
            has_space |= holds_space(world, 3);
            Ok(())
        });
        has_space.then_some(hint)
    }
}

fn holds_space(value: Arg<'_>, levels: u8) -> bool {
    let Arg::Table(table) = value else { return false };
    let (mut found, mut left) = (false, 100);
    let _ = table.visit(&mut |name, inner| {
        left -= 1;
        found |= matches!((name, inner), (Arg::Text("bodies"), Arg::Table(_)))
            || (left > 0 && levels > 0 && holds_space(inner, levels - 1));
        Ok(())
    });
    found
}
