//! Music: a recording, a tracker module or a song. Its samples are made as it plays.

use std::sync::Arc;

use kira::Frame;

use super::sound::Recording;
use super::synth::{RATE, Song, SongPlayer};
use super::tracker::{self, ModulePlayer};
use super::{Asset, Assets, content_hash};
use crate::base::extras;
use crate::base::problem::Result;
use crate::value::Arg;

/// Frames that are made at once: few enough not to hold up the mixer.
const BLOCK: usize = 256;

/// Loading checks a recording's start, and all of a module or a song.
#[derive(Clone)]
pub struct Music {
    /// A file's path, or a song's name.
    name: Arc<str>,
    pub rate: u32,
    hash: u64,
    content: Content,
    /// Where a song starts, if it is not playing already.
    first_beat: f64,
}

#[derive(Clone)]
enum Content {
    Recording(Arc<[u8]>),
    /// Starts a module. Naming its type here would bring the code that frees one into every web runtime.
    Module(Arc<dyn Fn() -> Decode + Send + Sync>),
    Song(Arc<Song>),
}

impl Music {
    /// A path or a song. `tempo`, if given, replaces a song's own.
    pub fn read(arg: Arg<'_>, tempo: Option<f64>, assets: &Assets) -> Result<Self> {
        match arg {
            Arg::Text(path) => return Ok(Self::clone(&*assets.load(path)?)),
            Arg::Table(_) if !extras::has_common() => return Err(extras::missing()),
            _ if !extras::has_common() => return Err(arg.mismatch("a path or a song")),
            _ => {}
        }
        let song = assets.songs.read(arg, tempo)?;
        let (name, hash) = (song.name().into(), content_hash(song.json.as_bytes()));
        Ok(Self { name, rate: RATE, hash, content: Content::Song(song), first_beat: 0.0 })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Nothing for a song.
    pub fn path(&self) -> Option<&str> {
        self.song().is_none().then_some(&self.name)
    }

    pub fn song(&self) -> Option<&Song> {
        if let Content::Song(song) = &self.content { Some(song) } else { None }
    }

    /// The same for one song, and for one path whatever its file holds.
    pub fn id(&self) -> u32 {
        self.path().map_or(self.hash, |path| content_hash(path.as_bytes())) as u32
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.name == other.name && self.hash == other.hash
    }

    /// A file always plays from its start.
    #[must_use]
    pub fn starting_at(self, beat: f64) -> Self {
        Self { first_beat: beat, ..self }
    }

    pub fn looping(&self) -> Looping {
        Looping(match &self.content {
            Content::Module(start) => start(),
            Content::Song(song) if extras::has_common() => {
                let mut player = SongPlayer::new(song.clone(), self.first_beat);
                in_blocks(move |out| player.fill(out))
            }
            Content::Recording(bytes) if extras::has_common() => {
                let mut recording = Recording::new(bytes.clone());
                Box::new(move || recording.decode())
            }
            Content::Song(_) | Content::Recording(_) => in_blocks(|_| {}),
        })
    }
}

impl Asset for Music {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let bytes = assets.bytes(path)?;
        if !extras::has_common() {
            return Err(extras::missing());
        }
        let (rate, content) = if !extras::is_module(path, &bytes) {
            Recording::check(bytes.clone()).map(|(rate, bytes)| (rate, Content::Recording(bytes)))?
        } else if extras::are_linked() {
            let module = tracker::load(&bytes)?;
            let start = move || {
                let mut player = ModulePlayer::new(module.clone());
                in_blocks(move |out| player.fill(out))
            };
            (RATE, Content::Module(Arc::new(start)))
        } else {
            return Err(extras::missing());
        };
        Ok(Self { name: path.into(), rate, hash: content_hash(&bytes), content, first_beat: 0.0 })
    }
}

type Decode = Box<dyn FnMut() -> Vec<Frame> + Send>;

/// Music over and over.
pub struct Looping(Decode);

impl Looping {
    /// The next frames, never none.
    pub fn decode(&mut self) -> Vec<Frame> {
        self.0()
    }
}

/// `fill` is given silence.
fn in_blocks(mut fill: impl FnMut(&mut [Frame]) + Send + 'static) -> Decode {
    Box::new(move || {
        let mut frames = vec![Frame::ZERO; BLOCK];
        fill(&mut frames);
        frames
    })
}
