//! The sound that goes on from step to step, so that a machine that joins late can hear it too.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::GameCode;
use super::outbox::{Effect, Outbox};
use super::sound::{BUSES, Filter, MusicOptions, Playable, SoundCommand, SoundOptions, clamp_cutoff};
use crate::assets::{Assets, Music};
use crate::base::limits::VOICES;
use crate::sim::SimState;
use crate::value::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ambience {
    music: Option<(Written, MusicOptions)>,
    is_music_paused: bool,
    /// In the order of `BUSES`, as the filters are.
    volumes: [Option<f64>; 3],
    #[serde(default)]
    filters: [Filter; 3],
    /// By id.
    loops: BTreeMap<i64, (Written, SoundOptions)>,
}

/// A sound as a script would give it, so that one from another machine is read with all of the same checks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Written {
    Path(String),
    /// A recipe or a song.
    Json(Arc<str>),
}

impl Written {
    fn value(&self) -> Option<Value> {
        match self {
            Self::Path(path) => Some(path.as_str().into()),
            Self::Json(json) => serde_json::from_str(json).ok().map(Value::from_outside),
        }
    }
}

/// Without what this machine's camera made of its `at`.
fn unplaced(options: SoundOptions) -> SoundOptions {
    if options.at.is_some() { SoundOptions { pan: None, nearness: None, ..options } } else { options }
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
            SoundCommand::Play { id, sound, options } if !command.is_brief() => {
                let written = match sound {
                    Playable::Clip(clip) => Written::Path(clip.path().to_owned()),
                    Playable::Recipe(recipe) => Written::Json(recipe.to_value().to_json().into()),
                };
                self.loops.insert(*id, (written, unplaced(*options)));
                if self.loops.len() > VOICES {
                    self.loops.pop_first();
                }
            }
            SoundCommand::Set { id, options } if options.looping != Some(false) => {
                self.loops.entry(*id).and_modify(|(_, old)| *old = unplaced(options.over(*old)));
            }
            SoundCommand::Set { id, .. } | SoundCommand::Stop { id } => _ = self.loops.remove(id),
            SoundCommand::Music { music, options } => {
                let written = match music.song() {
                    Some(song) => Written::Json(song.json.clone()),
                    None => Written::Path(music.name().to_owned()),
                };
                let same = self.music.take().filter(|(old, _)| *old == written);
                self.is_music_paused &= same.is_some();
                let volume = options.volume.or(same.and_then(|(_, old)| old.volume));
                self.music = Some((written, MusicOptions { volume, fade: 0.0, ..*options }));
            }
            SoundCommand::PauseMusic(is_paused) => self.is_music_paused = *is_paused,
            SoundCommand::StopMusic { .. } => self.music = None,
            SoundCommand::Volume(bus, volume) => self.volumes[*bus as usize] = Some(*volume),
            SoundCommand::Filter(bus, filter) => self.filters[*bus as usize] = *filter,
            SoundCommand::Play { .. } | SoundCommand::Tone { .. } | SoundCommand::PlayerVolumes(_) => {}
        }
    }

    /// After a step: adds what keeps each loop that has a place where the camera now hears it.
    #[inline]
    pub fn follow_camera(&self, game: &GameCode, sim: &SimState, outbox: &mut Outbox) {
        for (id, (_, SoundOptions { at, player, .. })) in self.loops.iter().take(VOICES) {
            if at.is_some() {
                let place = SoundOptions { at: *at, player: *player, ..SoundOptions::default() };
                let options = game.context().placed(place, sim);
                outbox.push(Effect::Sound(SoundCommand::Set { id: *id, options }));
            }
        }
    }

    /// What silences it for a pause, or lets it go on after one.
    pub fn holding(&self, is_held: bool, assets: &Assets) -> Vec<Effect> {
        let mut effects = self.effects(assets, 0.0);
        effects.retain(|effect| match effect {
            Effect::Sound(command) => !is_held && matches!(command, SoundCommand::Play { .. }),
            _ => true,
        });
        effects.push(Effect::Sound(SoundCommand::PauseMusic(is_held || self.is_music_paused)));
        effects
    }

    /// What makes it heard in place of whatever was, with a song at `beat`. It may be another machine's, so no number is
    /// taken on trust.
    pub fn effects(&self, assets: &Assets, beat: f64) -> Vec<Effect> {
        let volume = |volume: Option<f64>| volume.map(|volume| volume.clamp(0.0, 4.0));
        let music = self.music.as_ref().and_then(|(written, options)| {
            let music = Music::read(written.value()?.as_arg(), None, assets).ok()?.starting_at(beat);
            let options = MusicOptions { volume: volume(options.volume), fade: 0.0, ..*options };
            Some(SoundCommand::Music { music, options })
        });
        let loops = self.loops.iter().take(VOICES).filter_map(|(id, (written, options))| {
            let options = SoundOptions {
                volume: volume(options.volume),
                pitch: options.pitch.map(|it| it.clamp(1.0 / 64.0, 16.0)),
                pan: options.pan.map(|it| it.clamp(-1.0, 1.0)),
                lowpass: options.lowpass.map(clamp_cutoff),
                // One with a place is silent until the next step has said how near it is.
                nearness: options.at.map(|_| 0.0).or(options.nearness.map(|it| it.clamp(0.0, 1.0))),
                ..*options
            };
            let sound = Playable::read(written.value()?.as_arg(), assets).ok()?;
            Some(SoundCommand::Play { id: *id, sound, options })
        });
        let buses = BUSES.iter().flat_map(|(_, bus)| {
            let (set, filter) = (self.volumes[*bus as usize], self.filters[*bus as usize]);
            [
                SoundCommand::Volume(*bus, volume(set).unwrap_or(1.0)),
                SoundCommand::Filter(*bus, filter.clamped()),
            ]
        });
        let paused = (music.is_some() && self.is_music_paused).then_some(SoundCommand::PauseMusic(true));
        let commands =
            buses.chain([music.unwrap_or(SoundCommand::StopMusic { fade: 0.0 })]).chain(paused).chain(loops);
        [Effect::Restarted].into_iter().chain(commands.map(Effect::Sound)).collect()
    }
}
