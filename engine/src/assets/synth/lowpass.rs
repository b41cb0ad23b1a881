//! A low-pass filter of two poles. It is a state-variable one, which stays stable while its cutoff moves.

use std::f64::consts::{PI, SQRT_2};

use super::RATE;
use crate::base::math::tan;

/// A cutoff that lets everything through.
pub const OPEN_HZ: f64 = 20_000.0;

#[derive(Clone, Copy, Default)]
pub struct LowPass {
    gain: f32,
    damping: f32,
    band: f32,
    low: f32,
}

impl LowPass {
    pub fn tune(&mut self, hz: f64) {
        let gain = tan(PI * hz.clamp(1.0, OPEN_HZ) / f64::from(RATE));
        (self.gain, self.damping) = (gain as f32, (1.0 / (1.0 + gain * (gain + SQRT_2))) as f32);
    }

    /// As if `sample` had always been its input, so that it can be switched in with no click.
    pub fn settle(&mut self, sample: f32) {
        (self.band, self.low) = (0.0, sample);
    }

    #[inline]
    pub fn filter(&mut self, sample: f32) -> f32 {
        let band = self.damping * (self.band + self.gain * (sample - self.low));
        let low = self.low + self.gain * band;
        // The offset keeps silence from decaying to denormal numbers, which are slow.
        (self.band, self.low) = (2.0 * band - self.band + 1e-20, 2.0 * low - self.low);
        low
    }
}
