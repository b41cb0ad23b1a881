//! Moving a moment from one version of a game to another.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::step::Outcome;
use super::update::Update;
use super::{GameCode, Moment};
use crate::base::fault::Fault;
use crate::base::problem::Problem;
use crate::game::context::Phase;
use crate::game::outbox::Effect;
use crate::sim::schedule::Callback;
use crate::sim::sequences::SequenceStep;
use crate::sim::{CopyOnWrite, SimState};
use crate::value::{Difference, Map, Value};

impl GameCode {
    /// A moment from stored state. A reload and a replay of it both come this way, so their maps have one order.
    pub fn resume(&self, world: &Value, mut sim: SimState) -> Result<Moment, Fault> {
        sim.physics = CopyOnWrite::default();
        let world = self.build(world)?;
        self.check_state(&sim).map_err(|problem| self.runtime.fault(None, problem))?;
        Ok(Moment { previous: world.clone(), world, sim })
    }

    /// Fails if the state names code that this version does not have. A cutscene cannot be dropped as a timer is, or
    /// the game would wait for its end for ever.
    fn check_state(&self, sim: &SimState) -> Result<(), Problem> {
        for callback in sim.timers.all().chain(sim.systems.all()) {
            self.check_names(&callback.data, &format!("the data for `{}`", callback.name))?;
        }
        for tween in &sim.tweens.0 {
            self.check_names(&tween.data, "the data for a tween's `done`")?;
        }
        let mut called: Vec<_> = sim.tweens.0.iter().filter_map(|tween| tween.done.as_ref()).collect();
        for sequence in &sim.sequences.0 {
            self.check_names(&sequence.written.0, "a running sequence: steps")?;
            called.extend(sequence.steps.leaves(false).into_iter().filter_map(|step| match step {
                SequenceStep::Call(name, _) | SequenceStep::WaitUntil(name, _) => Some(name),
                _ => None,
            }));
        }
        match called.into_iter().find(|name| self.function(name).is_err()) {
            Some(name) => Err(Problem::new(format!(
                "a running tween or sequence calls `{name}`, which the code does not have"
            ))
            .hint("put it back, or save again when that has ended")),
            None => Ok(()),
        }
    }

    /// Takes over `moment` from `old`: adds the new `init`'s new fields, and runs `on_reload`.
    pub fn adopt(&self, old: &GameCode, moment: &Moment) -> Outcome {
        let mut sim = SimState { physics: CopyOnWrite::default(), ..moment.sim.clone() };
        self.check_names(&sim.run.init_data, "what `init` was given")
            .map_err(|problem| self.runtime.fault(None, problem))?;
        let (mut world, new_start) = (old.value(&moment.world)?, self.scratch_start(&sim)?);
        // Hidden state could make a second `init` differ from the first.
        let old_start = match old.has_hidden_state() {
            true => old.twin().and_then(|twin| twin.scratch_start(&sim)),
            false => old.scratch_start(&sim),
        };
        if let Ok((old_start, _)) = &old_start {
            world = with_new_fields(&world, old_start, &new_start.0, &mut FxHashMap::default());
        }
        if self.config.tick_rate != old.config.tick_rate {
            sim.clock.set_rate(self.config.tick_rate);
        }
        let mut outbox = self.drop_lost_callbacks(&mut sim);
        if let Some(on_reload) = &self.handlers.on_reload {
            let before = self.build(&world)?;
            let after = self.locating_wrong_paths(|| {
                self.context().enter(Phase::Update, &sim);
                let mut trace = |_: &str, _: &_| {};
                let mut update = Update::new(self, &before, &mut trace);
                update.apply(on_reload, &[]).map(|()| update.world)
            })?;
            let (after, effects) = self.finish(after, before);
            (world, sim) = (self.value(&after.world)?, after.sim);
            outbox.extend(effects);
        }
        let news = match old_start {
            Ok(old_start) => self.unseen_change(&old_start, &new_start, &world),
            Err(fault) => Some(format!(
                "the old `init` now fails, so no new field was added to the world: {}",
                fault.headline()
            )),
        };
        let notice = |news| {
            self.blame(
                "init",
                Problem::new(news).hint("the running game keeps its state. A restart, with F5, will show it"),
            )
        };
        outbox.extend(news.map(|news| Effect::Warning(notice(news).to_string())));
        Ok((self.resume(&world, sim)?, outbox))
    }

    /// What `init` gives on a state of its own, whose effects are discarded.
    fn scratch_start(&self, sim: &SimState) -> Result<(Value, SimState), Fault> {
        let world = self.locating_wrong_paths(|| {
            self.begin_run(sim.run.seed, sim.saves.clone());
            self.init(sim.run.init_data.clone())
        })?;
        let state = self.context().sim.clone();
        Ok((self.value(&world)?, state))
    }

    /// What an edit has changed in `init` that `world` does not show.
    fn unseen_change(
        &self,
        old: &(Value, SimState),
        new: &(Value, SimState),
        world: &Value,
    ) -> Option<String> {
        let first_index = self.language().first_index;
        if let Some(found) = changed_value(&old.0, &new.0, world, "world", first_index, &mut 100_000) {
            return Some(format!(
                "`init` now gives `{}` {}, where it gave {}",
                found.path,
                found.right.brief(),
                found.left.brief()
            ));
        }
        let ((_, old), (_, new)) = (old, new);
        let differs = [
            (old.timers != new.timers, "timers"),
            (old.systems != new.systems, "systems"),
            (old.tweens != new.tweens, "tweens"),
            (old.sequences != new.sequences, "sequences"),
            (old.bindings != new.bindings, "bindings"),
        ];
        differs
            .into_iter()
            .find(|(differs, _)| *differs)
            .map(|(_, part)| format!("`init` now starts other {part}"))
    }

    fn drop_lost_callbacks(&self, sim: &mut SimState) -> Vec<Effect> {
        let mut lost = BTreeSet::new();
        let mut is_found = |kind: &'static str, callback: &Callback| {
            let is_found = self.function(&callback.name).is_ok();
            lost.extend((!is_found).then(|| (kind, callback.name.clone())));
            is_found
        };
        sim.timers.retain(|timer| is_found("timer", timer));
        sim.systems.retain(|system| is_found("system", system));
        let path = self.options.location.path();
        let warn = |(kind, name)| {
            format!("{}: dropped a {kind}, because its function `{name}` is gone", path.display())
        };
        lost.into_iter().map(warn).map(Effect::Warning).collect()
    }
}

/// A value's fields, if it is a map. An empty Lua table is both a list and a map.
fn fields(value: &Value) -> Option<&Map> {
    static EMPTY: Map = Map::EMPTY;
    match value {
        Value::Map(map) => Some(map),
        Value::List(items) if items.is_empty() => Some(&EMPTY),
        _ => None,
    }
}

/// The first field of both `old` and `new` that differs, and that `world` does not have the new value of. Shared tables
/// could make the search endless, so it has an `allowance` of them.
fn changed_value(
    old: &Value,
    new: &Value,
    world: &Value,
    path: &str,
    first_index: i64,
    allowance: &mut u32,
) -> Option<Difference> {
    *allowance = allowance.checked_sub(1)?;
    let (Some(old), Some(new)) = (fields(old), fields(new)) else {
        return old.difference(new, path, first_index).filter(|_| world.difference(new, "", 0).is_some());
    };
    new.iter().find_map(|(key, new)| {
        let (old, mut path) = (old.get(key)?, path.to_owned());
        key.append_to(&mut path);
        let kept = fields(world).and_then(|world| world.get(key)).unwrap_or(&Value::Nil);
        changed_value(old, new, kept, &path, first_index, allowance)
    })
}

/// `world`, plus each map field that `new_start` has and `old_start` had not. What is unchanged stays shared.
/// `merged` has the results so far, by the three addresses, because any of them may be shared.
fn with_new_fields(
    world: &Value,
    old_start: &Value,
    new_start: &Value,
    merged: &mut FxHashMap<[Option<usize>; 3], Value>,
) -> Value {
    let (Some(current), Some(new)) = (fields(world), fields(new_start)) else { return world.clone() };
    let addresses = [world, old_start, new_start].map(Value::address);
    if let Some(known) = merged.get(&addresses) {
        return known.clone();
    }
    let mut changes = Vec::new();
    for (key, fresh) in new.iter() {
        let old = fields(old_start).and_then(|old| old.get(key));
        match current.get(key) {
            Some(kept) => {
                let value = with_new_fields(kept, old.unwrap_or(&Value::Nil), fresh, merged);
                changes.extend((value.address() != kept.address()).then(|| (key.clone(), value)));
            }
            None => changes.extend(old.is_none().then(|| (key.clone(), fresh.clone()))),
        }
    }
    let mut result = world.clone();
    if !changes.is_empty() {
        let mut map = current.clone();
        map.fields.extend(changes);
        map.array_part = map.array_part.filter(|_| map.is_possible());
        result = Value::Map(Arc::new(map));
    }
    merged.insert(addresses, result.clone());
    result
}
