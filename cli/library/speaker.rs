//! A game's sound, for a caller who may never ask for it.

use gamehost_engine::assets::Assets;
use gamehost_engine::base::limits::{SENT_BYTES_A_STEP, SOUND_CALLS_PER_STEP};
use gamehost_engine::game::sound::SoundCommand;
use gamehost_host::mixer::Mixer;

/// Commands wait until samples are asked for, so a game that is only stepped pays next to nothing.
#[derive(Default)]
pub struct Speaker {
    mixer: Option<Mixer>,
    waiting: Vec<SoundCommand>,
    waiting_bytes: usize,
}

impl Speaker {
    pub fn apply(&mut self, command: SoundCommand) {
        if self.waiting.len() >= 2 * SOUND_CALLS_PER_STEP || self.waiting_bytes > SENT_BYTES_A_STEP {
            self.waiting.retain(|command| !command.is_brief());
            self.mixer();
        }
        self.waiting_bytes += command.bytes();
        self.waiting.push(command);
    }

    pub fn stop_effects(&mut self) {
        self.waiting
            .retain(|command| !matches!(command, SoundCommand::Play { .. } | SoundCommand::Tone { .. }));
        if let Some(mixer) = &mut self.mixer {
            mixer.stop_effects();
        }
    }

    pub fn refresh_music(&mut self, assets: &Assets) {
        if let Some(mixer) = &mut self.mixer {
            mixer.refresh_music(assets);
        }
    }

    /// With every command applied.
    pub fn mixer(&mut self) -> &mut Mixer {
        let mixer = self.mixer.get_or_insert_default();
        self.waiting_bytes = 0;
        for command in self.waiting.drain(..) {
            mixer.apply(command);
        }
        mixer
    }
}
