//! A field that is set, is never read, and is one slip away from another.

use std::collections::BTreeSet;

use gamehost_engine::base::problem::{Problem, is_slip_for};

use super::{Fact, Facts, Verdict};

/// Each is compared with every name, which must not take long in a file of data.
const MOST_JUDGED: usize = 500;
/// What `physics.step` reads in a space.
const PHYSICS_FIELDS: &str = "gravity bodies joints tiles kind points length angle spin density friction bounce damping \
    gravity_scale upright sensor bullet one_way group hits anchor anchor_a anchor_b axis rest_angle limits motor force \
    frequency collide solver";
/// What our other functions read in an item, a scene or a map of options.
const OTHER_FIELDS: &str = "at class color data delay diagonal done draw ease echo echo_time fade flip_x flip_y frame id \
    lag layer level looping lowpass octaves pan pitch player players pos preset r radius resume reverb rotation saves \
    scale scene seed shape tempo tick tile tint u v volume walls world x y";

fn is_read_by_us(name: &str) -> bool {
    PHYSICS_FIELDS.split(' ').chain(OTHER_FIELDS.split(' ')).any(|field| field == name)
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

    pub fn judge(&mut self, name: &'a str) -> Option<Verdict> {
        if self.used.contains(name) || self.judged.len() >= MOST_JUDGED || !self.judged.insert(name) {
            return None;
        }
        // `_ease` beside `ease` is a private field and its setter.
        let is_private_form = |known: &str| known.trim_start_matches('_') == name.trim_start_matches('_');
        let near = self.used.iter().find(|known| is_slip_for(name, known) && !is_private_form(known))?;
        if is_read_by_us(name) {
            return None;
        }
        let problem = Problem::new(format!("`{name}` is new, and nothing reads it"));
        Some(Verdict::Warning(problem.hint(format!("did you mean `{near}`?"))))
    }
}
