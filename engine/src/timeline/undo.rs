//! A step in a language that copies its arguments would copy the whole world, only so that a failure leaves the old one.
//! Failures are rare, so it gets the world itself, and the history makes that again if it is needed.

use super::history::History;
use super::input_log::InputLog;
use crate::base::fault::Fault;
use crate::game::outbox::Outbox;
use crate::game::{GameCode, Moment};

/// The step after `from`, which is good for nothing afterwards unless that fails.
#[inline]
pub fn step(
    game: &GameCode,
    from: &mut Moment,
    history: &History,
    log: &InputLog,
) -> Result<(Moment, Outbox), Fault> {
    if game.can_use_up(from) {
        let fault = match game.step_using_up(from, log.at(from.sim.tick + 1)) {
            Ok(stepped) => return Ok(stepped),
            Err(fault) => fault,
        };
        *from = remake(from.sim.tick, history, log);
        if game.is_overrun(&fault) {
            return Err(fault);
        }
    }
    game.step(from, log.at(from.sim.tick + 1))
}

/// The moment at `tick`, which has been reached before. Only an embedder's function that is not pure can stop it short.
pub fn remake(tick: u64, history: &History, log: &InputLog) -> Moment {
    let epoch = history.epoch_at(tick);
    let mut moment = epoch.latest(|sim| sim.tick < tick).moment();
    while moment.sim.tick < tick
        && let Ok((next, _)) = epoch.game.repeat_step(&moment, log.at(moment.sim.tick + 1))
    {
        moment = next;
    }
    moment
}
