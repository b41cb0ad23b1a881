//! A number on its way to another, for the camera and the effects.

use serde::{Deserialize, Serialize};

use crate::base::math::lerp;

/// Absorbs the rounding of added-up `dt`s, so that one second is 60 steps and not 61.
pub const TOLERANCE: f64 = 1e-9;

/// A number moving evenly to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glide {
    from: f64,
    to: f64,
    seconds: f64,
    elapsed: f64,
}

impl Glide {
    pub fn new(from: f64, to: f64, seconds: f64) -> Self {
        Self { from, to, seconds, elapsed: 0.0 }
    }

    pub fn at(value: f64) -> Self {
        Self::new(value, value, 0.0)
    }

    pub fn is_heading_for(&self, to: f64, seconds: f64) -> bool {
        (to, seconds) == (self.to, self.seconds)
    }

    /// Whether `advance` would change it.
    pub fn is_moving(&self) -> bool {
        self.elapsed != self.seconds
    }

    /// Asking again for the same end, as a game does from `tick`, does not start it over.
    pub fn head_for(&mut self, to: f64, seconds: f64) {
        if !self.is_heading_for(to, seconds) {
            *self = Self::new(self.value(), to, seconds);
        }
    }

    pub fn advance(&mut self, dt: f64) {
        self.elapsed = (self.elapsed + dt).min(self.seconds);
    }

    pub fn progress(&self) -> f64 {
        if self.elapsed + TOLERANCE >= self.seconds { 1.0 } else { self.elapsed / self.seconds }
    }

    pub fn value(&self) -> f64 {
        match self.progress() {
            1.0 => self.to,
            progress => lerp(self.from, self.to, progress),
        }
    }
}
