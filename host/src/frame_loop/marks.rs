//! What lies along the timeline, for a page that draws its own.

use serde::Serialize;

use super::FrameLoop;
use crate::overlay::Outline;

/// The numbers are ticks.
#[derive(Default, PartialEq, Serialize)]
pub struct Marks {
    reloads: Vec<u64>,
    slow: Vec<u64>,
    looped: Option<(u64, u64)>,
    pins: Vec<Outline>,
}

impl FrameLoop<'_> {
    pub fn marks(&self) -> Marks {
        let Some(session) = &self.run.session else { return Marks::default() };
        let slow = self.metrics.slow_frames.iter().map(|(tick, _)| *tick);
        Marks {
            reloads: session.reloads().collect(),
            slow: slow.filter(|tick| session.recorded().contains(tick)).collect(),
            looped: self.looped,
            pins: self.overlay.pins.outlines(session),
        }
    }

    /// As the console's `pin`.
    pub fn toggle_pin(&mut self, code: &str) {
        self.overlay.pins.toggle(code);
    }
}
