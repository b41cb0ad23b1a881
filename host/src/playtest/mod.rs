//! `gamehost playtest`: random play until something breaks, and then the shortest play that still breaks it.

mod player;
mod shrink;
mod start;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::{GameCode, LoadOptions};
use gamehost_engine::sim::random::Random;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Replay;
use player::{Controls, Gesture};
use start::Start;

use crate::system::System;

pub struct Plan<'a> {
    /// A recording to start at the end of.
    pub from: Option<(&'a dyn System, &'a Path)>,
    pub runs: u64,
    pub ticks: u64,
    pub seed: u64,
}

pub struct Finding {
    pub fault: Fault,
    /// Counted from 1.
    pub run: u64,
    pub events_before_shrinking: usize,
    pub replay: Replay,
}

/// How and when a play went wrong.
struct Breakage {
    fault: Fault,
    /// From the run's start.
    tick: u64,
}

impl Plan<'_> {
    /// Each run's seed is a hash of both numbers, so plans with different seeds share no runs.
    fn seed_of(&self, run: u64) -> u64 {
        Random::new(Random::new(self.seed).bits().wrapping_add(run)).bits() >> 16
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
        if play(&start, seed, &controls.improvise(seed, plan.ticks), plan.ticks).is_some() {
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
    let gestures = Controls::of(game).improvise(seed, plan.ticks);
    let first = play(&start, seed, &gestures, plan.ticks).ok_or_else(|| {
        let problem = Problem::new(format!("run {} failed once, and not when it was played again", run + 1));
        game.blame("tick", problem.hint("run the game with `--verify` to find state kept outside the world"))
    })?;
    let events_before_shrinking = start.events(&gestures, first.tick).len();
    let (gestures, breakage) =
        shrink::shrink(gestures, first, |gestures, ticks| play(&start, seed, gestures, ticks));
    let mut replay = Replay::new(game, start.origin(seed));
    (replay.events, replay.end) = (start.events(&gestures, breakage.tick), start.tick() + breakage.tick);
    replay.refuses_nan = true;
    Ok(Finding { fault: breakage.fault, run: run + 1, events_before_shrinking, replay })
}

/// Each play has a fresh VM, as its replay will.
fn play(start: &Start, seed: u64, gestures: &[Gesture], ticks: u64) -> Option<Breakage> {
    let mut tick = 0;
    let mut attempt = || {
        let (game, _) = GameCode::load(&start.game.options, start.game.assets().clone())?;
        let (mut session, _) = Session::start(game.clone(), &start.origin(seed))?;
        session.schedule(start.events(gestures, ticks));
        loop {
            game.check_for_nan(session.now())?;
            game.draw(session.now(), 0.0, 1.0).map_err(|fault| session.explain(fault))?;
            if tick == ticks || session.now().sim.run.stopped || game.cancel().is_requested() {
                return game.quit(session.now()).map(drop);
            }
            tick += 1;
            session.step()?;
        }
    };
    attempt().err().map(|fault| Breakage { fault, tick })
}
