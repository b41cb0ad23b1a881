//! The files that a game names, and that its pack would not have.

use std::collections::BTreeSet;

use gamehost_engine::assets::normalized;
use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::problem::{Problem, quoted};

use super::kinds::{extension, looks_like_a_file};
use super::names::narrow_pattern;
use super::needs::Need;
use super::search::{Broken, Search};

/// Each is slow to explain, and a long list is not read.
const MOST_SAID: usize = 20;

#[derive(Default)]
pub struct Missing {
    /// These stop the pack.
    pub errors: Vec<Fault>,
    pub warnings: Vec<Fault>,
}

impl Missing {
    pub fn of(search: &Search<'_>) -> Self {
        let mut missing = Self::default();
        missing.add_needs(search);
        missing.add_broken(search);
        missing.add_doubts(search);
        missing.add_unmatched_rules(search);
        missing
    }

    fn add(&mut self, search: &Search<'_>, place: &Place, problem: Problem, is_error: bool) {
        let (list, problem) = if is_error {
            (&mut self.errors, problem)
        } else {
            (&mut self.warnings, problem.within("warning"))
        };
        if list.len() < MOST_SAID {
            list.push(search.game.assets().fault(place, problem));
        }
    }

    fn add_needs(&mut self, search: &Search<'_>) {
        let mut seen = BTreeSet::new();
        let lacking = search.needs.iter().filter(|need| !need.is_optional && !is_met(search, need));
        for Need { path, place, .. } in lacking.filter(|need| seen.insert(&need.path)).take(MOST_SAID) {
            let plain = normalized(path);
            let rule = plain.as_ref().ok().and_then(|path| search.rules.that_removes(path));
            let (problem, is_error) = match (plain, rule) {
                (Err(outside), _) => (outside, true),
                // Removing it by name says that the game is meant to go without it.
                (Ok(path), Some(rule)) => {
                    let problem =
                        Problem::new(format!("`config.files` removes {}, which this names", quoted(&path)));
                    let hint = format!(
                        "if players' games can reach this, add {} at the end of `config.files`",
                        quoted(&path)
                    );
                    (problem.hint(hint), rule.text != path)
                }
                (Ok(path), None) if path.contains('*') => {
                    let problem = Problem::new(format!("no file matches {}", quoted(&path)));
                    (problem.hint("paths start at the folder of the game's main file"), true)
                }
                (Ok(path), None) => (search.game.assets().missing(&path).within(quoted(&path)), true),
            };
            self.add(search, place, problem, is_error);
        }
    }

    fn add_broken(&mut self, search: &Search<'_>) {
        for Broken { path, problem, is_named } in &search.broken {
            // Another tool's JSON can look like a sheet, and be read as plain data.
            let is_sure = extension(path).as_deref() != Some("json")
                || search.needs.iter().any(|need| need.path == *path && !need.is_optional);
            let is_optional = search.needs.iter().any(|need| need.path == *path && need.is_optional);
            let message = problem.message.trim_start_matches(&format!("{}: ", quoted(path))).into();
            let problem = Problem { message, ..problem.clone() }
                .or_hint(format!("mend it, or leave it out with \"!{path}\" in `config.files`"));
            self.add(search, &Place::new(path, None), problem, *is_named && is_sure && !is_optional);
        }
    }

    /// Strings that look like files, though nothing shows that they are used as such.
    fn add_doubts(&mut self, search: &Search<'_>) {
        let mut seen: BTreeSet<_> = search.needs.iter().map(|need| need.path.as_str()).collect();
        for script in &search.scripts {
            for (at, text) in
                script.literals().filter(|(_, text)| looks_like_a_file(text) && !text.contains(' '))
            {
                if seen.insert(text)
                    && !ends_a_file(search, text)
                    && search.rules.that_removes(text).is_none()
                {
                    let problem = Problem::new(format!("there is no file {}", quoted(text))).hint(format!(
                        "add it, or if the game never opens it, put \"!{text}\" in `config.files`"
                    ));
                    self.add(search, &Place::new(&script.path, Some(script.lines[at])), problem, false);
                }
            }
        }
    }

    fn add_unmatched_rules(&mut self, search: &Search<'_>) {
        let seen = search.tree.folders.values().flat_map(|listing| listing.values());
        for rule in search.rules.additions() {
            if !seen.clone().any(|entry| entry.bytes.is_some() && rule.matches(&entry.path)) {
                let problem = Problem::new(format!(
                    "`config.files` has {}, which matches no file",
                    quoted(&rule.text)
                ))
                .hint("paths start at the folder of the game's main file, and `**/` stands for any folders");
                self.add(search, &Place::new(&search.game.options.location.main, None), problem, true);
            }
        }
    }
}

fn is_met(search: &Search<'_>, need: &Need) -> bool {
    if need.path.contains('*') {
        return narrow_pattern(&need.path).is_none_or(|_| {
            let (start, end) = (need.path.split('*').next(), need.path.rsplit('*').next());
            // A hole may stand for folders too, so only the ends are certain.
            let [start, end] = [start, end].map(|text| text.unwrap_or_default().replace('\\', "/"));
            search
                .taken
                .keys()
                .any(|path| path.starts_with(start.trim_start_matches("./")) && path.ends_with(&end))
        });
    }
    normalized(&need.path).is_ok_and(|path| search.taken.contains_key(&path))
        || (need.is_indirect && ends_a_file(search, &need.path))
}

/// The game may put a folder or a prefix before it.
fn ends_a_file(search: &Search<'_>, text: &str) -> bool {
    normalized(text).is_ok_and(|end| search.taken.keys().any(|path| path.ends_with(&end)))
}
