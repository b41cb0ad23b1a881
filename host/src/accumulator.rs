//! Turns frame times into whole steps.
//!
//! Measured frame times jitter, though the display shows frames evenly. Passing the jitter on would give bursts of
//! 0 and 2 steps, and uneven interpolation. So each frame counts as a typical one, and the error is paid back slowly.

use gamehost_engine::timeline::Session;

/// Frames in the running mean.
const MEAN_FRAMES: f64 = 32.0;
/// A frame time this close to a whole number of steps is taken to be that.
const SNAP: f64 = 0.05;
/// The share of the error that each frame pays back.
const PAYBACK: f64 = 0.05;

#[derive(Default)]
pub struct Accumulator {
    /// Part of a step, in [0, 1).
    unspent: f64,
    /// Steps' worth of real time that has not been counted yet. It may be negative.
    owed: f64,
    mean_seconds: f64,
    frames: f64,
}

#[derive(Debug, PartialEq)]
pub struct Due {
    pub steps: u32,
    pub dropped_seconds: f64,
}

impl Accumulator {
    /// What `session` owes for a frame that took `seconds`.
    pub fn due(&mut self, session: &Session, seconds: f64) -> Due {
        let (config, clock) = (&session.game().config, &session.now().sim.clock);
        if config.variable_step && session.next_dt().is_none() {
            *self = Self::default();
            return Due { steps: u32::from(seconds > 0.0), dropped_seconds: 0.0 };
        }
        let step_seconds = session.next_dt().unwrap_or(1.0 / clock.rate()).max(1e-6) / clock.scale;
        self.advance(
            seconds,
            step_seconds,
            (f64::from(config.max_steps_per_frame) * clock.scale).ceil() as u32,
        )
    }

    /// The same online, where every step has the fixed length.
    pub fn due_in_room(&mut self, session: &Session, seconds: f64) -> u32 {
        let clock = &session.now().sim.clock;
        self.advance(seconds, 1.0 / (clock.rate() * clock.scale), u32::MAX).steps
    }

    /// A frame took `seconds`, and a step is worth `step_seconds` of real time.
    fn advance(&mut self, seconds: f64, step_seconds: f64, most_steps: u32) -> Due {
        // A clock too coarse to see this frame says nothing about the typical one.
        if seconds <= 0.0 {
            return Due { steps: 0, dropped_seconds: 0.0 };
        }
        let typical = self.typical(seconds) / step_seconds;
        let whole = typical.round();
        let is_locked = whole >= 1.0 && (typical - whole).abs() <= SNAP * whole;
        let mut counted = if is_locked { whole } else { typical };
        self.owed += seconds / step_seconds - counted;
        let paid = match self.owed.abs() {
            _ if is_locked => self.owed.trunc(),
            large if large > typical => self.owed,
            _ => self.owed * PAYBACK,
        }
        .max(-counted);
        self.owed -= paid;
        counted += paid;

        let total = self.unspent + counted;
        let steps = (total + 1e-9).floor();
        self.unspent = (total - steps).max(0.0);
        let kept = steps.min(most_steps.into());
        Due { steps: kept as u32, dropped_seconds: (steps - kept) * step_seconds }
    }

    fn typical(&mut self, seconds: f64) -> f64 {
        // One stall must not move the mean far, but a lasting change must get through.
        let sample = if self.mean_seconds > 0.0 {
            seconds.clamp(self.mean_seconds / 2.0, self.mean_seconds * 2.0)
        } else {
            seconds.min(0.25)
        };
        self.frames = if self.mean_seconds > 0.0 { (self.frames + 1.0).min(MEAN_FRAMES) } else { 1.0 };
        self.mean_seconds += (sample - self.mean_seconds) / self.frames;
        self.mean_seconds
    }

    pub fn alpha(&self) -> f64 {
        self.unspent
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use gamehost_engine::sim::random::Random;

    const STEP: f64 = 1.0 / 60.0;

    /// Frame times of a display whose frames are seen up to `jitter` seconds early or late.
    fn jittered(hertz: f64, jitter: f64, frames: usize) -> Vec<f64> {
        let mut random = Random::new(1);
        let seen: Vec<f64> =
            (0..=frames).map(|frame| frame as f64 / hertz + (random.float() * 2.0 - 1.0) * jitter).collect();
        seen.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    #[test]
    fn a_jittering_ntsc_display_gets_one_step_a_frame() {
        let mut accumulator = Accumulator::default();
        let steps: Vec<u32> = jittered(59.94, 0.003, 6000)
            .into_iter()
            .map(|frame| accumulator.advance(frame, STEP, 5).steps)
            .collect();
        let settled = &steps[60..];
        assert!(!settled.contains(&0));
        assert!(
            settled.iter().filter(|steps| **steps != 1).count() <= 7,
            "only the six steps that 59.94 falls behind"
        );
    }

    #[test]
    fn at_144_hertz_the_drawn_time_rises_evenly() {
        let (mut accumulator, mut steps, mut last) = (Accumulator::default(), 0, 0.0);
        for (frame, seconds) in jittered(144.0, 0.001, 2000).into_iter().enumerate() {
            steps += accumulator.advance(seconds, STEP, 5).steps;
            let drawn = f64::from(steps) + accumulator.alpha();
            assert!(
                frame < 60 || (drawn - last - 60.0 / 144.0).abs() < 0.02,
                "frame {frame} rose by {}",
                drawn - last
            );
            last = drawn;
        }
    }

    #[test]
    fn an_hour_suspended_is_five_steps_and_then_as_before() {
        let mut accumulator = Accumulator::default();
        for _ in 0..100 {
            let _ = accumulator.advance(STEP, STEP, 5);
        }
        let due = accumulator.advance(3600.0, STEP, 5);
        assert_eq!(due.steps, 5);
        assert!((due.dropped_seconds - 3600.0).abs() < 0.2);
        assert!((0..100).all(|_| accumulator.advance(STEP, STEP, 5).steps == 1));
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(200))]

        #[test]
        fn no_time_is_lost_or_invented(frames in prop::collection::vec(0.0..0.1f64, 1..300), rate in 1.0..500.0f64) {
            let (mut accumulator, mut error) = (Accumulator::default(), 0.0);
            for seconds in frames {
                let due = accumulator.advance(seconds, 1.0 / rate, 5);
                error += f64::from(due.steps) / rate + due.dropped_seconds - seconds;
                prop_assert!(due.steps <= 5 && (0.0..1.0).contains(&accumulator.alpha()));
                prop_assert!(error.abs() <= 2.0 / rate + 0.1, "{} s out", error);
            }
        }
    }
}
