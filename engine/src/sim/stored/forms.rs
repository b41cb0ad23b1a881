//! The state as replays hold it. `docs/formats.md` describes these, and what a release wrote must
//! always be read: a new field has a default, and a part that needs another form gets a new struct.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::color::Color;
use crate::base::math::{Rect, Vec2};
use crate::base::pixel::Blend;
use crate::value::Value;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StateV1 {
    pub tick: u64,
    pub clock: Clock,
    pub input: InputV1,
    pub random: Random,
    pub timers: Vec<Timer>,
    pub systems: Vec<Callback>,
    pub camera: CameraV1,
    pub fx: Effects,
    pub saves: BTreeMap<String, Value>,
    pub seed: u64,
    pub last_id: u32,
    pub stopped: bool,
    pub init_data: Value,
    pub restart: Option<[Value; 1]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub tick: u64,
    pub clock: Clock,
    pub input: Input,
    pub bindings: BTreeMap<Arc<str>, Vec<String>>,
    pub random: Random,
    pub timers: Vec<Timer>,
    pub systems: Vec<Callback>,
    pub tweens: Vec<WorldTween>,
    pub sequences: Vec<Sequence>,
    pub camera: Camera,
    pub fx: Effects,
    pub particles: Particles,
    #[serde(skip)]
    pub physics: (),
    pub saves: BTreeMap<String, Value>,
    pub run: RunState,
}

impl From<StateV1> for State {
    fn from(state: StateV1) -> Self {
        let StateV1 { tick, clock, input, random, timers, systems, camera, fx, saves, .. } = state;
        let StateV1 { seed, last_id, stopped, init_data, restart, .. } = state;
        let InputV1 { held, pressed, released, axes, mouse, wheel } = input;
        let input = Input {
            held,
            pressed,
            released,
            axes,
            mouse,
            wheel,
            touches: Touches::default(),
            held_since: Vec::new(),
        };
        let run = RunState { seed, last_id, stopped, init_data, restart };
        let CameraV1 { center, target, lag, bounds, zoom, shaking, shake, before } = camera;
        let camera =
            Camera { center, target, lag, bounds, zoom, shaking, shake, before, target_before: None };
        Self {
            tick,
            clock,
            input,
            random,
            timers,
            systems,
            camera,
            fx,
            particles: Particles::default(),
            physics: (),
            bindings: BTreeMap::new(),
            tweens: Vec::new(),
            sequences: Vec::new(),
            saves,
            run,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunState {
    pub seed: u64,
    pub last_id: u32,
    pub stopped: bool,
    pub init_data: Value,
    pub restart: Option<[Value; 1]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub ticks: u64,
    pub rate: f64,
    pub dt: f64,
    pub scale: f64,
    pub paused: bool,
    pub shown: Stopwatch,
    pub steady: Stopwatch,
    pub run: Stopwatch,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stopwatch {
    pub earlier: f64,
    pub steps: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputV1 {
    pub held: Vec<String>,
    pub pressed: Changes,
    pub released: Changes,
    pub axes: Vec<(String, f32)>,
    pub mouse: Vec2,
    pub wheel: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub held: Vec<String>,
    pub pressed: Changes,
    pub released: Changes,
    pub axes: Vec<(String, f32)>,
    pub mouse: Vec2,
    pub wheel: f64,
    pub touches: Touches,
    pub held_since: Vec<(String, f64)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Touches {
    pub held: Vec<(u32, Vec2)>,
    pub landed: Vec<(u32, Vec2)>,
    pub mouse: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Changes {
    pub buttons: Vec<String>,
    pub actions: Vec<Arc<str>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Random {
    pub seed: u64,
    pub taken: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timer {
    pub callback: Callback,
    pub set_at: f64,
    pub delay: f64,
    pub repeats: bool,
    pub fired: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Callback {
    pub id: i64,
    pub name: Arc<str>,
    pub data: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraV1 {
    pub center: Option<Vec2>,
    pub target: Option<Vec2>,
    pub lag: f64,
    pub bounds: Option<Rect>,
    pub zoom: Tween,
    pub shaking: Tween,
    pub shake: Vec2,
    pub before: Option<Pose>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    pub center: Option<Vec2>,
    pub target: Option<Vec2>,
    pub lag: f64,
    pub bounds: Option<Rect>,
    pub zoom: Tween,
    pub shaking: Tween,
    pub shake: Vec2,
    pub before: Option<Pose>,
    pub target_before: Option<Vec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub center: Vec2,
    pub zoom: f64,
    pub shake: Vec2,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tween {
    pub from: f64,
    pub to: f64,
    pub seconds: f64,
    pub elapsed: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effects {
    pub flash: Option<Veil>,
    pub fade: Option<Veil>,
    pub swaps: Vec<(Color, Color)>,
    pub cycles: Vec<Cycle>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Veil {
    pub first_color: Color,
    pub color: Color,
    pub amount: Tween,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cycle {
    pub colors: Vec<Color>,
    pub speed: f64,
    pub phase: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Particles {
    pub emitted: u64,
    pub bursts: Vec<Burst>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    pub at: Vec2,
    pub born: f64,
    pub seed: u32,
    pub count: u32,
    pub life: [f32; 2],
    pub speed: [f32; 2],
    pub angle: [f32; 2],
    pub spread: [f32; 2],
    pub gravity: [Vec2; 2],
    pub drag: [f32; 2],
    pub spin: [f32; 2],
    pub sizes: Vec<f32>,
    pub colors: Vec<Color>,
    pub sprite: Option<Arc<str>>,
    pub mode: Option<Blend>,
    pub group: Option<Arc<str>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldTween {
    pub id: i64,
    pub path: Value,
    pub to: Value,
    pub seconds: f64,
    pub ease: String,
    pub starts: f64,
    pub from: Option<Value>,
    pub done: Option<Arc<str>>,
    /// Version 2 has none.
    #[serde(default)]
    pub data: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sequence {
    pub id: i64,
    pub steps: Value,
    pub looping: bool,
    pub finishing: bool,
    pub progress: Progress,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    pub started: f64,
    pub ended: Option<f64>,
    pub place: u32,
    pub from: Option<Value>,
    pub inner: Vec<Progress>,
}
