//! Asking about the past from the window.

use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::math::Vec2;

use super::FrameLoop;
use crate::findings::Found;
use crate::run::{Answer, Question};

impl FrameLoop<'_> {
    /// The line that an answer is showing, for an editor beside the window.
    pub fn shown_line(&self) -> Option<&Place> {
        self.overlay.answer.as_ref()?.place()
    }

    /// `device` is a place in the window.
    pub(super) fn pick(&mut self, device: Vec2) {
        let at = self.viewport().to_logical(device);
        if (0.0..self.config.size().x).contains(&at.x) && (0.0..self.config.size().y).contains(&at.y) {
            self.ask(Question::Pick { x: at.x.into(), y: at.y.into() });
        }
    }

    pub(super) fn ask(&mut self, question: Question) {
        if let Err(fault) = self.show_answer(question) {
            self.overlay.notice(&fault.without_stack().to_string(), self.screen.now());
        }
        // The time that it took is not to be caught up with.
        self.forget_last_frame();
    }

    fn show_answer(&mut self, question: Question) -> Result<(), Fault> {
        let Answer::Found(finding) = self.run.perform(question.into())? else { return Ok(()) };
        let tick = match &finding.found {
            Found::Why(_, why) => Some(why.tick),
            Found::When(tick) => *tick,
            _ => None,
        };
        // A guest cannot move its room, and is only told.
        if let Some(tick) = tick.filter(|_| !self.run.is_guest()) {
            self.run.perform(crate::run::Command::Pause {})?;
            self.looped = None;
            self.seek(tick);
        }
        let Some(session) = &self.run.session else { return Ok(()) };
        match &finding.found {
            _ if !self.run.status.is_paused() => self.overlay.notice(&finding.text(), self.screen.now()),
            Found::Pick(_) => {
                self.overlay.show_pick(finding, session, session.game().draw_calls_of(session.now())?)
            }
            _ => self.overlay.show_answer(finding, session),
        }
        Ok(())
    }
}
