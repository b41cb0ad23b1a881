//! Sound. A step only describes what should be heard, as commands; the host's mixer turns those into samples.

use serde::{Deserialize, Serialize};

use crate::assets::{Clip, Music};
use crate::base::problem::Result;
use crate::sim::input::read_player;
use crate::value::{Arg, Value};

#[derive(Clone)]
pub enum SoundCommand {
    Play { id: i64, clip: Clip, options: SoundOptions },
    Tone { id: i64, tone: Tone, options: SoundOptions },
    Set { id: i64, options: SoundOptions },
    Stop { id: i64 },
    Music { music: Music, options: MusicOptions },
    PauseMusic(bool),
    StopMusic { fade: f64 },
    Volume(Bus, f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bus {
    All,
    Music,
    Effects,
}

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
            Self::Play { clip, .. } => Some(clip.path().to_owned()),
            Self::Music { music, .. } => Some(music.path().to_owned()),
            Self::Tone { tone, .. } => Some(format!("tone {}", Value::Float(tone.hertz))),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Square,
    Sine,
    Triangle,
    Saw,
    Noise,
}

pub const WAVES: [(&str, Wave); 5] = [
    ("square", Wave::Square),
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("saw", Wave::Saw),
    ("noise", Wave::Noise),
];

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
    pub player: Option<u8>,
}

impl SoundOptions {
    /// `old`, with those of these that are given.
    #[must_use]
    pub fn over(self, old: Self) -> Self {
        Self {
            volume: self.volume.or(old.volume),
            pitch: self.pitch.or(old.pitch),
            pan: self.pan.or(old.pan),
            looping: self.looping.or(old.looping),
            player: old.player,
        }
    }

    pub fn read(arg: Arg<'_>) -> Result<Self> {
        let mut options = Self::default();
        arg.each_option("option", &["volume", "pitch", "pan", "looping", "player"], |name, value| {
            match name {
                "volume" => options.volume = Some(read_volume(value)?),
                "pitch" => options.pitch = Some(value.positive()?.clamp(1.0 / 64.0, 16.0)),
                "pan" => options.pan = Some(value.number()?.clamp(-1.0, 1.0)),
                "player" => options.player = Some(read_player(value)?),
                _ => options.looping = Some(value.boolean()?),
            }
            Ok(())
        })?;
        Ok(options)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MusicOptions {
    pub volume: Option<f64>,
    pub fade: f64,
    pub player: Option<u8>,
}

impl MusicOptions {
    pub fn read(arg: Arg<'_>) -> Result<Self> {
        let mut options = Self::default();
        arg.each_option("option", &["volume", "fade", "player"], |name, value| {
            match name {
                "volume" => options.volume = Some(read_volume(value)?),
                "player" => options.player = Some(read_player(value)?),
                _ => options.fade = read_seconds(value)?,
            }
            Ok(())
        })?;
        Ok(options)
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
