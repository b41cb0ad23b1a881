//! The actions that `input.bind` has changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::input::Actions;
use super::part::{CopyOnWrite, Part};
use super::stored::Stored;
use crate::base::problem::Result;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings(pub Actions);

impl Bindings {
    /// `defaults`, with these in their place. One whose action a reload has removed is left out.
    pub fn over(&self, defaults: &Actions) -> Actions {
        defaults
            .iter()
            .map(|(name, buttons)| (name.clone(), self.0.get(name).unwrap_or(buttons).clone()))
            .collect()
    }
}

impl Part for Bindings {
    const DESCRIPTION: &str = "the bindings";

    /// They are kept.
    fn restart(_: &mut CopyOnWrite<Self>, _: f64) {}

    fn hash(&self) -> u64 {
        self.hash_stored()
    }
}

impl Stored for Bindings {
    type Form = BTreeMap<Arc<str>, Vec<String>>;

    fn store(&self) -> Self::Form {
        self.0.iter().map(|(name, buttons)| (name.clone(), buttons.store())).collect()
    }

    fn restore(form: Self::Form) -> Result<Self> {
        form.into_iter()
            .map(|(name, buttons)| Ok((name, Vec::restore(buttons)?)))
            .collect::<Result<_>>()
            .map(Self)
    }
}
