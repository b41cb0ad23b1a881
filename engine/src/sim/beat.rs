//! Where the music is, by counting steps. The mixer is never asked, so it rewinds and replays.

use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::part::{CopyOnWrite, Part};

/// All zeros unless music with a tempo is playing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beat {
    /// Tells one piece from another.
    music: u32,
    /// In beats a minute.
    tempo: f64,
    is_paused: bool,
    /// Beats before the tempo or the length of a step last changed. Since then it counts steps, as the clock does.
    earlier: f64,
    steps: f64,
    /// Steps in a real second, since music ignores the clock's scale.
    rate: f64,
}

impl Beat {
    pub fn beats(&self) -> f64 {
        let beats = self.earlier + self.steps * self.tempo / (self.rate * 60.0);
        // A state from a file may hold anything.
        if beats.is_finite() { beats } else { 0.0 }
    }

    /// Music that is playing goes on, at `tempo` if that is given.
    pub fn play(beat: &mut CopyOnWrite<Self>, music: u32, tempo: Option<f64>) {
        let goes_on = !beat.is_unused() && beat.music == music;
        match tempo {
            Some(tempo) if !goes_on => **beat = Self { music, tempo, rate: 1.0, ..Self::default() },
            Some(tempo) if tempo != beat.tempo => {
                beat.count_afresh();
                beat.tempo = tempo;
            }
            None if !goes_on => Self::stop(beat),
            _ => {}
        }
    }

    pub fn pause(beat: &mut CopyOnWrite<Self>, is_paused: bool) {
        if !beat.is_unused() {
            beat.is_paused = is_paused;
        }
    }

    pub fn stop(beat: &mut CopyOnWrite<Self>) {
        if !beat.is_unused() {
            **beat = Self::default();
        }
    }

    /// Once the clock has ticked. Music goes on while that is paused.
    #[inline]
    pub(super) fn follow(beat: &mut CopyOnWrite<Self>, clock: &Clock) {
        if !beat.is_unused() && !beat.is_paused {
            beat.count_step(clock);
        }
    }

    fn count_step(&mut self, clock: &Clock) {
        let rate = clock.rate() * clock.scale;
        if rate != self.rate {
            self.count_afresh();
            self.rate = rate;
        }
        let is_fixed = clock.dt() == 1.0 / clock.rate();
        self.steps += if is_fixed { 1.0 } else { clock.dt() * clock.rate() };
    }

    fn count_afresh(&mut self) {
        (self.earlier, self.steps) = (self.beats(), 0.0);
    }
}

impl Part for Beat {
    const DESCRIPTION: &str = "the music's beat";

    /// The music goes on.
    fn restart(_: &mut CopyOnWrite<Self>, _: f64) {}

    #[inline]
    fn is_unused(&self) -> bool {
        self.tempo == 0.0
    }
}
