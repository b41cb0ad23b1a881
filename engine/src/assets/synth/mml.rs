//! Music Macro Language: one track's text, as notes.

use std::ops::RangeInclusive;

use crate::base::limits::{self, SONG_COMMANDS, SONG_NOTES};
use crate::base::problem::{Problem, Result};

pub const TEMPOS: RangeInclusive<u32> = 10..=1000;
/// As MIDI numbers them: 60 is middle C, which is `o4 c`.
const KEYS: RangeInclusive<u32> = 0..=131;
const OCTAVES: RangeInclusive<u32> = 0..=9;
/// So many to a whole note.
const LENGTHS: RangeInclusive<u32> = 1..=192;
const LOUDEST: u32 = 15;
const COMMANDS: &str =
    "write the notes a to g, r for a rest, o, < or > for the octave, l for the length, and v for the volume";

/// Its times are in beats, which are quarter notes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start: f64,
    /// How long it is held.
    pub gate: f64,
    pub key: u8,
    pub volume: f32,
}

/// What a song's tracks have in common.
#[derive(Default)]
pub struct Totals {
    pub tempo: Option<u32>,
    notes: usize,
    commands: usize,
}

struct Repeat {
    /// The place after its `[`.
    start: usize,
    played: u32,
}

struct Reader<'a> {
    text: &'a [u8],
    place: usize,
    /// Where the command that is being read starts.
    command: usize,
    totals: &'a mut Totals,
    notes: Vec<Note>,
    repeats: Vec<Repeat>,
    time: f64,
    octave: u32,
    length: f64,
    volume: u32,
    /// The eighths of its length for which a note is held.
    eighths: u32,
    /// The last note is the last thing that was played.
    is_sounding: bool,
    /// An `&` waits for the next note.
    is_tied: bool,
}

/// The notes, and the track's length in beats. A problem names the character.
pub fn read(text: &str, totals: &mut Totals) -> Result<(Vec<Note>, f64)> {
    let mut reader = Reader {
        text: text.as_bytes(),
        place: 0,
        command: 0,
        totals,
        notes: Vec::new(),
        repeats: Vec::new(),
        time: 0.0,
        octave: 4,
        length: 1.0,
        volume: LOUDEST,
        eighths: 7,
        is_sounding: false,
        is_tied: false,
    };
    match reader.read_all() {
        Ok(()) => Ok((reader.notes, reader.time)),
        Err(problem) => {
            // Only ASCII has been read, so bytes count characters.
            let rest = text.get(reader.command..).unwrap_or_default();
            let near: String = rest.chars().take_while(|letter| !letter.is_control()).take(8).collect();
            Err(problem.within(format_args!("character {}, at {:?}", reader.command + 1, near.trim_end())))
        }
    }
}

impl Reader<'_> {
    fn read_all(&mut self) -> Result<()> {
        while let Some(letter) = self.text.get(self.place) {
            self.command = self.place;
            self.place += 1;
            self.read_command(letter.to_ascii_lowercase())?;
            self.totals.commands += self.place.saturating_sub(self.command).max(1);
            if self.totals.commands > SONG_COMMANDS {
                return Err(too_long(format_args!("{SONG_COMMANDS} characters")));
            }
        }
        let Some(open) = self.repeats.last() else { return Ok(()) };
        self.command = open.start - 1;
        Err(Problem::new("this repeat has no `]`").hint("write `[c e g]2` to play those notes twice"))
    }

    fn read_command(&mut self, letter: u8) -> Result<()> {
        match letter {
            b'a'..=b'g' => {
                let mut key =
                    12 * (self.octave as i32 + 1) + [9, 11, 0, 2, 4, 5, 7][usize::from(letter - b'a')];
                while let Some(sign) = self.take(b"+#-") {
                    key += if sign == b'-' { -1 } else { 1 };
                }
                let length = self.read_length()?;
                self.play(key.clamp(0, *KEYS.end() as i32) as u8, length)?;
            }
            b'n' => {
                let key = self.number("a note's number", KEYS)?;
                let length = self.take(b",").map_or(Ok(self.length), |_| self.read_length())?;
                self.play(key as u8, length)?;
            }
            b'r' | b'p' => {
                self.time += self.read_length()?;
                (self.is_sounding, self.is_tied) = (false, false);
            }
            b'&' if !self.text.get(self.place).is_some_and(u8::is_ascii_digit) => self.is_tied = true,
            b'&' | b'^' => {
                let length = self.read_length()?;
                self.lengthen(length);
            }
            b'o' => self.octave = self.number("an octave", OCTAVES)?,
            b'<' | b'>' => {
                let octave = self.octave.checked_add_signed(if letter == b'>' { 1 } else { -1 });
                self.octave = octave.filter(|octave| OCTAVES.contains(octave)).ok_or_else(|| {
                    Problem::new("the octave has left the range 0 to 9")
                        .hint("`>` goes up and `<` goes down, and both last, through a repeat too")
                })?;
            }
            b'l' => {
                let plain = 4.0 / f64::from(self.number("a length", LENGTHS)?);
                self.length = self.dotted(plain);
            }
            b'v' => self.volume = self.number("a volume", 0..=LOUDEST)?,
            b'q' => self.eighths = self.number("the eighths for which a note is held", 1..=8)?,
            b't' => {
                let tempo = self.number("a tempo", TEMPOS)?;
                if *self.totals.tempo.get_or_insert(tempo) != tempo {
                    return Err(Problem::new("a song has one tempo, and this is a second")
                        .hint("write the faster part in shorter notes, or as another song"));
                }
            }
            b'[' => self.repeats.push(Repeat { start: self.place, played: 0 }),
            b']' => self.end_repeat()?,
            b'|' | b' ' | b'\t' | b'\r' | b'\n' => {}
            b'@' => {
                return Err(Problem::new("`@` chooses no instrument here").hint("give the track a `wave`"));
            }
            b'0'..=b'9' | b'.' | b'+' | b'#' | b'-' => {
                return Err(Problem::new("this belongs to no note").hint(
                    "write the note, its sharp or flat, its length and its dots with no spaces, as in `c#8.`",
                ));
            }
            _ => return Err(Problem::new("this is not a note or a command").hint(COMMANDS)),
        }
        Ok(())
    }

    fn take(&mut self, wanted: &[u8]) -> Option<u8> {
        let letter = *self.text.get(self.place).filter(|letter| wanted.contains(letter))?;
        self.place += 1;
        Some(letter)
    }

    fn optional_number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        let is_there = self.text.get(self.place).is_some_and(u8::is_ascii_digit);
        if is_there { self.number(what, range).map(Some) } else { Ok(None) }
    }

    fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let mut number = None;
        while let Some(digit) = self.take(b"0123456789") {
            number = Some(number.unwrap_or(0u32).saturating_mul(10).saturating_add((digit - b'0').into()));
        }
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            Problem::new(format!("expected {what} from {} to {}", range.start(), range.end()))
                .hint("write a number straight after its letter, as in `o4 l8 v12 c4 d16`")
        })
    }

    fn read_length(&mut self) -> Result<f64> {
        let plain =
            self.optional_number("a length", LENGTHS)?.map_or(self.length, |parts| 4.0 / f64::from(parts));
        Ok(self.dotted(plain))
    }

    fn dotted(&mut self, plain: f64) -> f64 {
        let (mut length, mut added) = (plain, plain);
        while self.take(b".").is_some() {
            added /= 2.0;
            length += added;
        }
        length
    }

    fn play(&mut self, key: u8, length: f64) -> Result<()> {
        let is_joined = std::mem::take(&mut self.is_tied) && self.is_sounding;
        match self.notes.last_mut().filter(|_| is_joined) {
            Some(last) if last.key == key => {
                self.lengthen(length);
                return Ok(());
            }
            // A slur leaves no gap.
            Some(last) => last.gate = self.time - last.start,
            None => {}
        }
        self.totals.notes += 1;
        if self.totals.notes > SONG_NOTES {
            return Err(too_long(format_args!("{SONG_NOTES} notes")));
        }
        self.notes.push(Note {
            start: self.time,
            gate: 0.0,
            key,
            volume: self.volume as f32 / LOUDEST as f32,
        });
        self.is_sounding = true;
        self.lengthen(length);
        Ok(())
    }

    /// Adds to the last note or rest.
    fn lengthen(&mut self, length: f64) {
        if let Some(last) = self.notes.last_mut().filter(|_| self.is_sounding) {
            last.gate = self.time - last.start + length * f64::from(self.eighths) / 8.0;
        }
        self.time += length;
    }

    fn end_repeat(&mut self) -> Result<()> {
        let times = self.optional_number("a number of times", 1..=1000)?.unwrap_or(2);
        let Some(repeat) = self.repeats.last_mut() else {
            return Err(
                Problem::new("this `]` has no `[`").hint("write `[c e g]2` to play those notes twice")
            );
        };
        repeat.played += 1;
        if repeat.played < times {
            self.totals.commands += self.place - self.command;
            self.place = repeat.start;
        } else {
            self.repeats.pop();
        }
        Ok(())
    }
}

fn too_long(limit: std::fmt::Arguments<'_>) -> Problem {
    limits::exceeded("the song's length, with its repeats written out,", limit)
        .hint("a song loops by itself, so it needs no repeat round the whole")
}
