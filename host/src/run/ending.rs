//! The end of a run: `on_quit`, the outputs that its flags asked for, and the exit status.

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::timeline::Session;

use super::Run;

impl Run {
    /// Runs `on_quit` and writes what the flags asked for. Gives the exit status.
    pub fn finish(&mut self) -> u8 {
        let mut faults = Vec::new();
        let has_started = self.session.is_some();
        let mut observers = std::mem::take(&mut self.observers);
        // The game may have come to read one of their files since it started.
        observers.retain(|observer| {
            let clash = observer.output().and_then(|output| self.check_output(output).err());
            faults.extend(clash.clone().map(Fault::usage));
            clash.is_none()
        });
        if let Some(session) = self.session.take() {
            if self.status.fault().is_none() {
                // In the past, the game may be a version with another `id`.
                self.follow_id(&session.game().config);
                match session.game().quit(session.now()) {
                    Ok(outbox) => self.deliver(self.own_effects(outbox)),
                    Err(fault) => faults.push(fault),
                }
            }
            faults.extend(self.judge_playback(&session));
            for observer in observers {
                faults.extend(observer.finish(self, &session).err());
            }
        }
        self.say_goodbye();
        self.pass_on_messages();
        self.say_warnings();
        faults.extend(self.outputs.retry_saves().map(Fault::usage));
        if let Some(profile) = &self.load_options.profile {
            self.log.say(&profile.borrow().report(&self.attempted));
        }
        faults.splice(0..0, self.fatal.take());
        faults.dedup();
        for fault in &faults {
            self.log.say(fault);
        }
        let is_unattended = self.options.has_window && self.options.auto_quit_ms.is_some();
        // A program that drives the game has had its errors as responses.
        let counts_failure = !self.options.control || self.rooms.has_left || !has_started || is_unattended;
        let is_showing_error =
            (self.status.fault().is_some() && counts_failure) || (self.banner.is_some() && is_unattended);
        if is_showing_error { 1 } else { faults.first().map_or(0, Fault::exit_status) }
    }

    fn judge_playback(&mut self, session: &Session) -> Option<Fault> {
        let playback = self.playback.as_ref()?;
        if session.tick() < playback.end && !session.now().sim.run.stopped {
            // Status 0 would say that the recording still matches, which nobody has seen.
            let is_a_check = !self.options.has_window && !self.options.control;
            return self.cancel().check().err().filter(|_| is_a_check);
        }
        if session.tick() < playback.end {
            match playback.stop_early(session) {
                Ok(warning) => self.outputs.warn(warning),
                Err(fault) => return Some(fault),
            }
        }
        // The other release may not be the only cause, and whoever edited the game is asking.
        let is_edited =
            playback.has_parted() && !playback.changed_files(&self.load_options.location).is_empty();
        is_edited
            .then(|| Fault::failure(Problem::new("the game has changed, and does not match the recording")))
    }
}
