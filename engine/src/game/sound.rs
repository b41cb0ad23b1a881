//! Sound. A step only describes what should be heard, as commands; the host's mixer turns those into samples.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::assets::synth::{OPEN_HZ, Recipe, Song};
pub use crate::assets::synth::{WAVES, Wave};
use crate::assets::{Assets, Clip, Music};
use crate::base::math::Vec2;
use crate::base::problem::{Problem, Result};
use crate::sim::input::read_player;
use crate::value::{Arg, Value};

#[derive(Clone)]
pub enum SoundCommand {
    Play {
        id: i64,
        sound: Playable,
        options: SoundOptions,
    },
    Tone {
        id: i64,
        tone: Tone,
        options: SoundOptions,
    },
    Set {
        id: i64,
        options: SoundOptions,
    },
    Stop {
        id: i64,
    },
    Music {
        music: Music,
        options: MusicOptions,
    },
    PauseMusic(bool),
    StopMusic {
        fade: f64,
    },
    Volume(Bus, f64),
    Filter(Bus, Filter),
    /// From the host, and never from a step.
    PlayerVolumes(PlayerVolumes),
}

/// What `sound.play` plays.
#[derive(Clone)]
pub enum Playable {
    Clip(Clip),
    Recipe(Arc<Recipe>),
}

impl Playable {
    /// A path or a recipe.
    pub fn read(arg: Arg<'_>, assets: &Assets) -> Result<Self> {
        match arg {
            Arg::Text(path) => {
                assets.load(path).map(|clip| Self::Clip(Clip::clone(&clip))).map_err(|problem| {
                    if Recipe::preset(path).is_none() {
                        return problem;
                    }
                    problem.hint(format!("for the built-in sound, give a map whose `preset` is \"{path}\""))
                })
            }
            _ => Ok(Self::Recipe(Recipe::read(arg)?.into())),
        }
    }

    /// The usual form of a preset such as "blip", if there is one of that name.
    pub fn preset(name: &str) -> Option<Self> {
        Some(Self::Recipe(Recipe::preset(name)?.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Clip(clip) => clip.path(),
            Self::Recipe(recipe) => recipe.name(),
        }
    }
}

/// The volumes that the person at this machine has chosen, from 0 to 1. They multiply the game's, and no step sees them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerVolumes {
    pub music: f64,
    pub effects: f64,
}

impl Default for PlayerVolumes {
    fn default() -> Self {
        Self { music: 1.0, effects: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bus {
    All,
    Music,
    Effects,
}

pub const BUSES: [(&str, Bus); 3] = [("all", Bus::All), ("music", Bus::Music), ("effects", Bus::Effects)];

impl SoundCommand {
    /// Whether it starts a sound that ends by itself, and so is better dropped than played late.
    pub fn is_brief(&self) -> bool {
        match self {
            Self::Play { options, .. } => options.looping != Some(true),
            other => matches!(other, Self::Tone { .. }),
        }
    }

    /// The player at whose machine alone it is heard, if it is not for all.
    pub fn player(&self) -> Option<u8> {
        match self {
            Self::Play { options, .. } | Self::Tone { options, .. } | Self::Set { options, .. } => {
                options.player
            }
            Self::Music { options, .. } => options.player,
            _ => None,
        }
    }

    /// What this starts, as a test's `sounds()` lists it.
    pub fn played(&self) -> Option<String> {
        match self {
            Self::Play { sound, .. } => Some(sound.name().to_owned()),
            Self::Music { music, .. } => Some(music.name().to_owned()),
            Self::Tone { tone, .. } => Some(format!("tone {}", Value::Float(tone.hertz))),
            _ => None,
        }
    }

    /// Roughly the memory that it may be alone in holding.
    pub fn bytes(&self) -> usize {
        if let Self::Music { music, .. } = self { music.song().map_or(0, Song::bytes) } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub hertz: f64,
    pub seconds: f64,
    pub wave: Wave,
}

/// What a script gave; the rest keeps its default, or its present value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SoundOptions {
    pub volume: Option<f64>,
    pub pitch: Option<f64>,
    pub pan: Option<f64>,
    pub looping: Option<bool>,
    pub lowpass: Option<f64>,
    /// In the world. A mixer ignores it, and goes by the `pan` and `nearness` that a camera has made of it.
    pub at: Option<Vec2>,
    /// Multiplies the volume.
    pub nearness: Option<f64>,
    pub player: Option<u8>,
}

impl SoundOptions {
    pub const FIELDS: [&str; 7] = ["volume", "pitch", "pan", "at", "lowpass", "looping", "player"];

    /// `old`, with those of these that are given.
    #[must_use]
    pub fn over(self, old: Self) -> Self {
        Self {
            volume: self.volume.or(old.volume),
            pitch: self.pitch.or(old.pitch),
            pan: self.pan.or(old.pan),
            looping: self.looping.or(old.looping),
            lowpass: self.lowpass.or(old.lowpass),
            // A pan of the script's own stops it following the camera.
            at: self.at.or(old.at.filter(|_| self.pan.is_none())),
            nearness: self.nearness.or(old.nearness),
            player: old.player,
        }
    }

    pub fn read(arg: Arg<'_>) -> Result<Self> {
        let mut options = Self::default();
        arg.each_option("option", &Self::FIELDS, |name, value| {
            match name {
                "volume" => options.volume = Some(read_volume(value)?),
                "pitch" => options.pitch = Some(value.positive()?.clamp(1.0 / 64.0, 16.0)),
                "pan" => options.pan = Some(value.number()?.clamp(-1.0, 1.0)),
                "at" => options.at = Some(value.point()?),
                "lowpass" => options.lowpass = Some(read_cutoff(value)?),
                "player" => options.player = Some(read_player(value)?),
                _ => options.looping = Some(value.boolean()?),
            }
            Ok(())
        })?;
        if options.at.is_some() && options.pan.is_some() {
            return Err(
                Problem::new("`at` sets the pan, so it cannot go with `pan`").hint("give only one of them")
            );
        }
        Ok(options)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MusicOptions {
    pub volume: Option<f64>,
    pub fade: f64,
    pub tempo: Option<f64>,
    pub player: Option<u8>,
}

impl MusicOptions {
    pub const FIELDS: [&str; 4] = ["volume", "fade", "tempo", "player"];

    pub fn read(arg: Arg<'_>) -> Result<Self> {
        let mut options = Self::default();
        arg.each_option("option", &Self::FIELDS, |name, value| {
            match name {
                "volume" => options.volume = Some(read_volume(value)?),
                "player" => options.player = Some(read_player(value)?),
                "tempo" => options.tempo = Some(Song::read_tempo(value)?),
                _ => options.fade = read_seconds(value)?,
            }
            Ok(())
        })?;
        Ok(options)
    }
}

/// In seconds.
pub const LONGEST_ECHO: f64 = 2.0;
const SHORTEST_ECHO: f64 = 0.01;
const LOWEST_CUTOFF: f64 = 10.0;

/// What is done to all of a bus. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub lowpass: f64,
    /// The volume of each echo against the one before.
    pub echo: f64,
    pub echo_time: f64,
    pub reverb: f64,
}

impl Default for Filter {
    fn default() -> Self {
        Self { lowpass: OPEN_HZ, echo: 0.0, echo_time: 0.25, reverb: 0.0 }
    }
}

impl Filter {
    pub const FIELDS: [&str; 4] = ["lowpass", "echo", "echo_time", "reverb"];

    pub fn read(arg: Arg<'_>) -> Result<Self> {
        let mut filter = Self::default();
        // As with a volume, a fade that overshoots zero is off.
        let amount = |arg: Arg<'_>| match arg.number()? {
            amount if amount <= 1.0 => Ok(amount.max(0.0)),
            _ => Err(arg.mismatch("an amount from 0 to 1").hint("0.3 is a little, and 0.7 is a lot")),
        };
        arg.each_option("filter", &Self::FIELDS, |name, value| {
            match name {
                "lowpass" => filter.lowpass = read_cutoff(value)?,
                "echo" => filter.echo = amount(value)?,
                "echo_time" => filter.echo_time = value.between(SHORTEST_ECHO, LONGEST_ECHO)?,
                _ => filter.reverb = amount(value)?,
            }
            Ok(())
        })?;
        Ok(filter)
    }

    /// `echo`, held low enough to die away.
    pub fn feedback(self) -> f64 {
        self.echo.min(0.9)
    }

    /// With every number in its range, for one that is from another machine.
    #[must_use]
    pub fn clamped(self) -> Self {
        Self {
            lowpass: clamp_cutoff(self.lowpass),
            echo: self.echo.clamp(0.0, 1.0),
            echo_time: self.echo_time.clamp(SHORTEST_ECHO, LONGEST_ECHO),
            reverb: self.reverb.clamp(0.0, 1.0),
        }
    }
}

pub(super) fn clamp_cutoff(hz: f64) -> f64 {
    hz.clamp(LOWEST_CUTOFF, OPEN_HZ)
}

/// 0.5 for "half" is refused rather than played as silence.
fn read_cutoff(arg: Arg<'_>) -> Result<f64> {
    match arg.number()? {
        hz if hz > 1.0 => Ok(clamp_cutoff(hz)),
        _ => Err(arg.mismatch("a cutoff in Hz").hint("800 is muffled, and 20000 changes nothing")),
    }
}

/// A fade that overshoots zero is silent, but 50 for "half" is refused rather than played at full blast.
pub fn read_volume(arg: Arg<'_>) -> Result<f64> {
    match arg.number()? {
        volume if volume <= 4.0 => Ok(volume.max(0.0)),
        _ => Err(arg.mismatch("a volume from 0 to 4").hint("1 is the sound as recorded, and 0.5 is half")),
    }
}

/// The length of a tone or a fade.
pub fn read_seconds(arg: Arg<'_>) -> Result<f64> {
    arg.between(0.0, 3600.0)
}
