//! Beeps that need no file. A tone is a short table of samples that loops, so its length costs nothing.

use std::f32::consts::{PI, TAU};

use gamehost_engine::game::sound::{Tone, Wave};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use rand_core::{RngCore, SeedableRng};

use super::SAMPLE_RATE;

/// Leaves room for a few tones at once before the mix clips.
const LEVEL: f32 = 0.2;

/// The table, and the playback rate at which it has the tone's pitch.
pub fn table(tone: Tone) -> (StaticSoundData, f64) {
    let period = f64::from(SAMPLE_RATE) / tone.hertz;
    let (samples, per_period): (Vec<f32>, usize) = if tone.wave == Wave::Noise {
        let mut random = rand_pcg::Pcg32::seed_from_u64(tone.hertz.to_bits());
        ((0..16_384).map(|_| random.next_u32() as i32 as f32 / i32::MAX as f32).collect(), 4)
    } else {
        let length = (period as usize).clamp(32, 512);
        // Only harmonics that the output can hold: higher ones would fold back as a rasp.
        let harmonics = ((period * 0.45) as usize).clamp(1, 64);
        let at = |place| sample(tone.wave, TAU * place as f32 / length as f32, harmonics);
        ((0..length).map(at).collect(), length)
    };
    let frames = samples.into_iter().map(|sample| Frame::from_mono(sample * LEVEL)).collect();
    let data =
        StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None };
    (data, per_period as f64 / period)
}

fn sample(wave: Wave, phase: f32, harmonics: usize) -> f32 {
    let strength = |harmonic: usize| match (wave, harmonic as f32) {
        (Wave::Sine, _) if harmonic == 1 => 1.0,
        (Wave::Square, n) if harmonic % 2 == 1 => 4.0 / (PI * n),
        (Wave::Triangle, n) if harmonic % 4 == 1 => 8.0 / ((PI * n) * (PI * n)),
        (Wave::Triangle, n) if harmonic % 4 == 3 => -8.0 / ((PI * n) * (PI * n)),
        (Wave::Saw, n) => 2.0 / (PI * n),
        _ => 0.0,
    };
    (1..=harmonics).map(|harmonic| strength(harmonic) * pxfm::f_sinf(phase * harmonic as f32)).sum()
}
