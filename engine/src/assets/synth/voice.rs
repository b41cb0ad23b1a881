//! One note of the synthesiser: an oscillator, two filters and an envelope. It works a block at a time, since finding the
//! pitch, the cutoff and the volume costs far more than a sample does.

use std::f64::consts::TAU;

use super::RATE;
use super::lowpass::{LowPass, OPEN_HZ};
use super::patch::{Patch, Wave};
use crate::base::math::exp2;

/// Leaves room for a few at once before the mix clips.
pub const LEVEL: f64 = 0.2;
/// In samples. A note starts and ends no quicker, since a jump would click.
const BLOCK: usize = 48;
/// A phase counts this far in one period, and wraps round by itself.
const PERIOD: f64 = 4_294_967_296.0;
/// Random values in one period of noise.
const GRAINS: u32 = 16;

pub struct Voice {
    patch: Patch,
    /// In samples, as `age` is.
    length: usize,
    age: usize,
    /// In seconds: when the release starts.
    gate: f64,
    block: [f32; BLOCK],
    /// At the end of the block.
    gain: f32,
    phase: u32,
    grain_phase: u32,
    random: u32,
    lowpass: LowPass,
    /// What the high-pass filter takes away.
    rumble: f32,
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
            block: [0.0; BLOCK],
            gain: 0.0,
            phase: 0,
            grain_phase: 0,
            random: (seed >> 32) as u32 ^ seed as u32,
            lowpass: LowPass::default(),
            rumble: 0.0,
        }
    }

    fn make_block(&mut self) {
        let (patch, time) = (self.patch, self.age as f64 / f64::from(RATE));
        let since_trigger = if patch.retrigger > 0.0 { time % patch.retrigger } else { time };
        let jumps = (since_trigger / patch.jump_time).min(patch.jumps).floor();
        let bend = patch.slide * time + patch.jump * jumps + patch.vibrato * waver(patch.vibrato_hz * time);
        let step = (transposed(patch.hz, bend) / f64::from(RATE) * PERIOD) as u32;
        self.oscillate(step);
        match patch.wave {
            Wave::Noise => self.add_noise(step, 1.0),
            _ if patch.noise > 0.0 => self.add_noise(step, patch.noise as f32),
            _ => {}
        }
        if patch.lowpass < OPEN_HZ || patch.lowpass_slide < 0.0 {
            self.lowpass.tune(transposed(patch.lowpass, patch.lowpass_slide * time));
            self.block.iter_mut().for_each(|sample| *sample = self.lowpass.filter(*sample));
        }
        if patch.highpass > 0.0 {
            let speed = (patch.highpass / (patch.highpass + f64::from(RATE) / TAU)) as f32;
            for sample in &mut self.block {
                self.rumble += (*sample - self.rumble) * speed;
                *sample -= self.rumble;
            }
        }
        self.apply_volume();
    }

    fn oscillate(&mut self, step: u32) {
        let (duty, width) = (self.patch.duty as f32, share(step));
        let fall = (self.patch.duty * PERIOD) as u32;
        // Centred on zero, and no taller than an even one.
        let (middle, scale) = (2.0 * duty - 1.0, 0.5 / duty.max(1.0 - duty));
        for sample in &mut self.block {
            let phase = self.phase;
            *sample = match self.patch.wave {
                Wave::Square => {
                    let corners = rounding(phase, width) - rounding(phase.wrapping_sub(fall), width);
                    (if phase < fall { 1.0 } else { -1.0 } + corners - middle) * scale
                }
                Wave::Sine => sine(phase),
                Wave::Triangle => triangle(phase),
                Wave::Saw => 2.0 * share(phase) - 1.0 - rounding(phase, width),
                Wave::Noise => 0.0,
            };
            self.phase = phase.wrapping_add(step);
        }
    }

    fn add_noise(&mut self, step: u32, amount: f32) {
        for sample in &mut self.block {
            let is_due;
            (self.grain_phase, is_due) = self.grain_phase.overflowing_add(step.saturating_mul(GRAINS));
            if is_due {
                self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            }
            *sample += (self.random as i32 as f32 / i32::MAX as f32 - *sample) * amount;
        }
    }

    /// In a straight line to the volume at the block's end.
    fn apply_volume(&mut self) {
        let (patch, end) = (&self.patch, (self.age + BLOCK) as f64 / f64::from(RATE));
        let tremolo = 1.0 - patch.tremolo * (0.5 - 0.5 * waver(patch.tremolo_hz * end + 0.25));
        let gain = (self.envelope(end) * tremolo * patch.volume * LEVEL) as f32;
        let (from, left) = (std::mem::replace(&mut self.gain, gain), (self.length - self.age) as f32);
        for (count, sample) in (1..=BLOCK as u8).map(f32::from).zip(&mut self.block) {
            let ending = ((left - count) * (1.0 / BLOCK as f32)).min(1.0);
            *sample =
                (*sample * (from + (gain - from) * count * (1.0 / BLOCK as f32)) * ending).clamp(-1.0, 1.0);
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
}

impl Iterator for Voice {
    type Item = f32;

    #[inline]
    fn next(&mut self) -> Option<f32> {
        if self.age >= self.length {
            return None;
        }
        let place = self.age % BLOCK;
        if place == 0 {
            self.make_block();
        }
        self.age += 1;
        Some(self.block[place])
    }
}

fn transposed(hz: f64, semitones: f64) -> f64 {
    (hz * exp2(semitones.clamp(-240.0, 240.0) / 12.0)).min(OPEN_HZ)
}

/// Of a period, from 0 to 1.
fn share(phase: u32) -> f32 {
    phase as f32 / PERIOD as f32
}

fn triangle(phase: u32) -> f32 {
    (4.0 * share(phase.wrapping_sub(1 << 30)) - 2.0).abs() - 1.0
}

/// To five places, which is closer than 16 bits can tell.
fn sine(phase: u32) -> f32 {
    let angle = triangle(phase) * std::f32::consts::FRAC_PI_2;
    let square = angle * angle;
    let tail = 1.0 / 120.0 + square * (square * (1.0 / 362_880.0) - 1.0 / 5040.0);
    angle * (1.0 + square * (square * tail - 1.0 / 6.0))
}

/// A sine, after so many periods.
fn waver(periods: f64) -> f64 {
    sine((periods * PERIOD) as u64 as u32).into()
}

/// Rounds the corners of a jump at phase 0 ("PolyBLEP"), over one sample's `width` each way. Sharp ones have harmonics that
/// fold back as a rasp.
fn rounding(phase: u32, width: f32) -> f32 {
    let from_jump = phase as i32 as f32 / PERIOD as f32;
    if from_jump.abs() >= width {
        return 0.0;
    }
    let nearness = 1.0 - from_jump.abs() / width;
    (nearness * nearness).copysign(-from_jump)
}
