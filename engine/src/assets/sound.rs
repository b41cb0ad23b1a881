//! Sound files. kira's own loaders have no size limit, and never return from a stream that ends early.

use std::collections::VecDeque;
use std::io::{Cursor, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::registry::CodecRegistry;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Probe;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::default::{codecs, formats};

use crate::assets::data::Json;
use crate::assets::synth::{Recipe, sfxr};
use crate::assets::{Asset, Assets, wav};
use crate::base::extras;
use crate::base::limits::{self, SOUND_FRAMES};
use crate::base::problem::{Problem, Result};

fn mended(bytes: Arc<[u8]>) -> Arc<[u8]> {
    let untagged = without_tags(&bytes);
    if untagged.len() < bytes.len() {
        return untagged.into();
    }
    wav::mended(&bytes).map_or(bytes, Arc::from)
}

/// A cover picture in an ID3 tag can look like MP3. The decoder's own reader of tags would add 50 kB to a web page.
fn without_tags(mut bytes: &[u8]) -> &[u8] {
    while let Some(([b'I', b'D', b'3', _, _, flags, size @ ..], rest)) = bytes.split_first_chunk::<10>() {
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        let size = size.iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7F));
        bytes = rest.get(size + footer..).unwrap_or_default();
    }
    bytes
}

/// A sound decoded whole, for effects.
#[derive(Clone)]
pub struct Clip {
    path: Arc<str>,
    pub rate: u32,
    pub frames: Arc<[Frame]>,
}

impl Clip {
    /// Makes its samples, which takes time.
    pub fn of(recipe: &Recipe) -> Self {
        let (rate, frames) = recipe.render();
        Self { path: recipe.name().into(), rate, frames }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.rate)
    }
}

impl Asset for Clip {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let bytes = assets.bytes(path)?;
        if extras::is_module(path, &bytes) {
            return Err(Problem::new("a tracker module is music").hint("play it with `sound.music`"));
        }
        if !extras::has_common() {
            return Err(extras::missing());
        }
        if path.to_ascii_lowercase().ends_with(".json") {
            let (rate, frames) = sfxr::render(&Json::decode(path, assets)?.0)?;
            return Ok(Self { path: path.into(), rate, frames });
        }
        let (mut reader, mut frames) = Reader::start(mended(bytes))?;
        while let Some(more) = reader.next_frames()? {
            frames.extend(more);
            if frames.len() > SOUND_FRAMES {
                return Err(limits::exceeded("the sound's length", format_args!("{SOUND_FRAMES} samples"))
                    .hint("play a long sound with `sound.music`"));
            }
        }
        Ok(Self { path: path.into(), rate: reader.rate, frames: frames.into() })
    }
}

/// A sound that stays compressed, and is decoded over and over. It starts again wherever the samples really end, so a
/// header's length is never trusted.
pub(super) struct Recording {
    bytes: Arc<[u8]>,
    reader: Option<Reader>,
}

impl Recording {
    /// Decodes a file's start. Gives its rate, and the bytes to play.
    pub fn check(bytes: Arc<[u8]>) -> Result<(u32, Arc<[u8]>)> {
        let bytes = mended(bytes);
        Ok((Reader::start(bytes.clone())?.0.rate, bytes))
    }

    pub fn new(bytes: Arc<[u8]>) -> Self {
        Self { bytes, reader: None }
    }

    /// The next frames, never none.
    pub fn decode(&mut self) -> Vec<Frame> {
        if let Some(Ok(Some(frames))) = self.reader.as_mut().map(Reader::next_frames) {
            return frames;
        }
        let (reader, frames) = Reader::start(self.bytes.clone()).ok().unzip();
        self.reader = reader;
        frames.unwrap_or_else(|| vec![Frame::ZERO; 4096])
    }
}

/// Where a file's samples stop.
#[derive(Clone, Copy, PartialEq)]
enum End {
    AsStated,
    /// An MP3's length is a guess from its first packets, or a header that joining files has made wrong.
    AtLastPacket,
    /// Of an MP3 whose encoder says how much silence it added.
    BeforePadding,
}

/// More packets than an MP3's padding can fill.
const AHEAD: usize = 4;

/// The decoder's own list would bring FLAC into every web page.
static FORMATS: LazyLock<(Probe, CodecRegistry)> = LazyLock::new(|| {
    let (mut probe, mut registry) = (Probe::new(), CodecRegistry::new());
    if extras::are_linked() {
        probe.register_format::<formats::FlacReader<'_>>();
        registry.register_audio_decoder::<codecs::FlacDecoder>();
    }
    probe.register_format::<formats::MpaReader<'_>>();
    probe.register_format::<formats::WavReader<'_>>();
    probe.register_format::<formats::OggReader<'_>>();
    registry.register_audio_decoder::<codecs::AdpcmDecoder>();
    registry.register_audio_decoder::<codecs::MpaDecoder>();
    registry.register_audio_decoder::<codecs::PcmDecoder>();
    registry.register_audio_decoder::<codecs::VorbisDecoder>();
    (probe, registry)
});

struct Reader {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// Read before their turn, so that the last few are known to be.
    ahead: VecDeque<Packet>,
    end: End,
}

impl Reader {
    /// Opens a file and decodes its first frames, of which there is at least one.
    fn start(bytes: Arc<[u8]>) -> Result<(Self, Vec<Frame>)> {
        let mut reader = guarded(|| Self::open(bytes.clone()))
            .map_err(|problem| other_format(&bytes).unwrap_or(problem))?;
        if !(1000..=768_000).contains(&reader.rate) {
            return Err(Problem::new(format!("a sample rate of {} Hz is not supported", reader.rate))
                .hint("export it at 44100 or 48000 Hz"));
        }
        let frames = reader.next_frames()?.ok_or_else(|| Problem::new("the sound has no samples"))?;
        Ok((reader, frames))
    }

    fn open(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let (probe, codecs) = &*FORMATS;
        let format = probe.probe(&Default::default(), source, Default::default(), Default::default())?;
        let track = format.default_track(TrackType::Audio).ok_or(Error::Unsupported("no audio"))?;
        let Some(CodecParameters::Audio(codec)) = &track.codec_params else {
            return Err(Error::Unsupported("no audio"));
        };
        let decoder = codecs.make_audio_decoder(codec, &Default::default())?;
        let end = match track.padding {
            _ if codec.codec != CODEC_ID_MP3 => End::AsStated,
            Some(_) => End::BeforePadding,
            None => End::AtLastPacket,
        };
        Ok(Self {
            decoder,
            track: track.id,
            rate: codec.sample_rate.unwrap_or(0),
            ahead: VecDeque::new(),
            end,
            format,
        })
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        while self.ahead.len() < if self.end == End::BeforePadding { AHEAD } else { 1 } {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => self.ahead.push_back(packet),
                Ok(Some(_)) => {}
                Ok(None) | Err(Error::ResetRequired) => break,
                // Recorders that write as they go leave a header that promises more.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(error) => return Err(error),
            }
        }
        let goes_on = self.ahead.len() == AHEAD;
        let Some(mut packet) = self.ahead.pop_front() else { return Ok(None) };
        if goes_on && packet.trim_end.get() > 0 {
            self.end = End::AtLastPacket;
        }
        if self.end == End::AtLastPacket {
            packet.trim_end = 0u64.into();
        }
        Ok(Some(packet))
    }

    /// Some more frames, or `None` at the end.
    fn next_frames(&mut self) -> Result<Option<Vec<Frame>>> {
        let Some((samples, channels)) = guarded(|| self.next_samples())? else { return Ok(None) };
        if channels > 2 {
            return Err(Problem::new(format!("the sound has {channels} channels"))
                .hint("export it as mono or stereo"));
        }
        // One NaN in a float file would silence the whole mix.
        let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-16.0, 16.0) };
        let frame = |samples: &[f32]| Frame::new(tame(samples[0]), tame(samples[channels - 1]));
        Ok(Some(samples.chunks_exact(channels).map(frame).collect()))
    }

    /// Interleaved samples, never none, and the number of channels.
    fn next_samples(&mut self) -> Result<Option<(Vec<f32>, usize)>, Error> {
        // An MP3 that was cut from a longer one starts with a few packets that cannot be decoded.
        let mut forgiven = 0..8;
        loop {
            let Some(packet) = self.next_packet()? else { return Ok(None) };
            let buffer = match self.decoder.decode(&packet) {
                Err(Error::DecodeError(_)) if forgiven.next().is_some() => continue,
                result => result?,
            };
            let mut samples = Vec::new();
            buffer.copy_to_vec_interleaved(&mut samples);
            if !samples.is_empty() {
                return Ok(Some((samples, buffer.num_planes())));
            }
        }
    }
}

const EXPORT: &str = "export it as WAV, Ogg Vorbis, MP3 or FLAC";

/// Names a sound that is whole, but of a kind that does not play.
fn other_format(bytes: &[u8]) -> Option<Problem> {
    let marks: [(usize, &[u8], &str); 8] = [
        (28, b"OpusHead", "Opus"),
        (4, b"ftyp", "AAC or MP4"),
        (0, b"\xFF\xF1", "AAC"),
        (8, b"AIF", "AIFF"),
        (0, b"MThd", "MIDI"),
        (0, b"\x1A\x45\xDF\xA3", "WebM"),
        (44, b"SCRM", "an S3M module"),
        (0, b"IMPM", "an IT module"),
    ];
    let (_, _, name) =
        marks.iter().find(|(at, mark, _)| bytes.get(*at..).is_some_and(|rest| rest.starts_with(mark)))?;
    Some(Problem::new(format!("the sound is {name}, which is not a supported format")).hint(EXPORT))
}

/// Runs the decoder, which can panic on a damaged file.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T> {
    let message = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(result)) => return Ok(result),
        Ok(Err(Error::Unsupported(_))) => "it is not a sound in a supported format".to_owned(),
        Ok(Err(error)) => format!("the sound is damaged ({error})"),
        Err(_) => "the sound is damaged".to_owned(),
    };
    Err(Problem::new(message).hint(EXPORT))
}
