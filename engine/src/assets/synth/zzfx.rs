//! Sounds from ZzFX's designer: up to 21 numbers, any of which may be left out.

use std::f64::consts::TAU;

use crate::base::math::{cos, pow, sin, sin_cos, tan};
use crate::base::problem::{Problem, Result, quoted};
use crate::value::{Arg, Shape, Table};

/// Its sounds differ at another rate, since some of its numbers count samples.
pub const RATE: u32 = 44_100;
const LEVEL: f64 = 0.3;
/// In samples, for an attack of 0.
const QUICKEST_ATTACK: f64 = 9.0;
/// The designer gives nothing near it, and no sum of such numbers overflows.
const LARGEST: f64 = 1e9;

macro_rules! numbers {
    ($($name:ident = $default:expr,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Zzfx {
            $(pub $name: f64,)+
        }

        const NAMES: &[&str] = &[$(stringify!($name)),+];

        impl Zzfx {
            const DEFAULT: Self = Self { $($name: $default),+ };

            pub fn numbers(&mut self) -> [&mut f64; NAMES.len()] {
                [$(&mut self.$name),+]
            }
        }
    };
}

numbers! {
    volume = 1.0,
    randomness = 0.05,
    frequency = 220.0,
    attack = 0.0,
    sustain = 0.0,
    release = 0.1,
    shape = 0.0,
    shape_curve = 1.0,
    slide = 0.0,
    delta_slide = 0.0,
    pitch_jump = 0.0,
    pitch_jump_time = 0.0,
    repeat_time = 0.0,
    noise = 0.0,
    modulation = 0.0,
    bit_crush = 0.0,
    delay = 0.0,
    sustain_volume = 1.0,
    decay = 0.0,
    tremolo = 0.0,
    filter = 0.0,
}

impl Zzfx {
    /// A list with gaps is a map of places in Lua.
    pub fn read_list(list: &dyn Table) -> Result<Self> {
        let (mut sound, mut count) = (Self::DEFAULT, 0);
        list.visit(&mut |key, value| {
            count += 1;
            match key.integer() {
                _ if list.shape() == Shape::List => sound.set(count, value),
                Ok(place) => sound.set(place, value),
                Err(_) => Err(mixed(key)),
            }
        })?;
        Ok(sound)
    }

    /// Any of the forms that the designer writes, such as `zzfx(...[,,925,.04]); // Coin`.
    pub fn read_text(text: &str) -> Result<Self> {
        let inside = text.split([']', ')']).next().and_then(|start| start.rsplit(['[', '(']).next());
        let mut sound = Self::DEFAULT;
        for (place, word) in (1..).zip(inside.unwrap_or_default().split(',').map(str::trim)) {
            if !matches!(word, "" | "undefined") {
                sound.set(place, word.parse().map_or(Arg::Text(word), Arg::Float))?;
            }
        }
        Ok(sound)
    }

    /// `place` counts from 1.
    fn set(&mut self, place: i64, value: Arg<'_>) -> Result<()> {
        if !(1..=NAMES.len() as i64).contains(&place) {
            return Err(Problem::new(format!(
                "a ZzFX sound has {} numbers, and this has a number {place}",
                NAMES.len()
            ))
            .hint("copy the list again from ZzFX's designer"));
        }
        let name = NAMES[place as usize - 1];
        let is_length = matches!(name, "attack" | "sustain" | "release" | "delay" | "decay");
        if !value.is_nil() {
            *self.numbers()[place as usize - 1] =
                value.between(if is_length { 0.0 } else { -LARGEST }, LARGEST).map_err(|problem| {
                    problem.within(format_args!("ZzFX's number {place}, the {}", name.replace('_', " ")))
                })?;
        }
        Ok(())
    }

    pub fn seconds(&self) -> f64 {
        self.attack + self.decay + self.sustain + self.release + self.delay
    }

    /// At the middle of its `randomness`. They may be above full scale, or not numbers.
    pub fn samples(&self) -> Vec<f32> {
        let rate = f64::from(RATE);
        let (envelope, delay) = (Envelope::new(self), self.delay * rate);
        let length = envelope.length;
        let (repeat, crush) = ((self.repeat_time * rate).trunc(), (self.bit_crush * 100.0).abs() as usize);
        let (mut oscillator, mut filter) = (Oscillator::new(self), Biquad::new(self.filter));
        let (mut samples, mut sample) = (Vec::<f32>::with_capacity(length as usize), 0.0);
        for count in 1..=length as usize {
            let at = (count - 1) as f64;
            if crush == 0 || count.is_multiple_of(crush) {
                sample = self.wave(oscillator.angle) * envelope.at(at);
                if repeat != 0.0 && self.tremolo != 0.0 {
                    sample *= 1.0 - self.tremolo + self.tremolo * sin(TAU * at / repeat);
                }
                if delay > 0.0 {
                    let earlier = samples.get((at - delay) as usize).filter(|_| at >= delay);
                    let echo = f64::from(*earlier.unwrap_or(&0.0)) * ((length - at) / delay).min(1.0);
                    sample = (sample + echo) / 2.0;
                }
                if self.filter != 0.0 {
                    sample = filter.filter(sample);
                }
            }
            samples.push(sample as f32);
            oscillator.advance(self, count, repeat.abs() as usize);
        }
        samples.iter_mut().for_each(|sample| *sample *= (self.volume * LEVEL) as f32);
        samples
    }

    fn wave(&self, angle: f64) -> f64 {
        let turns = angle / TAU;
        let plain = match self.shape {
            0.0 => sin(angle),
            ..=1.0 => 1.0 - 4.0 * (turns.round() - turns).abs(),
            ..=2.0 => 1.0 - (2.0 * turns).rem_euclid(2.0),
            ..=3.0 => tan(angle).clamp(-1.0, 1.0),
            ..=4.0 => sin(pow(angle, 3.0)),
            _ => return if turns % 1.0 < self.shape_curve / 2.0 { 1.0 } else { -1.0 },
        };
        match self.shape_curve {
            1.0 => plain,
            curve if plain < 0.0 => -pow(-plain, curve),
            curve => pow(plain, curve),
        }
    }
}

/// For a field among ZzFX's numbers.
pub fn mixed(key: Arg<'_>) -> Problem {
    let name = key.text().map_or_else(|_| key.describe(), quoted);
    Problem::new(format!("a list of ZzFX's numbers cannot have the field {name}"))
        .hint("give `volume` and the like in a second argument, the options")
}

/// Its times are in samples.
struct Envelope {
    attack: f64,
    decay: f64,
    level: f64,
    released_at: f64,
    release: f64,
    silent_at: f64,
    /// With the echo that follows.
    length: f64,
}

impl Envelope {
    fn new(sound: &Zzfx) -> Self {
        let [attack, decay, sustain, release, delay] =
            [sound.attack, sound.decay, sound.sustain, sound.release, sound.delay]
                .map(|time| time * f64::from(RATE));
        let attack = if attack == 0.0 { QUICKEST_ATTACK } else { attack };
        let released_at = attack + decay + sustain;
        let length = (released_at + release + delay).floor();
        Self {
            attack,
            decay,
            level: sound.sustain_volume,
            released_at,
            release,
            silent_at: length - delay,
            length,
        }
    }

    fn at(&self, time: f64) -> f64 {
        if time < self.attack {
            time / self.attack
        } else if time < self.attack + self.decay {
            1.0 - (time - self.attack) / self.decay * (1.0 - self.level)
        } else if time < self.released_at {
            self.level
        } else if time < self.silent_at {
            (self.silent_at - time) / self.release * self.level
        } else {
            0.0
        }
    }
}

/// In radians and samples.
struct Oscillator {
    angle: f64,
    speed: f64,
    slide: f64,
    /// The speed and slide that a repeat goes back to.
    start: (f64, f64),
    /// Samples for which the pitch jump has waited, if it is yet to come.
    waited: Option<f64>,
}

impl Oscillator {
    /// The speed of 1 Hz.
    const HERTZ: f64 = TAU / RATE as f64;
    /// A slide of 1 is 500 Hz a second.
    const SLIDE: f64 = 500.0 * TAU / RATE as f64 / RATE as f64;

    fn new(sound: &Zzfx) -> Self {
        let (speed, slide) = (sound.frequency * Self::HERTZ, sound.slide * Self::SLIDE);
        Self { angle: 0.0, speed, slide, start: (speed, slide), waited: Some(1.0) }
    }

    /// After the first `count` samples.
    fn advance(&mut self, sound: &Zzfx, count: usize, repeat: usize) {
        let at = (count - 1) as f64;
        self.slide += sound.delta_slide * (Self::SLIDE / f64::from(RATE));
        self.speed += self.slide;
        let mut step = self.speed;
        if sound.modulation != 0.0 {
            step *= cos(sound.modulation * Self::HERTZ * at);
        }
        if sound.noise != 0.0 {
            step += step * sound.noise * sin(pow(at, 5.0));
        }
        self.angle += step;
        self.waited = self.waited.map(|waited| waited + 1.0);
        if self.waited.take_if(|waited| *waited > sound.pitch_jump_time * f64::from(RATE)).is_some() {
            self.speed += sound.pitch_jump * Self::HERTZ;
            self.start.0 += sound.pitch_jump * Self::HERTZ;
        }
        if repeat > 0 && count.is_multiple_of(repeat) {
            (self.speed, self.slide) = self.start;
            self.waited.get_or_insert(1.0);
        }
    }
}

/// High-pass for a cutoff above 0, and low-pass for one below.
struct Biquad {
    forward: [f64; 2],
    back: [f64; 2],
    inputs: [f64; 2],
    outputs: [f64; 2],
}

impl Biquad {
    fn new(cutoff: f64) -> Self {
        let (sine, cosine) = sin_cos(2.0 * cutoff.abs() * Oscillator::HERTZ);
        let (side, scale) = (cutoff.signum(), 1.0 + sine / 4.0);
        Self {
            forward: [(1.0 + side * cosine) / 2.0 / scale, -(side + cosine) / scale],
            back: [-2.0 * cosine / scale, (1.0 - sine / 4.0) / scale],
            inputs: [0.0; 2],
            outputs: [0.0; 2],
        }
    }

    fn filter(&mut self, input: f64) -> f64 {
        let Self { forward, back, inputs, outputs } = *self;
        let output = forward[0] * (input + inputs[1]) + forward[1] * inputs[0]
            - back[0] * outputs[0]
            - back[1] * outputs[1];
        (self.inputs, self.outputs) = ([input, inputs[0]], [output, outputs[0]]);
        output
    }
}
