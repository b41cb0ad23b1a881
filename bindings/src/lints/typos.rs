//! A field that is set, is never read, and is one slip away from another.

use std::collections::BTreeSet;

use gamehost_engine::base::problem::{Problem, is_slip_for};

use super::{Fact, Facts, Verdict};
use crate::api::{Api, vocabulary};

/// Each is compared with every name, which must not take long in a file of data.
const MOST_JUDGED: usize = 500;

pub struct Fields<'a> {
    api: &'a Api,
    used: BTreeSet<&'a str>,
    judged: BTreeSet<&'a str>,
}

impl<'a> Fields<'a> {
    pub fn new(facts: &'a Facts<'_>, api: &'a Api) -> Self {
        let name = |(.., fact): &'a (_, _, Fact)| {
            if let Fact::FieldUsed(name) = fact { Some(&**name) } else { None }
        };
        Self { api, used: facts.iter().filter_map(name).collect(), judged: BTreeSet::new() }
    }

    pub fn judge(&mut self, name: &'a str) -> Option<Verdict> {
        if self.used.contains(name) || self.judged.len() >= MOST_JUDGED || !self.judged.insert(name) {
            return None;
        }
        // `_ease` beside `ease` is a private field and its setter.
        let is_private_form = |known: &str| known.trim_start_matches('_') == name.trim_start_matches('_');
        let near = self.used.iter().find(|known| is_slip_for(name, known) && !is_private_form(known))?;
        if vocabulary::all_fields(self.api).contains(name) {
            return None;
        }
        let problem = Problem::new(format!("`{name}` is new, and nothing reads it"));
        Some(Verdict::Warning(problem.hint(format!("did you mean `{near}`?"))))
    }
}
