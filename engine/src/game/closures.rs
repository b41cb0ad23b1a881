//! Keeping the closures of timers, tweens and sequences beside the world. `sim/closures.rs` is their part of the state.

use std::sync::Arc;

use super::context::Context;
use super::{GameCode, Moment, ScriptFunction, ValueRef};
use crate::base::fault::Fault;
use crate::base::limits;
use crate::base::problem::Result;
use crate::sim::SimState;
use crate::value::{Arg, Key, Value};

/// A world is stored as this field of a map when there are closures, which are the others.
pub(super) const WORLD_FIELD: &str = "world";

impl Context {
    /// The name of a function that a script passed or named, for a timer or the like to hold.
    pub fn function_name(&mut self, function: Arg<'_>) -> Result<Arc<str>> {
        self.closure_name(function).map_or_else(|| self.loaded.function_name(function), Ok)
    }

    /// Nothing unless it is a function with no name. What it captured is taken when the handler ends, so that it can
    /// use the id that this call is about to give.
    pub fn closure_name(&mut self, function: Arg<'_>) -> Option<Arc<str>> {
        let Arg::Closure(closure) = function else { return None };
        if closure.code().and_then(|code| self.loaded.names.name(code)).is_some() {
            return None;
        }
        let place = closure.site(&self.loaded.names).map_or("a closure", |site| &site.name);
        let name: Arc<str> = format!("{place} ({})", self.sim.run.next_id()).into();
        self.calls.new_closures.push((name.clone(), closure.token()));
        Some(name)
    }
}

impl GameCode {
    /// Seals those that `handler` has just given to timers and the like.
    #[cold]
    pub(super) fn keep_closures(&self, handler: &ScriptFunction) -> Result<(), Fault> {
        let new = std::mem::take(&mut self.context().calls.new_closures);
        let taken: Vec<_> =
            new.into_iter().map(|(name, token)| (self.script.take_closure(&name, &token), name)).collect();
        for (closure, name) in taken {
            if !self.script.seal(&closure) {
                let why = self.read(&closure, "closure").err().unwrap_or_else(limits::out_of_script_memory);
                let problem = why.within("this closure cannot be kept until it is called");
                let place = self.script.closure_function(&closure).map(|function| function.place);
                return Err(self.assets().fault(place.as_ref().unwrap_or(&handler.place), problem));
            }
            self.context().sim.closures.0.insert(name, Some(closure));
        }
        Ok(())
    }

    pub(super) fn closure(&self, name: &str) -> Option<ScriptFunction> {
        let closure = self.context().sim.closures.0.get(name)?.clone()?;
        Some(ScriptFunction { name: name.to_owned(), ..self.script.closure_function(&closure)? })
    }

    /// A copy of a world that `resume` can go on from. Its closures are read with it, so that what they share with it
    /// stays shared.
    pub fn stored(&self, world: &ValueRef, sim: &SimState) -> Result<Value, Fault> {
        if sim.closures.0.is_empty() {
            return self.exact(world);
        }
        let closures = sim.closures.0.iter().filter_map(|(name, closure)| Some((&**name, closure.as_ref()?)));
        let whole = self.script.join(&closures.chain([(WORLD_FIELD, world)]).collect::<Vec<_>>());
        whole
            .and_then(|whole| self.read(&whole, "the game"))
            .map_err(|problem| self.runtime.fault(None, problem))
    }

    /// The reverse of `stored`. `is_joined` says whether that had closures.
    pub(super) fn rebuilt(
        &self,
        stored: &Value,
        is_joined: bool,
        mut sim: SimState,
    ) -> Result<Moment, Fault> {
        let world = if is_joined {
            let check = |(key, part): (Key, &Value)| match key.to_string().as_str() {
                WORLD_FIELD => self.check_names(part, WORLD_FIELD),
                _ => self.check_names(part, "the function of a timer, tween or sequence"),
            };
            let whole = stored.entries(1).try_for_each(check).and_then(|()| self.script.build(stored));
            let whole = whole.map_err(|problem| self.runtime.fault(None, problem))?;
            for (name, closure) in &mut sim.closures.0 {
                *closure = Some(self.script.part(&whole, name));
            }
            self.script.part(&whole, WORLD_FIELD)
        } else {
            self.build(stored)?
        };
        Ok(Moment { previous: world.clone(), world, sim })
    }

    /// Roughly the bytes in the VM that keeping `moment` costs, when a world and its state are `kept` already.
    pub fn weigh(&self, moment: &Moment, kept: Option<(&ValueRef, &SimState)>) -> usize {
        let is_new = |name: &str| kept.is_none_or(|(_, sim)| !sim.closures.0.contains_key(name));
        let closures = moment
            .sim
            .closures
            .0
            .iter()
            .filter_map(|(name, closure)| closure.as_ref().filter(|_| is_new(name)));
        self.script.weigh(&moment.world, &closures.collect::<Vec<_>>(), kept.map(|(world, _)| world))
    }
}
