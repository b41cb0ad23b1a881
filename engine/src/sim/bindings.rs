//! The actions that `input.bind` has changed.

use serde::{Deserialize, Serialize};

use super::input::Actions;
use super::part::{CopyOnWrite, Part};
use crate::base::sort;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(pub Actions);

impl Bindings {
    /// `defaults`, with these in their place. One whose action a reload has removed is left out.
    pub fn over(&self, defaults: &Actions) -> Actions {
        sort::tree(
            defaults
                .iter()
                .map(|(name, buttons)| (name.clone(), self.0.get(name).unwrap_or(buttons).clone())),
        )
    }
}

impl Part for Bindings {
    const DESCRIPTION: &str = "the bindings";

    /// They are kept.
    fn restart(_: &mut CopyOnWrite<Self>, _: f64) {}
}
