//! The sound device. SDL's audio thread pulls samples from the mixer.

use std::time::Instant;

use gamehost_engine::assets::Assets;
use gamehost_engine::game::sound::{Playable, SoundCommand};
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::mixer::recipes::Recipes;
use crate::mixer::{Mixer, SAMPLE_RATE};

/// About 11 ms, which is less than a frame of delay.
const BUFFER_FRAMES: u16 = 512;

struct Output(Mixer);

impl AudioCallback for Output {
    type Channel = f32;

    fn callback(&mut self, out: &mut [f32]) {
        self.0.render(out);
    }
}

pub struct Speaker {
    device: AudioDevice<Output>,
    paused: bool,
    /// Made here, since the mixer would make them while the device waited.
    recipes: Recipes,
    opened: Instant,
}

impl Speaker {
    /// Opens the default device. SDL converts to its rate and format.
    pub fn open(sdl: &sdl2::Sdl) -> Result<Self, String> {
        let wanted = AudioSpecDesired {
            freq: Some(SAMPLE_RATE as i32),
            channels: Some(2),
            samples: Some(BUFFER_FRAMES),
        };
        let device = sdl.audio()?.open_playback(None, &wanted, |_| Output(Mixer::default()))?;
        device.resume();
        Ok(Self { device, paused: false, recipes: Recipes::default(), opened: Instant::now() })
    }

    pub fn apply(&mut self, mut command: SoundCommand) {
        // The effects of steps taken one by one would all burst out when the pause ends.
        if self.paused && command.is_brief() {
            return;
        }
        if let SoundCommand::Play { sound, .. } = &mut command {
            let Some(clip) = self.recipes.clip(sound.clone(), self.opened.elapsed().as_secs_f64()) else {
                return;
            };
            *sound = Playable::Clip(clip);
        }
        self.device.lock().0.apply(command);
    }

    /// Holds every sound where it is, for the development pause.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        if paused { self.device.pause() } else { self.device.resume() }
    }

    /// Stops everything but the music.
    pub fn stop_effects(&mut self) {
        self.device.lock().0.stop_effects();
    }

    /// After a reload: starts the music again if its file has changed.
    pub fn refresh_music(&mut self, assets: &Assets) {
        self.device.lock().0.refresh_music(assets);
    }
}
