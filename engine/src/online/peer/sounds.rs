//! Sound and rumble under rollback. A sound plays as soon as it is predicted, never twice, and stops if its step turns
//! out not to have happened.
//!
//! A step that runs again may give a sound another id, or a later step may play it. So a sound is known by what it
//! plays, and the mixer is given ids of our own.

use std::collections::BTreeMap;

use crate::assets::synth::OPEN_HZ;
use crate::base::limits::VOICES;
use crate::game::outbox::{Effect, Outbox};
use crate::game::sound::{Playable, SoundCommand, SoundOptions};

/// Beyond a game's own ids, which those that began offline keep.
const FIRST_VOICE: i64 = 1 << 32;
/// Brief sounds that are remembered, in case the game changes or stops one.
const REMEMBERED: usize = 4 * VOICES;
const UNSET: SoundOptions = SoundOptions {
    volume: Some(1.0),
    pitch: Some(1.0),
    pan: Some(0.0),
    looping: Some(false),
    lowpass: Some(OPEN_HZ),
    at: None,
    nearness: Some(1.0),
    player: None,
};

#[derive(Clone, Copy)]
struct Voice {
    id: i64,
    /// As the game has set them, and as the mixer has.
    options: SoundOptions,
    heard: SoundOptions,
}

/// One that began in a step that is not confirmed.
struct Early {
    tick: u64,
    name: String,
    voice: Voice,
}

#[derive(Default)]
pub struct Sounds {
    /// By the game's id.
    confirmed: BTreeMap<i64, Voice>,
    early: Vec<Early>,
    count: i64,
}

/// What an effect starts, with the game's id for it and its options.
fn started(effect: &Effect) -> Option<(String, Option<i64>, SoundOptions)> {
    match effect {
        // A brief one with a name is known by that, so a preset whose seed was predicted wrongly is not heard again.
        Effect::Sound(command @ SoundCommand::Play { id, sound: Playable::Recipe(recipe), options })
            if !(command.is_brief() && recipe.has_name()) =>
        {
            let name = format!("{} {}", command.is_brief(), recipe.to_value().to_json());
            Some((name, Some(*id), options.over(UNSET)))
        }
        Effect::Sound(
            command @ (SoundCommand::Play { id, options, .. } | SoundCommand::Tone { id, options, .. }),
        ) => Some((format!("{} {}", command.is_brief(), command.played()?), Some(*id), options.over(UNSET))),
        Effect::Rumble { player, .. } => Some((format!("rumble {player:?}"), None, UNSET)),
        _ => None,
    }
}

impl Sounds {
    /// The voice of a sound that `effect` starts at `tick`. It is the nearest of the same name in `early`, or else new.
    fn voice(
        &mut self,
        early: &mut Vec<Early>,
        tick: u64,
        effect: &Effect,
        out: &mut Outbox,
    ) -> Option<Early> {
        let (name, _, options) = started(effect)?;
        let same = early.iter().enumerate().filter(|(_, sound)| sound.name == name);
        if let Some((place, _)) = same.min_by_key(|(_, sound)| sound.tick.abs_diff(tick)) {
            let voice = Voice { options, ..early.remove(place).voice };
            return Some(Early { tick, name, voice });
        }
        self.count += 1;
        let (voice, mut effect) =
            (Voice { id: FIRST_VOICE + self.count, options, heard: options }, effect.clone());
        if let Effect::Sound(SoundCommand::Play { id, .. } | SoundCommand::Tone { id, .. }) = &mut effect {
            *id = voice.id;
        }
        out.push(effect);
        Some(Early { tick, name, voice })
    }

    /// Takes in an effect of a confirmed step, and adds to `out` what is yet to be done of it.
    pub fn confirm(&mut self, tick: u64, effect: Effect, out: &mut Outbox) {
        match effect {
            Effect::Sound(SoundCommand::Set { id, options })
                if let Some(voice) = self.confirmed.get_mut(&id) =>
            {
                voice.options = options.over(voice.options);
            }
            Effect::Sound(SoundCommand::Stop { id }) => {
                let id = self.confirmed.remove(&id).map_or(id, |voice| voice.id);
                out.push(Effect::Sound(SoundCommand::Stop { id }));
            }
            // Those that were predicted to start after it are playing by now.
            Effect::Restarted if !self.early.is_empty() => {
                let stops = std::mem::take(&mut self.confirmed).into_values();
                out.extend(stops.map(|voice| Effect::Sound(SoundCommand::Stop { id: voice.id })));
            }
            Effect::Restarted => {
                self.confirmed.clear();
                out.push(effect);
            }
            _ if let Some((_, id, _)) = started(&effect) => {
                let mut early = std::mem::take(&mut self.early);
                let sound = self.voice(&mut early, tick, &effect, out);
                self.early = early;
                self.confirmed.extend(id.zip(sound.map(|sound| sound.voice)));
                self.forget_oldest();
            }
            _ => out.push(effect),
        }
    }

    fn forget_oldest(&mut self) {
        if self.confirmed.len() > REMEMBERED {
            let brief = self.confirmed.iter().find(|(_, voice)| voice.options.looping != Some(true));
            let oldest = brief.or(self.confirmed.first_key_value()).map(|(id, _)| *id);
            oldest.and_then(|id| self.confirmed.remove(&id));
        }
    }

    /// What makes the mixer agree with the `predicted` effects, which are those of the steps up to `shown`.
    pub fn predict(&mut self, shown: u64, predicted: impl Iterator<Item = (u64, Effect)>) -> Outbox {
        let (mut out, mut before) = (Outbox::new(), std::mem::take(&mut self.early));
        let (mut places, mut changes) = (BTreeMap::new(), BTreeMap::<i64, SoundOptions>::new());
        for (tick, effect) in predicted {
            let (id, change) = match effect {
                Effect::Sound(SoundCommand::Set { id, options }) => (id, options),
                // It can be heard again if that was wrong.
                Effect::Sound(SoundCommand::Stop { id }) => {
                    (id, SoundOptions { volume: Some(0.0), ..Default::default() })
                }
                _ => {
                    places
                        .extend(started(&effect).and_then(|(_, id, _)| id).map(|id| (id, self.early.len())));
                    let sound = self.voice(&mut before, tick, &effect, &mut out);
                    self.early.extend(sound);
                    continue;
                }
            };
            match places.get(&id).and_then(|place| self.early.get_mut(*place)) {
                Some(Early { voice, .. }) => voice.options = change.over(voice.options),
                None => {
                    _ = changes
                        .entry(id)
                        .and_modify(|earlier| *earlier = change.over(*earlier))
                        .or_insert(change)
                }
            }
        }
        let confirmed = self.confirmed.iter_mut().map(|(id, voice)| (changes.get(id).copied(), voice));
        for (change, voice) in confirmed.chain(self.early.iter_mut().map(|sound| (None, &mut sound.voice))) {
            let options = change.unwrap_or_default().over(voice.options);
            if std::mem::replace(&mut voice.heard, options) != options {
                out.push(Effect::Sound(SoundCommand::Set { id: voice.id, options }));
            }
        }
        // While the room is held, steps that were predicted may still happen.
        let (wrong, undecided): (Vec<_>, Vec<_>) = before.into_iter().partition(|sound| sound.tick <= shown);
        out.extend(wrong.into_iter().map(|sound| Effect::Sound(SoundCommand::Stop { id: sound.voice.id })));
        self.early.extend(undecided);
        out
    }

    /// For a world from another time, in which no step that was predicted will happen.
    pub fn forget_early(&mut self) -> Outbox {
        self.early.drain(..).map(|sound| Effect::Sound(SoundCommand::Stop { id: sound.voice.id })).collect()
    }
}
