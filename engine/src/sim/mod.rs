//! The state that a step changes besides the world. With the world, it is all that a game is at one tick.
//!
//! A new part is a file with a `Part`, and a line in `state!` below.

pub mod beat;
pub mod bindings;
pub mod camera;
mod cameras;
pub mod clock;
mod closures;
pub mod fx;
mod glide;
pub mod input;
pub mod menus;
mod part;
pub mod particles;
pub mod players;
pub mod random;
mod run;
mod saves;
pub mod scenes;
pub mod schedule;
pub mod sequences;
mod stored;
pub mod tweens;
mod version_1;

use std::collections::BTreeMap;

use part::Part;
use serde::{Deserialize, Serialize};
use stored::Stored;

use crate::base::problem::Result;

pub use part::{CopyOnWrite, StepTime};
pub use saves::{Saves, check_saves};
pub use version_1::StateV1;

macro_rules! state {
    ($($(#[$stored:meta])* $name:ident: $part:ty,)+) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct SimState {
            /// Steps since the start of the run, whatever `clock.reset` and `app.restart` did.
            pub tick: u64,
            $(pub $name: CopyOnWrite<$part>,)+
        }

        /// As the newest replays hold it.
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct State {
            tick: u64,
            $($(#[$stored])* $name: <$part as Stored>::Form,)+
        }

        impl SimState {
            #[inline]
            pub fn begin_step(&mut self, step: StepTime) {
                $(Part::begin_step(&mut self.$name, step);)+
                beat::Beat::follow(&mut self.beat, &self.clock);
            }

            #[inline]
            pub fn advance(&mut self, step: StepTime) {
                $(Part::advance(&mut self.$name, step);)+
            }

            pub fn restart(&mut self, tick_rate: f64) {
                $(Part::restart(&mut self.$name, tick_rate);)+
            }

            /// Becomes a copy of `other`, touching only the parts that are not shared already.
            #[inline]
            pub fn copy_from(&mut self, other: &Self) {
                self.tick = other.tick;
                $(if !self.$name.is_shared_with(&other.$name) {
                    self.$name = other.$name.clone();
                })+
            }

            /// Roughly the bytes that keeping this costs when `kept` is kept already.
            pub fn weigh(&self, kept: &Self) -> usize {
                let mut bytes = 0;
                $(if !self.$name.is_shared_with(&kept.$name) {
                    bytes += Part::weigh(&*self.$name, &kept.$name);
                })+
                bytes
            }

            /// Each part's hash, by its name in a replay. An older replay does not check a newer part.
            pub fn hashes(&self) -> BTreeMap<String, u64> {
                let mut hashes = BTreeMap::new();
                $(if !Part::is_unused(&*self.$name) {
                    hashes.insert(stringify!($name).to_owned(), Part::hash(&*self.$name));
                })+
                hashes
            }

            /// The first part that differs from `other`'s, as a person would name it.
            pub fn differing_part(&self, other: &Self) -> Option<&'static str> {
                $(if !self.$name.is_shared_with(&other.$name) && self.$name != other.$name {
                    return Some(<$part>::DESCRIPTION);
                })+
                None
            }

            pub fn store(&self) -> State {
                State { tick: self.tick, $($name: self.$name.store()),+ }
            }

            pub fn restore(state: State) -> Result<Self> {
                Ok(Self { tick: state.tick, $($name: <$part>::restore(state.$name)?.into()),+ })
            }
        }
    };
}

state! {
    clock: clock::Clock,
    input: input::InputState,
    bindings: bindings::Bindings,
    random: random::Random,
    timers: schedule::Timers,
    systems: schedule::Systems,
    tweens: tweens::Tweens,
    sequences: sequences::Sequences,
    #[serde(default)]
    closures: closures::Closures,
    #[serde(default, skip_serializing_if = "Part::is_unused")]
    scenes: scenes::Scenes,
    #[serde(default, skip_serializing_if = "Part::is_unused")]
    menus: menus::Menus,
    camera: camera::Camera,
    fx: fx::Effects,
    particles: particles::Particles,
    saves: Saves,
    run: run::RunState,
    #[serde(default, skip_serializing_if = "Part::is_unused")]
    players: players::Players,
    #[serde(default, skip_serializing_if = "Part::is_unused")]
    beat: beat::Beat,
    #[serde(default, skip_serializing_if = "Part::is_unused")]
    cameras: cameras::Cameras,
}

impl SimState {
    pub fn new(tick_rate: f64, seed: u64, saves: CopyOnWrite<Saves>) -> Self {
        let (clock, random, run) =
            (clock::Clock::new(tick_rate), random::Random::new(seed), run::RunState::new(seed));
        Self { clock: clock.into(), random: random.into(), run: run.into(), saves, ..Self::default() }
    }
}
