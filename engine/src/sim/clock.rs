//! The tick clock.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::part::{CopyOnWrite, Part};

pub const USUAL_RATE: f64 = 60.0;
pub const RATES: RangeInclusive<f64> = 0.01..=10_000.0;
pub const SCALES: RangeInclusive<f64> = 0.000_001..=1000.0;
/// The cap on a variable step.
pub const LONGEST_DT: f64 = 0.25;

/// Counts steps and divides, because adding up `dt` would drift: 60 steps at 60 Hz are exactly one second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stopwatch {
    earlier: f64,
    steps: f64,
}

impl Stopwatch {
    fn seconds(self, rate: f64) -> f64 {
        self.earlier + self.steps / rate
    }

    fn advance(&mut self, variable_dt: Option<f64>) {
        match variable_dt {
            Some(dt) => self.earlier += dt,
            None => self.steps += 1.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    ticks: u64,
    rate: f64,
    dt: f64,
    pub scale: f64,
    pub paused: bool,
    /// What scripts read.
    shown: Stopwatch,
    /// What timers go by: it holds while paused, and ignores `reset`.
    steady: Stopwatch,
    /// The whole run, pauses included.
    run: Stopwatch,
}

impl Default for Clock {
    fn default() -> Self {
        Self::new(USUAL_RATE)
    }
}

impl Clock {
    pub fn new(rate: f64) -> Self {
        let zero = Stopwatch::default();
        Self {
            ticks: 0,
            rate,
            dt: 1.0 / rate,
            scale: 1.0,
            paused: false,
            shown: zero,
            steady: zero,
            run: zero,
        }
    }

    /// Before the other parts, since it decides the step's `dt`.
    pub fn tick(&mut self, variable_dt: Option<f64>) {
        self.ticks = self.ticks.wrapping_add(1);
        self.dt = variable_dt.unwrap_or(1.0 / self.rate);
        self.run.advance(variable_dt);
        if !self.paused {
            self.shown.advance(variable_dt);
            self.steady.advance(variable_dt);
        }
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn seconds(&self) -> f64 {
        self.shown.seconds(self.rate)
    }

    pub fn steady_seconds(&self) -> f64 {
        self.steady.seconds(self.rate)
    }

    pub fn run_seconds(&self) -> f64 {
        self.run.seconds(self.rate)
    }

    pub fn dt(&self) -> f64 {
        self.dt
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }

    pub fn set_rate(&mut self, rate: f64) {
        if rate == self.rate {
            return;
        }
        for watch in [&mut self.shown, &mut self.steady, &mut self.run] {
            *watch = Stopwatch { earlier: watch.seconds(self.rate), steps: 0.0 };
        }
        self.rate = rate;
        self.dt = 1.0 / rate;
    }

    pub fn reset(&mut self) {
        self.ticks = 0;
        self.shown = Stopwatch::default();
    }

    /// Whether a clock read from a file is one that a game could have had.
    pub fn is_valid(&self) -> bool {
        RATES.contains(&self.rate)
            && SCALES.contains(&self.scale)
            && (0.0..=1.0 / RATES.start()).contains(&self.dt)
    }
}

impl Part for Clock {
    const DESCRIPTION: &str = "the clock";

    fn restart(clock: &mut CopyOnWrite<Self>, tick_rate: f64) {
        clock.set_rate(tick_rate);
        **clock = Self { run: clock.run, ..Self::new(tick_rate) };
    }
}
