//! Sounds from jsfxr, as its "Serialize" button writes them. Each field is a slider's position, and sfxr's curves turn
//! that into a count of samples or a factor.

use std::f64::consts::TAU;
use std::sync::Arc;

use kira::Frame;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use super::recipe::tamed;
use crate::base::math::{exp, sin};
use crate::base::problem::{Problem, Result};
use crate::value::{Arg, Value};

const RATE: u32 = 44_100;
/// Steps of the oscillator and the filters in one sample.
const STEPS: usize = 8;
const FLANGER_STEPS: usize = 1024;

macro_rules! sliders {
    ($($name:ident = $default:expr,)+) => {
        struct Sliders {
            $($name: f64,)+
        }

        impl Sliders {
            const DEFAULT: Self = Self { $($name: $default),+ };

            fn named(&mut self, name: &str) -> Option<&mut f64> {
                match name.trim_start_matches("p_") {
                    $(stringify!($name) => Some(&mut self.$name),)+
                    _ => None,
                }
            }
        }
    };
}

sliders! {
    env_attack = 0.0,
    env_sustain = 0.3,
    env_punch = 0.0,
    env_decay = 0.4,
    base_freq = 0.3,
    freq_limit = 0.0,
    freq_ramp = 0.0,
    freq_dramp = 0.0,
    vib_strength = 0.0,
    vib_speed = 0.0,
    arp_mod = 0.0,
    arp_speed = 0.0,
    duty = 0.0,
    duty_ramp = 0.0,
    repeat_speed = 0.0,
    pha_offset = 0.0,
    pha_ramp = 0.0,
    lpf_freq = 1.0,
    lpf_ramp = 0.0,
    lpf_resonance = 0.0,
    hpf_freq = 0.0,
    hpf_ramp = 0.0,
    sound_vol = 0.5,
}

/// Its rate and its frames.
pub fn render(json: &Value) -> Result<(u32, Arc<[Frame]>)> {
    let (mut sliders, mut wave, mut rate, mut has_pitch) = (Sliders::DEFAULT, 0, RATE, false);
    let mut read = |name: &str, value: Arg<'_>| {
        // A value from one of the page's controls may be a string.
        let value = value.text().ok().and_then(|text| text.parse().ok()).map_or(value, Arg::Float);
        has_pitch |= name == "p_base_freq";
        match (name, sliders.named(name)) {
            ("wave_type", _) => wave = value.integer_between(0, 3)?,
            ("sample_rate", _) => rate = value.between(1000.0, RATE.into())? as u32,
            // "Mutate" pushes sliders a little past their ends.
            (_, Some(slider)) => *slider = value.number()?.clamp(-2.0, 2.0),
            _ => {}
        }
        Ok(())
    };
    if let Value::Map(_) = json {
        let blame = |name: &str, problem: Problem| problem.within(format_args!("`{name}`"));
        json.as_arg().each_field(|name, value| read(name, value).map_err(|problem| blame(name, problem)))?;
    }
    if !has_pitch {
        return Err(Problem::new("it is not a sound from jsfxr, since it has no `p_base_freq`")
            .hint("press Serialize in jsfxr, and save that text"));
    }
    let (gain, group) = (exp(sliders.sound_vol) - 1.0, (RATE / rate) as usize);
    let mean = |samples: &[f64]| (samples.iter().sum::<f64>() * gain / group as f64) as f32;
    Ok((rate, tamed(samples(&sliders, wave).chunks_exact(group).map(mean).collect())))
}

fn squared(slider: f64) -> f64 {
    slider * slider
}

fn cubed(slider: f64) -> f64 {
    slider * slider * slider
}

/// In steps.
fn period_of(slider: f64) -> f64 {
    100.0 / (squared(slider) + 0.001)
}

/// In samples. The further the slider, the shorter the wait.
fn wait_of(slider: f64) -> usize {
    (squared(1.0 - slider) * 20_000.0 + 32.0) as usize
}

/// What starts again at each repeat.
struct Sweep {
    period: f64,
    period_factor: f64,
    duty: f64,
    jump_at: Option<usize>,
}

impl Sweep {
    fn new(sliders: &Sliders) -> Self {
        Self {
            period: period_of(sliders.base_freq),
            period_factor: 1.0 - cubed(sliders.freq_ramp) * 0.01,
            duty: 0.5 - sliders.duty * 0.5,
            jump_at: (sliders.arp_speed != 1.0).then(|| wait_of(sliders.arp_speed)),
        }
    }

    /// Says whether the pitch is still above the limit that ends the sound.
    fn advance(&mut self, sliders: &Sliders, time: usize) -> bool {
        if self.jump_at.take_if(|at| time >= *at).is_some() {
            self.period *= 1.0 + squared(sliders.arp_mod) * if sliders.arp_mod >= 0.0 { -0.9 } else { 10.0 };
        }
        self.period_factor -= cubed(sliders.freq_dramp) * 0.000_001;
        let (period, longest) = (self.period * self.period_factor, period_of(sliders.freq_limit));
        self.period = period.min(longest);
        self.duty = (self.duty - sliders.duty_ramp * 0.000_05).clamp(0.0, 0.5);
        period <= longest || sliders.freq_limit <= 0.0
    }
}

/// A low-pass filter, a high-pass one and a flanger.
struct Filters {
    cutoff: f64,
    damping: f64,
    low: f64,
    low_speed: f64,
    high_cutoff: f64,
    high: f64,
    offset: f64,
    past: [f64; FLANGER_STEPS],
    steps: usize,
}

impl Filters {
    fn new(sliders: &Sliders) -> Self {
        let cutoff = cubed(sliders.lpf_freq) * 0.1;
        Self {
            cutoff,
            damping: (5.0 / (1.0 + squared(sliders.lpf_resonance) * 20.0) * (0.01 + cutoff)).min(0.8),
            low: 0.0,
            low_speed: 0.0,
            high_cutoff: squared(sliders.hpf_freq) * 0.1,
            high: 0.0,
            offset: squared(sliders.pha_offset).copysign(sliders.pha_offset) * 1020.0,
            past: [0.0; FLANGER_STEPS],
            steps: FLANGER_STEPS,
        }
    }

    /// Once a sample.
    fn sweep(&mut self, sliders: &Sliders) {
        self.offset += squared(sliders.pha_ramp).copysign(sliders.pha_ramp);
        self.high_cutoff = (self.high_cutoff * (1.0 + sliders.hpf_ramp * 0.0003)).clamp(0.000_01, 0.1);
    }

    fn filter(&mut self, sliders: &Sliders, input: f64) -> f64 {
        let before = self.low;
        if sliders.lpf_freq == 1.0 {
            self.low = input;
        } else {
            self.cutoff = (self.cutoff * (1.0 + sliders.lpf_ramp * 0.0001)).clamp(0.0, 0.1);
            self.low_speed = (self.low_speed + (input - self.low) * self.cutoff) * (1.0 - self.damping);
            self.low += self.low_speed;
        }
        self.high = (self.high + self.low - before) * (1.0 - self.high_cutoff);
        self.steps += 1;
        self.past[self.steps % FLANGER_STEPS] = self.high;
        let lag = (self.offset.floor().abs() as usize).min(FLANGER_STEPS - 1);
        self.high + self.past[(self.steps - lag) % FLANGER_STEPS]
    }
}

/// The volume of each sample.
fn envelope(sliders: &Sliders) -> impl Iterator<Item = f64> {
    let stage = |slider: f64| {
        let length = (squared(slider) * 100_000.0) as u32;
        (0..=length).map(move |at| f64::from(at) / f64::from(length.max(1)))
    };
    let sustain = stage(sliders.env_sustain).map(|done| 1.0 + (1.0 - done) * 2.0 * sliders.env_punch);
    stage(sliders.env_attack).skip(1).chain(sustain).chain(stage(sliders.env_decay).map(|done| 1.0 - done))
}

fn samples(sliders: &Sliders, wave: i64) -> Vec<f64> {
    let (mut sweep, mut filters) = (Sweep::new(sliders), Filters::new(sliders));
    let mut random = Pcg32::seed_from_u64(0);
    let mut new_noise = || [(); 32].map(|()| f64::from(random.next_u32() as i32) / f64::from(i32::MAX));
    let (mut samples, mut noise, mut phase) = (Vec::new(), new_noise(), 0);
    for (time, volume) in envelope(sliders).enumerate() {
        if sliders.repeat_speed != 0.0 && (time + 1).is_multiple_of(wait_of(sliders.repeat_speed)) {
            sweep = Sweep::new(sliders);
        }
        if !sweep.advance(sliders, time) {
            break;
        }
        filters.sweep(sliders);
        let vibrato =
            sin((time + 1) as f64 * squared(sliders.vib_speed) * 0.01) * sliders.vib_strength.max(0.0);
        let period = ((sweep.period * (1.0 + vibrato * 0.5)) as usize).max(STEPS);
        let mut sum = 0.0;
        for _ in 0..STEPS {
            phase += 1;
            if phase >= period {
                phase %= period;
                noise = if wave == 3 { new_noise() } else { noise };
            }
            let (share, duty) = (phase as f64 / period as f64, sweep.duty);
            let input = match wave {
                0 if share < duty => 0.5,
                0 => -0.5,
                1 if share < duty => 2.0 * share / duty - 1.0,
                1 => 1.0 - 2.0 * (share - duty) / (1.0 - duty),
                2 => sin(share * TAU),
                _ => noise[phase * noise.len() / period],
            };
            sum += filters.filter(sliders, input);
        }
        samples.push(sum * volume / STEPS as f64);
    }
    samples
}
