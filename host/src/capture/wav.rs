//! `--wav`: what a run would play, by a mixer of its own on the steps' time. So it is the same with a window or none.

use std::io;
use std::path::{Path, PathBuf};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::{self, WAV_HOURS};
use gamehost_engine::game::outbox::{Effect, Outbox};
use gamehost_engine::timeline::Session;

use crate::mixer::{Mixer, SAMPLE_RATE};
use crate::system::{Replacement, System, write_failed};

/// Two samples of 16 bits.
const FRAME_BYTES: u32 = 4;
const MOST_FRAMES: u32 = WAV_HOURS * 3600 * SAMPLE_RATE;
const FRAMES_A_WRITE: u32 = 4096;

pub struct WavWriter {
    path: PathBuf,
    file: Box<dyn Replacement>,
    mixer: Mixer,
    /// Real seconds played so far, and the frames written for them.
    now: f64,
    frames: u32,
    /// As they were before the step.
    tick: u64,
    scale: f64,
}

impl WavWriter {
    pub fn begin(system: &dyn System, path: &Path) -> Result<Self, Fault> {
        let failed = |error| Fault::usage(write_failed(path, &error));
        let mut file = system.replace(path).map_err(failed)?;
        file.write_all(&header(0)).map_err(failed)?;
        Ok(Self {
            path: path.to_owned(),
            file,
            mixer: Mixer::default(),
            now: 0.0,
            frames: 0,
            tick: 0,
            scale: 1.0,
        })
    }

    /// After the start, each reload and each live step, with the effects since the last call. A step's sounds start at its
    /// end, so tick 60 of 60 a second is heard one second into the file.
    pub fn follow(&mut self, session: &Session, has_stepped: bool, heard: Outbox) -> Result<(), Fault> {
        let clock = &session.now().sim.clock;
        if has_stepped {
            if session.tick() <= self.tick {
                self.mixer.stop_effects();
            }
            self.now += clock.dt() / self.scale;
            self.catch_up().map_err(|error| Fault::usage(write_failed(&self.path, &error)))?;
        } else {
            self.mixer.refresh_music(session.game().assets());
        }
        (self.tick, self.scale) = (session.tick(), clock.scale);
        for effect in heard {
            match effect {
                Effect::Sound(command) => self.mixer.apply(command),
                Effect::Restarted => self.mixer.stop_effects(),
                _ => {}
            }
        }
        Ok(())
    }

    fn catch_up(&mut self) -> io::Result<()> {
        // Rounding the time, not each step, keeps a whole run in time.
        let due = ((self.now * f64::from(SAMPLE_RATE)).round() as u32).min(MOST_FRAMES);
        while self.frames < due {
            let count = (due - self.frames).min(FRAMES_A_WRITE);
            let mut samples = vec![0.0; 2 * count as usize];
            self.mixer.render(&mut samples);
            let whole = |sample: &f32| ((sample * f32::from(i16::MAX)).round() as i16).to_le_bytes();
            self.file.write_all(&samples.iter().flat_map(whole).collect::<Vec<_>>())?;
            self.frames += count;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<(), Fault> {
        let written = self.file.overwrite_start(&header(self.frames)).and_then(|()| self.file.commit());
        written.map_err(|error| Fault::usage(write_failed(&self.path, &error)))?;
        if self.frames < MOST_FRAMES {
            return Ok(());
        }
        let problem = limits::exceeded("the sound's length", format_args!("{WAV_HOURS} hours"));
        Err(Fault::usage(
            problem.hint("the file holds its start. End the run with `--ticks`").within(self.path.display()),
        ))
    }
}

fn header(frames: u32) -> Vec<u8> {
    let size = frames * FRAME_BYTES;
    // Its length; integer samples in two channels; frames and bytes a second; and bytes a frame, with 16 bits a sample.
    let format = [16, 2 << 16 | 1, SAMPLE_RATE, SAMPLE_RATE * FRAME_BYTES, 16 << 16 | FRAME_BYTES];
    let format = format.map(u32::to_le_bytes).concat();
    [b"RIFF", &(size + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &size.to_le_bytes()].concat()
}
