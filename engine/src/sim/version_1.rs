//! The state as version 1 of replays holds it.

use serde::Deserialize;

use super::camera::Camera;
use super::clock::Clock;
use super::fx::Effects;
use super::input::InputState;
use super::random::RandomForm;
use super::run::RunState;
use super::schedule::{Systems, Timer};
use super::{Saves, SimState, State};
use crate::value::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StateV1 {
    tick: u64,
    clock: Clock,
    input: InputState,
    random: RandomForm,
    timers: Vec<Timer>,
    systems: Systems,
    camera: Camera,
    fx: Effects,
    saves: Saves,
    seed: u64,
    last_id: u32,
    stopped: bool,
    init_data: Value,
    restart: Option<[Value; 1]>,
}

impl From<StateV1> for State {
    fn from(state: StateV1) -> Self {
        let StateV1 { tick, clock, input, random, timers, systems, camera, fx, saves, .. } = state;
        let StateV1 { seed, last_id, stopped, init_data, restart, .. } = state;
        let (run, empty) =
            (RunState { seed, last_id, stopped, init_data, restart }, SimState::default().store());
        Self { tick, clock, input, random, timers, systems, camera, fx, saves, run, ..empty }
    }
}
