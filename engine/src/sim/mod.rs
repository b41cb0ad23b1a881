//! The state that a step changes besides the world. With the world, it is all that a game is at one tick.
//!
//! Replays store it as JSON, so the field names here are part of that format and its numbers stay finite.

pub mod camera;
pub mod clock;
pub mod fx;
pub mod input;
pub mod random;
pub mod schedule;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::value::Value;

pub type Saves = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SimState {
    /// Steps since the start of the run, whatever `clock.reset` and `app.restart` did.
    pub tick: u64,
    pub seed: u64,
    pub clock: clock::Clock,
    pub input: input::InputState,
    pub random: random::Random,
    pub timers: schedule::Timers,
    pub systems: schedule::Systems,
    pub camera: camera::Camera,
    pub fx: fx::Effects,
    pub saves: Arc<Saves>,
    /// What `init` was last given.
    pub init_data: Value,
    /// The data of an `app.restart` that is yet to happen, in a list so that "no data" survives JSON.
    pub restart: Option<[Value; 1]>,
    /// `stop_when` or `app.quit` has ended the run.
    pub stopped: bool,
    last_id: u32,
}

impl SimState {
    pub fn new(tick_rate: f64, seed: u64, saves: Arc<Saves>) -> Self {
        Self {
            tick: 0,
            seed,
            clock: clock::Clock::new(tick_rate),
            input: input::InputState::default(),
            random: random::Random::new(seed),
            timers: schedule::Timers::default(),
            systems: schedule::Systems::default(),
            camera: camera::Camera::default(),
            fx: fx::Effects::default(),
            saves,
            init_data: Value::Nil,
            restart: None,
            stopped: false,
            last_id: 0,
        }
    }

    /// An id that no recent timer, system or sound has had.
    pub fn next_id(&mut self) -> i64 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id.into()
    }

    /// Clears what `app.restart` clears. Input, `rand` and saves go on.
    pub fn clear_for_restart(&mut self, tick_rate: f64) {
        self.clock.restart(tick_rate);
        self.timers = schedule::Timers::default();
        self.systems = schedule::Systems::default();
        self.camera = camera::Camera::default();
        self.fx = fx::Effects::default();
        self.restart = None;
    }

    /// Roughly the bytes that keeping this costs when `kept` is kept already. Only these parts can be large.
    pub fn weigh(&self, kept: &Self) -> usize {
        const BYTES_A_VALUE: u64 = 64;
        let is_new = |(name, value): &(&String, &Value)| kept.saves.get(*name) != Some(value);
        let saves = self.saves.iter().filter(|_| !Arc::ptr_eq(&self.saves, &kept.saves)).filter(is_new);
        let callbacks = self.timers.all().chain(self.systems.all()).count() as u64;
        ((saves.map(|(_, value)| value.size()).sum::<u64>() + 2 * callbacks) * BYTES_A_VALUE) as usize
    }

    /// Each part's hash, by its name in a replay. Stored replays depend on these, so a part cannot change its form. A
    /// new part gets a new name, which older replays do not check.
    pub fn fingerprints(&self) -> BTreeMap<String, u64> {
        fn stored(part: &impl Serialize) -> Value {
            Value::from_json(&serde_json::to_value(part).unwrap_or_default())
        }
        let saves = Value::map(self.saves.iter().map(|(name, value)| (name.as_str(), value.clone())));
        let run = (self.seed, self.last_id, self.stopped, &self.init_data, &self.restart);
        [
            ("clock", stored(&self.clock)),
            ("input", stored(&self.input)),
            ("random", stored(&self.random)),
            ("timers", stored(&self.timers)),
            ("systems", stored(&self.systems)),
            ("camera", stored(&self.camera)),
            ("fx", stored(&self.fx)),
            ("saves", saves),
            ("run", stored(&run)),
        ]
        .map(|(name, part)| (name.to_owned(), part.fingerprint()))
        .into()
    }

    /// The first part that differs from `other`'s, as a person would name it.
    pub fn differing_part(&self, other: &Self) -> Option<&'static str> {
        [
            (self.clock != other.clock, "the clock"),
            (self.random != other.random, "the random stream"),
            (self.timers != other.timers, "the timers"),
            (self.systems != other.systems, "the systems"),
            (self.camera != other.camera, "the camera"),
            (self.fx != other.fx, "the effects"),
            (self.saves != other.saves, "the saved values"),
            (self != other, "the game's state"),
        ]
        .into_iter()
        .find_map(|(differs, part)| differs.then_some(part))
    }
}
