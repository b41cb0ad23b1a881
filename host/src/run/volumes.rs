//! The volumes of the person at this machine.

use gamehost_engine::game::outbox::Effect;
use gamehost_engine::game::sound::{PlayerVolumes, SoundCommand};

use super::Run;

impl Run {
    pub fn player_volumes(&self) -> PlayerVolumes {
        self.player_volumes
    }

    /// They go only to the window's mixer, which outlives restarts, reloads and rooms.
    pub fn set_player_volumes(&mut self, PlayerVolumes { music, effects }: PlayerVolumes) {
        let share = |volume: f64| if volume.is_nan() { 1.0 } else { volume.clamp(0.0, 1.0) };
        let volumes = PlayerVolumes { music: share(music), effects: share(effects) };
        if std::mem::replace(&mut self.player_volumes, volumes) != volumes
            && let Some(queue) = &mut self.outputs.for_window
        {
            queue.push(Effect::Sound(SoundCommand::PlayerVolumes(volumes)));
        }
    }
}
