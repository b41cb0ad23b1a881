//! What Luau's parser can tell of a file.
#![allow(unsafe_code)]

use std::collections::HashMap;
use std::ffi::c_void;

use gamehost_engine::base::problem::Problem;
use gamehost_luau::{Fact, gamehost_outline};

use crate::lints;
use crate::words::{code_of, names};

/// The function that a file hands its top-level locals to.
pub const KEEP_LOCALS: &str = "__gamehost_locals";

struct Found {
    fact: Fact,
    text: String,
    line: u32,
    column: u32,
}

fn outline(source: &str, goes_inside: bool) -> Vec<Found> {
    unsafe extern "C" fn note(
        all: *mut c_void,
        fact: Fact,
        text: *const u8,
        length: usize,
        line: u32,
        column: u32,
    ) {
        // SAFETY: `all` is the list below, and the text is this long.
        unsafe {
            let text = String::from_utf8_lossy(std::slice::from_raw_parts(text, length)).into_owned();
            (*all.cast::<Vec<Found>>()).push(Found { fact, text, line, column });
        }
    }
    let mut all: Vec<Found> = Vec::new();
    // SAFETY: both the source and the list outlast the call.
    unsafe { gamehost_outline(source.as_ptr(), source.len(), goes_inside, note, (&raw mut all).cast()) };
    all
}

/// `source`, which as it ends hands over a function that gives its top-level locals. Lines stay as they are.
pub fn keeping_locals(source: &str) -> String {
    let outline = outline(source, false);
    let locals = outline.iter().filter(|found| found.fact == Fact::Local);
    let fields: String = locals.map(|Found { text, .. }| format!("{text} = {text}, ")).collect();
    if fields.is_empty() {
        return source.to_owned();
    }
    let call = format!(" do {KEEP_LOCALS}(function() return {{ {fields}}} end) end ");
    match outline.iter().find(|found| found.fact == Fact::Return) {
        Some(Found { line, column, .. }) => {
            let lines_before: usize =
                source.split_inclusive('\n').take(*line as usize - 1).map(str::len).sum();
            let (before, after) = source.split_at(lines_before + *column as usize);
            [before, &call, after].concat()
        }
        None => [source, "\n", &call].concat(),
    }
}

pub fn facts(source: &str) -> Vec<(u32, lints::Fact)> {
    let fact = |Found { fact, text, line, .. }| match fact {
        Fact::Discarded => Some((line, lints::Fact::Discarded(text))),
        Fact::HelperDiscarded => text.split_once(' ').map(|(name, calls)| {
            (line, lints::Fact::HelperDiscarded(name.into(), calls.split(' ').map(str::to_owned).collect()))
        }),
        Fact::KeyCompared => Some((line, lints::Fact::KeyCompared(text))),
        Fact::Argument => text
            .split_once(' ')
            .map(|(function, text)| (line, lints::Fact::Argument(function.into(), text.into()))),
        Fact::Flow => {
            text.split_once(' ').map(|(from, to)| (line, lints::Fact::Flow(from.into(), to.into())))
        }
        Fact::FieldSet => Some((line, lints::Fact::FieldSet(text))),
        Fact::FieldUsed => Some((line, lints::Fact::FieldUsed(text))),
        Fact::Local | Fact::Return => None,
    };
    outline(source, true).into_iter().filter_map(fact).chain(replaced_functions(source)).collect()
}

/// Each `function draw` at the top level that replaces an earlier one, unless that has been used by then.
fn replaced_functions(source: &str) -> Vec<(u32, lints::Fact)> {
    let declares = |line: &str| {
        let name = line.strip_prefix("function ").and_then(|rest| rest.split_once('('));
        name.is_some_and(|(name, _)| !name.contains(['.', ':']))
    };
    let is_top_level_use = |line: &str, name: &str| {
        !line.starts_with(char::is_whitespace) && names(&code_of(line, "--")).any(|used| used == name)
    };
    let lines: Vec<_> = source.lines().collect();
    // As locals, they are listed by the parser, which knows what is a comment.
    let as_locals: Vec<_> =
        lines.iter().map(|line| format!("{}{line}", if declares(line) { "local " } else { "" })).collect();
    let (mut latest, mut facts) = (HashMap::new(), Vec::new());
    for Found { fact, text: name, line, .. } in outline(&as_locals.join("\n"), false) {
        if fact == Fact::Local
            && lines.get(line as usize - 1).is_some_and(|code| declares(code))
            && let Some(earlier) = latest.insert(name.clone(), line)
            && let between = lines.get(earlier as usize..line as usize - 1).unwrap_or_default()
            && !between.iter().any(|line| is_top_level_use(line, &name))
        {
            let problem = Problem::new(format!("this `{name}` replaces the one on line {earlier}"))
                .hint("put what both should do in one function, or give one another name");
            facts.push((line, lints::Fact::Doubt(problem)));
        }
    }
    facts
}
