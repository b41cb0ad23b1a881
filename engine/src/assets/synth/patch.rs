//! The synthesiser's fields, which a recipe and a song's track both set. `docs/sound.md` describes each.

use super::lowpass::OPEN_HZ;
use crate::base::limits::RECIPE_SECONDS;
use crate::base::problem::Result;
use crate::value::{Arg, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Square,
    Sine,
    Triangle,
    Saw,
    Noise,
}

pub const WAVES: [(&str, Wave); 5] = [
    ("square", Wave::Square),
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("saw", Wave::Saw),
    ("noise", Wave::Noise),
];

macro_rules! fields {
    ($($name:ident = $default:expr, $range:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Patch {
            pub wave: Wave,
            $(pub $name: f64,)+
        }

        const NUMBERS: &[(&str, (f64, f64))] = &[$((stringify!($name), $range)),+];

        impl Patch {
            pub const DEFAULT: Self = Self { wave: Wave::Square, $($name: $default),+ };

            /// In the order of `NUMBERS`.
            pub fn numbers(&mut self) -> [&mut f64; NUMBERS.len()] {
                [$(&mut self.$name),+]
            }
        }
    };
}

const SECONDS: (f64, f64) = (0.0, RECIPE_SECONDS);
const SHARE: (f64, f64) = (0.0, 1.0);
const SEMITONES_A_SECOND: (f64, f64) = (-2000.0, 2000.0);

fields! {
    hz = 440.0, (1.0, OPEN_HZ);
    volume = 1.0, (0.0, 4.0);
    attack = 0.0, SECONDS;
    decay = 0.0, SECONDS;
    sustain = 1.0, SHARE;
    hold = 0.1, SECONDS;
    release = 0.1, SECONDS;
    duty = 0.5, (0.01, 0.99);
    slide = 0.0, SEMITONES_A_SECOND;
    jump = 0.0, (-96.0, 96.0);
    jump_time = 0.1, (0.001, RECIPE_SECONDS);
    jumps = 1.0, (0.0, 1000.0);
    retrigger = 0.0, SECONDS;
    vibrato = 0.0, (0.0, 48.0);
    vibrato_hz = 6.0, (0.0, 200.0);
    tremolo = 0.0, SHARE;
    tremolo_hz = 6.0, (0.0, 200.0);
    noise = 0.0, SHARE;
    lowpass = OPEN_HZ, (1.0, OPEN_HZ);
    lowpass_slide = 0.0, SEMITONES_A_SECOND;
    highpass = 0.0, (0.0, OPEN_HZ);
    seed = 0.0, (f64::MIN, f64::MAX);
}

impl Patch {
    /// The names of its fields, after `others`.
    pub fn names(others: &[&'static str]) -> Vec<&'static str> {
        let mut names = [others, &["wave"]].concat();
        names.extend(NUMBERS.iter().map(|(name, _)| name));
        names
    }

    /// Does nothing if it has no such field.
    pub fn set(&mut self, name: &str, value: Arg<'_>) -> Result<()> {
        if name == "wave" {
            self.wave = value.choice("wave", &WAVES)?;
        } else if let Some(place) = NUMBERS.iter().position(|(known, _)| *known == name) {
            let (low, high) = NUMBERS[place].1;
            *self.numbers()[place] = value.number().and_then(|_| value.between(low, high))?;
        }
        Ok(())
    }

    pub fn fields(mut self) -> Vec<(&'static str, Value)> {
        let mut fields = vec![("wave", WAVES[self.wave as usize].0.into())];
        for ((name, _), number) in NUMBERS.iter().zip(self.numbers()) {
            fields.push((name, Value::Float(*number)));
        }
        fields
    }

    /// Until its release.
    pub fn held_seconds(&self) -> f64 {
        self.attack + self.decay + self.hold
    }
}
