//! Messages between a run and what is around it.

use std::collections::BTreeMap;

use gamehost_engine::sim::input::{Event, Message};
use serde::Serialize;

use super::{Run, raw};

const MESSAGES_A_STEP: usize = 1000;

#[derive(Serialize)]
struct Notification<Params> {
    jsonrpc: &'static str,
    method: &'static str,
    params: Params,
}

impl Run {
    /// Tells the program that drives it.
    pub(crate) fn notify(&self, method: &'static str, params: impl Serialize) {
        if let Ok(line) = serde_json::to_string(&Notification { jsonrpc: "2.0", method, params }) {
            let _ = self.log.print(&line);
        }
    }

    /// While the past or a replay is playing, they wait.
    pub(super) fn receive_messages(&mut self) {
        let (Some(inbox), Some(session)) = (&self.options.inbox, &self.session) else { return };
        if session.is_in_the_past() || self.playback.is_some() {
            return;
        }
        // A sender that never stops must not hold the step.
        for json in inbox.try_iter().take(MESSAGES_A_STEP).collect::<Vec<_>>() {
            if let Err(problem) =
                Message::parse(&json.to_string()).and_then(|it| self.input(Event::Message(it)))
            {
                self.log.say(&problem.within("gamehost: a message was refused"));
            }
        }
    }

    /// Gives what the game has sent to whoever listens.
    pub fn pass_on_messages(&mut self) {
        for message in self.outputs.messages.as_mut().map(std::mem::take).unwrap_or_default() {
            if let Some(outbox) = &self.options.outbox
                && let Ok(json) = message.to_rust("message", 0)
            {
                let _ = outbox.send(json);
            }
            if self.options.control
                && let Ok(message) = raw(message.to_json())
            {
                self.notify("message", BTreeMap::from([("message", message)]));
            }
        }
    }
}
