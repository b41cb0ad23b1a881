//! A song as plain data: a tempo, and tracks of notes.

use std::cell::RefCell;
use std::sync::Arc;

use super::mml::{self, Note, TEMPOS, Totals};
use super::patch::Patch;
use super::recipe::read_name;
use crate::base::limits::{self, SONG_TEXT_BYTES, SONG_TRACKS};
use crate::base::problem::{Problem, Result};
use crate::value::{Arg, Value};

const USUAL_TEMPO: u32 = 120;
/// A note's pitch and length come from its text.
const NOT_FOR_TRACKS: [&str; 2] = ["hz", "hold"];
/// Its tracks leave room for effects.
const INSTRUMENT: Patch = Patch { volume: 0.6, attack: 0.003, release: 0.04, ..Patch::DEFAULT };
const KEPT: usize = 8;

/// As the script wrote it.
#[derive(PartialEq)]
struct Score {
    name: String,
    tempo: Option<f64>,
    tracks: Vec<Track>,
}

#[derive(PartialEq)]
pub(super) struct Track {
    text: String,
    pub patch: Patch,
    pub pan: f64,
}

pub struct Song {
    score: Score,
    /// For each track.
    notes: Vec<Vec<Note>>,
    /// In beats a minute.
    pub tempo: f64,
    /// Of its longest track.
    pub(super) beats: f64,
    /// What makes the same song again.
    pub json: Arc<str>,
}

/// The last few songs that were read, newest first, since a game may ask for its music in every step.
#[derive(Default)]
pub struct Songs(RefCell<Vec<Arc<Song>>>);

impl Songs {
    /// `tempo`, if given, replaces the song's own.
    pub fn read(&self, arg: Arg<'_>, tempo: Option<f64>) -> Result<Arc<Song>> {
        let mut score = Score::read(arg)?;
        score.tempo = tempo.or(score.tempo);
        let mut kept = self.0.borrow_mut();
        let song = match kept.iter().position(|song| song.score == score) {
            Some(place) => kept.remove(place),
            None => Arc::new(Song::new(score)?),
        };
        kept.truncate(KEPT - 1);
        kept.insert(0, song.clone());
        Ok(song)
    }
}

impl Song {
    pub const FIELDS: [&str; 3] = ["tempo", "tracks", "name"];

    fn new(score: Score) -> Result<Self> {
        let (mut totals, mut notes, mut beats) = (Totals::default(), Vec::new(), 0.0f64);
        for (number, track) in (1..).zip(&score.tracks) {
            let (played, length) = mml::read(&track.text, &mut totals).map_err(|problem| Problem {
                message: format!("track {number}, {}", problem.message).into(),
                ..problem
            })?;
            notes.push(played);
            beats = beats.max(length);
        }
        if beats == 0.0 {
            return Err(Problem::new("the song has no notes")
                .hint("give it `tracks`, a list of strings such as \"o4 l8 cdefg\""));
        }
        let tempo = score.tempo.unwrap_or(totals.tempo.unwrap_or(USUAL_TEMPO).into());
        Ok(Self { json: score.to_value(tempo).to_json().into(), score, notes, tempo, beats })
    }

    pub fn read_tempo(arg: Arg<'_>) -> Result<f64> {
        arg.between((*TEMPOS.start()).into(), (*TEMPOS.end()).into())
            .map_err(|problem| problem.hint("a tempo is in beats a minute, such as 120"))
    }

    pub fn name(&self) -> &str {
        &self.score.name
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        2 * self.json.len() + self.notes.iter().map(|notes| size_of_val(&**notes)).sum::<usize>()
    }

    pub(super) fn tracks(&self) -> impl Iterator<Item = (&Track, &[Note])> {
        self.score.tracks.iter().zip(self.notes.iter().map(Vec::as_slice))
    }
}

impl Score {
    fn read(arg: Arg<'_>) -> Result<Self> {
        let mut score = Self { name: "song".to_owned(), tempo: None, tracks: Vec::new() };
        if !matches!(arg, Arg::Table(_)) {
            return Err(arg.mismatch("a path or a song"));
        }
        // A track's problem names the track, which says more than the field that holds it.
        arg.each_field(|name, value| if name == "tracks" { score.read_tracks(value) } else { Ok(()) })
            .map_err(|problem| problem.or_hint("a song is a map of a `tempo` and a list of `tracks`"))?;
        arg.each_option("field", &Song::FIELDS, |name, value| {
            match name {
                "tempo" => score.tempo = Some(Song::read_tempo(value)?),
                "name" => score.name = read_name(value)?,
                _ => {}
            }
            Ok(())
        })?;
        Ok(score)
    }

    fn read_tracks(&mut self, arg: Arg<'_>) -> Result<()> {
        let not_a_list = || arg.mismatch("a list of tracks").within("`tracks`");
        let (Arg::Table(list), mut room) = (arg, SONG_TEXT_BYTES) else { return Err(not_a_list()) };
        list.visit(&mut |key, item| {
            key.integer().map_err(|_| not_a_list())?;
            let number = self.tracks.len() + 1;
            limits::check_count("the number of tracks", number as u64, SONG_TRACKS)?;
            let track =
                Track::read(item, room).map_err(|problem| problem.within(format_args!("track {number}")))?;
            room -= track.text.len();
            self.tracks.push(track);
            Ok(())
        })
    }

    fn to_value(&self, tempo: f64) -> Value {
        let track = |track: &Track| {
            let mut fields = track.patch.fields();
            fields.retain(|(name, _)| !NOT_FOR_TRACKS.contains(name));
            fields.extend([("notes", track.text.as_str().into()), ("pan", track.pan.into())]);
            Value::map(fields)
        };
        let tracks = Value::list(self.tracks.iter().map(track));
        Value::map(vec![("name", self.name.as_str().into()), ("tempo", tempo.into()), ("tracks", tracks)])
    }
}

impl Track {
    /// Its text may have `room` bytes.
    fn read(arg: Arg<'_>, room: usize) -> Result<Self> {
        let read_text = |arg: Arg<'_>| match arg.text()? {
            text if text.len() <= room => Ok(text.to_owned()),
            _ => Err(limits::exceeded("the song's text", format_args!("{SONG_TEXT_BYTES} characters"))
                .hint("write what repeats only once, as in `[c e g]4`")),
        };
        let (mut text, mut patch, mut pan) = (None, INSTRUMENT, 0.0);
        match arg {
            Arg::Text(_) => text = Some(read_text(arg)?),
            Arg::Table(_) => {
                let mut known = Patch::names(&["notes", "pan"]);
                known.retain(|name| !NOT_FOR_TRACKS.contains(name));
                let read = arg.each_option("field", &known, |name, value| {
                    match name {
                        "notes" => text = Some(read_text(value)?),
                        "pan" => pan = value.between(-1.0, 1.0)?,
                        _ => patch.set(name, value)?,
                    }
                    Ok(())
                });
                read.map_err(|problem| problem.or_hint(TRACK))?;
            }
            _ => return Err(arg.mismatch("a string or a map").hint(TRACK)),
        }
        Ok(Self { text: text.ok_or_else(|| Problem::new("it has no `notes`").hint(TRACK))?, patch, pan })
    }
}

const TRACK: &str =
    "a track is a string such as \"o4 l8 cdefg\", or a map with that as `notes`, and fields such as `wave`";
