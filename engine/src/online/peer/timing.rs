//! Keeping a machine's present just far enough ahead of the room's for its input to arrive in time.

use std::collections::VecDeque;

use crate::base::limits::{ROOM_INPUT_DELAY, ROOM_PREDICTION_SECONDS};
use crate::online::protocol::{Clock, Hold, ToRelay, sane_pace};

const SAMPLES: usize = 16;
/// Each costs the relay a read and a write, which are most of its work.
pub const PING_SECONDS: f64 = 0.5;
/// Until there are enough samples.
const FIRST_PING_SECONDS: f64 = 0.02;
/// The share of messages that are meant to be in time with no margin. The slowest are lost packets, which no margin
/// would save.
const IN_TIME: f64 = 0.7;
const MARGIN_SECONDS: f64 = 0.012;
/// The present may be this many ticks further ahead than it need be, so that it is seldom nudged.
const SLACK_TICKS: u64 = 2;
/// Of the round trip, for each tick of input delay.
const TICKS_A_DELAY: f64 = 3.0;
const FEWEST_PREDICTED: u64 = 8;

pub struct Timing {
    clock: Clock,
    /// Of the latest pings: the relay's time at its arrival less ours at its sending, and the round trip.
    samples: VecDeque<[f64; 2]>,
    to_arrival: f64,
    pub round_trip: f64,
    /// In ticks.
    pub delay: u64,
    /// Pings count from here, in milliseconds.
    epoch: Option<f64>,
    pinged_at: f64,
}

impl Default for Timing {
    fn default() -> Self {
        let (clock, samples, pinged_at) = (Clock::Held(Hold::Loading), VecDeque::new(), f64::NEG_INFINITY);
        Self { clock, samples, to_arrival: 0.0, round_trip: 0.0, delay: 0, epoch: None, pinged_at }
    }
}

impl Timing {
    pub fn set_clock(&mut self, clock: Clock) {
        self.clock = match clock {
            Clock::Running { tick, at, pace } => Clock::Running { tick, at, pace: sane_pace(pace) },
            held => held,
        };
    }

    pub fn hold(&self) -> Option<Hold> {
        if let Clock::Held(hold) = self.clock { Some(hold) } else { None }
    }

    pub fn pace(&self) -> Option<f64> {
        if let Clock::Running { pace, .. } = self.clock { Some(pace) } else { None }
    }

    /// One, if it is due.
    pub fn ping(&mut self, now: f64) -> Option<ToRelay> {
        let is_new = self.samples.len() < SAMPLES / 2 && now - *self.epoch.get_or_insert(now) < 1.0;
        if now - self.pinged_at < if is_new { FIRST_PING_SECONDS } else { PING_SECONDS } {
            return None;
        }
        self.pinged_at = now;
        Some(ToRelay::Ping { sent: self.milliseconds(now), round_trip: (self.round_trip * 1000.0) as u16 })
    }

    fn milliseconds(&self, now: f64) -> u32 {
        ((now - self.epoch.unwrap_or(now)) * 1000.0) as u64 as u32
    }

    pub fn pong(&mut self, sent: u32, at: f64, now: f64) {
        let round_trip = f64::from(self.milliseconds(now).wrapping_sub(sent)) / 1000.0;
        if !at.is_finite() {
            return;
        }
        self.samples.push_back([at - (now - round_trip), round_trip]);
        if self.samples.len() > SAMPLES {
            self.samples.pop_front();
        }
        (self.to_arrival, self.round_trip) = (self.quantile(0, IN_TIME), self.quantile(1, 0.5));
        let wanted = self.round_trip * self.pace().unwrap_or(60.0) / TICKS_A_DELAY;
        // A delay that came and went would be felt more than either.
        if (wanted - self.delay as f64 - 0.5).abs() > 0.75 {
            self.delay = (wanted as u64).min(ROOM_INPUT_DELAY);
        }
    }

    fn quantile(&self, column: usize, share: f64) -> f64 {
        let mut values: Vec<_> = self.samples.iter().map(|sample| sample[column]).collect();
        values.sort_by(f64::total_cmp);
        values[((values.len() - 1) as f64 * share).round() as usize]
    }

    /// The first tick for which input that is sent now will be in time. Nothing while the room is held.
    pub fn first_open_tick(&self, now: f64) -> Option<u64> {
        let Clock::Running { tick, at, pace } = self.clock else { return None };
        let ticks = (now + self.to_arrival + MARGIN_SECONDS - at) * pace;
        (!self.samples.is_empty() && ticks >= -1.0).then(|| tick.saturating_add((ticks + 1.0) as u64))
    }

    /// The tick to show after `shown`, when this machine's own clock says that `steps` are due. It also says whether
    /// that has stalled, for want of confirmed ticks.
    pub fn next_shown(&self, now: f64, shown: u64, steps: u64, confirmed: u64) -> (u64, bool) {
        let (Some(open), Some(pace)) = (self.first_open_tick(now), self.pace()) else {
            return (confirmed, false);
        };
        let least = open.saturating_sub(self.delay);
        let wanted =
            (shown + steps).clamp(least, least.saturating_add(SLACK_TICKS)).max(shown).max(confirmed);
        let furthest = confirmed + ((ROOM_PREDICTION_SECONDS * pace) as u64).max(FEWEST_PREDICTED);
        (wanted.min(furthest), wanted > furthest)
    }
}
