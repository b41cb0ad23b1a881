//! Whether a run is going on, and if not, why.

use gamehost_engine::base::fault::Fault;

pub enum Status {
    Playing,
    Paused,
    /// Stopped by a script error, until a reload, a seek or a restart.
    Failed(Failure),
}

pub struct Failure {
    pub fault: Fault,
    pub cause: Cause,
    /// The last good world may fail to draw as well.
    pub can_draw: bool,
    /// What it goes back to.
    pub is_paused: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// Loading, or a seek that stayed where it was.
    Elsewhere,
    NextStep,
    Draw {
        alpha: f64,
    },
}

impl Status {
    pub fn is_playing(&self) -> bool {
        matches!(self, Self::Playing)
    }

    pub fn is_paused(&self) -> bool {
        matches!(self, Self::Paused | Self::Failed(Failure { is_paused: true, .. }))
    }

    pub fn fault(&self) -> Option<&Fault> {
        if let Self::Failed(failure) = self { Some(&failure.fault) } else { None }
    }

    pub fn next_step_fails(&self) -> bool {
        matches!(self, Self::Failed(Failure { cause: Cause::NextStep, .. }))
    }

    pub fn can_draw(&self) -> bool {
        !matches!(self, Self::Failed(Failure { can_draw: false, .. }))
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        match self {
            Self::Failed(failure) => failure.is_paused = is_paused,
            _ if is_paused => *self = Self::Paused,
            _ => *self = Self::Playing,
        }
    }

    pub(super) fn fail(&mut self, fault: Fault, cause: Cause) {
        let can_draw = self.can_draw() && !matches!(cause, Cause::Draw { .. });
        *self = Self::Failed(Failure { fault, cause, can_draw, is_paused: self.is_paused() });
    }

    pub(super) fn recover(&mut self) {
        *self = if self.is_paused() { Self::Paused } else { Self::Playing };
    }
}
