//! Timers and systems. They hold a function's name, not the function, so they outlive a reload.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::part::{BYTES_A_VALUE, CopyOnWrite, Part};
use super::stored::{Stored, forms, stored_as};
use crate::base::limits::{self, SYSTEMS, TIMERS};
use crate::base::problem::Result;
use crate::value::Value;

/// Times this close are equal, so that rounding cannot make a timer a step late.
pub const TOLERANCE: f64 = 1e-7;
/// An `every` shorter than a step catches up, but only this far.
const MOST_FIRINGS_A_STEP: u32 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Callback {
    pub id: i64,
    pub name: Arc<str>,
    pub data: Value,
}

#[derive(Clone, Debug, PartialEq)]
struct Timer {
    callback: Callback,
    set_at: f64,
    delay: f64,
    repeats: bool,
    fired: f64,
}

impl Timer {
    /// When it fires after `later` more firings. Multiplying, not adding, is what keeps `every` from drifting.
    fn due(&self, later: u32) -> f64 {
        self.set_at + self.delay * (self.fired + 1.0 + f64::from(later))
    }

    fn firings_by(&self, now: f64) -> impl Iterator<Item = f64> {
        let most = if self.repeats && self.delay > 0.0 { MOST_FIRINGS_A_STEP } else { 1 };
        (0..most).map(|later| self.due(later)).take_while(move |due| *due <= now + TOLERANCE)
    }
}

/// By id, which is the order set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timers(BTreeMap<i64, Timer>);

impl Timers {
    pub fn set(&mut self, callback: Callback, now: f64, delay: f64, repeats: bool) -> Result<()> {
        if self.0.len() >= TIMERS {
            return Err(limits::exceeded("the number of timers", TIMERS)
                .hint("set a repeating timer once, in `init`, rather than in every `tick`"));
        }
        self.0.insert(callback.id, Timer { callback, set_at: now, delay, repeats, fired: 0.0 });
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = &Callback> {
        self.0.values().map(|timer| &timer.callback)
    }

    pub fn cancel(&mut self, id: i64) {
        self.0.remove(&id);
    }

    pub fn remaining(&self, id: i64, now: f64) -> Option<f64> {
        self.0.get(&id).map(|timer| (timer.due(0) - now).max(0.0))
    }

    /// The id of each firing that is due, earliest first, and ties in the order set.
    pub fn due(&self, now: f64) -> Vec<i64> {
        let firings =
            self.0.values().flat_map(|timer| timer.firings_by(now).map(|due| (due, timer.callback.id)));
        let mut firings: Vec<_> = firings.collect();
        firings.sort_by_key(|(due, _)| (due / TOLERANCE).round() as i64);
        firings.into_iter().map(|(_, id)| id).collect()
    }

    /// Counts one firing, and gives what to call. Nothing if the timer was cancelled meanwhile.
    pub fn fire(&mut self, id: i64) -> Option<Callback> {
        let timer = self.0.get_mut(&id)?;
        timer.fired += 1.0;
        if timer.repeats {
            Some(timer.callback.clone())
        } else {
            self.0.remove(&id).map(|timer| timer.callback)
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Callback) -> bool) {
        self.0.retain(|_, timer| keep(&timer.callback));
    }
}

/// In the order attached.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Systems(Vec<Callback>);

impl Systems {
    pub fn attach(&mut self, callback: Callback) -> Result<()> {
        if self.0.len() >= SYSTEMS {
            return Err(limits::exceeded("the number of systems", SYSTEMS)
                .hint("attach a system once, in `init`, rather than in every `tick`"));
        }
        self.0.push(callback);
        Ok(())
    }

    pub fn all(&self) -> &[Callback] {
        &self.0
    }

    pub fn has(&self, id: i64) -> bool {
        self.0.iter().any(|system| system.id == id)
    }

    pub fn retain(&mut self, keep: impl FnMut(&Callback) -> bool) {
        self.0.retain(keep);
    }
}

impl Part for Timers {
    const DESCRIPTION: &str = "the timers";

    fn restart(part: &mut CopyOnWrite<Self>, _: f64) {
        *part = CopyOnWrite::default();
    }

    fn weigh(&self, _: &Self) -> usize {
        self.0.len() * 2 * BYTES_A_VALUE
    }

    fn hash(&self) -> u64 {
        self.hash_stored()
    }
}

impl Part for Systems {
    const DESCRIPTION: &str = "the systems";

    fn restart(part: &mut CopyOnWrite<Self>, _: f64) {
        *part = CopyOnWrite::default();
    }

    fn weigh(&self, _: &Self) -> usize {
        self.0.len() * 2 * BYTES_A_VALUE
    }

    fn hash(&self) -> u64 {
        self.hash_stored()
    }
}

impl Stored for Timers {
    type Form = Vec<forms::Timer>;

    fn store(&self) -> Self::Form {
        self.0.values().map(Stored::store).collect()
    }

    fn restore(form: Self::Form) -> Result<Self> {
        Ok(Self(Vec::<Timer>::restore(form)?.into_iter().map(|timer| (timer.callback.id, timer)).collect()))
    }
}

impl Stored for Systems {
    type Form = Vec<forms::Callback>;

    fn store(&self) -> Self::Form {
        self.0.store()
    }

    fn restore(form: Self::Form) -> Result<Self> {
        Vec::restore(form).map(Self)
    }
}

stored_as!(Timer, Timer { callback, set_at, delay, repeats, fired });
stored_as!(Callback, Callback { id, name, data });

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(64))]

        #[test]
        fn every_fires_on_the_exact_steps(rate in 1u32..240, start in 0u32..1_000_000, period in 1u32..90) {
            let time = |tick: u32| f64::from(tick) / f64::from(rate);
            let mut timers = Timers::default();
            timers.set(Callback { id: 1, name: "f".into(), data: Value::Nil }, time(start), time(period), true)?;
            for later in 0..2000 {
                let fired = timers.due(time(start + later)).into_iter().filter_map(|id| timers.fire(id)).count();
                prop_assert_eq!(fired, usize::from(later > 0 && later % period == 0), "after {} steps", later);
            }
        }
    }
}
