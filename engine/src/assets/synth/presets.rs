//! The usual sounds of a game. `sound.recipe` can bring these numbers into a world, so stored replays depend on them.

use super::patch::{Patch, Wave};

#[derive(Clone, Copy)]
pub enum Preset {
    Coin,
    Jump,
    Laser,
    Hit,
    Explosion,
    Powerup,
    Blip,
}

pub const PRESETS: [(&str, Preset); 7] = [
    ("coin", Preset::Coin),
    ("jump", Preset::Jump),
    ("laser", Preset::Laser),
    ("hit", Preset::Hit),
    ("explosion", Preset::Explosion),
    ("powerup", Preset::Powerup),
    ("blip", Preset::Blip),
];

/// Seed 0 takes the usual value of everything, and any other draws each from its range.
struct Dice {
    seed: f64,
    rolls: u64,
}

impl Dice {
    /// From 0 up to 1.
    fn roll(&mut self) -> Option<f64> {
        self.rolls += 1;
        let bits = xxhash_rust::xxh3::xxh3_64(&(self.seed.to_bits() ^ self.rolls).to_le_bytes());
        (self.seed != 0.0).then_some((bits >> 32) as f64 / 4_294_967_296.0)
    }

    /// To three places, so that it prints well.
    fn range(&mut self, usual: f64, low: f64, high: f64) -> f64 {
        self.roll().map_or(usual, |share| ((low + (high - low) * share) * 1000.0).round() / 1000.0)
    }

    fn whole(&mut self, usual: f64, low: f64, high: f64) -> f64 {
        self.range(usual, low, high).round()
    }

    fn place(&mut self, count: usize) -> usize {
        self.roll().map_or(0, |share| (share * count as f64) as usize)
    }
}

impl Preset {
    pub fn patch(self, seed: f64) -> Patch {
        let mut dice = Dice { seed, rolls: 0 };
        let wave = [Wave::Square, Wave::Square, Wave::Saw, Wave::Triangle][dice.place(4)];
        // A triangle of the same height sounds much quieter.
        let volume = if wave == Wave::Triangle { 1.6 } else { 1.0 };
        let mut patch = Patch { wave, volume, seed, duty: dice.range(0.5, 0.25, 0.5), ..Patch::DEFAULT };
        match self {
            Self::Coin => {
                patch.hz = dice.whole(988.0, 700.0, 1400.0);
                patch.jump = [5.0, 4.0, 7.0, 12.0][dice.place(4)];
                patch.jump_time = dice.range(0.07, 0.04, 0.08);
                (patch.hold, patch.release) = (0.09, dice.range(0.3, 0.15, 0.4));
            }
            Self::Jump => {
                patch.hz = dice.whole(260.0, 180.0, 420.0);
                patch.slide = dice.whole(80.0, 50.0, 120.0);
                (patch.hold, patch.release) = (dice.range(0.08, 0.04, 0.12), dice.range(0.16, 0.1, 0.22));
            }
            Self::Laser => {
                patch.hz = dice.whole(1600.0, 900.0, 2600.0);
                patch.slide = dice.whole(-170.0, -260.0, -110.0);
                (patch.hold, patch.release) = (dice.range(0.06, 0.03, 0.1), dice.range(0.16, 0.1, 0.22));
            }
            Self::Hit => {
                patch.hz = dice.whole(320.0, 200.0, 520.0);
                patch.slide = dice.whole(-200.0, -300.0, -130.0);
                (patch.noise, patch.volume) = (dice.range(0.5, 0.3, 0.8), 1.6);
                (patch.hold, patch.release) = (dice.range(0.03, 0.01, 0.05), dice.range(0.13, 0.08, 0.2));
            }
            Self::Explosion => {
                (patch.wave, patch.volume) = (Wave::Noise, 2.5);
                patch.hz = dice.whole(180.0, 80.0, 400.0);
                patch.slide = dice.whole(-24.0, -40.0, -10.0);
                (patch.lowpass, patch.lowpass_slide) = (dice.whole(4000.0, 2000.0, 7000.0), -48.0);
                (patch.decay, patch.sustain) = (0.1, 0.6);
                (patch.hold, patch.release) = (dice.range(0.08, 0.03, 0.15), dice.range(0.7, 0.4, 0.9));
            }
            Self::Powerup => {
                patch.hz = dice.whole(392.0, 260.0, 520.0);
                (patch.jump, patch.jumps) = ([4.0, 3.0, 5.0, 7.0][dice.place(4)], 2.0);
                patch.jump_time = dice.range(0.04, 0.03, 0.05);
                patch.retrigger = (patch.jump_time * 3000.0).round() / 1000.0;
                patch.slide = dice.whole(24.0, 14.0, 36.0);
                (patch.hold, patch.release) = (dice.range(0.3, 0.2, 0.4), dice.range(0.25, 0.15, 0.35));
            }
            Self::Blip => {
                (patch.hz, patch.volume) = (dice.whole(880.0, 440.0, 1320.0), volume / 2.0);
                (patch.hold, patch.release) = (dice.range(0.03, 0.02, 0.06), dice.range(0.04, 0.02, 0.06));
            }
        }
        patch
    }
}
