//! Particles as a formula: a burst and an age give each one's place, so nothing is stepped or stored for them.

use std::f32::consts::{LOG2_E, TAU};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::color::Color;
use crate::base::math::single::{cos, exp2, sin};
use crate::base::math::{Vec2, vec2};
use crate::base::pixel::Blend;

/// The lowest and highest that a particle may draw.
pub type Spread = [f32; 2];

/// What one `fx.emit` made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    pub at: Vec2,
    /// On the clock that timers go by.
    pub born: f64,
    pub seed: u32,
    pub count: u32,
    pub life: Spread,
    pub speed: Spread,
    pub angle: Spread,
    pub spread: Spread,
    /// Each particle's lies between the two.
    pub gravity: [Vec2; 2],
    pub drag: Spread,
    pub spin: Spread,
    /// Evenly spaced over a life. Neither is empty.
    pub sizes: Vec<f32>,
    pub colors: Vec<Color>,
    pub sprite: Option<Arc<str>>,
    pub mode: Option<Blend>,
    pub group: Option<Arc<str>>,
}

pub struct Particle {
    pub at: Vec2,
    pub rotation: f32,
    pub size: f32,
    pub color: Color,
}

/// SplitMix64's last step.
#[inline(always)]
pub fn scrambled(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let number = (number ^ number >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    number ^ number >> 31
}

#[inline(always)]
fn between([low, high]: Spread, share: f32) -> f32 {
    low + (high - low) * share
}

/// The two stages either side of `progress`, and how far it is from the first.
#[inline(always)]
fn stage<T: Copy>(stages: &[T], progress: f32) -> (T, T, f32) {
    let along = progress * (stages.len() - 1) as f32;
    let place = (along as usize).min(stages.len() - 1);
    (stages[place], stages[(place + 1).min(stages.len() - 1)], along - place as f32)
}

/// How far a unit of first speed, and a unit of gravity, have moved something after `age`.
#[inline(always)]
fn travel(drag: f32, age: f32) -> (f32, f32) {
    let slowed = drag * age;
    // The exact form divides nearly nothing by nearly nothing.
    if slowed.abs() < 0.1 {
        let fall = 0.5 - slowed * (1.0 / 6.0 - slowed * (1.0 / 24.0 - slowed / 120.0));
        return (age * (1.0 - slowed * fall), age * age * fall);
    }
    let reach = (1.0 - exp2(-slowed * LOG2_E)) / drag;
    (reach, (age - reach) / drag)
}

impl Burst {
    /// When its last particle is gone.
    pub fn end(&self) -> f64 {
        self.born + f64::from(self.life[0].max(self.life[1]))
    }

    /// The particle with this number, unless it is dead at `age`.
    #[inline(always)]
    pub fn particle(&self, number: u32, age: f32) -> Option<Particle> {
        let first =
            scrambled((u64::from(self.seed) << 32 | u64::from(number)).wrapping_add(0x9E37_79B9_7F4A_7C15));
        let shares = |bits: u64| [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65_536.0);
        let ([life, speed, angle, aside], [spread, gravity, drag, spin]) =
            (shares(first), shares(scrambled(first)));
        let progress = age / between(self.life, life);
        if !(0.0..1.0).contains(&progress) {
            return None;
        }
        let heading = between(self.angle, angle) + between(self.spread, spread) * (aside - 0.5);
        let (reach, fall) = travel(between(self.drag, drag), age);
        let pull = self.gravity[0] + (self.gravity[1] - self.gravity[0]) * gravity;
        let (small, large, grown) = stage(&self.sizes, progress);
        let (from, to, share) = stage(&self.colors, progress);
        let channel = |from: u8, to: u8| (between([from.into(), to.into()], share) + 0.5) as u8;
        let blended = || {
            // A fade to `colors.blank` should not pass through black.
            let (first, last) = (if from.a == 0 { to } else { from }, if to.a == 0 { from } else { to });
            Color {
                r: channel(first.r, last.r),
                g: channel(first.g, last.g),
                b: channel(first.b, last.b),
                a: channel(from.a, to.a),
            }
        };
        Some(Particle {
            at: self.at
                + vec2(cos(heading), sin(heading)) * (between(self.speed, speed) * reach)
                + pull * fall,
            rotation: if self.spin == [0.0; 2] { 0.0 } else { aside * TAU + between(self.spin, spin) * age },
            size: between([small, large], grown),
            color: if from == to { from } else { blended() },
        })
    }
}
