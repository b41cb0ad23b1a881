//! Where a run's words go.

use std::fmt::Display;

use gamehost_engine::base::fault::Fault;

pub trait Log {
    /// A line of output: a game's print, a world or a response. It fails if nobody is reading any more.
    fn print(&self, line: &dyn Display) -> Result<(), Fault>;

    /// An error, a warning or news.
    fn say(&self, line: &dyn Display);
}

/// For what takes its prints from the effects instead.
pub struct Silent;

impl Log for Silent {
    fn print(&self, _: &dyn Display) -> Result<(), Fault> {
        Ok(())
    }

    fn say(&self, _: &dyn Display) {}
}
