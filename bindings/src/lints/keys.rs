//! Keys that a game waits for, and will never get.

use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::sim::input::{Actions, Button};

use super::{Fact, Facts, Verdict};

pub fn compared(name: &str, (file, line): (&str, u32), facts: &Facts<'_>) -> Option<Verdict> {
    if let Some(button) = Button::named(name) {
        return development_key(button).map(Verdict::Warning);
    }
    let keys = Button::all().filter_map(Button::key_name);
    let problem = Problem {
        hint: Problem::unknown("key", name, keys).hint,
        ..Problem::new(format!("`on_key` is never given {}", quoted(name)))
    };
    let problem = problem.or_hint("keys have names such as \"a\", \"space\" and \"left_shift\"");
    // `key == "return" or key == "enter"` works.
    let has_alternative = facts.iter().any(|(other_file, other_line, fact)| {
        (*other_file, other_line.abs_diff(line) <= 1) == (file, true)
            && matches!(fact, Fact::KeyCompared(other) if Button::named(other).is_some())
    });
    Some(if has_alternative { Verdict::Warning(problem) } else { Verdict::Error(problem) })
}

pub fn passed(function: &str, name: &str, actions: &Actions) -> Option<Verdict> {
    let button =
        Button::named(name).filter(|_| function.starts_with("input.") && !actions.contains_key(name));
    development_key(button?).map(Verdict::Warning)
}

pub fn bound(actions: &Actions) -> impl Iterator<Item = Problem> {
    actions.iter().flat_map(|(action, buttons)| {
        let problems = buttons.iter().filter_map(|button| development_key(*button));
        problems.map(move |problem| problem.within(format_args!("the action `{action}`")))
    })
}

/// Only a warning, as a packed game does get these.
fn development_key(button: Button) -> Option<Problem> {
    button.is_development_key().then(|| {
        Problem::new(format!("\"{button}\" is a development key, so the window keeps it from the game"))
            .hint("choose another key, such as \"f4\", \"tab\" or a letter")
    })
}
