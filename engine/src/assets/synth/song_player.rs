//! A song's samples. Each note's first sample is worked out from the start of the first loop, so no rounding adds up.

use std::sync::Arc;

use kira::{Frame, Panning};

use super::RATE;
use super::mml::Note;
use super::patch::Patch;
use super::song::Song;
use super::voice::{LEVEL, Voice};
use crate::base::math::exp2;

#[derive(Default)]
struct Channel {
    /// Notes begun so far, in all loops.
    played: u64,
    voice: Option<Voice>,
}

pub struct SongPlayer {
    song: Arc<Song>,
    /// For each track.
    channels: Vec<Channel>,
    /// The next frame's number.
    now: u64,
    /// Turns the song down if its tracks together could be above full scale.
    gain: f32,
}

impl SongPlayer {
    /// It starts at `beat`, which may be in a later loop.
    pub fn new(song: Arc<Song>, beat: f64) -> Self {
        let side = |pan: f64| f64::from(Frame::from_mono(1.0).panned(Panning(pan.abs() as f32)).right);
        let loudest: f64 = song.tracks().map(|(track, _)| track.patch.volume * LEVEL * side(track.pan)).sum();
        Self {
            channels: song.tracks().map(|_| Channel::default()).collect(),
            now: frame_at(&song, beat % song.beats),
            gain: 1.0 / loudest.max(1.0) as f32,
            song,
        }
    }

    pub fn fill(&mut self, out: &mut [Frame]) {
        let (song, first, end) = (&*self.song, self.now, self.now + out.len() as u64);
        for ((track, notes), channel) in song.tracks().zip(&mut self.channels) {
            let sides = Frame::from_mono(self.gain).panned(Panning(track.pan as f32));
            let mut now = first;
            while now < end && !notes.is_empty() {
                let (note, start) = nth(song, notes, channel.played);
                let until = frame_at(song, start).clamp(now, end);
                if until == now {
                    channel.played += 1;
                    let next = frame_at(song, nth(song, notes, channel.played).1);
                    // Less than all of it, if the song was started in the middle.
                    let gate = frame_at(song, start + note.gate).checked_sub(now);
                    channel.voice = gate.map(|gate| voice(track.patch, note, gate, next.saturating_sub(now)));
                }
                let frames = &mut out[(now - first) as usize..(until - first) as usize];
                for (frame, sample) in frames.iter_mut().zip(channel.voice.iter_mut().flatten()) {
                    *frame += sides * sample;
                }
                now = until;
            }
        }
        for frame in out {
            *frame = Frame::new(frame.left.clamp(-1.0, 1.0), frame.right.clamp(-1.0, 1.0));
        }
        self.now = end;
    }
}

fn frame_at(song: &Song, beat: f64) -> u64 {
    (beat * 60.0 * f64::from(RATE) / song.tempo).round() as u64
}

/// The note that follows `played` others, and its beat.
fn nth(song: &Song, notes: &[Note], played: u64) -> (Note, f64) {
    let (loops, note) = (played / notes.len() as u64, notes[(played % notes.len() as u64) as usize]);
    (note, loops as f64 * song.beats + note.start)
}

/// It is held for `gate` frames, and the next note cuts it short after `room`.
fn voice(instrument: Patch, note: Note, gate: u64, room: u64) -> Voice {
    let hz = 440.0 * exp2((f64::from(note.key) - 69.0) / 12.0);
    let patch = Patch { hz, volume: instrument.volume * f64::from(note.volume), ..instrument };
    Voice::new(patch, gate as f64 / f64::from(RATE), room.try_into().unwrap_or(usize::MAX))
}
