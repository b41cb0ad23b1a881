//! `gamehost playtest`: random play until something breaks, and then the shortest play that still breaks it.

mod player;
mod shrink;
mod start;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::LoadOptions;
use gamehost_engine::sim::input::Event;
use gamehost_engine::sim::random::Random;
use gamehost_engine::timeline::replay::Replay;
use player::{Controls, Gesture};
use start::Start;

use crate::machines::{Machines, Network};
use crate::system::System;

/// About how many steps and frames a simulated machine runs for each tick.
const MACHINE_COST: u64 = 4;

pub struct Plan<'a> {
    /// A recording to start at the end of.
    pub from: Option<(&'a dyn System, &'a Path)>,
    pub runs: u64,
    pub ticks: u64,
    pub seed: u64,
    /// Gives each player a machine.
    pub network: Option<Network>,
}

pub struct Finding {
    pub fault: Fault,
    /// Counted from 1.
    pub run: u64,
    pub events_before_shrinking: usize,
    pub replay: Replay,
    /// Whether the replay, on its one machine, goes right.
    pub needs_machines: bool,
}

/// How and when a play went wrong.
struct Breakage {
    fault: Fault,
    /// From the run's start.
    tick: u64,
    /// Up to then, at the ticks in which they counted.
    events: Vec<(u64, Event)>,
}

impl Plan<'_> {
    /// Each run's seed is a hash of both numbers, so plans with different seeds share no runs.
    fn seed_of(&self, run: u64) -> u64 {
        Random::new(Random::new(self.seed).bits().wrapping_add(run)).bits() >> 16
    }

    /// The network, and how many machines it starts with.
    fn machines(&self, start: &Start) -> Result<Option<(Network, u8)>, Fault> {
        let counted = |network: Network| network.count(&start.game.config).map(|count| (network, count));
        self.network.map(counted).transpose().map_err(Fault::usage)
    }

    fn gestures(&self, start: &Start, controls: &Controls, seed: u64) -> Result<Vec<Gesture>, Fault> {
        Ok(match self.machines(start)? {
            Some((_, count)) => controls.improvise_together(seed, self.ticks, count, count),
            None => controls.improvise_together(seed, self.ticks, 1, start.game.config.players.unwrap_or(1)),
        })
    }
}

/// Plays runs, taking each one's number from `next_run`, until `first_failure` is below them. Any number of threads
/// may do this at once, and the lowest failing run is the same however many there are.
pub fn search(
    load_options: &LoadOptions,
    plan: &Plan<'_>,
    next_run: &AtomicU64,
    first_failure: &AtomicU64,
    on_run: &dyn Fn(),
) -> Result<(), Fault> {
    let start = Start::new(load_options, plan.from)?;
    let game = &start.game;
    let controls = Controls::of(game);
    loop {
        let run = next_run.fetch_add(1, Ordering::Relaxed);
        if run >= plan.runs.min(first_failure.load(Ordering::Relaxed)) || game.cancel().is_requested() {
            return Ok(());
        }
        let seed = plan.seed_of(run);
        let events = start.events(&plan.gestures(&start, &controls, seed)?, plan.ticks);
        if play(&start, seed, events, plan.ticks, plan.machines(&start)?).is_some() {
            first_failure.fetch_min(run, Ordering::Relaxed);
        }
        on_run();
    }
}

/// Shrinks the failing `run` to a replay.
pub fn explain(load_options: &LoadOptions, plan: &Plan<'_>, run: u64) -> Result<Finding, Fault> {
    let start = Start::new(load_options, plan.from)?;
    let game = &start.game;
    let seed = plan.seed_of(run);
    let (gestures, machines) = (plan.gestures(&start, &Controls::of(game), seed)?, plan.machines(&start)?);
    let attempt =
        |gestures: &[Gesture], ticks| play(&start, seed, start.events(gestures, ticks), ticks, machines);
    let first = attempt(&gestures, plan.ticks).ok_or_else(|| {
        let problem = Problem::new(format!("run {} failed once, and not when it was played again", run + 1));
        game.blame("tick", problem.hint("run the game with `--verify` to find state kept outside the world"))
    })?;
    let (events_before_shrinking, cost) =
        (first.events.len(), machines.map_or(1, |(_, count)| MACHINE_COST * u64::from(count)));
    let (_, Breakage { fault, tick, events }) = shrink::shrink(gestures, first, cost, attempt);
    let needs_machines = machines.is_some() && play(&start, seed, events.clone(), tick, None).is_none();
    let mut replay = Replay::new(game, start.origin(seed));
    (replay.events, replay.end, replay.refuses_nan) = (events, start.tick() + tick, true);
    Ok(Finding { fault, run: run + 1, events_before_shrinking, replay, needs_machines })
}

fn play(
    start: &Start,
    seed: u64,
    events: Vec<(u64, Event)>,
    ticks: u64,
    machines: Option<(Network, u8)>,
) -> Option<Breakage> {
    let (mut tick, mut counted, mut events) = (0, Vec::new(), events.into_iter().peekable());
    let mut attempt = || {
        let mut session = start.session(seed)?;
        let game = session.game().clone();
        let open = |(network, count)| start.session(seed).map(|host| Machines::new(host, count, network));
        let mut machines = machines.map(open).transpose()?;
        loop {
            game.check_for_nan(session.now())?;
            game.draw(session.now(), 0.0, 1.0).map_err(|fault| session.explain(fault))?;
            if tick == ticks || session.now().sim.run.stopped || game.cancel().is_requested() {
                return game.quit(session.now()).map(drop);
            }
            tick += 1;
            let next = session.tick() + 1;
            let mut due =
                std::iter::from_fn(|| events.next_if(|(due, _)| *due <= next)).map(|(_, event)| event);
            match &mut machines {
                Some(machines) => {
                    due.try_for_each(|event| machines.give(event)).map_err(Fault::failure)?;
                    machines.prepare_step(&mut session)?;
                }
                None => due.for_each(|event| session.input(event)),
            }
            counted.extend(session.next_input().iter().map(|event| (next, event.clone())));
            session.step()?;
            machines.iter_mut().try_for_each(|machines| machines.check_step(&session))?;
        }
    };
    attempt().err().map(|fault| Breakage { fault, tick, events: counted })
}
