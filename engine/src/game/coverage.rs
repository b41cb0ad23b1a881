//! Which of a game's functions have run, over any number of games and threads.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::fault::Place;

#[derive(Clone, Default)]
pub struct Coverage(Arc<Mutex<BTreeMap<(Place, String), bool>>>);

impl Coverage {
    pub fn add(&self, place: Place, name: String, has_run: bool) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner).entry((place, name)).or_default() |= has_run;
    }

    /// In the order of their files and lines.
    pub fn never_ran(&self) -> Vec<(Place, String)> {
        let functions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        functions.iter().filter(|(_, has_run)| !**has_run).map(|(function, _)| function.clone()).collect()
    }
}
