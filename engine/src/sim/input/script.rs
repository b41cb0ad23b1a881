//! The `--input` file: one event a line, after the number of the step that sees it.

use std::collections::BTreeMap;

use super::{Actions, Event};
use crate::base::problem::{Problem, quoted};
use crate::base::sort;
use crate::base::text;

/// Each event with its step, in the order of the steps. An error comes with its line.
pub fn parse(bytes: &[u8], actions: &Actions) -> Result<Vec<(u64, Event)>, (u32, Problem)> {
    parse_with_keyboards(bytes, |_| actions)
}

/// As `parse`, given the actions on each of `config.keyboards`.
pub fn parse_with_keyboards<'a>(
    bytes: &[u8],
    actions_on: impl Fn(u8) -> &'a Actions,
) -> Result<Vec<(u64, Event)>, (u32, Problem)> {
    let (mut events, mut keyboards) = (Vec::new(), BTreeMap::new());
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
        let actions_of = |player| actions_on(keyboards.get(&player).copied().unwrap_or(1));
        let parsed = Event::parse_by_player(event, actions_of).map_err(|problem| (number, problem))?;
        match parsed.first().map(Event::split) {
            Some((player, Event::Keyboard(keyboard))) => _ = keyboards.insert(player, *keyboard),
            Some((player, Event::Leave(_))) => _ = keyboards.remove(&player),
            _ => {}
        }
        events.extend(parsed.into_iter().map(|event| (step, event)));
    }
    sort::by_key(&mut events, |(step, _)| *step);
    Ok(events)
}
