//! What a run tells of itself after a command.

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Run;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Tick,
    Seconds,
    Paused,
    World,
    Stopped,
    Printed,
    Sounds,
}

impl Field {
    pub const USUAL: [Self; 4] = [Self::Tick, Self::Seconds, Self::Paused, Self::World];
}

/// Only the fields that were asked for.
#[derive(Default, Serialize)]
pub struct State {
    #[serde(skip_serializing_if = "Option::is_none")]
    tick: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paused: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    printed: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sounds: Option<Vec<String>>,
    /// An expression's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Box<RawValue>>,
    /// In Base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub png: Option<String>,
}

/// A world is written in its own way, as for `--print-world`.
pub fn raw(json: String) -> Result<Box<RawValue>, Fault> {
    RawValue::from_string(json).map_err(|error| Fault::failure(Problem::new(error.to_string())))
}

impl Run {
    /// Also starts a new transcript, whether or not that was asked for.
    pub fn state(&mut self, fields: &[Field]) -> Result<State, Fault> {
        let session =
            self.session.as_ref().ok_or_else(|| Fault::usage(Problem::new("the game has not started")))?;
        let (sim, has) = (&session.now().sim, |field| fields.contains(&field));
        let transcript = self.outputs.transcript.as_mut().map(std::mem::take).unwrap_or_default();
        let seconds = gamehost_engine::value::Value::Float(sim.clock.run_seconds());
        Ok(State {
            tick: has(Field::Tick).then_some(sim.tick),
            seconds: has(Field::Seconds).then(|| raw(seconds.to_json())).transpose()?,
            paused: has(Field::Paused).then(|| self.status.is_paused()),
            world: has(Field::World).then(|| raw(session.world_json()?)).transpose()?,
            stopped: has(Field::Stopped).then_some(sim.run.stopped),
            printed: has(Field::Printed).then_some(transcript.printed),
            sounds: has(Field::Sounds).then_some(transcript.sounds),
            ..State::default()
        })
    }
}
