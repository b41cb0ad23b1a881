//! Keeping a machine's present ahead of what the room has confirmed.

use super::{Peer, Stage};
use crate::game::Moment;
use crate::game::outbox::{Effect, Outbox};
use crate::timeline::Session;

/// Input is sent with each tick that is shown, and this often if none is.
const FLUSH_SECONDS: f64 = 0.02;

impl Peer {
    /// Sends input, and predicts up to the present. `steps` are those that this machine's own clock says are due. Gives
    /// the sounds to start and to stop.
    pub fn predict(&mut self, session: &Session, steps: u64, now: f64) -> Outbox {
        if self.stage != Stage::Playing || self.has_moved(session) {
            self.prediction.clear();
            return Outbox::new();
        }
        let (confirmed, before) = (session.tick(), self.shown(session).sim.tick);
        if self.inbox.is_empty() {
            self.input.introduce(&self.seats);
        }
        let (next, has_stalled) = self.timing.next_shown(now, before, steps, confirmed);
        let next =
            if self.backlog > 0 { confirmed } else { next.min(self.options.last_tick.unwrap_or(u64::MAX)) };
        if self.timing.hold().is_none() {
            self.statistics.frames += 1;
            self.statistics.stalls += u64::from(has_stalled);
        }
        if next != before || now - self.flushed_at >= FLUSH_SECONDS {
            let open = self.timing.first_open_tick(now);
            let tick = open.map_or(0, |open| open.max(next + self.timing.delay + u64::from(next == before)));
            self.send_input(tick.max(confirmed + 1), confirmed, now);
        }
        // Going back is dear, and what it finds would not be seen until the next tick.
        if next == before && next > confirmed {
            return Outbox::new();
        }
        let (input, seats, has_players) = (&self.input, &self.seats, self.has_players);
        self.prediction.run_to(session.game(), session.now(), next, |tick| {
            input.expected(tick, confirmed, seats, has_players)
        });
        let effects =
            self.prediction.outboxes().flat_map(|(tick, outbox)| outbox.iter().map(move |it| (tick, it)));
        let heard = effects.filter(|(_, effect)| matches!(effect, Effect::Sound(_) | Effect::Rumble { .. }));
        let here: Vec<_> =
            heard.filter_map(|(tick, effect)| Some((tick, self.for_here(effect.clone(), false)?))).collect();
        self.sounds.predict(self.shown(session).sim.tick, here.into_iter())
    }

    pub(super) fn send_input(&mut self, tick: u64, confirmed: u64, now: f64) {
        self.flushed_at = now;
        for message in self.input.flush(self.generation, tick, confirmed) {
            self.connection.send(&message, now);
        }
    }

    /// The moment to draw.
    pub fn shown<'a>(&'a self, session: &'a Session) -> &'a Moment {
        let predicted = self.prediction.shown().filter(|moment| moment.sim.tick >= session.tick());
        predicted.filter(|_| !self.has_moved(session)).unwrap_or(session.now())
    }
}
