//! Timers and systems. They hold a function's name, not the function, so they outlive a reload.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::part::{BYTES_A_VALUE, CopyOnWrite, Part};
use super::stored::Stored;
use crate::base::limits::{self, SYSTEMS, TIMERS};
use crate::base::problem::Result;
use crate::value::Value;

/// Times this close are equal, so that rounding cannot make a timer a step late.
pub const TOLERANCE: f64 = 1e-7;
/// An `every` shorter than a step catches up, but only this far.
const MOST_FIRINGS_A_STEP: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Callback {
    pub id: i64,
    pub name: Arc<str>,
    pub data: Value,
    /// The scene that started it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scene: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timer {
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

/// Timers whose ids differ only in this many low bits are kept together.
const GROUP_BITS: u32 = 5;

/// By id, which is the order set. A step copies only the groups that it changes. No group is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timers {
    groups: BTreeMap<i64, CopyOnWrite<Vec<Timer>>>,
    count: usize,
}

impl Timers {
    pub fn set(&mut self, callback: Callback, now: f64, delay: f64, repeats: bool) -> Result<()> {
        if self.count >= TIMERS {
            return Err(limits::exceeded("the number of timers", TIMERS)
                .hint("set a repeating timer once, in `init`, rather than in every `tick`"));
        }
        self.insert(Timer { callback, set_at: now, delay, repeats, fired: 0.0 });
        Ok(())
    }

    fn insert(&mut self, timer: Timer) {
        let id = timer.callback.id;
        self.cancel(id);
        let group = self.groups.entry(id >> GROUP_BITS).or_default();
        let place = group.partition_point(|other| other.callback.id < id);
        group.insert(place, timer);
        self.count += 1;
    }

    fn timers(&self) -> impl Iterator<Item = &Timer> {
        self.groups.values().flat_map(|group| group.iter())
    }

    pub fn all(&self) -> impl Iterator<Item = &Callback> {
        self.timers().map(|timer| &timer.callback)
    }

    pub fn cancel(&mut self, id: i64) {
        let Some(group) = self.groups.get_mut(&(id >> GROUP_BITS)) else { return };
        let Some(place) = group.iter().position(|timer| timer.callback.id == id) else { return };
        group.remove(place);
        self.count -= 1;
        if group.is_empty() {
            self.groups.remove(&(id >> GROUP_BITS));
        }
    }

    /// `now` gives the time for a timer that belongs to this scene.
    pub fn remaining(&self, id: i64, now: impl Fn(Option<i64>) -> f64) -> Option<f64> {
        let timer = self.groups.get(&(id >> GROUP_BITS))?.iter().find(|timer| timer.callback.id == id)?;
        Some((timer.due(0) - now(timer.callback.scene)).max(0.0))
    }

    /// The id of each firing that is due, earliest first, and ties in the order set.
    pub fn due(&self, now: f64, is_held: impl Fn(Option<i64>) -> bool) -> Vec<i64> {
        let mut firings = Vec::new();
        for timer in
            self.timers().filter(|timer| timer.due(0) <= now + TOLERANCE && !is_held(timer.callback.scene))
        {
            firings.extend(timer.firings_by(now).map(|due| (due, timer.callback.id)));
        }
        firings.sort_by_key(|(due, _)| (due / TOLERANCE).round() as i64);
        firings.into_iter().map(|(_, id)| id).collect()
    }

    /// Counts one firing, and gives what to call and when that was due. Nothing if the timer was cancelled meanwhile.
    pub fn fire(&mut self, id: i64) -> Option<(Callback, f64)> {
        let timer =
            self.groups.get_mut(&(id >> GROUP_BITS))?.iter_mut().find(|timer| timer.callback.id == id)?;
        let firing = (timer.callback.clone(), timer.due(0));
        timer.fired += 1.0;
        if !timer.repeats {
            self.cancel(id);
        }
        Some(firing)
    }

    /// Those of one scene.
    pub(super) fn delay(&mut self, scene: i64, seconds: f64) {
        let is_its = |timer: &Timer| timer.callback.scene == Some(scene);
        for group in self.groups.values_mut().filter(|group| group.iter().any(is_its)) {
            group.iter_mut().filter(|timer| is_its(timer)).for_each(|timer| timer.set_at += seconds);
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Callback) -> bool) {
        let dropped: Vec<_> =
            self.all().filter(|callback| !keep(callback)).map(|callback| callback.id).collect();
        for id in dropped {
            self.cancel(id);
        }
    }
}

/// In the order attached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

    fn weigh(&self, _: &Self) -> usize {
        self.count * 2 * BYTES_A_VALUE
    }
}

impl Part for Systems {
    const DESCRIPTION: &str = "the systems";

    fn weigh(&self, _: &Self) -> usize {
        self.0.len() * 2 * BYTES_A_VALUE
    }
}

impl Stored for Timers {
    type Form = Vec<Timer>;

    fn store(&self) -> Self::Form {
        self.timers().cloned().collect()
    }

    fn restore(form: Self::Form) -> Result<Self> {
        let mut timers = Self::default();
        for timer in form {
            timers.insert(timer);
        }
        Ok(timers)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(64))]

        #[test]
        fn a_copy_keeps_its_timers_whatever_is_done_to_another(
            changes in prop::collection::vec((0..3u8, -40..100i64), 0..300),
        ) {
            let (mut timers, mut ids, mut copies) = (Timers::default(), BTreeSet::new(), Vec::new());
            for (change, id) in changes {
                match change {
                    0 => {
                        timers.set(Callback { id, name: "f".into(), data: Value::Nil, scene: None }, 0.0, 1.0, false)?;
                        ids.insert(id);
                    }
                    1 => prop_assert_eq!(timers.fire(id).is_some(), ids.remove(&id)),
                    _ => {
                        timers.cancel(id);
                        ids.remove(&id);
                    }
                }
                copies.push((timers.clone(), Vec::from_iter(ids.clone())));
            }
            for (timers, ids) in copies {
                prop_assert_eq!((timers.count, timers.due(1.0, |_| false)), (ids.len(), ids));
                prop_assert_eq!(Timers::restore(timers.store())?, timers);
            }
        }

        #[test]
        fn every_fires_on_the_exact_steps(rate in 1u32..240, start in 0u32..1_000_000, period in 1u32..90) {
            let time = |tick: u32| f64::from(tick) / f64::from(rate);
            let mut timers = Timers::default();
            timers.set(Callback { id: 1, name: "f".into(), data: Value::Nil, scene: None }, time(start), time(period), true)?;
            for later in 0..2000 {
                let fired = timers.due(time(start + later), |_| false).into_iter().filter_map(|id| timers.fire(id)).count();
                prop_assert_eq!(fired, usize::from(later > 0 && later % period == 0), "after {} steps", later);
            }
        }
    }
}
