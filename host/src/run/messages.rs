//! Messages between a run and what is around it.

use gamehost_engine::sim::input::{Event, Message};

use super::Run;

const MESSAGES_A_STEP: usize = 1000;

impl Run {
    /// While the past or a replay is playing, they wait.
    pub(super) fn receive_messages(&mut self) {
        let (Some(inbox), Some(session)) = (&self.options.inbox, &mut self.session) else { return };
        if session.is_in_the_past() || self.options.replay.is_some() {
            return;
        }
        // A sender that never stops must not hold the step.
        for json in inbox.try_iter().take(MESSAGES_A_STEP) {
            match Message::parse(&json.to_string()) {
                Ok(message) => session.input(Event::Message(message)),
                Err(problem) => self.log.say(&problem.within("gamehost: a message was refused")),
            }
        }
    }

    /// Gives what the game has sent to whoever listens.
    pub fn pass_on_messages(&mut self) {
        for message in self.outputs.messages.iter_mut().flat_map(std::mem::take) {
            if let Some(outbox) = &self.options.outbox
                && let Ok(json) = message.to_rust("message", 0)
            {
                let _ = outbox.send(json);
            }
            if self.options.control {
                let params = format_args!(r#"{{"message":{message}}}"#);
                let _ = self
                    .log
                    .print(&format_args!(r#"{{"jsonrpc":"2.0","method":"message","params":{params}}}"#));
            }
        }
    }
}
