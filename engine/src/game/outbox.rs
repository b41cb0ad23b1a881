//! What a step asks of the outside world. Only its first live, successful run delivers these.

use std::rc::Rc;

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
    },
    /// From `app.send`.
    Message(Value),
    /// An embedding program's effect, with its arguments inside.
    Call(Rc<dyn Fn() -> Result<()>>),
    SetFps(u32),
    SetFullscreen(bool),
    ShowCursor(bool),
    Restarted,
}

impl Effect {
    /// What a print or a warning says.
    pub fn text(&self) -> Option<&str> {
        if let Self::Print(text) | Self::Warning(text) = self { Some(text) } else { None }
    }
}

pub type Outbox = Vec<Effect>;
