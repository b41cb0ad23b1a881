//! Warnings about a game's code, each said once however many games and threads meet it.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::fault::Fault;
use crate::base::sort;

const MOST_WARNINGS: usize = 20;

#[derive(Clone, Default)]
pub struct Warnings(Arc<Mutex<Found>>);

#[derive(Default)]
struct Found {
    /// Files, and what in each.
    known: BTreeSet<(String, String)>,
    unsaid: Vec<Fault>,
}

impl Warnings {
    /// Those found since the last call, in the order of their files and lines.
    pub fn take(&self) -> Vec<Fault> {
        let mut warnings = std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).unsaid);
        sort::by(&mut warnings, |a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
        warnings
    }

    /// Unless there has been one with this `key` in its file.
    pub(super) fn add(&self, key: String, warning: Fault) {
        let mut found = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if found.known.len() < MOST_WARNINGS && found.known.insert((warning.path.clone(), key)) {
            found.unsaid.push(warning);
        }
    }

    pub(super) fn add_lint(&self, warning: Fault) {
        self.add(format!("{}{:?}", warning.problem.message, warning.source_line), warning);
    }
}
