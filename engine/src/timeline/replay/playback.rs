//! Holding a run to the replay that it plays.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

use super::{RELEASE, Replay, SOLVER, check};
use crate::base::fault::Fault;
use crate::base::playground::worded;
use crate::base::problem::{Problem, quoted};
use crate::timeline::Session;

pub struct Playback {
    replay: Rc<Replay>,
    /// Another release recorded it, and the two have been said to differ.
    has_parted: Cell<bool>,
}

impl Deref for Playback {
    type Target = Replay;

    fn deref(&self) -> &Replay {
        &self.replay
    }
}

impl From<Rc<Replay>> for Playback {
    fn from(replay: Rc<Replay>) -> Self {
        Self { replay, has_parted: Cell::new(false) }
    }
}

impl Playback {
    pub fn has_parted(&self) -> bool {
        self.has_parted.get()
    }

    /// Fails if the replay has a check at the session's tick, and the game does not match it. Where another release or
    /// solver explains that, it gives a warning instead, once, and the replay plays on.
    pub fn check(&self, session: &Session) -> Result<Option<Fault>, Fault> {
        let tick = session.tick();
        if self.refuses_nan {
            session.game().check_for_nan(session.now())?;
        }
        let Some(expected) = self.checks.get(&tick).filter(|_| !self.has_parted()) else { return Ok(None) };
        let Some(part) = expected.differing_part(session)? else { return Ok(None) };
        let when = match self.checks.range(..tick).next_back() {
            Some((good, _)) => format!("it was the same at tick {good}, and differs at tick {tick}"),
            None => format!("it differs already at tick {tick}"),
        };
        self.part(session, part, &when)
    }

    /// As `check`, for a game that has stopped before the replay's end.
    pub fn stop_early(&self, session: &Session) -> Result<Option<Fault>, Fault> {
        let when = format!(
            "the game stopped at tick {}, and the recording goes on to tick {}",
            session.tick(),
            self.end
        );
        self.part(session, check::WORLD, &when)
    }

    fn part(&self, session: &Session, part: &str, when: &str) -> Result<Option<Fault>, Fault> {
        let problem = match part {
            check::WORLD => Problem::new(format!("the world no longer matches the recording: {when}")).hint(
                worded("`gamehost diff FILE OLD NEW` names the first field that two versions of a game disagree on", "undo your change to the game, or record it again with F9"),
            ),
            _ => Problem::new(format!(
                "the game's state no longer matches the recording, in {}: {when}",
                quoted(part)
            ))
            .hint("the world is still the same; look at the calls that change that part, or record it again"),
        };
        let Some(cause) = self.other_cause(session) else { return Err(session.game().blame("", problem)) };
        let hint = format!(
            "{cause}. All of its input still plays. Record it again, or play it with the release that recorded it"
        );
        let warning = session.game().blame("", problem.within("warning").hint(hint));
        Ok((!self.has_parted.replace(true)).then_some(warning))
    }

    fn other_cause(&self, session: &Session) -> Option<String> {
        let numbers =
            |release: &str| release.split('.').map(|part| part.parse().unwrap_or(0)).collect::<Vec<u64>>();
        if self.solver != SOLVER && session.game().uses_physics() {
            return Some(format!(
                "its physics was recorded with {}, and this gamehost has the solver \"{SOLVER}\"",
                quoted(&self.solver)
            ));
        }
        let which = if numbers(&self.release) < numbers(RELEASE) { "an earlier" } else { "a later" };
        (self.release != RELEASE).then(|| {
            format!("{which} release recorded it, gamehost {}, and CHANGELOG.md lists the results that differ in {RELEASE}", self.release.escape_debug())
        })
    }
}
