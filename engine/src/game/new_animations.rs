//! The tweens and sequences that the running handler has started, whose paths can be checked only in its result.

use crate::base::problem::{Problem, Result};

#[derive(Default)]
pub struct NewAnimations {
    pub(super) ids: Vec<i64>,
    /// What is wrong with the one that will get this id.
    pub(super) refusal: Option<(i64, Problem)>,
}

impl NewAnimations {
    pub fn add(&mut self, id: i64) -> Result<i64> {
        if let Some((_, problem)) = self.refusal.as_ref().filter(|(refused, _)| *refused == id) {
            return Err(problem.clone());
        }
        self.ids.push(id);
        Ok(id)
    }

    pub(super) fn clear(&mut self) {
        self.ids.clear();
    }
}
