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

/// What a game starts with, in place of what `init` gave it.
#[derive(Clone, Copy, Default)]
pub struct Given<'a> {
    pub world: Option<&'a Value>,
    pub scene: Option<&'a str>,
}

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
            update.handle("tick", &self.handlers.tick, &[&time.dt.into()])?;
            if !from.sim.clock.paused {
                update.run_systems(from.sim.systems.all(), time.dt)?;
                update.fire_timers()?;
                update.animate()?;
                self.context().calls.starter = None;
                self.context().calls.scene = None;
                self.context().sim.advance(time);
            }
            if self.context().sim.run.restart.is_none() {
                update.change_scenes()?;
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

    /// Tick 0.
    pub fn start(&self, seed: u64, saves: CopyOnWrite<Saves>, given: Given<'_>) -> Outcome {
        self.locating_wrong_paths(|| {
            self.begin_run(seed, saves.clone());
            let mut first = self.init(Value::Nil)?;
            if let Some(scene) = given.scene {
                first = self.enter_in_place_of_all(scene, &first)?;
            }
            if let Some(world) = given.world {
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
        let mut trace = |_: &str, _: &_| {};
        let mut update = Update::new(self, &world, &mut trace);
        update.change_scenes()?;
        let sim = &mut self.context().sim;
        sim.run.init_data = data;
        sim.settle_cameras(self.config.size());
        Ok(update.world)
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

    /// Calls the game's own handler, and then the scene's of that name.
    #[inline]
    fn handle(&mut self, name: &str, own: &Option<ScriptFunction>, details: &[&Value]) -> Result<(), Fault> {
        if let Some(own) = own {
            self.apply(own, details)?;
        }
        self.apply_in_top_scene(name, details)
    }

    fn notify(&mut self, notice: Notice, player: Option<u8>) -> Result<(), Fault> {
        self.game.context().calls.player = player;
        let (handlers, player) = (&self.game.handlers, player.map(|player| Value::Int(player.into())));
        let (name, handler, details) = match notice {
            Notice::Key(key) => ("on_key", &handlers.on_key, vec![key.into()]),
            Notice::Action(name) => ("on_action", &handlers.on_action, vec![Value::Text(name)]),
            Notice::Message(message) => ("on_message", &handlers.on_message, vec![message.value()]),
            Notice::Menu(id, value) => ("on_menu", &handlers.on_menu, vec![Value::Text(id), value.value()]),
            Notice::Text(text) => ("on_text", &handlers.on_text, vec![Value::Text(text)]),
            Notice::Join => ("on_join", &handlers.on_join, Vec::new()),
            Notice::Leave => ("on_leave", &handlers.on_leave, Vec::new()),
        };
        self.handle(name, handler, &details.iter().chain(&player).collect::<Vec<_>>())?;
        self.game.context().calls.player = None;
        Ok(())
    }

    /// `systems` are those attached when the step began; one detached since is passed over.
    fn run_systems(&mut self, systems: &[Callback], dt: f64) -> Result<(), Fault> {
        let game = self.game;
        // One budget for them all, or a thousand slow ones could hold a step for half an hour.
        let _timing = game.runtime.budget.time();
        for system in systems {
            let is_running = |sim: &SimState| sim.systems.has(system.id) && !sim.scenes.holds(system.scene);
            if is_running(&game.context().sim) {
                game.context().calls.work_for(Starter::System(system.id), system.scene);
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
        let due = |sim: &SimState| sim.timers.due(now, |owner| sim.scenes.holds(owner));
        let ids = due(&game.context().sim);
        for id in ids {
            let Some((timer, due)) = game.context().sim.timers.fire(id) else { continue };
            game.context().calls.work_for(Starter::Timer(id), timer.scene);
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
