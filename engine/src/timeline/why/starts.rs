//! The line that started a timer, a system, a tween or a sequence, or that set a body moving.

use std::cell::RefCell;
use std::rc::Rc;

use super::tracer::PHYSICS_STEP;
use crate::base::fault::{Call, Fault};
use crate::game::probe::{ApiCall, Listener, Probe};
use crate::game::taints::{Taint, Taints};
use crate::game::{GameCode, ValueRef};
use crate::timeline::Session;
use crate::timeline::past::{Episode, Past};
use crate::value::{Arg, Ids, Path, Turn};

/// Each of these steps runs with a probe, so the search for a push ends there.
const PUSH_TICKS: u64 = 1800;
const MOTION: [&str; 6] = ["vx", "vy", "spin", "x", "y", "angle"];

pub struct Start {
    pub tick: u64,
    /// Innermost first.
    pub calls: Vec<Call>,
}

/// Keeps the last call that was made while the id was still to be given.
struct Giver {
    id: i64,
    calls: Vec<Call>,
}

impl Listener for Giver {
    fn api_call(&mut self, probe: &Probe, _: &ApiCall<'_>) {
        if probe.with_context(|context| context.sim.run.last_id()) < self.id {
            self.calls = probe.calls();
        }
    }
}

/// Keeps the last line that set a body's place or speed, other than by stepping its space.
struct Pusher {
    body: Path,
    physics: Vec<Taint>,
    calls: Option<Vec<Call>>,
}

impl Pusher {
    fn look_at(&mut self, probe: &Probe, body: Arg<'_>) {
        let (Arg::Table(body), Some(taints)) = (body, &probe.taints) else { return };
        let mut found = MOTION.into_iter().map(|field| body.taint(&field.into()));
        if let Some(taint) = found.find(|taint| taints.has(*taint) && !self.physics.contains(taint)) {
            self.calls = Some(taints.calls(taint));
        }
    }
}

impl Listener for Pusher {
    fn api_call(&mut self, probe: &Probe, call: &ApiCall<'_>) {
        let Some(space) = call.args.first().filter(|_| call.name == PHYSICS_STEP) else { return };
        let in_space: Path =
            [Turn::Key("bodies".into())].into_iter().chain(self.body.last().cloned()).collect();
        let _ = in_space.follow(*space, false, &mut Ids::default(), &mut |_, body| {
            self.look_at(probe, body);
            Ok(())
        });
        self.physics.push(probe.taint());
    }

    fn world(&mut self, probe: &Probe, game: &GameCode, world: &ValueRef, _: Option<&Call>) {
        let _ = game.follow(world, &self.body.clone(), &mut |_, body| {
            self.look_at(probe, body);
            Ok(())
        });
    }
}

fn episode_of(tick: u64) -> Episode {
    if tick == 0 { Episode::Start } else { Episode::Step(tick) }
}

impl Session {
    /// Nothing if that was before the history begins, or in a reload.
    pub(super) fn start_of(&self, past: &mut Past, id: i64, tick: u64) -> Result<Option<Start>, Fault> {
        // Ids only grow, so whole stretches can be passed over.
        let (first, mut has_it) = (*self.recorded().start(), |tick| {
            past.point(self, tick).map(|point| point.moment.sim.run.last_id() >= id)
        });
        let mut tick = tick;
        while tick > first && has_it(tick)? {
            tick = self.stretch_before(tick);
        }
        if has_it(tick)? && self.first_episode() != Episode::Start {
            return Ok(None);
        }
        while !has_it(tick)? {
            tick += 1;
        }
        let giver = Rc::new(RefCell::new(Giver { id, calls: Vec::new() }));
        let (probe, is_reload) =
            (Probe::new(giver.clone(), None), self.reloads().any(|reload| reload == tick));
        past.probe(self, episode_of(tick), &probe)??;
        let calls = std::mem::take(&mut giver.borrow_mut().calls);
        Ok((!calls.is_empty() && !is_reload).then_some(Start { tick, calls }))
    }

    pub(super) fn last_push(&self, past: &mut Past, body: &Path, tick: u64) -> Result<Option<Start>, Fault> {
        let earliest = tick.saturating_sub(PUSH_TICKS).max(*self.recorded().start());
        past.search_back(self, earliest..=tick, |past, tick, follows| {
            let is_init = tick == 0 && self.first_episode() == Episode::Start;
            if !follows && !is_init {
                return Ok(None);
            }
            let pusher =
                Rc::new(RefCell::new(Pusher { body: body.clone(), physics: Vec::new(), calls: None }));
            let probe = Probe::new(pusher.clone(), Some(Taints::new(self.game.language(), false)));
            past.probe(self, episode_of(tick), &probe)??;
            Ok(pusher.borrow_mut().calls.take().map(|calls| Start { tick, calls }))
        })
    }
}
