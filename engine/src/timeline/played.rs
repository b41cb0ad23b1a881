//! Going back in a game with hidden state.
//!
//! Such state does not go back, so a step that runs again may give another world. A cache never does, and nothing else
//! tells the two apart. So once a game has any, each world that it plays is hashed, and is checked when it comes again.

use std::rc::Rc;

use super::input_log::InputLog;
use super::replay::Origin;
use crate::base::fault::Fault;
use crate::base::problem::Problem;
use crate::game::{GameCode, Moment, ValueRef};
use crate::value::Digests;

/// The hashes of an epoch's worlds.
#[derive(Default)]
pub struct Played {
    /// The tick of the first. Before that, the game had no hidden state.
    first: u64,
    hashes: Vec<u64>,
    /// Of the tables of the last world that was hashed, which is kept so that their addresses are.
    last: Option<(ValueRef, Digests)>,
}

impl Played {
    fn hash(&mut self, game: &GameCode, moment: &Moment) -> u64 {
        let last = self.last.take().filter(|(world, _)| Rc::ptr_eq(world, &moment.previous));
        let (_kept, mut digests) =
            last.map_or((None, Digests::default()), |(world, digests)| (Some(world), digests));
        let mut hash = 0;
        let _ = game.script().inspect(&moment.world, &mut |world| {
            hash = digests.next(world, &game.names());
            Ok(())
        });
        self.last = Some((moment.world.clone(), digests));
        hash
    }

    pub fn record(&mut self, game: &GameCode, moment: &Moment) {
        let tick = moment.sim.tick;
        self.drop_from(tick);
        if self.first + self.hashes.len() as u64 != tick {
            (self.first, self.hashes) = (tick, Vec::new());
        }
        let hash = self.hash(game, moment);
        self.hashes.push(hash);
    }

    pub fn drop_from(&mut self, tick: u64) {
        self.hashes.truncate(tick.saturating_sub(self.first) as usize);
    }

    pub fn get(&self, tick: u64) -> Option<u64> {
        self.hashes.get(usize::try_from(tick.checked_sub(self.first)?).ok()?).copied()
    }

    /// Fails unless `moment` has the world that was played at its tick.
    pub fn check(&mut self, game: &GameCode, moment: &Moment) -> Result<(), Fault> {
        let tick = moment.sim.tick;
        if self.get(tick) == Some(self.hash(game, moment)) {
            return Ok(());
        }
        let variables = game.hidden_variables();
        let names: Vec<_> =
            variables.iter().take(5).map(|variable| format!("`{}`", variable.whole_path())).collect();
        let problem = Problem::new(format!(
            "tick {tick} cannot be shown as it was played, because {} is outside the world and does not go back in time",
            names.join(" or ")
        ))
        .hint("keep it in the world: return it from `init`, and change it there");
        Err(game.assets().fault(&variables[0].place, problem))
    }

    /// Hashes the worlds up to `last` that were played before any state changed, which a fresh VM gives again.
    pub fn add_earlier(
        &mut self,
        game: &GameCode,
        origin: &Origin,
        log: &InputLog,
        last: u64,
    ) -> Result<(), Fault> {
        let end = if self.hashes.is_empty() { last + 1 } else { self.first };
        let (twin, mut earlier) = (game.twin()?, Played::default());
        let (mut moment, _) = origin.moment(&twin, Default::default())?;
        earlier.record(&twin, &moment);
        while moment.sim.tick + 1 < end {
            twin.cancel().check()?;
            moment = twin.step(&moment, log.at(moment.sim.tick + 1), &mut |_, _| {})?.0;
            earlier.record(&twin, &moment);
        }
        self.first = earlier.first;
        self.hashes.splice(0..0, earlier.hashes);
        Ok(())
    }
}
