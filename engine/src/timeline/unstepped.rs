//! Explaining the lack of a field that `physics.step` adds to a body or a space.

use super::Session;
use crate::value::Arg;

const OF_A_BODY: [&str; 4] = ["vx", "vy", "spin", "angle"];
const OF_A_SPACE: [&str; 3] = ["contacts", "separations", "touching"];

impl Session {
    /// What to try, if `field` is one of those and the game has a space.
    pub(super) fn unstepped_hint(&self, field: &str) -> Option<String> {
        let hints = &self.game.language().hints;
        let (holder, state, default) = match field {
            _ if OF_A_BODY.contains(&field) => ("body", "0", "0"),
            _ if OF_A_SPACE.contains(&field) => ("space", "empty", hints.empty_list),
            _ => return None,
        };
        let mut has_space = self.game.uses_physics();
        let _ = self.game.script().inspect(&self.now.world, &mut |world| {
            has_space |= holds_space(world, 3);
            Ok(())
        });
        let reading = (hints.field_or)(holder, field, default);
        has_space.then(|| {
            format!(
                "a {holder}'s `{field}` is {state} until it is set or the space is stepped, and is not there before \
                 that. Read it as `{reading}`, or give the {holder} one from the start"
            )
        })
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
