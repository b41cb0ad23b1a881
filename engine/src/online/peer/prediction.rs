//! The ticks from the last that is confirmed to the one that is shown.
//!
//! Other players are predicted to go on holding what they held, which is to have no events. Each moment is kept, so a
//! tick that was predicted right never runs again, and going back costs only the steps that follow.

use std::collections::VecDeque;

use crate::game::outbox::Outbox;
use crate::game::{GameCode, Moment, ValueRef};
use crate::sim::input::Event;

/// What is left of a correction after each tick, and the least that is worth drawing.
const FADE: f64 = 0.7;
const FAINTEST: f64 = 0.05;

struct Predicted {
    events: Vec<Event>,
    moment: Moment,
    outbox: Outbox,
}

/// Things are drawn `share` of the way from where they were at one tick to where they were wrongly shown then.
struct Correction {
    wrong: ValueRef,
    right: ValueRef,
    share: f64,
}

#[derive(Default)]
pub struct Prediction {
    ahead: VecDeque<Predicted>,
    /// What to draw. Nothing while that is the confirmed moment.
    shown: Option<Moment>,
    /// Whether that has turned out wrong.
    is_wrong: bool,
    correction: Option<Correction>,
    /// Steps that have run, and times that it went back.
    pub steps: u64,
    pub rollbacks: u64,
}

impl Prediction {
    pub fn shown(&self) -> Option<&Moment> {
        self.shown.as_ref()
    }

    pub fn outboxes(&self) -> impl Iterator<Item = (u64, &Outbox)> {
        self.ahead.iter().map(|step| (step.moment.sim.tick, &step.outbox))
    }

    pub fn clear(&mut self) {
        *self = Self { steps: self.steps, rollbacks: self.rollbacks, ..Self::default() };
    }

    /// The next tick has these events. Gives its result, if it was predicted with them.
    pub fn confirm(&mut self, events: &[Event]) -> Option<(Moment, Outbox)> {
        let right = self.ahead.pop_front_if(|step| step.events == events);
        if right.is_none() {
            self.roll_back_to(0);
        }
        right.map(|step| (step.moment, step.outbox))
    }

    fn roll_back_to(&mut self, kept: usize) {
        if kept < self.ahead.len() {
            self.ahead.truncate(kept);
            self.rollbacks += u64::from(!std::mem::replace(&mut self.is_wrong, true));
        }
    }

    /// Predicts up to `tick`. It stops short at a step that fails or ends the game, which may yet turn out not to.
    pub fn run_to(
        &mut self,
        game: &GameCode,
        confirmed: &Moment,
        tick: u64,
        events_at: impl Fn(u64) -> Vec<Event>,
    ) {
        let is_right = |step: &&Predicted| step.events == events_at(step.moment.sim.tick);
        self.roll_back_to(self.ahead.iter().take_while(is_right).count());
        self.ahead.truncate(tick.saturating_sub(confirmed.sim.tick) as usize);
        loop {
            let from = self.ahead.back().map_or(confirmed, |step| &step.moment);
            if from.sim.tick >= tick || from.sim.run.stopped {
                break;
            }
            let events = events_at(from.sim.tick + 1);
            self.steps += 1;
            let Ok((moment, outbox)) = game.step(from, &events, &mut |_, _| {}) else { break };
            self.ahead.push_back(Predicted { events, moment, outbox });
        }
        self.show(game, confirmed);
    }

    fn show(&mut self, game: &GameCode, confirmed: &Moment) {
        let last = self.shown.take();
        let mut moment = self.ahead.back().map_or(confirmed, |step| &step.moment).clone();
        if let Some(last) = last.filter(|last| game.config.smooth && last.sim.tick <= moment.sim.tick) {
            if self.is_wrong {
                let mut moments = [confirmed].into_iter().chain(self.ahead.iter().map(|step| &step.moment));
                let right =
                    moments.find(|moment| moment.sim.tick == last.sim.tick).map(|it| it.world.clone());
                self.correction =
                    right.map(|right| Correction { wrong: last.world.clone(), right, share: 1.0 });
            }
            self.smooth(game, &mut moment, last);
        } else {
            self.correction = None;
        }
        (self.shown, self.is_wrong) = (Some(moment), false);
    }

    /// Only the error fades, so that what was predicted right does not lag.
    fn smooth(&mut self, game: &GameCode, moment: &mut Moment, last: Moment) {
        let Some(correction) = &mut self.correction else { return };
        let ticks = moment.sim.tick - last.sim.tick;
        correction.share *= (0..ticks.min(16)).map(|_| FADE).product::<f64>();
        let Correction { wrong, right, share } = correction;
        let offset =
            |world: &ValueRef| game.offset(world, right, wrong, *share).unwrap_or_else(|_| world.clone());
        if *share >= FAINTEST {
            moment.world = offset(&moment.world);
        }
        moment.previous = match ticks {
            0 => last.previous,
            1 => last.world,
            _ => offset(&moment.previous),
        };
        self.correction.take_if(|correction| correction.share < FAINTEST);
    }
}
