//! Running tweens and sequences, and other changes that the host makes to a world.

use std::rc::Rc;

use super::{GameCode, Param, ValueRef};
use crate::base::fault::Fault;
use crate::base::problem::Problem;
use crate::game::outbox::Effect;
use crate::sim::schedule::TOLERANCE;
use crate::sim::sequences::{Progress, Step};
use crate::sim::tweens::{Motion, Tween, capture};
use crate::value::{Arg, DeadEnd, Ids, Key, Path, Value};

/// Writes wait until something else must see them, because each flush copies the tables on their way.
pub(super) struct Animator<'a> {
    game: &'a GameCode,
    world: ValueRef,
    writes: Vec<(Vec<Key>, Value)>,
    ids: Ids,
    now: f64,
}

impl<'a> Animator<'a> {
    pub fn new(game: &'a GameCode, world: ValueRef) -> Self {
        Self {
            game,
            world,
            writes: Vec::new(),
            ids: Ids::default(),
            now: game.context().sim.clock.steady_seconds(),
        }
    }

    pub fn world(&mut self) -> Result<ValueRef, Fault> {
        if !self.writes.is_empty() {
            let (game, writes) = (self.game, std::mem::take(&mut self.writes));
            game.context().calls += 1;
            let world = game.script.set(&self.world, &writes).and_then(|world| game.sealed(world));
            self.world = world.map_err(|problem| {
                game.runtime.fault(None, problem.within("a tween, a sequence or `set`"))
            })?;
            game.note_world("a sequence or `set`", &self.world);
        }
        Ok(self.world.clone())
    }

    fn follow<T>(
        &mut self,
        path: &Path,
        may_add: bool,
        read: impl Fn(Arg<'_>) -> Result<T, Problem>,
    ) -> Result<(Vec<Key>, T), DeadEnd> {
        let mut found = None;
        let seen = self.game.script.inspect(&self.world, &mut |world| {
            found = Some(
                path.follow(world, may_add, &mut self.ids, &mut |keys, end| Ok((keys.to_vec(), read(end)?))),
            );
            Ok(())
        });
        found.unwrap_or_else(|| {
            Err(DeadEnd {
                problem: seen.err().unwrap_or_else(|| Problem::new("the world cannot be read")),
                is_natural: false,
            })
        })
    }

    fn capture(&mut self, motion: &Motion) -> Result<(Vec<Key>, Value), DeadEnd> {
        let first_index = self.game.language().first_index;
        self.follow(&motion.path, false, |now| capture(now, &motion.to, first_index))
    }

    /// Where `value` would go, and the kind of value that is there.
    pub fn place_for(&mut self, path: &Path, value: &Value) -> Result<(Vec<Key>, Value), DeadEnd> {
        let (keys, old) = self.follow(path, true, |old| {
            Ok(if let Arg::Table(_) = old { Value::Nil } else { Value::read(old, "").unwrap_or_default() })
        })?;
        let mut is_part_of_vec2 = false;
        if let Some((_, parent)) = keys.split_last().filter(|_| matches!(old, Value::Float(_))) {
            let parent = Path::of(parent);
            is_part_of_vec2 = self.follow(&parent, false, |parent| Ok(matches!(parent, Arg::Vec2(_))))?.1;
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

    /// Says why not, if the path leads nowhere.
    fn set(&mut self, path: &Path, value: &Value) -> Result<Option<Problem>, Fault> {
        self.world()?;
        match self.place_for(path, value) {
            Ok((keys, _)) => self.writes.push((keys, value.clone())),
            Err(dead_end) => return Ok(Some(dead_end.problem)),
        }
        self.ids.clear();
        self.world().and(Ok(None))
    }

    /// For recorded input, which must never stop a step.
    pub fn assign(&mut self, path: &Path, value: &Value) -> Result<(), Fault> {
        let missing = self.game.check_names(value, "the value").err();
        if let Some(problem) = if missing.is_some() { missing } else { self.set(path, value)? } {
            let warning = self.game.runtime.fault(None, problem.within("warning: a `set` was passed over"));
            self.game.context().outbox.push(Effect::Warning(warning.to_string()));
        }
        Ok(())
    }

    fn call(&mut self, name: &str, data: &Value) -> Result<(), Fault> {
        let world = self.world()?;
        self.world =
            self.game.apply(&self.game.function(name)?, &[Param::ValueRef(&world), Param::Value(data)])?;
        self.ids.clear();
        Ok(())
    }

    fn ask(&mut self, name: &str, data: &Value) -> Result<bool, Fault> {
        let (game, world, mut is_true) = (self.game, self.world()?, false);
        let answer = game.call(&game.function(name)?, &[Param::ValueRef(&world), Param::Value(data)])?;
        let read = game.script.inspect(&answer, &mut |answer| {
            is_true = !matches!(answer, Arg::Nil | Arg::Bool(false));
            Ok(())
        });
        read.and(Ok(is_true)).map_err(|problem| game.blame(name, problem))
    }

    /// Says whether its path is still there.
    fn move_on(&mut self, motion: &Motion, from: &mut Option<Value>, share: f64) -> bool {
        let Ok((keys, now)) = self.capture(motion) else { return false };
        let (from, first_index) = (from.get_or_insert_with(|| now.clone()), self.game.language().first_index);
        motion.write(keys, [from, &now], share, first_index, &mut self.writes);
        true
    }

    fn share(&self, starts: f64, seconds: f64) -> f64 {
        if starts + seconds <= self.now + TOLERANCE { 1.0 } else { ((self.now - starts) / seconds).max(0.0) }
    }

    /// What is due is fixed beforehand, so a tween that `done` starts waits for the next step.
    pub fn run_tweens(&mut self) -> Result<(), Fault> {
        let (before, mut after, mut done) =
            (self.game.context().sim.tweens.0.clone(), Vec::new(), Vec::new());
        for tween in &before {
            if tween.starts > self.now + TOLERANCE {
                after.push(tween.clone());
                continue;
            }
            let (mut from, share) = (tween.from.clone(), self.share(tween.starts, tween.motion.seconds));
            match self.move_on(&tween.motion, &mut from, share) {
                false => {}
                true if share >= 1.0 => done.extend(tween.done.clone()),
                true if tween.from.is_some() => after.push(tween.clone()),
                true => after.push(Rc::new(Tween { from, ..Tween::clone(tween) })),
            }
        }
        if after.len() != before.len() || after.iter().zip(&before).any(|(a, b)| !Rc::ptr_eq(a, b)) {
            self.game.context().sim.tweens.0 = after;
        }
        done.iter().try_for_each(|name| self.call(name, &Value::Nil))
    }

    pub fn run_sequences(&mut self) -> Result<(), Fault> {
        let ids: Vec<_> = self.game.context().sim.sequences.0.iter().map(|sequence| sequence.id).collect();
        for id in ids {
            let Some(sequence) =
                self.game.context().sim.sequences.0.iter().find(|each| each.id == id).cloned()
            else {
                continue;
            };
            let mut progress = sequence.progress.clone();
            let mut ended = self.advance(id, &sequence.steps, &mut progress)?;
            // At most two laps end in a step, and one if it takes no time, so that a loop with no wait cannot hang.
            if let Some(end) = ended.filter(|_| sequence.is_looping && self.is_finishing(id) == Some(false)) {
                let took_time = end > progress.started;
                progress = Progress::starting(if took_time { end } else { self.now });
                if took_time && self.advance(id, &sequence.steps, &mut progress)?.is_some() {
                    progress = Progress::starting(self.now);
                }
                ended = None;
            }
            let sequences = &mut self.game.context().sim.sequences;
            match sequences.place(id) {
                Some(place) if ended.is_some() => drop(sequences.0.remove(place)),
                Some(place) if progress != sequence.progress => sequences.0[place].progress = progress,
                _ => {}
            }
        }
        Ok(())
    }

    /// Nothing once it has been cancelled, which its own calls can do.
    fn is_finishing(&self, id: i64) -> Option<bool> {
        let sequences = &self.game.context().sim.sequences;
        sequences.place(id).map(|place| sequences.0[place].is_finishing)
    }

    /// Gives the time at which the step ended, if it has. The next starts from that, so that no time is lost.
    fn advance(&mut self, id: i64, step: &Step, progress: &mut Progress) -> Result<Option<f64>, Fault> {
        let (Some(is_finishing), None) = (self.is_finishing(id), progress.ended) else {
            return Ok(progress.ended);
        };
        let (started, budget) = (progress.started, &self.game.runtime.budget);
        if budget.has_expired() {
            return Err(self.game.runtime.fault(None, budget.problem().within("a sequence")));
        }
        progress.ended = match step {
            Step::Wait(_) | Step::WaitUntil(..) if is_finishing => Some(started),
            Step::Wait(seconds) => (self.share(started, *seconds) >= 1.0).then_some(started + seconds),
            Step::WaitUntil(name, data) => self.ask(name, data)?.then_some(self.now),
            Step::Call(name, data) => self.call(name, data).and(Ok(Some(started)))?,
            Step::Set(path, value) => self.set(path, value).and(Ok(Some(started)))?,
            Step::Tween(motion) => {
                if progress.from.is_none() {
                    self.world()?;
                    self.game.context().sim.tweens.0.retain(|tween| tween.motion.path != motion.path);
                }
                let share = if is_finishing { 1.0 } else { self.share(started, motion.seconds) };
                let is_there = self.move_on(motion, &mut progress.from, share);
                (!is_there || share >= 1.0).then_some((started + motion.seconds).min(self.now))
            }
            Step::All(steps) => {
                progress.inner.resize(steps.len(), Progress::starting(started));
                let mut last = Some(started);
                for (step, inner) in steps.iter().zip(&mut progress.inner) {
                    last = self.advance(id, step, inner)?.zip(last).map(|(a, b)| a.max(b));
                }
                last
            }
            Step::Series(steps) => loop {
                progress.inner.resize(1, Progress::starting(started));
                let Some(step) = steps.get(progress.place as usize) else {
                    break Some(progress.inner[0].started);
                };
                let Some(end) = self.advance(id, step, &mut progress.inner[0])? else { break None };
                (progress.place, progress.inner[0]) = (progress.place + 1, Progress::starting(end));
            },
        };
        Ok(progress.ended)
    }

    /// What is wrong with the paths that a new tween or sequence is about to use.
    fn dead_end(&mut self, id: i64) -> Option<Problem> {
        let sim = self.game.context().sim.clone();
        let tweens = sim.tweens.0.iter().rev().find(|tween| tween.id == id);
        let mut dead_end = tweens.and_then(|tween| self.capture(&tween.motion).err());
        for step in
            sim.sequences.place(id).map(|place| sim.sequences.0[place].steps.leaves(true)).unwrap_or_default()
        {
            dead_end = dead_end.or_else(|| match step {
                Step::Tween(motion) => self.capture(motion).err(),
                Step::Set(path, value) => self.place_for(path, value).err(),
                _ => None,
            });
            // The steps after it may use what it makes.
            if matches!(step, Step::Call(..) | Step::Set(..)) {
                break;
            }
        }
        dead_end.filter(|dead_end| !dead_end.is_natural).map(|dead_end| dead_end.problem)
    }
}

impl GameCode {
    /// A path is into the world that its handler returns, so it can be checked only then. One that the handler itself
    /// took away is gone rather than wrong.
    pub(super) fn check_new_paths(&self, before: Option<&ValueRef>, after: &ValueRef) -> Result<(), Problem> {
        let ids = std::mem::take(&mut self.context().new_animations);
        let (mut before, mut after) =
            (before.map(|world| Animator::new(self, world.clone())), Animator::new(self, after.clone()));
        for id in ids {
            if let Some(problem) = after
                .dead_end(id)
                .filter(|_| before.as_mut().is_none_or(|before| before.dead_end(id).is_some()))
            {
                self.context().refusal = Some((id, problem.clone()));
                return Err(problem);
            }
        }
        Ok(())
    }

    /// Runs `work`. If a path was wrong, it runs again with that call refused, so that the error has the call's line.
    pub(super) fn locating_wrong_paths<T>(&self, work: impl Fn() -> Result<T, Fault>) -> Result<T, Fault> {
        work().map_err(|fault| {
            let has_refusal = self.context().refusal.is_some();
            let located = if has_refusal { work().err() } else { None };
            self.context().refusal = None;
            located.unwrap_or(fault)
        })
    }
}
