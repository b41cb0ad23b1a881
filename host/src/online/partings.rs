//! Keeping this machine's side of a difference between two.

use std::path::Path;

use gamehost_engine::timeline::Session;

use crate::replay_files;
use crate::shell::shell_word;
use crate::system::{System, joined};

/// A game that parts again and again has nothing new to say.
const MOST_TOLD: u32 = 3;

#[derive(Default)]
pub struct Partings(u32);

impl Partings {
    /// Whether the last one is worth telling of.
    pub fn is_news(&self) -> bool {
        self.0 <= MOST_TOLD
    }

    /// Counts one, and writes its replay if there is a `folder` for that. Gives what to say.
    pub fn add(
        &mut self,
        system: &dyn System,
        session: &Session,
        folder: Option<&Path>,
        is_guest: bool,
    ) -> Option<String> {
        self.0 += 1;
        let (folder, side) = (folder.filter(|_| self.is_news())?, if is_guest { "guest" } else { "host" });
        // Several machines may share a folder.
        let path = joined(folder, format!("parted-{side}-{:06x}.replay", system.random_number() >> 40));
        Some(match replay_files::write(system, &path, &session.replay(session.tick()).ok()?) {
            Ok(()) => {
                format!("Two machines have different worlds. This one's replay is {}", shell_word(&path))
            }
            Err(problem) => problem.to_string(),
        })
    }
}
