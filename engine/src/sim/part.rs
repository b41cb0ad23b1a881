//! What each part of the state must answer for.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::stored::Stored;
use crate::base::math::Vec2;
use crate::value::{Value, exact};

/// Roughly what one value costs outside a VM.
pub const BYTES_A_VALUE: usize = 64;

/// Of the step that is running.
#[derive(Clone, Copy)]
pub struct StepTime {
    pub tick: u64,
    pub dt: f64,
    /// The time at its end, on the clock that timers go by.
    pub seconds: f64,
    /// The logical size of the view.
    pub view: Vec2,
}

/// Most parts are idle in most steps, so those that change one take it shared, and write only if they must.
pub trait Part: Clone + Default + PartialEq + Stored {
    /// As in "the clock differed".
    const DESCRIPTION: &str;

    /// Before the step's handlers, even while the clock is paused.
    fn begin_step(_part: &mut CopyOnWrite<Self>, _step: StepTime) {}

    /// After the step's handlers and timers, unless the clock is paused.
    fn advance(_part: &mut CopyOnWrite<Self>, _step: StepTime) {}

    /// For `app.restart`. Most parts start afresh.
    fn restart(part: &mut CopyOnWrite<Self>, _tick_rate: f64) {
        *part = CopyOnWrite::default();
    }

    /// Roughly the bytes that keeping this costs when `kept` is kept already. Only what can be large counts.
    fn weigh(&self, _kept: &Self) -> usize {
        0
    }

    /// Whether the game has had no use for it. A replay then leaves it out.
    fn is_unused(&self) -> bool {
        false
    }

    /// What a replay checks. Stored replays depend on it, so it cannot change.
    fn hash(&self) -> u64 {
        hash_of(self)
    }
}

pub fn hash_of(part: &impl Stored) -> u64 {
    let mut json = serde_json::to_value(part.store()).unwrap_or_default();
    exact::show_graphs(&mut json);
    Value::from_json(&json).fingerprint()
}

/// Clones share their contents until one is written to, so a step copies only the parts that it changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CopyOnWrite<T>(Rc<T>);

impl<T> CopyOnWrite<T> {
    #[inline]
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> From<T> for CopyOnWrite<T> {
    fn from(contents: T) -> Self {
        Self(Rc::new(contents))
    }
}

impl<T> Deref for CopyOnWrite<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for CopyOnWrite<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}
