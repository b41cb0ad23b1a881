//! A run of a game through time: stepping, seeking, reloading, and turning it into a replay.

pub mod comparison;
mod dropped;
mod extent;
mod history;
mod input_log;
pub mod past;
mod played;
pub mod recording;
pub mod replay;
pub mod series;
mod shared;
mod unstepped;
mod verify;
pub mod why;

use std::ops::RangeInclusive;
use std::rc::Rc;

use extent::Extent;
use history::History;
use input_log::InputLog;
use replay::{Check, Origin, Replay};

use crate::assets::Assets;
use crate::base::fault::Fault;
use crate::base::limits::{self, STEPS_A_CALL};
use crate::base::problem::{Problem, Result};
use crate::game::ambience::Ambience;
use crate::game::config::Config;
use crate::game::outbox::Outbox;
use crate::game::{GameCode, Given, LoadOptions, Moment};
use crate::sim::clock::LONGEST_DT;
use crate::sim::input::{Actions, Event};
use crate::sim::{CopyOnWrite, Saves, SimState};
use crate::value::Value;

pub use shared::Mark;

/// Checks in a replay that is made after the fact.
const LATE_CHECKS: usize = 8;

pub type ReadSaves = dyn Fn(&Config) -> Saves;

pub struct Session {
    history: History,
    log: InputLog,
    /// The code that `now` belongs to.
    game: Rc<GameCode>,
    /// The code that last loaded, whether or not its epoch is still in the history.
    newest: Rc<GameCode>,
    now: Moment,
    extent: Extent,
    ambience: Ambience,
    /// Run each step twice, and fail on a difference.
    pub verify: bool,
    /// Set where saves are kept by `config.id`, so that a reload that changes it gets the new id's.
    pub read_saves: Option<Box<ReadSaves>>,
}

impl Session {
    pub fn start(game: Rc<GameCode>, origin: &Origin) -> Result<(Self, Outbox), Fault> {
        Self::start_with(game, origin, Given::default())
    }

    /// `world`, if given, replaces what `init` returns.
    pub fn start_with(
        game: Rc<GameCode>,
        origin: &Origin,
        given: Given<'_>,
    ) -> Result<(Self, Outbox), Fault> {
        let (now, outbox) = origin.moment(&game, given)?;
        // A replay of a given world cannot start from `init`.
        let init = matches!((origin, given.world, given.scene), (Origin::Init { .. }, None, None))
            .then(|| origin.clone());
        let mut ambience = Ambience::default();
        ambience.note(&outbox);
        let session = Self {
            history: History::new(game.clone(), &now, init),
            log: InputLog::default(),
            newest: game.clone(),
            game,
            extent: Extent::at(now.sim.tick),
            now,
            ambience,
            verify: false,
            read_saves: None,
        };
        Ok((session, outbox))
    }

    pub fn game(&self) -> &Rc<GameCode> {
        &self.game
    }

    pub fn newest(&self) -> &Rc<GameCode> {
        &self.newest
    }

    pub fn now(&self) -> &Moment {
        &self.now
    }

    pub fn tick(&self) -> u64 {
        self.now.sim.tick
    }

    /// The actions that the next step will go by.
    pub fn actions(&self) -> Actions {
        self.newest.actions(&self.now)
    }

    /// Reads an event for the next step, by its player's actions.
    pub fn read_event(&self, line: &str) -> Result<Vec<Event>> {
        self.newest.read_event(&self.now, self.next_input(), line)
    }

    pub fn first_tick(&self) -> u64 {
        self.extent.first()
    }

    pub fn world(&self) -> Result<Value, Fault> {
        self.game.value(&self.now.world)
    }

    /// The world as `--print-world` shows it.
    pub fn world_json(&self) -> Result<String, Fault> {
        self.game.json(&self.now.world)
    }

    /// From the earliest tick still kept to the latest that has been run.
    pub fn recorded(&self) -> RangeInclusive<u64> {
        self.history.epochs()[0].start()..=self.extent.end()
    }

    pub fn is_in_the_past(&self) -> bool {
        self.tick() < self.extent.end()
    }

    /// The ticks at which the code changed.
    pub fn reloads(&self) -> impl Iterator<Item = u64> {
        self.history.epochs().iter().skip(1).map(|epoch| epoch.start())
    }

    /// Input for steps that are yet to run, from a file or a replay.
    pub fn schedule(&mut self, events: impl IntoIterator<Item = (u64, Event)>) {
        for (tick, event) in events {
            self.log.add(tick, event);
        }
    }

    /// Input for the next step. In the past, it drops the recorded future.
    pub fn input(&mut self, event: Event) {
        self.drop_future();
        self.log.add(self.tick() + 1, event);
    }

    /// What the next step will see.
    pub fn next_input(&self) -> &[Event] {
        self.log.at(self.tick() + 1)
    }

    /// What the step to `tick` saw, or will see.
    pub fn input_at(&self, tick: u64) -> &[Event] {
        self.log.at(tick)
    }

    /// The recorded length of the next step, if it is a variable one.
    pub fn next_dt(&self) -> Option<f64> {
        Event::dt_among(self.next_input())
    }

    /// Gives the next step its length, if the game's step is variable and none is recorded.
    pub fn offer_dt(&mut self, seconds: f64) {
        if self.newest.config.variable_step && !self.is_in_the_past() && self.next_dt().is_none() {
            self.input(Event::Dt(seconds.min(LONGEST_DT)));
        }
    }

    /// Says whether there was one.
    pub fn drop_future(&mut self) -> bool {
        let has_future = self.is_in_the_past();
        if has_future {
            let tick = self.tick();
            self.log.drop_after(tick);
            self.history.drop_after(tick);
            self.extent.cut_after(tick);
        }
        has_future
    }

    /// Forgets the input of every step that is yet to run.
    pub fn drop_scheduled_input(&mut self) {
        self.drop_future();
        self.log.drop_after(self.tick());
    }

    /// Only F5 starts a stopped game again.
    fn can_go_on(&self, from: &Moment) -> bool {
        !from.sim.run.stopped || self.log.at(from.sim.tick + 1).contains(&Event::Restart)
    }

    /// The step after `from`, under `game`, kept in the history. Every step of a session comes through here.
    #[inline]
    fn advance(
        &mut self,
        game: &Rc<GameCode>,
        from: &Moment,
        verifies: bool,
        predicted: Option<(Moment, Outbox)>,
    ) -> Result<(Moment, Outbox), Fault> {
        let tick = from.sim.tick + 1;
        let step = || game.step(from, self.log.at(tick), &mut |_, _| {}).map_err(|fault| fault.in_step(tick));
        let (next, outbox) = predicted.map_or_else(step, Ok)?;
        if verifies {
            verify::compare(game, &next, &step()?.0).map_err(|fault| fault.in_step(tick))?;
        }
        self.check_played(game, &next)?;
        self.history.offer(game, &next);
        Ok((next, outbox))
    }

    /// In a game with hidden state, notes a world that is new, and refuses an old one that has come out otherwise.
    #[inline]
    fn check_played(&mut self, game: &Rc<GameCode>, moment: &Moment) -> Result<(), Fault> {
        let played = self.extent.played();
        match game.has_hidden_state().then(|| self.history.epoch_of(game)).flatten() {
            Some((epoch, end)) if moment.sim.tick <= played => {
                epoch.check_played(moment, &self.log, played.min(end))
            }
            Some((epoch, _)) => {
                epoch.played.record(game, moment);
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// One live step, under the newest code. A failure changes nothing, and its input waits for the next try.
    pub fn step(&mut self) -> Result<Outbox, Fault> {
        self.step_or_take(None)
    }

    /// `predicted` is that step's result, if it has been run already.
    #[inline]
    fn step_or_take(&mut self, predicted: Option<(Moment, Outbox)>) -> Result<Outbox, Fault> {
        let mut outbox = Outbox::new();
        if !self.can_go_on(&self.now) {
            return Ok(outbox);
        }
        if !Rc::ptr_eq(&self.game, &self.newest) {
            outbox = self.reload(self.newest.assets().clone())?;
        }
        let stepped = self.advance(&self.game.clone(), &self.now.clone(), self.verify, predicted);
        let (next, effects) = stepped.map_err(|fault| self.explain(fault))?;
        self.now = next;
        self.extent.reach(self.tick());
        if self.extent.deliver(self.tick()) {
            self.ambience.note(&effects);
            outbox.extend(effects);
            self.ambience.follow_camera(&self.game, &self.now.sim, &mut outbox);
        }
        Ok(outbox)
    }

    /// Moves the present moment to the code in `assets`. In the past, the recorded input stays, so that the same
    /// play can be watched under the new code. A failure changes nothing.
    pub fn reload(&mut self, assets: Rc<Assets>) -> Result<Outbox, Fault> {
        let (game, mut outbox) =
            GameCode::load(&LoadOptions { rules: Value::Nil, ..self.newest.options.clone() }, assets)?;
        let mut from = self.now.clone();
        if let Some(read_saves) =
            self.read_saves.as_ref().filter(|_| !game.config.shares_saves(&self.game.config))
        {
            from.sim.saves = CopyOnWrite::from(read_saves(&game.config));
        }
        let (now, effects) = game.adopt(&self.game, &from)?;
        outbox.extend(effects);
        self.ambience.note(&outbox);
        self.extent.change_after(self.tick());
        self.history.begin_epoch(game.clone(), &now);
        self.log.drop_through(*self.recorded().start());
        (self.newest, self.game, self.now) = (game.clone(), game, now);
        Ok(outbox)
    }

    /// Refuses a tick that `seek` cannot reach.
    fn check_seek(&self, tick: u64) -> Result<()> {
        let earliest = *self.recorded().start();
        if tick < earliest {
            return Err(Problem::new(format!(
                "tick {tick} is not in the history, which starts at tick {earliest}"
            ))
            .hint(format!(
                "seek to a later tick: the last {} versions of the code are kept",
                history::MOST_EPOCHS
            )));
        }
        check_step_count(tick.saturating_sub(self.extent.end()))
    }

    /// Steps that have never run belong to the newest code, even if the history now ends in an older epoch.
    fn prepare_seek(&mut self, tick: u64) -> Result<(), Fault> {
        self.check_seek(tick).map_err(Fault::usage)?;
        if tick > self.extent.end() && !Rc::ptr_eq(&self.history.epoch_at(tick).game, &self.newest) {
            self.seek(self.extent.end())?;
            self.reload(self.newest.assets().clone())?;
        }
        Ok(())
    }

    /// Goes to `tick`, or to where the game stops before it, with no effects. A failure changes nothing.
    pub fn seek(&mut self, tick: u64) -> Result<(), Fault> {
        self.prepare_seek(tick)?;
        let epoch = self.history.epoch_at(tick);
        let keyframe = epoch.latest(|sim| sim.tick < tick);
        let is_on_the_way =
            Rc::ptr_eq(&epoch.game, &self.game) && (keyframe.sim.tick..=tick).contains(&self.tick());
        let from = if is_on_the_way { self.now.clone() } else { keyframe.moment() };
        self.run_silently(epoch.game.clone(), from, |sim| sim.tick >= tick)
    }

    /// Goes to the first tick that is at least `seconds` from the start of the run.
    pub fn seek_seconds(&mut self, seconds: f64) -> Result<(), Fault> {
        let has_arrived = |sim: &SimState| sim.clock.run_seconds() >= seconds - 1e-9;
        let clock = &self.now.sim.clock;
        let estimate =
            (self.tick() as f64 + (seconds - clock.run_seconds()).max(0.0) * clock.rate()).ceil() as u64;
        let earliest = &self.history.epochs()[0].keyframes[0].sim;
        if seconds < earliest.clock.run_seconds() - 1e-9 {
            return self.seek(earliest.tick.saturating_sub(1));
        }
        self.prepare_seek(estimate)?;
        let epochs = self.history.epochs();
        let epoch = epochs.iter().rfind(|epoch| !has_arrived(&epoch.keyframes[0].sim)).unwrap_or(&epochs[0]);
        self.run_silently(epoch.game.clone(), epoch.latest(|sim| !has_arrived(sim)).moment(), has_arrived)?;
        // If that is the tick of a reload, the newer epoch owns it.
        self.seek(self.tick())
    }

    fn run_silently(
        &mut self,
        game: Rc<GameCode>,
        mut moment: Moment,
        has_arrived: impl Fn(&SimState) -> bool,
    ) -> Result<(), Fault> {
        // A top-level table that an old world holds may have changed since.
        self.check_played(&game, &moment)?;
        while !has_arrived(&moment.sim) && self.can_go_on(&moment) && !game.cancel().is_requested() {
            let stepped = self.advance(&game, &moment, false, None);
            moment = stepped.inspect_err(|_| self.history.drop_after(self.extent.played()))?.0;
        }
        self.extent.reach(moment.sim.tick);
        (self.game, self.now) = (game, moment);
        Ok(())
    }

    /// The present epoch as a replay that runs through step `end`.
    pub fn replay(&self, end: u64) -> Result<Replay, Fault> {
        let epoch = self.history.epoch_at(self.tick());
        let mut replay = Replay::new(&epoch.game, epoch.origin()?);
        replay.events = self.log.between(epoch.start(), end).collect();
        replay.end = end;
        let earlier = epoch.keyframes.iter().take_while(|keyframe| keyframe.sim.tick < self.tick());
        let earlier = earlier.step_by(epoch.keyframes.len().div_ceil(LATE_CHECKS));
        for (world, sim) in earlier
            .map(|keyframe| (&keyframe.world, &*keyframe.sim))
            .chain([(&self.now.world, &self.now.sim)])
        {
            replay.checks.insert(sim.tick, Check::new(&epoch.game.value(world)?, sim));
        }
        Ok(replay)
    }
}

/// Refuses more steps than one request may run.
pub fn check_step_count(steps: u64) -> Result<()> {
    if steps > STEPS_A_CALL {
        return Err(limits::exceeded("the number of steps in one call", STEPS_A_CALL)
            .hint("go there in several calls"));
    }
    Ok(())
}
