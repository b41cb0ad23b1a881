//! A live step and all that follows from it, for a run, the library and a test alike.

use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::GameCode;
use gamehost_engine::game::outbox::{Effect, Outbox};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Playback;

use super::Outputs;

pub enum StepError {
    /// The step left no trace. Its fault has what it printed.
    Failed(Fault),
    /// The step stands, but stdout has gone, or the game no longer matches its replay.
    After(Fault),
}

impl Outputs {
    pub fn step(&mut self, session: &mut Session, playback: Option<&Playback>) -> Result<(), StepError> {
        let probe = self.tripwire.as_ref().and_then(|tripwire| tripwire.arm(session));
        let probing = probe.map(|probe| session.game().attach(&probe));
        let mut outbox = session.step().map_err(StepError::Failed)?;
        drop(probing);
        self.has_tripped =
            self.tripwire.as_ref().is_some_and(|tripwire| tripwire.is_tripped(session, &mut outbox));
        let delivered = self.deliver_from(session.game(), outbox);
        delivered.and(self.check_playback(session, playback)).map_err(StepError::After)
    }

    /// With any new warnings about `game`'s code.
    pub fn deliver_from(&mut self, game: &GameCode, outbox: Outbox) -> Result<(), Fault> {
        if let Some(warnings) = game.options.warnings.as_ref().filter(|_| self.says_warnings) {
            self.warn(warnings.take());
        }
        self.deliver(outbox)
    }

    pub fn check_playback(&mut self, session: &Session, playback: Option<&Playback>) -> Result<(), Fault> {
        self.warn(playback.map(|playback| playback.check(session)).transpose()?.flatten());
        Ok(())
    }

    pub fn warn(&mut self, warnings: impl IntoIterator<Item = Fault>) {
        for warning in warnings {
            let _ = self.deliver(vec![Effect::Warning(warning.to_string())]);
        }
    }

    /// What failed code printed is what its author most wants to see.
    pub fn print_before(&mut self, fault: &Fault) {
        let _ = self.deliver(fault.printed.iter().cloned().map(Effect::Print).collect());
    }
}
