//! `--verify`: a step that is run twice must give one result.

use crate::base::fault::Fault;
use crate::base::problem::Problem;
use crate::game::{GameCode, Moment};

/// A difference means that the game keeps state where the host cannot see it.
pub fn compare(game: &GameCode, first: &Moment, second: &Moment) -> Result<(), Fault> {
    let (one, two) = (game.value(&first.world)?, game.value(&second.world)?);
    let difference = match one.difference(&two, "world", game.language().first_index) {
        Some(found) => format!("{} was {} and then {}", found.path, found.left.brief(), found.right.brief()),
        None => match first.sim.differing_part(&second.sim) {
            Some(part) => format!("{part} differed"),
            None => return Ok(()),
        },
    };
    let problem =
        Problem::new(format!("tick {} gave two results from the same start: {difference}", first.sim.tick))
            .hint(
                "look for a top-level variable or table that a handler changes, and move it into the world. \
         State kept outside the world is lost on a reload, and rewinds, replays and tests go wrong",
            );
    Err(game.blame("tick", problem))
}
