//! One note of the synthesiser: an oscillator, two filters and an envelope.

use std::f64::consts::TAU;

use super::RATE;
use super::lowpass::{LowPass, OPEN_HZ};
use super::patch::{Patch, Wave};
use crate::base::math::exp2;

/// Leaves room for a few at once before the mix clips.
pub const LEVEL: f64 = 0.2;
/// Samples between changes of pitch and cutoff.
const CONTROL: usize = 16;
/// Samples over which a note starts and ends at the quickest, since a jump would click.
const EDGE: f64 = 48.0;
/// Random values in one period of noise.
const GRAINS: f64 = 16.0;

pub struct Voice {
    patch: Patch,
    /// In samples, as `age` is.
    length: usize,
    age: usize,
    /// In seconds: when the release starts.
    gate: f64,
    /// In periods, and periods a sample.
    phase: f64,
    step: f64,
    grain_phase: f64,
    grain: f64,
    random: u32,
    tremolo: f64,
    lowpass: LowPass,
    /// What the high-pass filter takes away.
    rumble: f64,
}

impl Voice {
    /// It is held for `gate` seconds and then released, and is cut short at `most` samples.
    pub fn new(patch: Patch, gate: f64, most: usize) -> Self {
        let seed = patch.seed.to_bits();
        Self {
            patch,
            length: most.min(((gate + patch.release) * f64::from(RATE)).round() as usize),
            age: 0,
            gate,
            phase: 0.0,
            step: 0.0,
            grain_phase: 1.0,
            grain: 0.0,
            random: (seed >> 32) as u32 ^ seed as u32,
            tremolo: 1.0,
            lowpass: LowPass::default(),
            rumble: 0.0,
        }
    }

    fn is_muffled(&self) -> bool {
        self.patch.lowpass < OPEN_HZ || self.patch.lowpass_slide < 0.0
    }

    fn modulate(&mut self, time: f64) {
        let patch = &self.patch;
        let transposed =
            |hz: f64, semitones: f64| (hz * exp2(semitones.clamp(-240.0, 240.0) / 12.0)).min(OPEN_HZ);
        let since_trigger = if patch.retrigger > 0.0 { time % patch.retrigger } else { time };
        let jumps = (since_trigger / patch.jump_time).min(patch.jumps).floor();
        let bend = patch.slide * time + patch.jump * jumps + patch.vibrato * sine(patch.vibrato_hz * time);
        self.step = transposed(patch.hz, bend) / f64::from(RATE);
        self.tremolo = 1.0 - patch.tremolo * (0.5 - 0.5 * sine(patch.tremolo_hz * time + 0.25));
        if self.is_muffled() {
            self.lowpass.tune(transposed(patch.lowpass, patch.lowpass_slide * time));
        }
    }

    fn envelope(&self, time: f64) -> f64 {
        let Patch { attack, decay, sustain, release, .. } = self.patch;
        let held = time.min(self.gate);
        let level = match held - attack {
            early if early < 0.0 => held / attack,
            since if since < decay => 1.0 - (1.0 - sustain) * since / decay,
            _ => sustain,
        };
        // Squared, since the ear hears a straight fall as a sudden end.
        let left = if time > self.gate { (1.0 - (time - self.gate) / release).max(0.0) } else { 1.0 };
        level * left * left
    }

    fn oscillate(&mut self) -> f64 {
        let (phase, step, duty) = (self.phase, self.step, self.patch.duty);
        self.phase = wrapped(phase + step);
        self.grain_phase += step * GRAINS;
        if self.grain_phase >= 1.0 {
            self.grain_phase = wrapped(self.grain_phase);
            self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            self.grain = f64::from(self.random as i32) / f64::from(i32::MAX);
        }
        let wave = match self.patch.wave {
            Wave::Square => {
                let corners = rounding(phase, step) - rounding(wrapped(phase + 1.0 - duty), step);
                let pulse = if phase < duty { 1.0 } else { -1.0 } + corners;
                // Centred on zero, and no taller than an even one.
                (pulse + 1.0 - 2.0 * duty) / (2.0 * duty.max(1.0 - duty))
            }
            Wave::Sine => sine(phase),
            Wave::Triangle => triangle(phase),
            Wave::Saw => 2.0 * phase - 1.0 - rounding(phase, step),
            Wave::Noise => self.grain,
        };
        wave + (self.grain - wave) * self.patch.noise
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.age >= self.length {
            return None;
        }
        let time = self.age as f64 / f64::from(RATE);
        if self.age.is_multiple_of(CONTROL) {
            self.modulate(time);
        }
        let mut sample = self.oscillate();
        if self.is_muffled() {
            sample = self.lowpass.filter(sample as f32).into();
        }
        if self.patch.highpass > 0.0 {
            let speed = TAU * self.patch.highpass / f64::from(RATE);
            self.rumble += (sample - self.rumble) * speed / (1.0 + speed);
            sample -= self.rumble;
        }
        self.age += 1;
        let edge = (self.age.min(self.length - self.age) as f64 / EDGE).min(1.0);
        let gain = self.envelope(time) * edge * self.tremolo * self.patch.volume * LEVEL;
        Some((sample * gain).clamp(-1.0, 1.0) as f32)
    }
}

/// The fraction of a number that is neither negative nor huge. `fract` is a call on some processors.
fn wrapped(periods: f64) -> f64 {
    periods - f64::from(periods as u32)
}

fn triangle(periods: f64) -> f64 {
    (4.0 * wrapped(periods + 0.75) - 2.0).abs() - 1.0
}

/// To five places, which is closer than 16 bits can tell.
fn sine(periods: f64) -> f64 {
    let angle = triangle(periods) * TAU / 4.0;
    let square = angle * angle;
    angle
        * (1.0
            + square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (square / 362_880.0 - 1.0 / 5040.0))))
}

/// Rounds the corners of a jump at phase 0 ("PolyBLEP"). Sharp ones have harmonics that fold back as a rasp.
fn rounding(phase: f64, step: f64) -> f64 {
    if phase < step {
        let to_come = 1.0 - phase / step;
        -to_come * to_come
    } else if phase > 1.0 - step {
        let done = 1.0 - (1.0 - phase) / step;
        done * done
    } else {
        0.0
    }
}
