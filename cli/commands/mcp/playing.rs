//! The tools that act on the game that has been started.

use gamehost_engine::base::limits::STEPS_A_CALL;
use gamehost_engine::base::problem::{Problem, Result, shortened};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::child::Child;

/// Of a world that comes with a step, in characters.
const WHOLE_WORLD: usize = 3000;
const SHOWN_FIELD: usize = 120;
const SHOWN_FIELDS: usize = 40;
const CHANGES: usize = 100;
const STATE: [&str; 4] = ["tick", "seconds", "stopped", "world"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    ticks: Option<u64>,
    until: Option<String>,
    events: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    x: Option<f64>,
    y: Option<f64>,
}

pub struct Playing {
    pub child: Child,
    pub has_ended: bool,
    /// Why the files as they are now are not what is running.
    pub refused: Option<Problem>,
}

impl Playing {
    pub fn call(&mut self, method: &str, params: Json) -> Result<Json> {
        let outcome = self.child.call(method, params);
        self.has_ended = outcome.is_none();
        outcome.unwrap_or_else(|| {
            Err(Problem::new("the game has ended").hint("mend what it says, and `start` it again"))
        })
    }

    /// So that no answer is about code that has since been edited.
    pub fn reload(&mut self) {
        self.refused = self.call("reload", json!({ "if_changed": true, "fields": [] })).err();
    }

    pub fn state(&mut self, method: &str, mut params: Json) -> Result<Json> {
        params["fields"] = STATE.into();
        let mut state = self.call(method, params)?;
        if state["world"].to_string().len() > WHOLE_WORLD {
            state["world"] = outline(&state["world"]);
            state["more"] =
                "The world is too large to show whole. Use `eval` for a part, such as `world.enemies[1]`."
                    .into();
        }
        Ok(state)
    }

    pub fn step(&mut self, Step { ticks, until, events }: Step) -> Result<Json> {
        let timed = |event: &str| {
            let numbered = event
                .trim()
                .split_once(' ')
                .and_then(|(step, rest)| Some((step.parse().ok()?, rest.to_owned())));
            numbered.unwrap_or((1_u64, event.to_owned()))
        };
        let mut events: Vec<_> = events.iter().flatten().map(|event| timed(event)).collect();
        events.sort_by_key(|(step, _)| *step);
        let last_event = events.last().map_or(1, |(step, _)| *step).max(1);
        let ticks = ticks.unwrap_or(if until.is_some() { last_event.max(36_000) } else { last_event });
        if last_event > ticks.max(1) || ticks > STEPS_A_CALL {
            let problem =
                Problem::new(format!("{ticks} steps cannot be run with an event in step {last_event}"));
            return Err(problem.hint(format!("give `ticks` from the last event's step up to {STEPS_A_CALL}")));
        }
        let mut done = 0;
        for (step, event) in events {
            if step > done + 1 {
                let params =
                    json!({ "ticks": step - 1 - done, "until": until, "stay": true, "fields": ["stopped"] });
                let has_stopped = self.call("step", params)?["stopped"] == true;
                let value =
                    until.as_ref().map(|code| self.call("eval", json!({ "code": code }))).transpose()?;
                if has_stopped || value.is_some_and(|value| !matches!(value, Json::Null | Json::Bool(false)))
                {
                    return self.state("state", json!({}));
                }
                done = step - 1;
            }
            self.call("input", json!({ "event": event, "fields": [] }))?;
        }
        self.state("step", json!({ "ticks": ticks - done, "until": until, "stay": true }))
    }

    /// With the picture, in Base64.
    pub fn look(&mut self, Look { x, y }: Look) -> Result<(Json, String)> {
        let mut state = self.call("capture", json!({ "fields": ["tick"] }))?;
        let png = state.as_object_mut().and_then(|state| state.remove("png")).unwrap_or_default();
        if x.is_some() || y.is_some() {
            state["calls"] = self.call("pick", json!({ "x": x, "y": y }))?["calls"].take();
        }
        Ok((state, png.as_str().unwrap_or_default().to_owned()))
    }

    pub fn history(&mut self, params: Json) -> Result<Json> {
        let mut history = self.call("history", params)?;
        if let Some(changes) = history["changes"].as_array_mut().filter(|changes| changes.len() > CHANGES) {
            let rest = changes.split_off(CHANGES);
            history["more"] =
                format!("{} more changes follow. Ask again with `from`: {}.", rest.len(), rest[0]["tick"])
                    .into();
        }
        Ok(history)
    }
}

/// Its fields, with only the size of each that is large.
fn outline(world: &Json) -> Json {
    let brief = |value: &Json| match value {
        _ if value.to_string().len() <= SHOWN_FIELD => value.clone(),
        Json::Array(items) => format!("(a list of {})", items.len()).into(),
        Json::Object(fields) => format!("(a map of {})", fields.len()).into(),
        other => shortened(other.as_str().unwrap_or_default(), SHOWN_FIELD).into(),
    };
    match world.as_object().filter(|fields| fields.len() <= SHOWN_FIELDS) {
        Some(fields) => {
            fields.iter().map(|(name, value)| (shortened(name, SHOWN_FIELD), brief(value))).collect()
        }
        None => brief(world),
    }
}
