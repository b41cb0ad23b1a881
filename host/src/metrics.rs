//! Where the frames' time goes, for F3.

use std::collections::VecDeque;

use gamehost_engine::timeline::Session;

pub const FRAMES_KEPT: usize = 120;
/// A frame whose steps and drawing take longer cannot be shown 60 times a second.
const SLOW_SECONDS: f64 = 1.0 / 60.0;
const SLOW_FRAMES_KEPT: usize = 1000;

/// Times are in seconds.
#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    /// From the last frame's start to this one's.
    pub interval: f64,
    pub steps: u32,
    pub tick: f64,
    pub draw: f64,
    pub present: f64,
}

#[derive(Default)]
pub struct Metrics {
    pub frames: VecDeque<FrameTimes>,
    pub dropped_seconds: f64,
    /// Each one's tick and seconds, in the order of the ticks.
    pub slow_frames: VecDeque<(u64, f64)>,
}

impl Metrics {
    /// After a frame that has run steps.
    pub fn note_pace(&mut self, session: &Session, frame: &FrameTimes) {
        // Playing the past again says nothing new.
        if session.is_in_the_past() {
            return;
        }
        let first = session.tick().saturating_sub(frame.steps.into());
        while self.slow_frames.pop_back_if(|(tick, _)| *tick > first).is_some() {}
        if frame.tick + frame.draw > SLOW_SECONDS {
            self.slow_frames.drain(..self.slow_frames.len().saturating_sub(SLOW_FRAMES_KEPT - 1));
            self.slow_frames.push_back((session.tick(), frame.tick + frame.draw));
        }
    }

    pub fn record(&mut self, frame: FrameTimes) {
        if self.frames.len() == FRAMES_KEPT {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
    }

    /// Each figure's name and text, over the frames kept.
    pub fn rows(&self, script_bytes: usize) -> [(&'static str, String); 7] {
        let total = |part: fn(&FrameTimes) -> f64| self.frames.iter().map(part).sum::<f64>();
        let a_second = |part| format!("{:.1}", total(part) / total(|frame| frame.interval).max(1e-9));
        let a_frame = |part| format!("{:.2} ms", total(part) * 1000.0 / self.frames.len().max(1) as f64);
        [
            ("frames a second", a_second(|_| 1.0)),
            ("steps a second", a_second(|frame| frame.steps.into())),
            ("tick", a_frame(|frame| frame.tick)),
            ("draw", a_frame(|frame| frame.draw)),
            ("present", a_frame(|frame| frame.present)),
            ("dropped", format!("{:.2} s", self.dropped_seconds)),
            (
                "script memory",
                format!("{:.2} MiB", script_bytes as f64 / gamehost_engine::base::limits::MIB as f64),
            ),
        ]
    }
}
