//! The sound that goes on from step to step, so that a machine that joins late can hear it too.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::outbox::Effect;
use super::sound::{Bus, MusicOptions, SoundCommand, SoundOptions};
use crate::assets::{Assets, Clip, Music};
use crate::base::limits::VOICES;

const BUSES: [Bus; 3] = [Bus::All, Bus::Music, Bus::Effects];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ambience {
    music: Option<(String, MusicOptions)>,
    is_music_paused: bool,
    /// In the order of `BUSES`.
    volumes: [Option<f64>; 3],
    /// By id.
    loops: BTreeMap<i64, (String, SoundOptions)>,
}

impl Ambience {
    #[inline]
    pub fn note(&mut self, outbox: &[Effect]) {
        for effect in outbox {
            match effect {
                Effect::Sound(command) => self.note_command(command),
                Effect::Restarted => self.loops.clear(),
                _ => {}
            }
        }
    }

    fn note_command(&mut self, command: &SoundCommand) {
        match command {
            SoundCommand::Play { id, clip, options } if !command.is_brief() => {
                self.loops.insert(*id, (clip.path().to_owned(), *options));
                if self.loops.len() > VOICES {
                    self.loops.pop_first();
                }
            }
            SoundCommand::Set { id, options } if options.looping != Some(false) => {
                self.loops.entry(*id).and_modify(|(_, old)| *old = options.over(*old));
            }
            SoundCommand::Set { id, .. } | SoundCommand::Stop { id } => _ = self.loops.remove(id),
            SoundCommand::Music { music, options } => {
                let same = self.music.take().filter(|(path, _)| path == music.path());
                self.is_music_paused &= same.is_some();
                let volume = options.volume.or(same.and_then(|(_, old)| old.volume));
                self.music = Some((music.path().to_owned(), MusicOptions { volume, fade: 0.0, ..*options }));
            }
            SoundCommand::PauseMusic(is_paused) => self.is_music_paused = *is_paused,
            SoundCommand::StopMusic { .. } => self.music = None,
            SoundCommand::Volume(bus, volume) => self.volumes[*bus as usize] = Some(*volume),
            SoundCommand::Play { .. } | SoundCommand::Tone { .. } => {}
        }
    }

    /// What makes it heard in place of whatever was. It may be another machine's, so no number is taken on trust.
    pub fn effects(&self, assets: &Assets) -> Vec<Effect> {
        let volume = |volume: Option<f64>| volume.map(|volume| volume.clamp(0.0, 4.0));
        let music = self.music.as_ref().and_then(|(path, options)| {
            let options = MusicOptions { volume: volume(options.volume), fade: 0.0, ..*options };
            Some(SoundCommand::Music { music: Music::clone(&*assets.load(path).ok()?), options })
        });
        let loops = self.loops.iter().take(VOICES).filter_map(|(id, (path, options))| {
            let (pitch, pan) = (
                options.pitch.map(|it| it.clamp(1.0 / 64.0, 16.0)),
                options.pan.map(|it| it.clamp(-1.0, 1.0)),
            );
            let options = SoundOptions { volume: volume(options.volume), pitch, pan, ..*options };
            Some(SoundCommand::Play { id: *id, clip: Clip::clone(&*assets.load(path).ok()?), options })
        });
        let volumes = BUSES
            .iter()
            .zip(self.volumes)
            .filter_map(|(bus, set)| Some(SoundCommand::Volume(*bus, volume(set)?)));
        let paused = (music.is_some() && self.is_music_paused).then_some(SoundCommand::PauseMusic(true));
        let commands = volumes
            .chain([music.unwrap_or(SoundCommand::StopMusic { fade: 0.0 })])
            .chain(paused)
            .chain(loops);
        [Effect::Restarted].into_iter().chain(commands.map(Effect::Sound)).collect()
    }
}
