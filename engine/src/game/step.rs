//! The step: a moment and its input give the next moment and an outbox.

use super::animate::Animator;
use super::joining::PlayersInput;
use super::update::{Trace, Update};
use super::{GameCode, Moment, Param, ScriptFunction, ValueRef};
use crate::base::fault::Fault;
use crate::base::problem::{Problem, shortened};
use crate::game::context::{Phase, Starter};
use crate::game::outbox::{Effect, Outbox};
use crate::sim::input::{Event, Notice};
use crate::sim::random::Random;
use crate::sim::schedule::Callback;
use crate::sim::{CopyOnWrite, Saves, SimState, StepTime};
use crate::value::{Arg, Value};

pub type Outcome = Result<(Moment, Outbox), Fault>;

impl GameCode {
    /// `from` stays as it is, so a failure leaves no trace.
    pub fn step(&self, from: &Moment, events: &[Event], trace: &mut Trace<'_>) -> Outcome {
        let rebuilt = self.rebuild_if_asked(from, events)?;
        let from = rebuilt.as_ref().unwrap_or(from);
        self.locating_wrong_paths(|| {
            self.context().enter(Phase::Update, &from.sim);
            let time = self.advance_clock(events);
            // In place of the step rather than after it, so that F5 works when `tick` is what fails.
            if events.contains(&Event::Restart) {
                self.take_input(events, |_, _| Ok(()))?;
                self.context().sim.run.stopped = false;
                return self.restart(Value::Nil);
            }

            let mut update = Update::new(self, &from.world, &mut *trace);
            update.assign(events)?;
            self.take_input(events, |notice, player| update.notify(notice, player))?;
            update.apply(&self.handlers.tick, &[&time.dt.into()])?;
            if !from.sim.clock.paused {
                update.run_systems(from.sim.systems.all(), time.dt)?;
                update.fire_timers()?;
                update.animate()?;
                self.context().calls.starter = None;
                self.context().sim.advance(time);
            }
            self.run_checks(&update.world)?;

            let restart = self.context().sim.run.restart.clone();
            match restart {
                Some([data]) => self.restart(data),
                None => Ok(self.finish(update.world, from.world.clone())),
            }
        })
    }

    /// A world that is sent to a machine that joins may iterate in another order there. So all take such a copy.
    fn rebuild_if_asked(&self, from: &Moment, events: &[Event]) -> Result<Option<Moment>, Fault> {
        let rebuild = || self.resume(&self.stored(&from.world, &from.sim)?, from.sim.clone());
        events.iter().any(|event| matches!(event, Event::Rebuild)).then(rebuild).transpose()
    }

    fn advance_clock(&self, events: &[Event]) -> StepTime {
        let sim = &mut self.context().sim;
        sim.tick += 1;
        sim.clock.tick(Event::dt_among(events).filter(|_| self.config.variable_step));
        let (dt, seconds) = (sim.clock.dt(), sim.clock.steady_seconds());
        let time = StepTime { tick: sim.tick, dt, seconds, view: self.config.size() };
        sim.begin_step(time);
        time
    }

    /// `notify` gets each call that is owed to a handler, and its player if the game has `config.players`.
    #[inline]
    fn take_input(
        &self,
        events: &[Event],
        mut notify: impl FnMut(Notice, Option<u8>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        match self.config.players {
            Some(most) => {
                PlayersInput::new(self, most, &mut |notice, player| notify(notice, Some(player))).take(events)
            }
            None => self.latch_input(events).into_iter().try_for_each(|notice| notify(notice, None)),
        }
    }

    fn latch_input(&self, events: &[Event]) -> Vec<Notice> {
        let mut context = self.context();
        if events.is_empty() && context.sim.input.is_settled() {
            return Vec::new();
        }
        let now = context.sim.clock.run_seconds();
        let (input, actions) = context.input();
        let notices = input.latch(events, actions);
        input.note_times(now);
        notices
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

    pub(super) fn finish(&self, world: ValueRef, previous: ValueRef) -> (Moment, Outbox) {
        self.look_for_late_changes();
        let mut context = self.context();
        context.sim.drop_unused_closures();
        (Moment { world, previous, sim: context.sim.clone() }, context.take_outbox())
    }

    /// Tick 0. `world`, if given, replaces what `init` returns.
    pub fn start(&self, seed: u64, saves: CopyOnWrite<Saves>, world: Option<&Value>) -> Outcome {
        self.locating_wrong_paths(|| {
            self.begin_run(seed, saves.clone());
            let mut first = self.init(Value::Nil)?;
            if let Some(world) = world {
                first = self.build(world)?;
            }
            self.run_checks(&first)?;
            Ok(self.finish(first.clone(), first))
        })
    }

    pub(super) fn begin_run(&self, seed: u64, saves: CopyOnWrite<Saves>) {
        let (mut context, mut sim) = (self.context(), SimState::new(self.config.tick_rate, seed, saves));
        *sim.random = Random::new(context.loaded.first_seed.unwrap_or(seed));
        context.enter(Phase::Update, &sim);
    }

    pub(super) fn init(&self, data: Value) -> Result<ValueRef, Fault> {
        let init = &self.handlers.init;
        let world = self.accept(init, self.call(init, &[Param::Value(&data)])?, None)?;
        let sim = &mut self.context().sim;
        sim.run.init_data = data;
        sim.settle_cameras(self.config.size());
        Ok(world)
    }

    fn restart(&self, data: Value) -> Outcome {
        self.context().sim.restart(self.config.tick_rate);
        self.context().outbox.push(Effect::Restarted);
        let world = self.init(data)?;
        self.run_checks(&world)?;
        Ok(self.finish(world.clone(), world))
    }

    pub fn quit(&self, at: &Moment) -> Result<Outbox, Fault> {
        self.context().enter(Phase::Update, &at.sim);
        if let Some(on_quit) = &self.handlers.on_quit {
            self.call(on_quit, &[Param::ValueRef(&at.world)])?;
        }
        Ok(self.context().take_outbox())
    }
}

impl Update<'_> {
    fn assign(&mut self, events: &[Event]) -> Result<(), Fault> {
        for event in events {
            if let Event::Set(path, value) = event {
                self.game.context().calls.starter = Some(Starter::Input);
                Animator::new(self).assign(path, value)?;
                self.game.context().calls.starter = None;
            }
        }
        Ok(())
    }

    fn notify(&mut self, notice: Notice, player: Option<u8>) -> Result<(), Fault> {
        self.game.context().calls.player = player;
        let (handlers, player) = (&self.game.handlers, player.map(|player| Value::Int(player.into())));
        let (handler, detail) = match notice {
            Notice::Key(key) => (&handlers.on_key, Some(key.into())),
            Notice::Action(name) => (&handlers.on_action, Some(Value::Text(name))),
            Notice::Message(message) => (&handlers.on_message, Some(message.value())),
            Notice::Text(text) => (&handlers.on_text, Some(Value::Text(text))),
            Notice::Join => (&handlers.on_join, None),
            Notice::Leave => (&handlers.on_leave, None),
        };
        if let Some(handler) = handler {
            self.apply(handler, &detail.iter().chain(&player).collect::<Vec<_>>())?;
        }
        self.game.context().calls.player = None;
        Ok(())
    }

    /// `systems` are those attached when the step began; one detached since is passed over.
    fn run_systems(&mut self, systems: &[Callback], dt: f64) -> Result<(), Fault> {
        let game = self.game;
        // One budget for them all, or a thousand slow ones could hold a step for half an hour.
        let _timing = game.runtime.budget.time();
        for system in systems {
            if game.context().sim.systems.has(system.id) {
                game.context().calls.starter = Some(Starter::System(system.id));
                self.apply(&game.function(&system.name)?, &[&dt.into(), &system.data])?;
            }
        }
        Ok(())
    }

    /// What is due is fixed beforehand, so a timer set by a timer waits for the next step.
    fn fire_timers(&mut self) -> Result<(), Fault> {
        let game = self.game;
        let _timing = game.runtime.budget.time();
        let now = game.context().sim.clock.steady_seconds();
        let ids = game.context().sim.timers.due(now);
        for id in ids {
            let Some((timer, due)) = game.context().sim.timers.fire(id) else { continue };
            game.context().calls.starter = Some(Starter::Timer(id));
            self.call_back(&timer.name, &timer.data, due)?;
        }
        Ok(())
    }

    /// Calls a function that was `due` at some time in this step. What it starts counts from then.
    pub(super) fn call_back(&mut self, name: &str, data: &Value, due: f64) -> Result<(), Fault> {
        let game = self.game;
        game.context().calls.due = Some(due);
        self.apply(&game.function(name)?, &[data])?;
        game.context().calls.due = None;
        Ok(())
    }

    fn animate(&mut self) -> Result<(), Fault> {
        let game = self.game;
        let is_idle = |sim: &SimState| sim.tweens.0.is_empty() && sim.sequences.0.is_empty();
        if is_idle(&game.context().sim) {
            return Ok(());
        }
        let _timing = game.runtime.budget.time();
        let mut animator = Animator::new(self);
        animator.run_tweens()?;
        animator.run_sequences()?;
        animator.flush()
    }
}
