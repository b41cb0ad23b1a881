//! A field that is set, is never read, and is one slip away from another.

use std::collections::BTreeSet;

use gamehost_engine::base::problem::{Problem, is_slip_for};

use super::{Fact, Facts, Verdict};
use crate::api::Api;

/// Each is compared with every name, which must not take long in a file of data.
const MOST_JUDGED: usize = 500;
/// What `physics.step` reads in a space. Other functions' descriptions name the fields that they read.
const PHYSICS_FIELDS: &str = "gravity bodies joints tiles kind points length angle spin density friction bounce damping \
    gravity_scale upright sensor bullet one_way group hits anchor anchor_a anchor_b axis rest_angle limits motor force \
    frequency collide solver";

fn is_read_by_us(name: &str, api: &Api) -> bool {
    let quoted = format!("`{name}`");
    PHYSICS_FIELDS.split(' ').any(|field| field == name)
        || api.functions().any(|function| function.doc.contains(&quoted))
}

pub struct Fields<'a> {
    used: BTreeSet<&'a str>,
    judged: BTreeSet<&'a str>,
}

impl<'a> Fields<'a> {
    pub fn new(facts: &'a Facts<'_>) -> Self {
        let name = |(.., fact): &'a (_, _, Fact)| {
            if let Fact::FieldUsed(name) = fact { Some(&**name) } else { None }
        };
        Self { used: facts.iter().filter_map(name).collect(), judged: BTreeSet::new() }
    }

    pub fn judge(&mut self, name: &'a str, api: &Api) -> Option<Verdict> {
        if self.used.contains(name) || self.judged.len() >= MOST_JUDGED || !self.judged.insert(name) {
            return None;
        }
        // `_ease` beside `ease` is a private field and its setter.
        let is_private_form = |known: &str| known.trim_start_matches('_') == name.trim_start_matches('_');
        let near = self.used.iter().find(|known| is_slip_for(name, known) && !is_private_form(known))?;
        if is_read_by_us(name, api) {
            return None;
        }
        let problem = Problem::new(format!("`{name}` is new, and nothing reads it"));
        Some(Verdict::Warning(problem.hint(format!("did you mean `{near}`?"))))
    }
}
