//! Following a tween's or a sequence's path into a world, and finding the paths that are wrong.

use super::{GameCode, ValueRef};
use crate::base::fault::Fault;
use crate::base::problem::{Problem, Result};
use crate::sim::sequences::SequenceStep;
use crate::sim::tweens::{Motion, capture};
use crate::value::{Arg, DeadEnd, Ids, Key, Path, Value};

pub(super) struct Paths<'a> {
    game: &'a GameCode,
    /// Good for as long as the world's lists keep their items.
    pub ids: Ids,
}

impl<'a> Paths<'a> {
    pub fn new(game: &'a GameCode) -> Self {
        Self { game, ids: Ids::default() }
    }

    fn follow<T>(
        &mut self,
        world: &ValueRef,
        path: &Path,
        may_add: bool,
        read: impl Fn(Arg<'_>) -> Result<T>,
    ) -> Result<(Vec<Key>, T), DeadEnd> {
        self.game.follow_with(world, path, may_add, &mut self.ids, &mut |keys, end| {
            Ok((keys.to_vec(), read(end)?))
        })
    }

    /// Where `motion` leads, and what it would move there.
    pub fn capture(&mut self, world: &ValueRef, motion: &Motion) -> Result<(Vec<Key>, Value), DeadEnd> {
        let first_index = self.game.language().first_index;
        self.follow(world, &motion.path, false, |now| capture(now, &motion.to, first_index))
    }

    /// Where `value` would go, and the kind of value that is there.
    pub fn place_for(
        &mut self,
        world: &ValueRef,
        path: &Path,
        value: &Value,
    ) -> Result<(Vec<Key>, Value), DeadEnd> {
        let (keys, old) = self.follow(world, path, true, |old| {
            Ok(if let Arg::Table(_) = old { Value::Nil } else { Value::read(old, "").unwrap_or_default() })
        })?;
        let mut is_part_of_vec2 = false;
        if let Some((_, parent)) = keys.split_last().filter(|_| matches!(old, Value::Float(_))) {
            let parent = Path::of(parent);
            is_part_of_vec2 =
                self.follow(world, &parent, false, |parent| Ok(matches!(parent, Arg::Vec2(_))))?.1;
        }
        match value.as_arg() {
            Arg::Nil if keys.is_empty() => Err(Problem::new("the world cannot be nothing")),
            value if is_part_of_vec2 => {
                value.any_number().map(drop).map_err(|problem| problem.within(format_args!("`{path}`")))
            }
            _ => Ok(()),
        }
        .map_err(|problem| DeadEnd { problem, is_natural: false })?;
        Ok((keys, old))
    }

    /// What is wrong with the paths that a new tween or sequence is about to use.
    fn dead_end(&mut self, world: &ValueRef, id: i64) -> Option<Problem> {
        let sim = self.game.context().sim.clone();
        let tweens = sim.tweens.0.iter().rev().find(|tween| tween.id == id);
        let mut dead_end = tweens.and_then(|tween| self.capture(world, &tween.motion).err());
        for step in
            sim.sequences.place(id).map(|place| sim.sequences.0[place].steps.leaves(true)).unwrap_or_default()
        {
            dead_end = dead_end.or_else(|| match step {
                SequenceStep::Tween(motion) => self.capture(world, motion).err(),
                SequenceStep::Set(path, value) => self.place_for(world, path, value).err(),
                _ => None,
            });
            // The steps after it may use what it makes.
            if matches!(step, SequenceStep::Call(..) | SequenceStep::Set(..)) {
                break;
            }
        }
        dead_end.filter(|dead_end| !dead_end.is_natural).map(|dead_end| dead_end.problem)
    }
}

impl GameCode {
    /// `Path::follow`, in a world.
    pub(super) fn follow_with<T>(
        &self,
        world: &ValueRef,
        path: &Path,
        may_add: bool,
        ids: &mut Ids,
        read: &mut dyn FnMut(&[Key], Arg<'_>) -> Result<T>,
    ) -> Result<T, DeadEnd> {
        let mut found = None;
        let seen = self.script.inspect(world, &mut |world| {
            found = Some(path.follow(world, may_add, ids, read));
            Ok(())
        });
        found.unwrap_or_else(|| {
            let problem = seen.err().unwrap_or_else(|| Problem::new("the world cannot be read"));
            Err(DeadEnd { problem, is_natural: false })
        })
    }

    /// A path that the handler itself took away is gone rather than wrong.
    #[inline]
    pub(super) fn check_new_paths(&self, before: Option<&ValueRef>, after: &ValueRef) -> Result<()> {
        let ids = std::mem::take(&mut self.context().calls.new_animations.ids);
        let (mut old, mut new) = (Paths::new(self), Paths::new(self));
        for id in ids {
            if let Some(problem) = new.dead_end(after, id)
                && before.is_none_or(|before| old.dead_end(before, id).is_some())
            {
                self.context().calls.new_animations.refusal = Some((id, problem.clone()));
                return Err(problem);
            }
        }
        Ok(())
    }

    /// Runs `work`. If a path was wrong, it runs again with that call refused, so that the error has the call's line.
    #[inline]
    pub(super) fn locating_wrong_paths<T>(
        &self,
        mut work: impl FnMut() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        work().map_err(|fault| {
            let has_refusal = self.context().calls.new_animations.refusal.is_some();
            let located = if has_refusal { work().err() } else { None };
            self.context().calls.new_animations.refusal = None;
            located.unwrap_or(fault)
        })
    }
}
