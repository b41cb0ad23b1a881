//! The host's part. Whatever moves its session, from a reload to a drag on the timeline, moves everyone's.

use std::rc::Rc;

use super::{News, Peer, Stage};
use crate::base::fault::Fault;
use crate::online::protocol::{Hold, ToRelay};
use crate::timeline::Session;

/// Between two worlds, while the timeline is dragged.
const START_SECONDS: f64 = 0.1;

impl Peer {
    pub fn is_host(&self) -> bool {
        self.options.files.is_some()
    }

    /// Holds the room, or lets it go on. Only the host's counts.
    pub fn hold(&mut self, hold: Option<Hold>) {
        self.wanted_hold = hold.filter(|_| self.is_host());
        self.input.set_listening(matches!(self.wanted_hold, None | Some(Hold::Loading)));
    }

    /// Asks a room that is held for one tick.
    pub fn step_once(&mut self) {
        self.wants_step = true;
    }

    /// Whether the room is held as the host has asked, and the session has every tick that it has confirmed. Then a
    /// reload takes back nothing that anyone has seen confirmed.
    pub fn is_settled(&self) -> bool {
        let is_held = self.wanted_hold.is_some() && self.timing.hold() == self.wanted_hold;
        is_held && self.stage == Stage::Playing && self.inbox.is_empty() && !self.wants_step
    }

    /// Whether something else than the room has moved the session.
    pub(super) fn has_moved(&self, session: &Session) -> bool {
        self.is_host() && self.mark != Some(session.mark())
    }

    /// Tells the room what the host wants of it.
    pub(super) fn lead(&mut self, session: &mut Session, now: f64) -> Result<Option<News>, Fault> {
        if !self.is_host() || !matches!(self.stage, Stage::Playing | Stage::Welcomed | Stage::Awaiting) {
            return Ok(None);
        }
        let goes_on = self.wanted_hold.is_none() || self.wants_step;
        // The steps that are to come belong to the newest code.
        if goes_on && !Rc::ptr_eq(session.game(), session.newest()) {
            self.wants_step = false;
            return Ok(Some(match session.reload(session.newest().assets().clone()) {
                Ok(outbox) => News::World { outbox, is_new_code: true },
                Err(fault) => News::Failed(fault),
            }));
        }
        let has_moved = self.has_moved(session);
        if self.told_hold != self.wanted_hold && !(goes_on && has_moved && self.wanted_hold.is_none()) {
            self.told_hold = self.wanted_hold;
            self.connection.send(&ToRelay::Hold(self.wanted_hold), now);
        }
        if has_moved && now - self.started_at >= START_SECONDS {
            self.start_room(session, now)?;
        } else if !has_moved && self.stage == Stage::Playing && std::mem::take(&mut self.wants_step) {
            self.send_input(session.tick() + 1, session.tick(), now);
            self.connection.send(&ToRelay::Step, now);
        }
        Ok(None)
    }
}
