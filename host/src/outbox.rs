//! What a step asks of the outside world. Only its first live, successful run delivers these.

use crate::audio::SoundCommand;
use crate::value::Value;

#[derive(Clone)]
pub enum Effect {
    Print(String),
    Sound(SoundCommand),
    Save { name: String, value: Value },
    SetFps(u32),
    SetFullscreen(bool),
    ShowCursor(bool),
}

pub type Outbox = Vec<Effect>;
