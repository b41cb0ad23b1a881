//! Going to any tick of a session, and running it again, while the session stays where it is.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Session;
use super::replay::Origin;
use crate::assets::Assets;
use crate::base::fault::Fault;
use crate::base::problem::Problem;
use crate::game::probe::Probe;
use crate::game::{GameCode, LoadOptions, Moment};

/// A piece of a run that can be run again by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Episode {
    /// The top level, and `init`.
    Start,
    /// The step to this tick.
    Step(u64),
    Draw(u64),
}

impl Episode {
    pub fn tick(self) -> u64 {
        if let Self::Step(tick) | Self::Draw(tick) = self { tick } else { 0 }
    }

    pub fn next(self) -> Self {
        match self {
            Self::Start | Self::Step(_) => Self::Draw(self.tick()),
            Self::Draw(tick) => Self::Step(tick + 1),
        }
    }

    pub fn previous(self) -> Option<Self> {
        match self {
            Self::Start => None,
            Self::Draw(0) => Some(Self::Start),
            Self::Draw(tick) => Some(Self::Step(tick)),
            Self::Step(tick) => tick.checked_sub(1).map(Self::Draw),
        }
    }
}

/// A moment, with the code that it belongs to.
#[derive(Clone)]
pub struct Point {
    pub game: Rc<GameCode>,
    pub moment: Moment,
    /// The epoch's own, of which `game` may be a twin.
    code: Rc<GameCode>,
    /// A keyframe lacks the world before it.
    can_draw: bool,
}

/// Remembers where it last went, so that the next tick costs one step.
///
/// Hidden state does not go back, and a step that ran twice would change the live game's. So a game that has any is run in a
/// twin, from the start of its epoch.
#[derive(Default)]
pub struct Past {
    point: Option<Point>,
    revision: u64,
}

impl Past {
    /// Nothing if the game stops before `tick`. At the tick of a reload, it is the newer code's.
    pub fn at(&mut self, session: &Session, tick: u64) -> Result<Option<&Point>, Fault> {
        session.check_seek(tick).map_err(Fault::usage)?;
        let mut point = self.nearest(session, tick)?;
        while point.moment.sim.tick < tick {
            point.game.cancel().check()?;
            if !session.can_go_on(&point.moment) {
                return Ok(None);
            }
            let next = point.moment.sim.tick + 1;
            let stepped = point.game.step(&point.moment, session.log.at(next), &mut |_, _| {});
            (point.moment, point.can_draw) = (stepped.map_err(|fault| fault.in_step(next))?.0, true);
        }
        Ok(Some(self.point.insert(point)))
    }

    /// As `at`, for a tick that must be there.
    pub fn point(&mut self, session: &Session, tick: u64) -> Result<Point, Fault> {
        let stopped =
            || Problem::new(format!("the game stops before tick {tick}")).hint("ask about an earlier tick");
        self.at(session, tick)?.cloned().ok_or_else(|| Fault::usage(stopped()))
    }

    /// As `point`, with all that `draw` needs.
    pub fn drawable(&mut self, session: &Session, tick: u64) -> Result<Point, Fault> {
        if !self.point(session, tick)?.can_draw {
            self.point(session, tick - 1)?;
        }
        self.point(session, tick)
    }

    fn nearest(&mut self, session: &Session, tick: u64) -> Result<Point, Fault> {
        let (epoch, revision) = (session.history.epoch_at(tick), session.extent.revision());
        let (code, is_current) =
            (epoch.game.clone(), std::mem::replace(&mut self.revision, revision) == revision);
        let last = self.point.take().filter(|point| {
            let is_right_vm = Rc::ptr_eq(&point.game, &code) != code.has_hidden_state();
            is_current && Rc::ptr_eq(&point.code, &code) && is_right_vm && point.moment.sim.tick <= tick
        });
        if code.has_hidden_state() {
            let start = || {
                let game = code.twin()?;
                Ok(Point {
                    moment: epoch.origin()?.moment(&game, Default::default())?.0,
                    game,
                    code,
                    can_draw: true,
                })
            };
            return last.map_or_else(start, Ok);
        }
        let keyframe = epoch.latest(|sim| sim.tick <= tick);
        let point = |moment, can_draw| Point { game: code.clone(), moment, code: code.clone(), can_draw };
        let is_on_the_way = |point: &Point| {
            (keyframe.sim.tick.min(tick - tick.min(1))..=tick).contains(&point.moment.sim.tick)
        };
        let now = Rc::ptr_eq(&session.game, &code).then(|| point(session.now.clone(), true));
        let nearest =
            last.into_iter().chain(now).filter(is_on_the_way).max_by_key(|point| point.moment.sim.tick);
        Ok(nearest.unwrap_or_else(|| point(keyframe.moment(), keyframe.sim.tick == epoch.start())))
    }

    /// Runs an episode with a probe, and keeps nothing of it. The inner fault is that run's own.
    pub fn probe(
        &mut self,
        session: &Session,
        episode: Episode,
        probe: &Rc<Probe>,
    ) -> Result<Result<(), Fault>, Fault> {
        match episode {
            Episode::Start => {
                let epoch = &session.history.epochs()[0];
                let outcome = probe_start(&epoch.game.options, epoch.game.assets(), &epoch.origin()?, probe);
                epoch.game.reclaim_assets();
                Ok(outcome)
            }
            Episode::Draw(tick) => {
                let Point { game, moment, .. } = self.drawable(session, tick)?;
                let _probing = game.attach(probe);
                Ok(game.draw(&moment, 0.0, 1.0).map(drop))
            }
            Episode::Step(tick) => {
                let from = self.point(session, tick - 1)?;
                let _probing = from.game.attach(probe);
                let stepped = from.game.step(&from.moment, session.log.at(tick), &mut |_, _| {});
                // A twin's hidden state has moved on with that step.
                if !Rc::ptr_eq(&from.game, &from.code) {
                    let next =
                        stepped.as_ref().ok().filter(|_| probe.taints.is_none() && !probe.is_stopped());
                    self.point = next.map(|(moment, _)| Point { moment: moment.clone(), ..from });
                }
                Ok(stepped.map(drop))
            }
        }
    }

    /// The last tick of `ticks` for which `ask` gives something. It is given each tick's point, a stretch at a time, the latest
    /// stretch first, and says whether that tick follows the one before.
    pub(super) fn search_back<T>(
        &mut self,
        session: &Session,
        ticks: RangeInclusive<u64>,
        mut ask: impl FnMut(&mut Self, u64, bool) -> Result<Option<T>, Fault>,
    ) -> Result<Option<T>, Fault> {
        let (earliest, mut last) = ticks.into_inner();
        loop {
            let (first, mut found) = (session.stretch_before(last).max(earliest), None);
            for tick in first..=last {
                found = ask(self, tick, tick > first)?.or(found);
            }
            if found.is_some() || first == earliest {
                return Ok(found);
            }
            last = first;
        }
    }
}

/// Loads and starts a game in a VM of its own, with a probe.
pub fn probe_start(
    options: &LoadOptions,
    assets: &Rc<Assets>,
    origin: &Origin,
    probe: &Rc<Probe>,
) -> Result<(), Fault> {
    let game = GameCode::load_apart(options, assets, Some(probe))?;
    let _probing = game.attach(probe);
    origin.moment(&game, Default::default()).map(drop)
}

impl Session {
    /// The nearest tick before this one that `Past` reaches with no steps. The history's first tick has itself.
    pub fn stretch_before(&self, tick: u64) -> u64 {
        let epoch = self.history.epoch_at(tick.saturating_sub(1));
        if epoch.game.has_hidden_state() {
            epoch.start()
        } else {
            epoch.latest(|sim| sim.tick < tick).sim.tick
        }
    }

    /// The earliest that can be run again.
    pub fn first_episode(&self) -> Episode {
        let epoch = &self.history.epochs()[0];
        if epoch.begins_with_init() { Episode::Start } else { Episode::Draw(epoch.start()) }
    }

    /// It changes whenever what has been recorded stops being true.
    pub fn revision(&self) -> u64 {
        self.extent.revision()
    }
}
