//! The closures that timers, systems, tweens and sequences will call. Those hold only a name, as for any function.
//!
//! A closure stays in its VM, frozen, beside the world whose tables it may have captured. So it is stored with the world,
//! and this part's own form has only the names.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::SimState;
use super::part::{BYTES_A_VALUE, Part};
use super::stored::Stored;
use crate::base::problem::Result;
use crate::base::sort;

/// Each is nothing until its handler has ended, or its stored world has been built.
#[derive(Clone, Debug, Default)]
pub struct Closures(pub BTreeMap<Arc<str>, Option<Rc<dyn Any>>>);

impl PartialEq for Closures {
    fn eq(&self, other: &Self) -> bool {
        self.0.keys().eq(other.0.keys())
    }
}

impl SimState {
    /// The functions that a tween or a sequence has yet to call.
    pub fn called_by_animations(&self) -> impl Iterator<Item = &Arc<str>> {
        let steps = self.sequences.0.iter().flat_map(|sequence| sequence.steps.leaves(false));
        self.tweens
            .0
            .iter()
            .filter_map(|tween| tween.done.as_ref())
            .chain(steps.filter_map(|step| step.function()))
    }

    #[inline]
    pub fn drop_unused_closures(&mut self) {
        if self.closures.0.is_empty() {
            return;
        }
        let callbacks = self.timers.all().chain(self.systems.all()).map(|callback| &callback.name);
        let used: FxHashSet<_> = callbacks.chain(self.called_by_animations()).collect();
        let unused: Vec<_> = self.closures.0.keys().filter(|name| !used.contains(name)).cloned().collect();
        for name in unused {
            self.closures.0.remove(&name);
        }
    }
}

impl Part for Closures {
    const DESCRIPTION: &str = "the closures of timers, tweens and sequences";

    fn weigh(&self, _: &Self) -> usize {
        self.0.len() * BYTES_A_VALUE
    }
}

impl Stored for Closures {
    type Form = Vec<Arc<str>>;

    fn store(&self) -> Self::Form {
        self.0.keys().cloned().collect()
    }

    fn restore(names: Self::Form) -> Result<Self> {
        Ok(Self(sort::tree(names.into_iter().map(|name| (name, None)))))
    }
}
