//! What a response tells of the game.

use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::value::{Arg, Value};

use super::Failure;
use crate::run::Run;

const ALL: [&str; 7] = ["tick", "seconds", "paused", "world", "stopped", "printed", "sounds"];

pub(super) struct Fields(Vec<&'static str>);

impl Default for Fields {
    fn default() -> Self {
        Self(ALL[..4].to_vec())
    }
}

impl Fields {
    pub fn read(list: Arg<'_>) -> Result<Option<Self>> {
        if list.is_nil() {
            return Ok(None);
        }
        let asked = list.items(|name| name.choice("field", &ALL.map(|name| (name, name))))?;
        Ok(Some(Self(ALL.into_iter().filter(|name| asked.contains(name)).collect())))
    }

    /// A JSON object. `extra` is the method's own field.
    pub fn answer(&self, run: &Run, extra: Option<(&str, String)>) -> Result<String, Failure> {
        let Some(session) = &run.session else { return Err(Problem::new("the game has not started").into()) };
        let (sim, heard) = (&session.now().sim, run.outputs.for_driver.as_ref());
        let mut fields = Vec::new();
        for &name in &self.0 {
            let json = match name {
                "tick" => sim.tick.to_string(),
                "seconds" => Value::Float(sim.clock.run_seconds()).to_json(),
                "paused" => run.status.is_paused().to_string(),
                "world" => session.world_json()?,
                "stopped" => sim.run.stopped.to_string(),
                "printed" => Value::list(heard.iter().flat_map(|heard| heard.printed.clone())).to_json(),
                _ => Value::list(heard.iter().flat_map(|heard| heard.sounds.clone())).to_json(),
            };
            fields.push((name, json));
        }
        let fields: Vec<_> =
            fields.into_iter().chain(extra).map(|(name, json)| format!("\"{name}\":{json}")).collect();
        Ok(format!("{{{}}}", fields.join(",")))
    }
}
