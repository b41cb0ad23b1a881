//! The step: a moment and its input give the next moment and an outbox. Window, test and seek all call it.

use std::cell::RefMut;
use std::rc::Rc;

use super::animate::Animator;
use super::{GameCode, Moment, Param, ScriptFunction, ValueRef};
use crate::base::fault::Fault;
use crate::base::problem::{Problem, shortened};
use crate::game::context::{Context, Phase};
use crate::game::outbox::{Effect, Outbox};
use crate::sim::input::{Event, Notice};
use crate::sim::schedule::Callback;
use crate::sim::{CopyOnWrite, Saves, SimState, Step};
use crate::value::{Arg, Value};

pub type Outcome = Result<(Moment, Outbox), Fault>;

/// How a step passes a world from one handler to the next, in a language that would copy it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Handing {
    #[default]
    Copies,
    MayGiveAway,
    HasGivenAway,
}

impl GameCode {
    /// Tick 0. `world`, if given, replaces what `init` returns.
    pub fn start(&self, seed: u64, saves: CopyOnWrite<Saves>, world: Option<&Value>) -> Outcome {
        self.locating_wrong_paths(|| self.try_start(seed, saves.clone(), world))
    }

    fn try_start(&self, seed: u64, saves: CopyOnWrite<Saves>, world: Option<&Value>) -> Outcome {
        self.context().enter(Phase::Update, &SimState::new(self.config.tick_rate, seed, saves));
        let mut first = self.init(Value::Nil)?;
        if let Some(world) = world {
            first = self.build(world)?;
        }
        self.run_checks(&first)?;
        Ok(self.finish(first.clone(), Some(first)))
    }

    pub fn step(&self, from: &Moment, events: &[Event]) -> Outcome {
        self.locating_wrong_paths(|| {
            self.handing.set(Handing::MayGiveAway);
            let outcome = self.try_step(from, events);
            match (self.handing.take(), &outcome) {
                // Checks and messages look at the world that a handler was given, so it takes another try to have those.
                (Handing::HasGivenAway, Err(fault)) if !self.is_overrun(fault) => {
                    self.context().refusal = None;
                    self.try_step(from, events)
                }
                _ => outcome,
            }
        })
    }

    /// Whether `step_using_up` would save a copy of the world at `from`.
    #[inline]
    pub fn can_use_up(&self, from: &Moment) -> bool {
        self.uses_up_worlds.get() && Rc::strong_count(&from.world) == 1
    }

    /// A `step` that leaves `from` with no world. Its failure is certain only if it `is_overrun`, and `step` must judge
    /// any other. Making the world again takes several steps, so after one failure the game keeps to copies.
    pub fn step_using_up(&self, from: &mut Moment, events: &[Event]) -> Outcome {
        let world = std::mem::replace(&mut from.world, Rc::new(()));
        self.handing.set(Handing::MayGiveAway);
        let outcome = self.step_world(world, None, &from.sim, events);
        self.handing.take();
        if outcome.is_err() {
            self.context().refusal = None;
            self.keep_previous_worlds();
        }
        outcome
    }

    pub fn keep_previous_worlds(&self) {
        self.uses_up_worlds.set(false);
    }

    /// A step that is known to end in time, so that a busy machine must not make it fail.
    pub fn repeat_step(&self, from: &Moment, events: &[Event]) -> Outcome {
        self.runtime.budget.untimed(|| self.step(from, events))
    }

    pub fn is_overrun(&self, fault: &Fault) -> bool {
        fault.problem.message == self.runtime.budget.problem().message
    }

    /// `apply`, to a world that is not wanted afterwards.
    #[inline]
    fn pass_on(
        &self,
        function: &ScriptFunction,
        world: ValueRef,
        details: &[&Value],
    ) -> Result<ValueRef, Fault> {
        if Rc::strong_count(&world) == 1
            && self.handing.get() != Handing::Copies
            && self.script.give_away(&world)
        {
            self.handing.set(Handing::HasGivenAway);
        }
        let mut params = [Param::ValueRef(&world); 3];
        params[1..].iter_mut().zip(details).for_each(|(param, detail)| *param = Param::Value(detail));
        self.apply(function, &params[..=details.len()])
    }

    /// A step, with each world in it and the name of what made that.
    pub fn traced_step(&self, from: &Moment, events: &[Event]) -> (Outcome, Vec<(String, ValueRef)>) {
        self.trace.replace(Some(Vec::new()));
        let outcome = self.try_step(from, events);
        self.context().refusal = None;
        (outcome, self.trace.take().unwrap_or_default())
    }

    fn try_step(&self, from: &Moment, events: &[Event]) -> Outcome {
        self.step_world(from.world.clone(), Some(from.world.clone()), &from.sim, events)
    }

    fn step_world(
        &self,
        mut world: ValueRef,
        previous: Option<ValueRef>,
        from: &SimState,
        events: &[Event],
    ) -> Outcome {
        let _maths = self.options.maths.enter();
        let (notices, step, running) = {
            let mut context = self.context();
            context.enter(Phase::Update, from);
            let sim = &mut context.sim;
            sim.tick += 1;
            sim.clock.tick(Event::dt_among(events).filter(|_| self.config.variable_step));
            let step = Step {
                tick: sim.tick,
                dt: sim.clock.dt(),
                seconds: sim.clock.steady_seconds(),
                view: self.config.size(),
            };
            sim.begin_step(step);
            let (is_idle, now, running) =
                (events.is_empty() && sim.input.is_settled(), sim.clock.run_seconds(), !sim.clock.paused);
            let mut notices = Vec::new();
            if !is_idle {
                let (input, actions) = context.input();
                notices = input.latch(events, actions);
                input.note_times(now);
            }
            (notices, step, running)
        };
        // In place of the step rather than after it, so that F5 works when `tick` is what fails.
        if events.contains(&Event::Restart) {
            self.context().sim.run.stopped = false;
            return self.restart(Value::Nil);
        }

        for event in events {
            if let Event::Set(path, value) = event {
                let mut animator = Animator::new(self, world);
                animator.assign(path, value)?;
                world = animator.world()?;
            }
        }
        for notice in notices {
            world = self.notify(world, notice)?;
        }
        world = self.pass_on(&self.handlers.tick, world, &[&step.dt.into()])?;
        if running {
            world = self.run_systems(world, from.systems.all(), step.dt)?;
            world = self.fire_timers(world)?;
            world = self.animate(world)?;
            self.context().sim.advance(step);
        }
        self.run_checks(&world)?;

        let restart = self.context().sim.run.restart.clone();
        match restart {
            Some([data]) => self.restart(data),
            None => Ok(self.finish(world, previous)),
        }
    }

    /// Runs the step twice. A difference means that the game keeps state where the host cannot see it.
    pub fn verified_step(&self, from: &Moment, events: &[Event]) -> Outcome {
        let (first, outbox) = self.step(from, events)?;
        let (second, _) = self.step(from, events)?;
        let (one, two) = (self.value(&first.world)?, self.value(&second.world)?);
        let difference = match one.difference(&two, "world", self.language().first_index) {
            Some(found) => {
                format!("{} was {} and then {}", found.path, found.left.brief(), found.right.brief())
            }
            None => match first.sim.differing_part(&second.sim) {
                Some(part) => format!("{part} differed"),
                None => return Ok((first, outbox)),
            },
        };
        let problem = Problem::new(format!(
            "tick {} gave two results from the same start: {difference}",
            first.sim.tick
        ))
        .hint(
            "look for a top-level variable or table that a handler changes, and move it into the world. \
             State kept outside the world is lost on a reload, and rewinds, replays and tests go wrong",
        );
        Err(self.blame("tick", problem))
    }

    /// A NaN is legal in a world, and nearly always a bug.
    pub fn check_for_nan(&self, at: &Moment) -> Result<(), Fault> {
        let Some(path) = self.value(&at.world)?.find_nan("world", self.language().first_index) else {
            return Ok(());
        };
        let problem = Problem::new(format!("{path} became NaN at tick {}", at.sim.tick));
        Err(self.runtime.fault(None, problem.hint("look for 0 / 0, or the square root of a negative number")))
    }

    pub fn quit(&self, at: &Moment) -> Result<Outbox, Fault> {
        self.context().enter(Phase::Update, &at.sim);
        if let Some(on_quit) = &self.handlers.on_quit {
            self.call(on_quit, &[Param::ValueRef(&at.world)])?;
        }
        Ok(self.context().take_outbox())
    }

    pub(super) fn context(&self) -> RefMut<'_, Context> {
        self.runtime.context.borrow_mut()
    }

    pub(super) fn init(&self, data: Value) -> Result<ValueRef, Fault> {
        let _maths = self.options.maths.enter();
        let world = self.apply(&self.handlers.init, &[Param::Value(&data)])?;
        let sim = &mut self.context().sim;
        sim.run.init_data = data;
        sim.camera.move_on(Step { tick: sim.tick, dt: 0.0, seconds: 0.0, view: self.config.size() });
        Ok(world)
    }

    fn restart(&self, data: Value) -> Outcome {
        self.context().sim.restart(self.config.tick_rate);
        self.context().outbox.push(Effect::Restarted);
        let world = self.init(data)?;
        self.run_checks(&world)?;
        Ok(self.finish(world.clone(), Some(world)))
    }

    pub(super) fn finish(&self, world: ValueRef, previous: Option<ValueRef>) -> (Moment, Outbox) {
        let mut context = self.context();
        (Moment { world, previous, sim: context.sim.clone() }, context.take_outbox())
    }

    fn notify(&self, world: ValueRef, notice: Notice) -> Result<ValueRef, Fault> {
        let (handler, detail) = match notice {
            Notice::Key(key) => (&self.handlers.on_key, key.into()),
            Notice::Action(name) => (&self.handlers.on_action, Value::Text(name)),
            Notice::Message(message) => (&self.handlers.on_message, message.value()),
            Notice::Text(text) => (&self.handlers.on_text, Value::Text(text)),
        };
        match handler {
            Some(handler) => self.pass_on(handler, world, &[&detail]),
            None => Ok(world),
        }
    }

    /// `systems` are those attached when the step began; one detached since is passed over.
    fn run_systems(&self, mut world: ValueRef, systems: &[Callback], dt: f64) -> Result<ValueRef, Fault> {
        // One budget for them all, or a thousand slow ones could hold a step for half an hour.
        let _timing = self.runtime.budget.time();
        for system in systems {
            if self.context().sim.systems.has(system.id) {
                world = self.pass_on(&self.function(&system.name)?, world, &[&dt.into(), &system.data])?;
            }
        }
        Ok(world)
    }

    /// What is due is fixed beforehand, so a timer set by a timer waits for the next step.
    fn fire_timers(&self, mut world: ValueRef) -> Result<ValueRef, Fault> {
        let _timing = self.runtime.budget.time();
        let due = {
            let sim = &self.context().sim;
            sim.timers.due(sim.clock.steady_seconds())
        };
        for id in due {
            let Some(timer) = self.context().sim.timers.fire(id) else { continue };
            world = self.pass_on(&self.function(&timer.name)?, world, &[&timer.data])?;
        }
        Ok(world)
    }

    fn animate(&self, world: ValueRef) -> Result<ValueRef, Fault> {
        let is_idle = |sim: &SimState| sim.tweens.0.is_empty() && sim.sequences.0.is_empty();
        if is_idle(&self.context().sim) {
            return Ok(world);
        }
        let _timing = self.runtime.budget.time();
        let mut animator = Animator::new(self, world);
        animator.run_tweens()?;
        animator.run_sequences()?;
        animator.world()
    }

    /// Only a replay played under other code can hold a name that is not there.
    pub(super) fn function(&self, name: &str) -> Result<ScriptFunction, Fault> {
        self.functions.get(name).cloned().or_else(|| self.script.function_named(name)).ok_or_else(|| {
            let problem = Problem::new(format!(
                "a timer, system or sequence calls `{name}`, which the game does not have"
            ));
            self.runtime.fault(None, problem.hint("record the run again with this version of the game"))
        })
    }

    /// Runs `check_world` and `stop_when`.
    fn run_checks(&self, world: &ValueRef) -> Result<(), Fault> {
        let ask = |handler: &ScriptFunction, read: &mut dyn FnMut(Arg<'_>) -> Result<(), Problem>| {
            let answer = self.call(handler, &[Param::ValueRef(world)])?;
            self.script.inspect(&answer, read).map_err(|problem| self.blame(&handler.name, problem))
        };
        if let Some(check_world) = &self.handlers.check_world {
            let tick = self.context().sim.tick;
            ask(check_world, &mut |answer| {
                let why = match answer {
                    Arg::Bool(false) => "it returned false".to_owned(),
                    Arg::Text(why) => shortened(why, 500),
                    _ => return Ok(()),
                };
                Err(Problem::new(format!("`check_world` failed at tick {tick}: {why}"))
                    .hint("the last step broke this rule; look at what it changed"))
            })?;
        }
        if let Some(stop_when) = &self.handlers.stop_when {
            ask(stop_when, &mut |answer| {
                let stop = !answer.is_nil()
                    && answer.boolean().map_err(|problem| {
                        problem
                            .within("the result of `stop_when`")
                            .hint("return a comparison, such as `world.lives == 0`")
                    })?;
                if stop {
                    self.context().sim.run.stopped = true;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
