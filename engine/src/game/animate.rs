//! Running tweens and sequences, and other changes that the host makes to a world.

use std::rc::Rc;

use super::Param;
use super::paths::Paths;
use super::update::Update;
use crate::base::fault::Fault;
use crate::base::problem::Problem;
use crate::game::GameCode;
use crate::game::context::Starter;
use crate::game::outbox::Effect;
use crate::sim::schedule::TOLERANCE;
use crate::sim::sequences::{Progress, SequenceStep};
use crate::sim::tweens::{Motion, Tween};
use crate::value::{Arg, Key, Path, Value};

/// Writes wait until something else must see them, because each flush copies the tables on their way.
pub(super) struct Animator<'a, 'b> {
    game: &'a GameCode,
    update: &'b mut Update<'a>,
    paths: Paths<'a>,
    writes: Vec<(Vec<Key>, Value)>,
    now: f64,
}

impl<'a, 'b> Animator<'a, 'b> {
    pub fn new(update: &'b mut Update<'a>) -> Self {
        let game = update.game;
        let now = game.context().sim.clock.steady_seconds();
        Self { game, update, paths: Paths::new(game), writes: Vec::new(), now }
    }

    pub fn flush(&mut self) -> Result<(), Fault> {
        if self.writes.is_empty() { Ok(()) } else { self.update.write(&std::mem::take(&mut self.writes)) }
    }

    fn work_for(&self, starter: Starter, scene: Option<i64>) {
        self.game.context().calls.work_for(starter, scene);
    }

    fn is_held(&self, scene: Option<i64>) -> bool {
        scene.is_some() && self.game.context().sim.scenes.holds(scene)
    }

    /// Tells a probe whose the writes from the `first` on are.
    fn note_writes(&self, first: usize) {
        if let Some((probe, starter)) = self.game.runtime.probe().zip(self.game.context().calls.starter) {
            self.writes[first..].iter().for_each(|(keys, _)| probe.note_write(keys, starter));
        }
    }

    /// Says why not, if the path leads nowhere.
    fn set(&mut self, path: &Path, value: &Value) -> Result<Option<Problem>, Fault> {
        self.flush()?;
        match self.paths.place_for(&self.update.world, path, value) {
            Ok((keys, _)) => self.writes.push((keys, value.clone())),
            Err(dead_end) => return Ok(Some(dead_end.problem)),
        }
        self.note_writes(0);
        self.paths.ids.clear();
        self.flush().and(Ok(None))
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

    fn call(&mut self, name: &str, data: &Value, due: f64) -> Result<(), Fault> {
        self.flush()?;
        self.update.call_back(name, data, due)?;
        self.paths.ids.clear();
        Ok(())
    }

    fn ask(&mut self, name: &str, data: &Value) -> Result<bool, Fault> {
        self.flush()?;
        let (game, mut is_true) = (self.game, false);
        let answer =
            game.call(&game.function(name)?, &[Param::ValueRef(&self.update.world), Param::Value(data)])?;
        let read = game.script.inspect(&answer, &mut |answer| {
            is_true = !matches!(answer, Arg::Nil | Arg::Bool(false));
            Ok(())
        });
        read.and(Ok(is_true)).map_err(|problem| game.blame(name, problem))
    }

    /// Says whether its path is still there.
    fn move_on(&mut self, motion: &Motion, from: &mut Option<Value>, share: f64) -> bool {
        let Ok((keys, now)) = self.paths.capture(&self.update.world, motion) else { return false };
        let (from, first_index) = (from.get_or_insert_with(|| now.clone()), self.game.language().first_index);
        let first = self.writes.len();
        motion.write(keys, [from, &now], share, first_index, &mut self.writes);
        self.note_writes(first);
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
            if tween.starts > self.now + TOLERANCE || self.is_held(tween.scene) {
                after.push(tween.clone());
                continue;
            }
            let (mut from, share) = (tween.from.clone(), self.share(tween.starts, tween.motion.seconds));
            self.work_for(Starter::Tween(tween.id), tween.scene);
            match self.move_on(&tween.motion, &mut from, share) {
                false => {}
                true if share >= 1.0 => done.push(tween),
                true if tween.from.is_some() => after.push(tween.clone()),
                true => after.push(Rc::new(Tween { from, ..Tween::clone(tween) })),
            }
        }
        if after.len() != before.len() || after.iter().zip(&before).any(|(a, b)| !Rc::ptr_eq(a, b)) {
            self.game.context().sim.tweens.0 = after;
        }
        for tween in done {
            if let Some(name) = &tween.done {
                self.work_for(Starter::Tween(tween.id), tween.scene);
                self.call(name, &tween.data, tween.starts + tween.motion.seconds)?;
            }
        }
        Ok(())
    }

    pub fn run_sequences(&mut self) -> Result<(), Fault> {
        let ids: Vec<_> = self.game.context().sim.sequences.0.iter().map(|sequence| sequence.id).collect();
        for id in ids {
            let Some(sequence) =
                self.game.context().sim.sequences.0.iter().find(|each| each.id == id).cloned()
            else {
                continue;
            };
            if self.is_held(sequence.scene) {
                continue;
            }
            self.work_for(Starter::Sequence(id), sequence.scene);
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
    fn advance(
        &mut self,
        id: i64,
        step: &SequenceStep,
        progress: &mut Progress,
    ) -> Result<Option<f64>, Fault> {
        let (Some(is_finishing), None) = (self.is_finishing(id), progress.ended) else {
            return Ok(progress.ended);
        };
        let (started, budget) = (progress.started, &self.game.runtime.budget);
        if budget.has_expired() {
            return Err(self.game.runtime.fault(None, budget.problem().within("a sequence")));
        }
        progress.ended = match step {
            SequenceStep::Wait(_) | SequenceStep::WaitUntil(..) if is_finishing => Some(started),
            SequenceStep::Wait(seconds) => {
                (self.share(started, *seconds) >= 1.0).then_some(started + seconds)
            }
            SequenceStep::WaitUntil(name, data) => self.ask(name, data)?.then_some(self.now),
            SequenceStep::Call(name, data) => self.call(name, data, started).and(Ok(Some(started)))?,
            SequenceStep::Set(path, value) => self.set(path, value).and(Ok(Some(started)))?,
            SequenceStep::Tween(motion) => {
                if progress.from.is_none() {
                    self.flush()?;
                    self.game.context().sim.tweens.0.retain(|tween| tween.motion.path != motion.path);
                }
                let share = if is_finishing { 1.0 } else { self.share(started, motion.seconds) };
                let is_there = self.move_on(motion, &mut progress.from, share);
                (!is_there || share >= 1.0).then_some((started + motion.seconds).min(self.now))
            }
            SequenceStep::All(steps) => {
                progress.inner.resize(steps.len(), Progress::starting(started));
                let mut last = Some(started);
                for (step, inner) in steps.iter().zip(&mut progress.inner) {
                    last = self.advance(id, step, inner)?.zip(last).map(|(a, b)| a.max(b));
                }
                last
            }
            SequenceStep::Series(steps) => loop {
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
}
