//! The `--input` file: one event a line, after the number of the step that sees it.

use super::{Actions, Event};
use crate::base::problem::{Problem, quoted};
use crate::base::text;

/// Each event with its step, in the order of the steps. An error comes with its line.
pub fn parse(bytes: &[u8], actions: &Actions) -> Result<Vec<(u64, Event)>, (u32, Problem)> {
    let mut events = Vec::new();
    for (number, line) in (1..).zip(text::decode(bytes)?.lines()) {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (step, event) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let step = step.parse::<u64>().ok().filter(|step| *step > 0).ok_or_else(|| {
            let problem = Problem::new(format!("expected a step number of 1 or more, got {}", quoted(step)));
            (number, problem.hint("write the step and then the event, as in `10 down right`"))
        })?;
        let parsed = Event::parse(event, actions).map_err(|problem| (number, problem))?;
        events.extend(parsed.into_iter().map(|event| (step, event)));
    }
    events.sort_by_key(|(step, _)| *step);
    Ok(events)
}
