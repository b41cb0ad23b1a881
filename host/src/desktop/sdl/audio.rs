//! The sound device. SDL's audio thread pulls samples from the mixer, which outlasts any one device.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gamehost_engine::assets::Assets;
use gamehost_engine::game::sound::{Playable, SoundCommand};
use sdl2::AudioSubsystem;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};

use crate::desktop::terminal::say;
use crate::mixer::recipes::Recipes;
use crate::mixer::{Mixer, SAMPLE_RATE};

/// About 11 ms, which is less than a frame of delay.
const BUFFER_FRAMES: u16 = 512;
/// Opening a device can hold up a frame.
const BETWEEN_TRIES: Duration = Duration::from_secs(2);

#[derive(Clone, Default)]
struct Output(Arc<Mutex<Mixer>>);

impl Output {
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AudioCallback for Output {
    type Channel = f32;

    fn callback(&mut self, out: &mut [f32]) {
        self.mixer().render(out);
    }
}

pub struct Speaker {
    device: Option<AudioDevice<Output>>,
    audio: Result<AudioSubsystem, String>,
    output: Output,
    /// Whether to try for a device. Where there never was one, that waits for news of one.
    is_looking: bool,
    last_try: Instant,
    paused: bool,
    /// Made here, since the mixer would make them while the device waited.
    recipes: Recipes,
    opened: Instant,
}

impl Speaker {
    /// With no device it says so, and is silent until there is one.
    pub fn open(sdl: &sdl2::Sdl) -> Self {
        let ((device, output, is_looking, paused, recipes), now) = (Default::default(), Instant::now());
        let mut speaker = Self {
            device,
            audio: sdl.audio(),
            output,
            is_looking,
            last_try: now,
            paused,
            recipes,
            opened: now,
        };
        if let Err(why) = speaker.open_device() {
            say(format_args!("gamehost: playing without sound: {why}"));
        }
        speaker
    }

    /// The default one. SDL converts to its rate and format.
    fn open_device(&mut self) -> Result<(), String> {
        let wanted = AudioSpecDesired {
            freq: Some(SAMPLE_RATE as i32),
            channels: Some(2),
            samples: Some(BUFFER_FRAMES),
        };
        self.last_try = Instant::now();
        self.device = Some(self.audio.clone()?.open_playback(None, &wanted, |_| self.output.clone())?);
        self.set_paused(self.paused);
        Ok(())
    }

    pub fn note_new_device(&mut self) {
        self.is_looking = self.device.is_none();
    }

    /// Once a frame: moves to another device if this one has been unplugged.
    pub fn follow_device(&mut self) {
        self.is_looking |= self.device.take_if(|device| device.status() == AudioStatus::Stopped).is_some();
        if self.is_looking && self.last_try.elapsed() >= BETWEEN_TRIES {
            self.is_looking = self.open_device().is_err();
        }
        if self.device.is_none() {
            // The mixer lets go of what has been stopped only as it renders.
            self.output.mixer().render(&mut [0.0; 2 * BUFFER_FRAMES as usize]);
        }
    }

    pub fn apply(&mut self, mut command: SoundCommand) {
        // They would all burst out when the pause ends, or a device is back.
        if (self.paused || self.device.is_none()) && command.is_brief() {
            return;
        }
        if let SoundCommand::Play { sound, .. } = &mut command {
            let Some(clip) = self.recipes.clip(sound.clone(), self.opened.elapsed().as_secs_f64()) else {
                return;
            };
            *sound = Playable::Clip(clip);
        }
        self.output.mixer().apply(command);
    }

    /// Holds every sound where it is, for the development pause.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        match &self.device {
            Some(device) if paused => device.pause(),
            Some(device) => device.resume(),
            None => {}
        }
    }

    /// Stops everything but the music.
    pub fn stop_effects(&mut self) {
        self.output.mixer().stop_effects();
    }

    /// After a reload: starts the music again if its file has changed.
    pub fn refresh_music(&mut self, assets: &Assets) {
        self.output.mixer().refresh_music(assets);
    }
}
