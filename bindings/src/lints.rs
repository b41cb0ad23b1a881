//! Code that runs without an error, and cannot mean what it says. Each language finds the facts, and these judge them.

use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::Runtime;
use gamehost_engine::sim::input::{Actions, Button};

use crate::api::Api;

pub enum Fact {
    /// A call of this function whose result is dropped.
    Discarded(String),
    /// `on_key` compares its key with this.
    KeyCompared(String),
    /// A function, and a string that is passed to it.
    Argument(String, String),
}

/// `facts_of` gives a file's facts, with their lines.
pub fn warnings(runtime: &Runtime, api: &Api, facts_of: impl Fn(&str) -> Vec<(u32, Fact)>) -> Vec<Fault> {
    let (config, mut warnings) = (runtime.context.borrow().config.clone(), Vec::new());
    for (file, _) in runtime.assets.hashes().iter().filter(|(file, _)| runtime.language.has_file(file)) {
        for (line, fact) in facts_of(&runtime.source(file).ok().flatten().unwrap_or_default()) {
            let warn = |problem: Problem| {
                runtime.assets.fault(&Place::new(file, Some(line)), problem.within("warning"))
            };
            warnings.extend(judge(&fact, api, &config.actions).map(warn));
        }
    }
    for (action, buttons) in &config.actions {
        let problems = buttons.iter().filter_map(|button| development_key(*button));
        warnings.extend(problems.map(|problem| {
            runtime.fault(None, problem.within(format_args!("warning: the action `{action}`")))
        }));
    }
    warnings
}

fn judge(fact: &Fact, api: &Api, actions: &Actions) -> Option<Problem> {
    match fact {
        Fact::Discarded(name) => api.find(name)?.only_gives_a_result().then(|| {
            Problem::new(format!("the result of `{name}` is not used, and it changes nothing itself"))
                .hint("it gives a new value: return that, or assign it")
        }),
        Fact::KeyCompared(name) => match Button::named(name) {
            Some(button) => development_key(button),
            None => {
                let keys = Button::all().filter_map(Button::key_name);
                let problem = Problem::new(format!("`on_key` is never given {}", quoted(name)));
                Some(
                    Problem { hint: Problem::unknown("key", name, keys).hint, ..problem }
                        .or_hint("keys have names such as \"a\", \"space\" and \"left_shift\""),
                )
            }
        },
        Fact::Argument(function, name)
            if function.starts_with("input.") && !actions.contains_key(name.as_str()) =>
        {
            development_key(Button::named(name)?)
        }
        Fact::Argument(..) => None,
    }
}

fn development_key(button: Button) -> Option<Problem> {
    button.is_development_key().then(|| {
        Problem::new(format!("\"{button}\" is a development key, so the window keeps it from the game"))
            .hint("choose another key, such as \"f4\", \"tab\" or a letter")
    })
}
