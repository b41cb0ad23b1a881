//! `gamehost diff`: one recording under two versions of a game.

use super::Session;
use super::replay::Replay;
use crate::base::fault::Fault;
use crate::game::LoadOptions;

pub enum Comparison {
    Same,
    /// The first tick at which they differ, and how, as lines for the user.
    Different(String),
    /// They agree up to `tick`, and both fail in the next step. The fault is the new one's.
    BothFail {
        tick: u64,
        fault: Fault,
    },
}

pub fn compare(replay: &Replay, old: &LoadOptions, new: &LoadOptions) -> Result<Comparison, Fault> {
    let mains = [old, new].map(|options| options.location.main.as_str());
    let (mut old, mut new) = (replay.begin_with_own_rules(old)?.0, replay.begin_with_own_rules(new)?.0);
    let report = |tick: u64, what: &str, old: &str, new: &str| {
        Comparison::Different(format!("tick {tick}: {what}\n  old: {old}\n  new: {new}"))
    };
    loop {
        new.game().cancel().check()?;
        let tick = old.tick();
        if let Some(found) =
            old.world()?.difference_across(&new.world()?, mains, "world", new.game().language().first_index)
        {
            return Ok(report(
                tick,
                &format!("{} differs", found.path),
                &found.left.brief(),
                &found.right.brief(),
            ));
        }
        let state = |session: &Session| if session.now().sim.run.stopped { "has stopped" } else { "goes on" };
        if state(&old) != state(&new) {
            return Ok(report(tick, "only one of them stops", state(&old), state(&new)));
        }
        if tick >= replay.end || old.now().sim.run.stopped {
            return Ok(Comparison::Same);
        }
        match (old.step(), new.step()) {
            (Ok(_), Ok(_)) => {}
            (Err(_), Err(fault)) => return Ok(Comparison::BothFail { tick, fault }),
            (old, new) => {
                let [old, new] = [old, new]
                    .map(|outcome| outcome.map_or_else(|fault| fault.headline(), |_| "no error".to_owned()));
                return Ok(report(tick + 1, "only one of them fails", &old, &new));
            }
        }
    }
}
