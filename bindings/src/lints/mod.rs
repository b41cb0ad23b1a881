//! Code that runs without an error, and cannot mean what it says. Each language finds the facts, and these judge them.
//! A certain mistake is an error, and one that a working game could make is a warning.

mod colors;
mod keys;
mod typos;

use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::Runtime;

use crate::api::{Access, Api};

pub enum Fact {
    /// A call of this function of ours whose result is dropped.
    Discarded(String),
    /// The same for a function of the game's, which does nothing but call these and give a result.
    HelperDiscarded(String, Vec<String>),
    /// `on_key` compares its key with this.
    KeyCompared(String),
    /// A function of ours, and a string that is passed to it.
    Argument(String, String),
    /// What is in the first place goes to the second. `colors` has their names.
    Flow(String, String),
    /// A field of this name is assigned.
    FieldSet(String),
    /// Any other use of a field's name.
    FieldUsed(String),
    /// One that only this language can make.
    Mistake(Problem),
    /// The same, where a working game could mean it.
    Doubt(Problem),
}

impl Fact {
    /// The function that it is about, if any. It counts only if the game has not hidden that name with its own.
    pub fn function(&self) -> Option<&str> {
        match self {
            Self::Discarded(name) | Self::Argument(name, _) => Some(name),
            Self::Flow(_, to) => Some(to.split_once('#')?.0),
            _ => None,
        }
    }
}

/// Each with its file and line.
type Facts<'a> = [(&'a str, u32, Fact)];

enum Verdict {
    Error(Problem),
    Warning(Problem),
}

/// Those whose whole work is a changed copy, so that dropping it loses the change.
const COPYING: [&str; 20] = [
    "with",
    "without",
    "with_in",
    "thaw",
    "blend",
    "clamp",
    "lerp",
    "list.appended",
    "list.removed",
    "list.joined",
    "list.sorted_by",
    "rand.shuffled",
    "grid.set",
    "tiles.set",
    "physics.step",
    "physics.impulse",
    "vec.normalize",
    "vec.rotate",
    "colors.alpha",
    "colors.mix",
];

/// The first error, or else the warnings. `facts_of` gives a file's facts, with their lines.
pub fn check(
    runtime: &Runtime,
    api: &Api,
    facts_of: impl Fn(&str) -> Vec<(u32, Fact)>,
) -> Result<Vec<Fault>, Fault> {
    let (files, mut facts) = (runtime.assets.hashes(), Vec::new());
    for (file, _) in files.iter().filter(|(file, _)| runtime.language.has_file(file)) {
        let source = runtime.source(file)?.unwrap_or_default();
        facts.extend(facts_of(&source).into_iter().map(|(line, fact)| (file.as_str(), line, fact)));
    }
    let actions = runtime.context.borrow().config.actions.clone();
    let (flows, mut fields) = (colors::Flows::new(&facts, api), typos::Fields::new(&facts, api));
    let mut warnings = Vec::new();
    for (file, line, fact) in &facts {
        let verdict = match fact {
            Fact::Discarded(name) => discarded(name, api),
            Fact::HelperDiscarded(name, calls) => only_copies(calls, api)
                .then(|| Verdict::Warning(lost_copy(name, &format!("world = {name}(...)")))),
            Fact::KeyCompared(name) => keys::compared(name, (file, *line), &facts),
            Fact::Argument(function, name) => keys::passed(function, name, &actions),
            Fact::Flow(from, to) => flows.judge(file, *line, from, to),
            Fact::FieldSet(name) => fields.judge(name),
            Fact::FieldUsed(_) => None,
            Fact::Mistake(problem) => Some(Verdict::Error(problem.clone())),
            Fact::Doubt(problem) => Some(Verdict::Warning(problem.clone())),
        };
        let fault = |problem| runtime.assets.fault(&Place::new(file, Some(*line)), problem);
        match verdict {
            Some(Verdict::Error(problem)) => return Err(fault(problem)),
            Some(Verdict::Warning(problem)) => warnings.push(fault(problem.within("warning"))),
            None => {}
        }
    }
    warnings.extend(keys::bound(&actions).map(|problem| runtime.fault(None, problem.within("warning"))));
    Ok(warnings)
}

fn discarded(name: &str, api: &Api) -> Option<Verdict> {
    let (function, problem) = (
        api.find(name)?,
        Problem::new(format!("the result of `{name}` is not used, and it changes nothing itself")),
    );
    if COPYING.contains(&name) {
        let first = function.parameters.first()?.name;
        let hint = format!(
            "it gives a changed copy: return that, or assign it, as in `{first} = {}`",
            function.usage()
        );
        return Some(Verdict::Error(problem.hint(hint)));
    }
    function
        .only_gives_a_result()
        .then(|| Verdict::Warning(problem.hint("use its result, or remove the call")))
}

fn only_copies(calls: &[String], api: &Api) -> bool {
    let changes_a_copy = |name: &String| COPYING.contains(&name.as_str());
    let is_harmless = |name: &String| match api.find(name) {
        Some(function) => {
            function.access == Access::Reads && (changes_a_copy(name) || function.only_gives_a_result())
        }
        None => {
            (name.starts_with("math.") && !name.contains("random"))
                || ["pairs", "ipairs"].contains(&name.as_str())
        }
    };
    calls.iter().any(changes_a_copy) && calls.iter().all(is_harmless)
}

/// For a dropped call of one of the game's functions. `kept` is the call as it should be.
pub fn lost_copy(function: &str, kept: &str) -> Problem {
    Problem::new(format!("`{function}` changes a copy, and its result is not used"))
        .hint(format!("keep it, as in `{kept}`"))
}
