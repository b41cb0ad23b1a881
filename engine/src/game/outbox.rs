//! What a step asks of the outside world. Only its first live, successful run delivers these.

use std::rc::Rc;

use crate::base::limits::{
    self, EFFECTS_A_STEP, PRINTED_BYTES_A_STEP, SENT_BYTES_A_STEP, SOUND_CALLS_PER_STEP,
};
use crate::base::problem::Result;
use crate::game::sound::SoundCommand;
use crate::value::Value;

#[derive(Clone)]
pub enum Effect {
    Print(String),
    /// For the author, on stderr.
    Warning(String),
    Sound(SoundCommand),
    Save {
        name: String,
        value: Value,
        /// Only for a write to a player's own saves, which belongs on their machine and no other.
        player: Option<u8>,
    },
    /// With no player, every pad.
    Rumble {
        player: Option<u8>,
        strength: f64,
        seconds: f64,
    },
    /// From `app.send`.
    Message(Value),
    /// An embedding program's effect, with its arguments inside.
    Call(Rc<dyn Fn() -> Result<()>>),
    SetFps(u32),
    SetFullscreen(bool),
    ShowCursor(bool),
    OpenPauseMenu,
    Restarted,
    Room(RoomRequest),
}

#[derive(Clone, Debug, PartialEq)]
pub enum RoomRequest {
    Host,
    /// With a link or a code.
    Join(String),
    /// For the machine of this player, if it is known whose doing it was.
    Leave(Option<u8>),
}

impl Effect {
    /// What a print or a warning says.
    pub fn text(&self) -> Option<&str> {
        if let Self::Print(text) | Self::Warning(text) = self { Some(text) } else { None }
    }
}

pub type Outbox = Vec<Effect>;

/// The outbox of the handlers that are running, held to its limits.
#[derive(Default)]
pub struct Outgoing {
    pub effects: Outbox,
    printed_bytes: usize,
    sent_bytes: usize,
}

impl Outgoing {
    pub fn take(&mut self) -> Outbox {
        std::mem::take(self).effects
    }

    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn print(&mut self, line: String) -> Result<()> {
        self.printed_bytes += line.len();
        limits::check_bytes("the text printed in one step", self.printed_bytes as u64, PRINTED_BYTES_A_STEP)
            .map_err(|problem| problem.hint("print less"))?;
        self.effects.push(Effect::Print(line));
        self.check_count()
    }

    /// Queues an effect that holds about `bytes` of the script's data, which its own memory no longer bounds.
    pub fn send(&mut self, effect: Effect, bytes: usize) -> Result<()> {
        limits::check_bytes("the data sent in one step", (self.sent_bytes + bytes) as u64, SENT_BYTES_A_STEP)
            .map_err(|problem| problem.hint("send less, or over several steps"))?;
        self.sent_bytes += bytes;
        self.effects.push(effect);
        Ok(())
    }

    /// Queues a sound for when the step has succeeded.
    pub fn play(&mut self, command: SoundCommand) -> Result<()> {
        let sounds = || self.effects.iter().filter(|effect| matches!(effect, Effect::Sound(_))).count();
        if self.effects.len() >= SOUND_CALLS_PER_STEP && sounds() >= SOUND_CALLS_PER_STEP {
            return Err(limits::exceeded("the number of `sound` calls in one step", SOUND_CALLS_PER_STEP)
                .hint("play one sound for many things that happen at once"));
        }
        let bytes = command.bytes();
        self.send(Effect::Sound(command), bytes)
    }

    pub fn check_count(&self) -> Result<()> {
        if self.effects.len() > EFFECTS_A_STEP {
            return Err(limits::exceeded(
                "the number of prints, sounds, messages and saves in one step",
                EFFECTS_A_STEP,
            )
            .hint("look for a loop that never ends"));
        }
        Ok(())
    }
}
