//! The world, as it passes from one handler to the next.

use std::rc::Rc;

use super::{GameCode, Param, ScriptFunction, ValueRef};
use crate::base::fault::{Call, Fault};
use crate::base::limits;
use crate::base::problem::{Problem, Result};
use crate::value::{Key, Value};

/// Is shown each world of a step, with the name of what made it.
pub type Trace<'a> = dyn FnMut(&str, &ValueRef) + 'a;

pub(super) struct Update<'a> {
    pub game: &'a GameCode,
    pub world: ValueRef,
    /// Where it began, which outlives whatever the handlers do.
    first: ValueRef,
    trace: &'a mut Trace<'a>,
}

impl<'a> Update<'a> {
    pub fn new(game: &'a GameCode, world: &ValueRef, trace: &'a mut Trace<'a>) -> Self {
        Self { game, world: world.clone(), first: world.clone(), trace }
    }

    /// Calls a handler with the world and at most three `details`, and goes on with the world that it returns.
    #[inline]
    pub fn apply(&mut self, function: &ScriptFunction, details: &[&Value]) -> Result<(), Fault> {
        let Self { game, world, first, .. } = &*self;
        // A language that copies its arguments need not copy a world that nothing else holds.
        let is_given_away = Rc::strong_count(world) == 1 && game.script.give_away(world);
        let mut params = [Param::ValueRef(world); 4];
        params[1..].iter_mut().zip(details).for_each(|(param, detail)| *param = Param::Value(detail));
        let result = game.call(function, &params[..=details.len()])?;
        self.world = game.accept(function, result, Some(if is_given_away { first } else { world }))?;
        (self.trace)(&function.name, &self.world);
        Ok(())
    }

    /// Puts each value at its keys, for a tween, a sequence or a `set` event.
    pub fn write(&mut self, writes: &[(Vec<Key>, Value)]) -> Result<(), Fault> {
        let game = self.game;
        game.context().calls.count += 1;
        let world = game.script.set(&self.world, writes).and_then(|world| game.sealed(world));
        self.world = world
            .map_err(|problem| game.runtime.fault(None, problem.within("a tween, a sequence or `set`")))?;
        (self.trace)("a sequence or `set`", &self.world);
        game.runtime.probe().inspect(|probe| probe.note_world(game, &self.world, None));
        Ok(())
    }
}

impl GameCode {
    /// Checks and seals what `function` returned in place of `before`. Every handler's world comes through here.
    pub(super) fn accept(
        &self,
        function: &ScriptFunction,
        world: ValueRef,
        before: Option<&ValueRef>,
    ) -> Result<ValueRef, Fault> {
        let name = &function.name;
        let blame = |problem| self.with_prints(self.assets().fault(&function.place, problem));
        if self.script.is_nothing(&world) {
            let problem = Problem::new(format!("`{name}` returned nothing, but it must return the world"));
            return Err(blame(problem.hint(self.language().hints.return_the_world)));
        }
        let refusal =
            |why: Problem| blame(why.within(format_args!("`{name}` returned a world that cannot be kept")));
        let world = self.sealed(world).map_err(refusal)?;
        self.check_new_paths(before, &world).map_err(blame)?;
        if let Some((warnings, before)) = self.options.warnings.as_ref().zip(before)
            && self.script.is_copy_apart_from_its_parts(before, &world)
        {
            let problem = Problem::new(format!("warning: `{name}` returned a copy of the world, whose parts still point to the old one"))
                .hint("`with` makes a new table, and what held the old one goes on holding that. Use `thaw`, and assign");
            warnings.add(name.clone(), self.assets().fault(&function.place, problem));
        }
        if let Some(probe) = self.runtime.probe() {
            probe.note_world(
                self,
                &world,
                Some(&Call { function: name.clone(), place: function.place.clone() }),
            );
        }
        Ok(world)
    }

    #[inline]
    fn sealed(&self, world: ValueRef) -> Result<ValueRef> {
        if self.script.seal(&world) {
            return Ok(world);
        }
        Err(self.read(&world, "world").err().unwrap_or_else(limits::out_of_script_memory))
    }
}
