//! Sound. We decode it, and the browser mixes it on its own thread, so a slow frame leaves no gap. Sharing our mixer
//! with that thread would need headers that a static server does not send.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use gamehost_engine::assets::{Assets, Clip, Music};
use gamehost_engine::base::limits::VOICES;
use gamehost_engine::game::sound::{Filter, MusicOptions, PlayerVolumes, SoundCommand, SoundOptions};
use gamehost_host::mixer::music::Stream;
use gamehost_host::mixer::recipes::Recipes;
use gamehost_host::mixer::{SAMPLE_RATE, tone};
use gamehost_host::system::System;
use kira::{Frame, Panning};

use crate::page::{send, send_with};
use crate::protocol::Notice;
use crate::storage::Browser;

const MUSIC_FRAMES_A_PIECE: usize = SAMPLE_RATE as usize / 4;
/// As many as the desktop's mixer has. `sound.ts` must agree.
const FADING_MUSIC: usize = 4;

struct Playing {
    music: Music,
    stream: Stream,
    volume: f64,
    is_paused: bool,
}

#[derive(Default)]
pub struct Speaker {
    /// The clips that the page has, by their addresses, which keeping them keeps unique.
    clips: BTreeMap<usize, Arc<[Frame]>>,
    recipes: Recipes,
    music: Option<Playing>,
    /// The number of the newest music, by which the page asks for more of it.
    track: u32,
    /// Oldest first, with their numbers.
    fading: VecDeque<(u32, Stream)>,
    queued: Vec<SoundCommand>,
}

fn send_frames(notice: Notice<'_>, frames: &[Frame]) {
    let samples: Vec<[f32; 2]> = frames.iter().map(|frame| [frame.left, frame.right]).collect();
    send_with(notice, bytemuck::cast_slice(&samples));
}

fn set(id: i64, SoundOptions { volume, nearness, pitch, lowpass, pan, looping, .. }: SoundOptions) {
    let pan =
        pan.map(|pan| Frame::from_mono(1.0).panned(Panning(pan as f32))).map(|gain| [gain.left, gain.right]);
    send(Notice::Set { id, volume, nearness, pitch, lowpass, pan, looping });
}

/// For a command that starts a sound, whether that loops.
fn loops(command: &SoundCommand) -> Option<bool> {
    match command {
        SoundCommand::Play { options, .. } => Some(options.looping == Some(true)),
        SoundCommand::Tone { .. } => Some(false),
        _ => None,
    }
}

impl Speaker {
    pub fn queue(&mut self, command: SoundCommand) {
        self.queued.push(command);
    }

    /// Leaves out the sounds whose places later ones would take at once, since the page is slow to start each.
    pub fn flush(&mut self) {
        let queued = std::mem::take(&mut self.queued);
        let count = |kind| queued.iter().filter(|command| loops(command) == Some(kind)).count();
        let mut to_come = [count(false), count(true)];
        for command in queued {
            if let Some(kind) = loops(&command).map(usize::from) {
                to_come[kind] -= 1;
                if to_come[kind] >= VOICES {
                    continue;
                }
            }
            self.apply(command);
        }
    }

    fn apply(&mut self, command: SoundCommand) {
        match command {
            SoundCommand::Play { id, sound, options } => {
                let Some(clip) = self.recipes.clip(sound, Browser.seconds()) else { return };
                let rate = f64::from(clip.rate) / f64::from(SAMPLE_RATE);
                send(Notice::Play { id, clip: self.send_clip(&clip), rate, seconds: None, voices: VOICES });
                set(id, options);
            }
            SoundCommand::Tone { id, tone, options } => {
                let (table, rate) = tone::table(tone);
                send_frames(Notice::Clip { clip: 0 }, &table.frames);
                send(Notice::Play { id, clip: 0, rate, seconds: Some(tone.seconds), voices: VOICES });
                set(id, options);
            }
            SoundCommand::Set { id, options } => set(id, options),
            SoundCommand::Stop { id } => send(Notice::Stop { id }),
            SoundCommand::Music { music, options } => self.play_music(music, options),
            SoundCommand::PauseMusic(on) => {
                if let Some(playing) = &mut self.music {
                    playing.is_paused = on;
                    send(Notice::PauseMusic { on });
                }
            }
            SoundCommand::StopMusic { fade } => {
                self.fade_out();
                send(Notice::StopMusic { fade });
            }
            SoundCommand::Volume(bus, volume) => send(Notice::Volume { bus, volume }),
            SoundCommand::PlayerVolumes(PlayerVolumes { music, effects }) => {
                send(Notice::PlayerVolumes { music, effects })
            }
            SoundCommand::Filter(bus, filter @ Filter { lowpass, echo_time, reverb, .. }) => {
                send(Notice::Filter { bus, lowpass, echo: filter.feedback(), echo_time, reverb })
            }
        }
    }

    /// Gives the number by which the page has it.
    fn send_clip(&mut self, clip: &Clip) -> usize {
        let number = clip.frames.as_ptr().addr();
        if self.clips.insert(number, clip.frames.clone()).is_none() {
            // What only we still hold can never be asked for again.
            self.clips.retain(|clip, frames| {
                let is_held = Arc::strong_count(frames) > 1;
                if !is_held {
                    send(Notice::DropClip { clip: *clip });
                }
                is_held
            });
            send_frames(Notice::Clip { clip: number }, &clip.frames);
        }
        number
    }

    fn play_music(&mut self, music: Music, MusicOptions { volume, fade, .. }: MusicOptions) {
        if let Some(playing) = self.music.as_mut().filter(|playing| playing.music.is_same(&music)) {
            if let Some(volume) = volume.filter(|volume| *volume != playing.volume) {
                playing.volume = volume;
                send(Notice::MusicVolume { volume, fade });
            }
            return;
        }
        let volume = volume.unwrap_or(1.0);
        self.fade_out();
        self.track = self.track.wrapping_add(1);
        self.music = Some(Playing { stream: Stream::new(&music), music, volume, is_paused: false });
        send(Notice::StartMusic { track: self.track, volume, fade });
    }

    fn fade_out(&mut self) {
        self.fading.extend(self.music.take().map(|playing| (self.track, playing.stream)));
        if self.fading.len() > FADING_MUSIC {
            self.fading.pop_front();
        }
    }

    /// After a reload: starts the music again if its file has changed.
    pub fn refresh_music(&mut self, assets: &Assets) {
        if let Some(Playing { music, volume, is_paused, .. }) = &self.music
            && let Some(Ok(music)) = music.path().map(|path| assets.load::<Music>(path))
        {
            let (volume, is_paused) = (Some(*volume), *is_paused);
            self.play_music(Music::clone(&music), MusicOptions { volume, ..MusicOptions::default() });
            self.apply(SoundCommand::PauseMusic(is_paused));
        }
    }

    pub fn send_more_music(&mut self, track: u32) {
        let playing = self.music.as_mut().map(|playing| (self.track, &mut playing.stream));
        let mut streams = self.fading.iter_mut().map(|(number, stream)| (*number, stream)).chain(playing);
        if let Some((_, stream)) = streams.find(|(number, _)| *number == track) {
            let mut frames = vec![Frame::ZERO; MUSIC_FRAMES_A_PIECE];
            stream.fill(&mut frames, 1.0 / f64::from(SAMPLE_RATE));
            send_frames(Notice::MusicSamples { track }, &frames);
        }
    }
}
