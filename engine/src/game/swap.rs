//! Moving a moment from one version of a game to another.

use std::collections::BTreeSet;

use super::closures::WORLD_FIELD;
use super::step::Outcome;
use super::update::Update;
use super::{GameCode, Moment};
use crate::base::fault::Fault;
use crate::base::playground::worded;
use crate::base::problem::Problem;
use crate::game::context::Phase;
use crate::game::outbox::Effect;
use crate::sim::SimState;
use crate::sim::schedule::Callback;
use crate::value::{Code, Difference, Kind, Map, Missing, Value};

impl GameCode {
    /// A moment from stored state. A reload and a replay of it both come this way, so their maps have one order.
    pub fn resume(&self, world: &Value, sim: SimState) -> Result<Moment, Fault> {
        let moment = self.rebuilt(world, !sim.closures.0.is_empty(), sim)?;
        self.check_state(&moment.sim).and(Ok(moment))
    }

    /// Fails if the state names code that this version does not have. A cutscene cannot be dropped as a timer is, or
    /// the game would wait for its end for ever.
    fn check_state(&self, sim: &SimState) -> Result<(), Fault> {
        self.check_scenes(sim)
            .and_then(|()| self.check_callbacks(sim))
            .map_err(|problem| self.runtime.fault(None, problem))
    }

    fn check_callbacks(&self, sim: &SimState) -> Result<(), Problem> {
        for callback in sim.timers.all().chain(sim.systems.all()) {
            self.check_names(&callback.data, &format!("the data for `{}`", callback.name))?;
        }
        for tween in &sim.tweens.0 {
            self.check_names(&tween.data, "the data for a tween's `done`")?;
        }
        for sequence in &sim.sequences.0 {
            self.check_names(&sequence.written.0, "a running sequence: steps")?;
        }
        match sim
            .called_by_animations()
            .find(|name| !sim.closures.0.contains_key(*name) && !self.has_function(name))
        {
            Some(name) => Err(Problem::new(format!(
                "a running tween or sequence calls `{name}`, which the code does not have"
            ))
            .hint("put it back, or save again when that has ended")),
            None => Ok(()),
        }
    }

    /// Takes over `moment` from `old`: adds the new `init`'s new fields, and runs `on_reload`.
    pub fn adopt(&self, old: &GameCode, moment: &Moment) -> Outcome {
        let mut sim = moment.sim.clone();
        self.check_names(&sim.run.init_data, "what `init` was given")
            .map_err(|problem| self.runtime.fault(None, problem))?;
        let (mut stored, new_start) = (old.stored(&moment.world, &sim)?, self.scratch_start(&sim)?);
        let within = (!sim.closures.0.is_empty()).then_some(WORLD_FIELD);
        // Hidden state could make a second `init` differ from the first.
        let old_start = match old.has_hidden_state() {
            true => old.twin().and_then(|twin| twin.scratch_start(&sim)),
            false => old.scratch_start(&sim),
        };
        if let Ok((old_start, _)) = &old_start {
            stored = stored.with_new_fields(within, old_start, &new_start.0);
        }
        if self.config.tick_rate != old.config.tick_rate {
            sim.clock.set_rate(self.config.tick_rate);
        }
        if self.config.players.is_none() && old.config.players.is_some() {
            sim.forget_players();
        }
        let lost_scene = self.replace_lost_scenes(&mut sim, &new_start.1);
        let mut outbox = self.drop_lost_callbacks(&mut sim, &stored);
        outbox.extend(lost_scene);
        outbox.extend(self.lost_constant(&stored));
        if within.is_some() {
            stored = stored.without(|name| name != WORLD_FIELD && !sim.closures.0.contains_key(name));
        }
        let mut now = self.rebuilt(&stored, within.is_some(), sim)?;
        if let Some(on_reload) = &self.handlers.on_reload {
            let after = self.locating_wrong_paths(|| {
                self.context().enter(Phase::Update, &now.sim);
                let mut trace = |_: &str, _: &_| {};
                let mut update = Update::new(self, &now.world, &mut trace);
                update.apply(on_reload, &[])?;
                update.change_scenes().map(|()| update.world)
            })?;
            let (after, effects) = self.finish(after, now.world);
            now = after;
            outbox.extend(effects);
        }
        // A replay starts from a copy of this world, so it must be what that copy gives. Building a graph can change it,
        // as when a closure no longer uses a variable.
        if self.handlers.on_reload.is_some() || within.is_some() || matches!(stored, Value::Graph(_)) {
            stored = self.stored(&now.world, &now.sim)?;
            now = self.resume(&stored, now.sim)?;
        } else {
            self.check_state(&now.sim)?;
        }
        let world = stored.get(WORLD_FIELD).filter(|_| !now.sim.closures.0.is_empty()).unwrap_or(&stored);
        let news = match old_start {
            Ok(old_start) => self.unseen_change(&old_start, &new_start, world),
            Err(fault) => Some(format!(
                "the old `init` now fails, so no new field was added to the world: {}",
                fault.headline()
            )),
        };
        let notice = |news| {
            self.blame(
                "init",
                Problem::new(news).hint(worded(
                    "the running game keeps its state. A restart, with F5, will show it",
                    "the running game keeps its state. Press Restart to see it",
                )),
            )
        };
        outbox.extend(news.map(|news| Effect::Warning(notice(news).to_string())));
        Ok((now, outbox))
    }

    /// What `init` gives on a state of its own, whose effects are discarded.
    fn scratch_start(&self, sim: &SimState) -> Result<(Value, SimState), Fault> {
        let world = self.locating_wrong_paths(|| {
            self.begin_run(sim.run.seed, sim.saves.clone());
            self.init(sim.run.init_data.clone())
        })?;
        let state = self.context().sim.clone();
        Ok((self.exact(&world)?, state))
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
            (old.bindings != new.bindings || old.players.bindings != new.players.bindings, "bindings"),
        ];
        differs
            .into_iter()
            .find(|(differs, _)| *differs)
            .map(|(_, part)| format!("`init` now starts other {part}"))
    }

    fn has_function(&self, name: &str) -> bool {
        self.functions.contains_key(name) || self.script.function_named(name).is_some()
    }

    /// The world goes on with a copy, which is no longer equal to anything in the code.
    fn lost_constant(&self, stored: &Value) -> Option<Effect> {
        let names = self.names();
        let name = stored
            .constants()
            .find(|name| names.kind(Code::Named(name)).is_none_or(|kind| kind == Kind::Function))?;
        let path = self.options.location.path();
        Some(Effect::Warning(format!(
            "{}: the world holds `{name}`, which is gone, so it keeps a copy",
            path.display()
        )))
    }

    /// `stored` has the closures.
    fn drop_lost_callbacks(&self, sim: &mut SimState, stored: &Value) -> Vec<Effect> {
        let (mut lost, names, closures) = (BTreeSet::new(), self.names(), sim.closures.clone());
        let has_closure = |name: &str| match stored.get(name) {
            Some(Value::Map(closure)) => {
                !matches!(names.missing_for_closure(closure), Some(Missing::Closure(_)))
            }
            _ => true,
        };
        let mut is_found = |kind: &'static str, callback: &Callback| {
            let name = &callback.name;
            let is_found =
                if closures.0.contains_key(name) { has_closure(name) } else { self.has_function(name) };
            lost.extend((!is_found).then(|| (kind, callback.name.clone())));
            is_found
        };
        sim.timers.retain(|timer| is_found("timer", timer));
        sim.systems.retain(|system| is_found("system", system));
        sim.drop_unused_closures();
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
    match value.shown() {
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
