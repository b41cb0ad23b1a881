//! Telling the page what its timeline and its editor should show.

use gamehost_host::frame_loop::{FrameLoop, Marks};

use super::protocol::{Diagnostic, Line, Notice, Status};
use crate::page::send;

/// Outlining a pin reads every tick of the history.
const SECONDS_BETWEEN_MARKS: f64 = 0.25;

/// What the page was last told.
#[derive(Default)]
pub struct News {
    status: Status,
    marks: Marks,
    next_marks_at: f64,
}

impl News {
    pub fn report(&mut self, frames: &FrameLoop<'_>) {
        let run = frames.run();
        let recorded = run.session.as_ref().map_or(0..=0, |session| session.recorded());
        let status = Status {
            tick: run.session.as_ref().map_or(0, |session| session.tick()),
            first: *recorded.start(),
            last: *recorded.end(),
            is_paused: run.status.is_paused(),
            shown: frames.shown_line().map(|place| Line { path: place.file.clone(), line: place.line }),
            problem: run.refused_reload.as_ref().or(run.status.fault()).map(Diagnostic::from),
        };
        if status != self.status {
            send(Notice::Status(&status));
            self.status = status;
        }
        let now = run.system.seconds();
        if now >= self.next_marks_at {
            self.next_marks_at = now + SECONDS_BETWEEN_MARKS;
            let marks = frames.marks();
            if marks != self.marks {
                send(Notice::Marks(&marks));
                self.marks = marks;
            }
        }
    }
}
