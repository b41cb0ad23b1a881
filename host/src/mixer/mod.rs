//! Turns commands into samples, with kira. It knows no device: whoever owns it calls `render`.

mod filters;
pub mod music;
pub mod recipes;
pub mod tone;

use std::convert::Infallible;
use std::time::Duration;

use filters::{BusFilter, Dial, Muffled};
use gamehost_engine::assets::synth::{self, OPEN_HZ};
use gamehost_engine::assets::{Assets, Clip, Music};
use gamehost_engine::base::limits::VOICES;
use gamehost_engine::game::sound::{Filter, MusicOptions, PlayerVolumes, SoundCommand, SoundOptions, Tone};
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::sound::{PlaybackState, Region};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle, TrackPlaybackState};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Panning, StartTime, Tween};
use recipes::Recipes;

/// The mixer's output, in stereo frames a second.
pub const SAMPLE_RATE: u32 = synth::RATE;

/// Long enough to avoid a click, too short to hear.
const SOFT: f64 = 0.005;
/// Stopped sounds that may be fading out at once.
const FADING_VOICES: usize = 32;
const FADING_MUSIC: usize = 4;

/// A kira backend that only holds the renderer.
struct Pulled(Option<Renderer>);

impl Backend for Pulled {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

struct Voice {
    id: i64,
    handle: StaticSoundHandle,
    /// The playback rate of pitch 1.
    base_rate: f64,
    is_tone: bool,
    options: SoundOptions,
    cutoff: Dial<f64>,
}

struct Playing {
    music: Music,
    handle: TrackHandle,
    volume: f64,
    paused: bool,
}

pub struct Mixer {
    manager: AudioManager<Pulled>,
    effects_bus: TrackHandle,
    music_bus: TrackHandle,
    /// Oldest first.
    voices: Vec<Voice>,
    music: Option<Playing>,
    fading_voices: Vec<StaticSoundHandle>,
    fading_music: Vec<TrackHandle>,
    /// The game's, in the order of `BUSES`, as the filters are.
    volumes: [f64; 3],
    filters: [Dial<Filter>; 3],
    player_volumes: PlayerVolumes,
    recipes: Recipes,
    /// Of sound rendered so far.
    seconds: f64,
}

impl Default for Mixer {
    fn default() -> Self {
        let filters: [Dial<Filter>; 3] = Default::default();
        let [all, music, effects] = filters.each_ref().map(BusFilter::boxed);
        let Ok(mut manager) = AudioManager::new(AudioManagerSettings {
            internal_buffer_size: 64,
            main_track_builder: MainTrackBuilder::new().with_built_effect(all),
            ..Default::default()
        });
        let mut bus = |sounds, filter| {
            let track = TrackBuilder::new().sound_capacity(sounds).with_built_effect(filter);
            manager.add_sub_track(track).expect("a new mixer has room")
        };
        let (effects_bus, music_bus) = (bus(VOICES + FADING_VOICES, effects), bus(1, music));
        Self {
            manager,
            effects_bus,
            music_bus,
            voices: Vec::new(),
            music: None,
            fading_voices: Vec::new(),
            fading_music: Vec::new(),
            volumes: [1.0; 3],
            filters,
            player_volumes: PlayerVolumes::default(),
            recipes: Recipes::default(),
            seconds: 0.0,
        }
    }
}

impl Mixer {
    /// Fills `out` with the next samples, left and right in turn.
    pub fn render(&mut self, out: &mut [f32]) {
        if let Some(renderer) = &mut self.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(out, 2);
        }
        self.seconds += (out.len() / 2) as f64 / f64::from(SAMPLE_RATE);
    }

    pub fn apply(&mut self, command: SoundCommand) {
        self.forget_finished();
        match command {
            SoundCommand::Play { id, sound, options } => {
                if let Some(clip) = self.recipes.clip(sound, self.seconds) {
                    self.play(id, data_of(clip), options);
                }
            }
            SoundCommand::Tone { id, tone, options } => self.play_tone(id, tone, options),
            SoundCommand::Set { id, options } => self.set(id, options),
            SoundCommand::Stop { id } => {
                if let Some(place) = self.voices.iter().position(|voice| voice.id == id) {
                    self.stop_voice(place);
                }
            }
            SoundCommand::Music { music, options } => self.play_music(music, options),
            SoundCommand::PauseMusic(paused) => self.pause_music(paused),
            SoundCommand::StopMusic { fade } => self.stop_music(fade),
            SoundCommand::Volume(bus, volume) => {
                self.volumes[bus as usize] = volume;
                self.set_volumes();
            }
            SoundCommand::PlayerVolumes(volumes) => {
                self.player_volumes = volumes;
                self.set_volumes();
            }
            SoundCommand::Filter(bus, filter) => self.filters[bus as usize].set(filter),
        }
        // kira reads waiting orders by kind, not in sequence, so each is handed over before the next.
        self.render(&mut []);
    }

    fn set_volumes(&mut self) {
        let ([all, music, effects], player) = (self.volumes, self.player_volumes);
        // Before the first frame there is nothing to click, and a player who has chosen silence must hear nothing.
        let tween = over(if self.seconds > 0.0 { SOFT } else { 0.0 });
        self.manager.main_track().set_volume(decibels(all), tween);
        self.music_bus.set_volume(decibels(music * player.music), tween);
        self.effects_bus.set_volume(decibels(effects * player.effects), tween);
    }

    /// Stops everything but the music.
    pub fn stop_effects(&mut self) {
        while !self.voices.is_empty() {
            self.stop_voice(0);
        }
    }

    /// After a reload: starts the music again if its file has changed.
    pub fn refresh_music(&mut self, assets: &Assets) {
        let path = self.music.as_ref().and_then(|playing| playing.music.path());
        if let Some(Ok(music)) = path.map(|path| assets.load::<Music>(path)) {
            self.replace_music(Music::clone(&music));
        }
    }

    /// Starts `music` in place of the present one, as loud and as paused, unless they are the same.
    pub fn replace_music(&mut self, music: Music) {
        if let Some(&Playing { volume, paused, .. }) = self.music.as_ref() {
            self.apply(SoundCommand::Music {
                music,
                options: MusicOptions { volume: Some(volume), ..MusicOptions::default() },
            });
            self.apply(SoundCommand::PauseMusic(paused));
        }
    }

    fn forget_finished(&mut self) {
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        self.fading_voices.retain(|handle| handle.state() != PlaybackState::Stopped);
        self.fading_music.retain(|track| track.state() != TrackPlaybackState::Paused);
    }

    fn play(&mut self, id: i64, data: StaticSoundData, options: SoundOptions) {
        self.start(id, data.loop_region(whole_if(options.looping == Some(true))), options, 1.0);
    }

    fn play_tone(&mut self, id: i64, tone: Tone, options: SoundOptions) {
        let (table, base_rate) = tone::table(tone);
        let Some(voice) = self.start(id, table.loop_region(..), options, base_rate) else { return };
        let edge = SOFT.min(tone.seconds / 2.0);
        let start_time = StartTime::Delayed(Duration::from_secs_f64(tone.seconds - edge));
        voice.handle.stop(Tween { start_time, ..fade_out(edge) });
        voice.is_tone = true;
    }

    fn start(
        &mut self,
        id: i64,
        data: StaticSoundData,
        options: SoundOptions,
        base_rate: f64,
    ) -> Option<&mut Voice> {
        if self.voices.len() >= VOICES {
            // An engine's hum is missed more than one of many explosions.
            let is_brief = |voice: &Voice| voice.is_tone || voice.options.looping != Some(true);
            self.stop_voice(self.voices.iter().position(is_brief).unwrap_or(0));
        }
        self.render(&mut []);
        let (data, cutoff) = (with_options(data, options, base_rate), Dial::default());
        cutoff.set(options.lowpass.unwrap_or(OPEN_HZ));
        let handle = self.effects_bus.play(Muffled { data, cutoff: cutoff.clone() }).ok()?;
        self.voices.push(Voice { id, handle, base_rate, is_tone: false, options, cutoff });
        self.voices.last_mut()
    }

    fn set(&mut self, id: i64, options: SoundOptions) {
        let Some(voice) = self.voices.iter_mut().find(|voice| voice.id == id) else { return };
        voice.options = options.over(voice.options);
        if options.volume.or(options.nearness).is_some() {
            voice.handle.set_volume(loudness(voice.options), over(SOFT));
        }
        if let Some(pitch) = options.pitch {
            voice.handle.set_playback_rate(pitch * voice.base_rate, over(SOFT));
        }
        if let Some(pan) = options.pan {
            voice.handle.set_panning(Panning(pan as f32), over(SOFT));
        }
        if let Some(hz) = options.lowpass {
            voice.cutoff.set(hz);
        }
        if let Some(looping) = options.looping.filter(|_| !voice.is_tone) {
            voice.handle.set_loop_region(whole_if(looping));
        }
    }

    fn stop_voice(&mut self, place: usize) {
        let mut handle = self.voices.remove(place).handle;
        handle.stop(fade_out(SOFT));
        self.fading_voices.push(handle);
        if self.fading_voices.len() > FADING_VOICES {
            for mut handle in self.fading_voices.drain(..) {
                handle.stop(over(0.0));
            }
            self.finish_stopping();
        }
    }

    /// Frees the places of sounds that were stopped with no fade, at the price of one frame of the mix.
    fn finish_stopping(&mut self) {
        self.render(&mut [0.0; 2]);
    }

    fn play_music(&mut self, music: Music, MusicOptions { volume, fade, .. }: MusicOptions) {
        if let Some(playing) = self.music.as_mut().filter(|playing| playing.music.is_same(&music)) {
            if let Some(volume) = volume.filter(|volume| *volume != playing.volume) {
                playing.volume = volume;
                playing.handle.set_volume(decibels(volume), over(fade.max(SOFT)));
            }
            return;
        }
        self.stop_music(fade);
        self.render(&mut []);
        let volume = volume.unwrap_or(1.0);
        let first = if fade > 0.0 { Decibels::SILENCE } else { decibels(volume) };
        let Ok(mut handle) =
            self.music_bus.add_sub_track(TrackBuilder::new().sound_capacity(1).volume(first))
        else {
            return;
        };
        handle.set_volume(decibels(volume), fade_in(fade));
        if handle.play(music::Stream::new(&music)).is_ok() {
            self.music = Some(Playing { music, handle, volume, paused: false });
        }
    }

    fn pause_music(&mut self, paused: bool) {
        let Some(playing) = self.music.as_mut().filter(|playing| playing.paused != paused) else { return };
        playing.paused = paused;
        if paused { playing.handle.pause(fade_out(SOFT)) } else { playing.handle.resume(fade_in(SOFT)) }
    }

    fn stop_music(&mut self, fade: f64) {
        let Some(Playing { mut handle, .. }) = self.music.take() else { return };
        // A track ends when its handle is dropped.
        handle.pause(fade_out(fade.max(SOFT)));
        self.fading_music.push(handle);
        if self.fading_music.len() > FADING_MUSIC {
            self.fading_music.remove(0);
        }
    }
}

fn data_of(clip: Clip) -> StaticSoundData {
    StaticSoundData { sample_rate: clip.rate, frames: clip.frames, settings: Default::default(), slice: None }
}

fn whole_if(looping: bool) -> Option<Region> {
    looping.then(Region::default)
}

fn with_options(data: StaticSoundData, options: SoundOptions, base_rate: f64) -> StaticSoundData {
    data.volume(loudness(options))
        .playback_rate(options.pitch.unwrap_or(1.0) * base_rate)
        .panning(Panning(options.pan.unwrap_or(0.0) as f32))
}

fn loudness(options: SoundOptions) -> Decibels {
    decibels(options.volume.unwrap_or(1.0) * options.nearness.unwrap_or(1.0))
}

fn decibels(volume: f64) -> Decibels {
    Decibels((20.0 * gamehost_engine::base::math::log10(volume) as f32).max(Decibels::SILENCE.0))
}

fn over(seconds: f64) -> Tween {
    Tween { duration: Duration::from_secs_f64(seconds), ..Tween::default() }
}

/// kira fades in decibels, where a straight line would leave a hole in the middle of a cross-fade.
fn fade_in(seconds: f64) -> Tween {
    Tween { easing: Easing::OutPowi(4), ..over(seconds) }
}

fn fade_out(seconds: f64) -> Tween {
    Tween { easing: Easing::InPowi(4), ..over(seconds) }
}
