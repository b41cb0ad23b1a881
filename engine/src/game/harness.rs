//! What a test file's functions need from whoever runs it.

use super::outbox::Outbox;
use crate::base::problem::Result;
use crate::sim::{Saves, SimState};
use crate::value::Value;

/// How a game starts, if not as a first run does.
#[derive(Clone, Default)]
pub struct StartOptions {
    pub seed: u64,
    /// Replaces what `init` returns.
    pub world: Option<Value>,
    /// Replaces those that `init` enters.
    pub scene: Option<String>,
    pub saves: Saves,
    /// How many join in step 1.
    pub players: Option<u8>,
    /// Puts each at a simulated machine, with this round trip in seconds.
    pub lag: Option<f64>,
}

/// The games that one test has loaded, each known by the id that `load` gave. What they print goes to `output`.
pub trait Harness {
    fn load(&mut self, path: &str, options: StartOptions, output: &mut Outbox) -> Result<i64>;

    fn input(&mut self, id: i64, event: &str) -> Result<()>;

    /// Ends with one `draw`, so that a test also catches a world that cannot be drawn.
    fn step(&mut self, id: i64, steps: u64, output: &mut Outbox) -> Result<()>;

    fn seek(&mut self, id: i64, tick: u64) -> Result<()>;

    /// Plays a recording's start and input to its end. Its checks are ignored, so that it outlives a fix.
    fn replay(&mut self, id: i64, path: &str, output: &mut Outbox) -> Result<()>;

    fn world(&mut self, id: i64) -> Result<Value>;

    fn state(&mut self, id: i64) -> Result<&SimState>;

    fn sounds(&mut self, id: i64) -> Result<&[String]>;

    fn messages(&mut self, id: i64) -> Result<&[Value]>;

    fn expect_frame(&mut self, id: i64, name: &str) -> Result<()>;
}
