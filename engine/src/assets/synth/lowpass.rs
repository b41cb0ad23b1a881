//! A low-pass filter of two poles. It is a state-variable one, which stays stable while its cutoff moves.

use std::f64::consts::{PI, SQRT_2};

use super::RATE;
use crate::base::math::tan;

/// A cutoff that lets everything through.
pub const OPEN_HZ: f64 = 20_000.0;

#[derive(Clone, Copy, Default)]
pub struct LowPass {
    /// How much of `band` lasts, how much each of `band` and `low` gives the other, and how much the input gives `low`.
    factors: [f32; 3],
    band: f32,
    low: f32,
}

impl LowPass {
    pub fn tune(&mut self, hz: f64) {
        let gain = tan(PI * hz.clamp(1.0, OPEN_HZ) / f64::from(RATE));
        let scale = 2.0 / (1.0 + gain * (gain + SQRT_2));
        self.factors = [scale - 1.0, scale * gain, scale * gain * gain].map(|factor| factor as f32);
    }

    /// As if `sample` had always been its input, so that it can be switched in with no click.
    pub fn settle(&mut self, sample: f32) {
        (self.band, self.low) = (0.0, sample);
    }

    #[inline]
    pub fn filter(&mut self, sample: f32) -> f32 {
        let Self { factors: [lasting, coupling, direct], band, low } = *self;
        let error = sample - low;
        // The offset keeps silence from decaying to denormal numbers, which are slow.
        self.band = lasting * band + 1e-20 + coupling * error;
        self.low = low + coupling * band + direct * error;
        (low + self.low) / 2.0
    }
}
