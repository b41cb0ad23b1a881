//! Messages between a run and what is around it.

use super::Run;

impl Run {
    /// Gives what the game has sent to whoever listens.
    pub(crate) fn pass_on_messages(&mut self) {
        for message in self.outputs.messages.iter_mut().flat_map(std::mem::take) {
            if self.options.control {
                let params = format_args!(r#"{{"message":{message}}}"#);
                let _ = self
                    .log
                    .print(&format_args!(r#"{{"jsonrpc":"2.0","method":"message","params":{params}}}"#));
            }
        }
    }
}
