//! What `sound.filter` does to a bus, and `lowpass` to a voice. Each part costs nothing and changes no sample while it is
//! off, which kira's own effects cannot offer. `web/page/filter.ts` does the same in a browser.

use std::sync::{Arc, Mutex, PoisonError};

use gamehost_engine::assets::synth::{LowPass, OPEN_HZ};
use gamehost_engine::game::sound::{Filter, LONGEST_ECHO};
use kira::effect::reverb::ReverbBuilder;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::sound::{Sound, SoundData};
use kira::{Frame, Mix};

use super::SAMPLE_RATE;

/// The share of the way to its target that a level goes in one frame: most of it in 10 ms.
const GLIDE: f32 = 0.005;
/// Keeps a tail from decaying to denormal numbers, which are slow.
const HUM: Frame = Frame { left: 1e-18, right: 1e-18 };

/// A setting that the mixer changes, and a part inside kira reads.
#[derive(Clone, Default)]
pub struct Dial<T>(Arc<Mutex<T>>);

impl<T: Copy> Dial<T> {
    pub fn set(&self, value: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = value;
    }

    fn get(&self) -> T {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Muffler {
    hz: f64,
    sides: [LowPass; 2],
}

impl Muffler {
    fn new(hz: f64) -> Self {
        let mut sides = [LowPass::default(); 2];
        sides.iter_mut().for_each(|side| side.tune(hz));
        Self { hz, sides }
    }

    fn process(&mut self, frames: &mut [Frame], target: f64) {
        if self.hz != target {
            // By octaves, as the ear goes.
            let most = 1.0 + f64::from(GLIDE) * frames.len() as f64;
            self.hz = target.clamp(self.hz / most, self.hz * most);
            self.sides.iter_mut().for_each(|side| side.tune(self.hz));
        }
        let [left, right] = &mut self.sides;
        if self.hz < OPEN_HZ {
            frames.iter_mut().for_each(|it| *it = Frame::new(left.filter(it.left), right.filter(it.right)));
        } else if let Some(last) = frames.last() {
            left.settle(last.left);
            right.settle(last.right);
        }
    }
}

/// Moves `level` towards `target`, and gives it.
fn glide(level: &mut f32, target: f32) -> f32 {
    *level = if (target - *level).abs() < 1e-4 { target } else { *level + (target - *level) * GLIDE };
    *level
}

#[derive(Default)]
struct Echo {
    level: f32,
    /// The last frames that came out. There are none while it is off.
    past: Vec<Frame>,
    place: usize,
}

impl Echo {
    fn process(&mut self, frames: &mut [Frame], filter: Filter) {
        if filter.echo == 0.0 && self.level == 0.0 {
            return self.past.clear();
        }
        let frames_in = |seconds: f64| (seconds * f64::from(SAMPLE_RATE)).round() as usize;
        let (length, lag) = (frames_in(LONGEST_ECHO), frames_in(filter.echo_time));
        self.past.resize(length, Frame::ZERO);
        for frame in frames {
            let level = glide(&mut self.level, filter.feedback() as f32);
            *frame += self.past[(self.place + length - lag) % length] * level;
            self.past[self.place] = *frame + HUM;
            self.place = (self.place + 1) % length;
        }
    }
}

#[derive(Default)]
struct Reverb {
    level: f32,
    /// There is none while it is off.
    room: Option<Box<dyn Effect>>,
    wet: Vec<Frame>,
}

impl Reverb {
    fn process(&mut self, frames: &mut [Frame], target: f32, dt: f64, info: &Info<'_>) {
        if target == 0.0 && self.level == 0.0 {
            return self.room = None;
        }
        let room = self.room.get_or_insert_with(|| {
            let (mut room, _) = ReverbBuilder::new().feedback(0.84).damping(0.2).mix(Mix::WET).build();
            room.init(SAMPLE_RATE, frames.len());
            room
        });
        self.wet.clear();
        self.wet.extend(frames.iter().map(|frame| *frame + HUM));
        room.process(&mut self.wet, dt, info);
        for (frame, wet) in frames.iter_mut().zip(&self.wet) {
            *frame += *wet * glide(&mut self.level, target);
        }
    }
}

pub struct BusFilter {
    dial: Dial<Filter>,
    muffler: Muffler,
    echo: Echo,
    reverb: Reverb,
}

impl BusFilter {
    pub fn boxed(dial: &Dial<Filter>) -> Box<dyn Effect> {
        let (echo, reverb) = Default::default();
        Box::new(Self { dial: dial.clone(), muffler: Muffler::new(OPEN_HZ), echo, reverb })
    }
}

impl Effect for BusFilter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, info: &Info<'_>) {
        let filter = self.dial.get();
        self.muffler.process(frames, filter.lowpass);
        self.echo.process(frames, filter);
        self.reverb.process(frames, filter.reverb as f32, dt, info);
    }
}

/// A sound with a low-pass filter of its own.
pub struct Muffled {
    pub data: StaticSoundData,
    pub cutoff: Dial<f64>,
}

struct MuffledSound {
    sound: Box<dyn Sound>,
    cutoff: Dial<f64>,
    muffler: Muffler,
}

impl SoundData for Muffled {
    type Error = ();
    type Handle = StaticSoundHandle;

    fn into_sound(self) -> Result<(Box<dyn Sound>, StaticSoundHandle), ()> {
        let (sound, handle) = self.data.into_sound().map_err(drop)?;
        let muffler = Muffler::new(self.cutoff.get());
        Ok((Box::new(MuffledSound { sound, cutoff: self.cutoff, muffler }), handle))
    }
}

impl Sound for MuffledSound {
    fn on_start_processing(&mut self) {
        self.sound.on_start_processing();
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info<'_>) {
        self.sound.process(out, dt, info);
        self.muffler.process(out, self.cutoff.get());
    }

    fn finished(&self) -> bool {
        self.sound.finished()
    }
}
