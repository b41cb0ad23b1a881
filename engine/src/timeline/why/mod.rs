//! The last change of a place in the world: the tick is found by reading each, and the line by running that one again.

mod starts;
mod tracer;

use std::cell::RefCell;
use std::rc::Rc;

use tracer::Tracer;

use super::Session;
use super::past::{Episode, Past};
use super::series::Reading;
use crate::base::fault::{Call, Fault};
use crate::game::GameCode;
use crate::game::context::Starter;
use crate::game::probe::Probe;
use crate::game::taints::Taints;
use crate::value::{Path, Value};

pub use starts::Start;

pub struct Why {
    pub tick: u64,
    pub before: Value,
    pub after: Value,
    pub cause: Cause,
    /// The code that made the value, innermost first. For a tween or a sequence, it is the code that started that.
    pub calls: Vec<Call>,
    pub start: Option<Start>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Handler,
    Timer,
    System,
    Tween,
    Sequence,
    Physics,
    /// A `set` event, as from the console.
    Input,
    Reload,
    /// It has not changed in a history that does not begin with `init`.
    Unknown,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Handler => "handler",
            Self::Timer => "timer",
            Self::System => "system",
            Self::Tween => "tween",
            Self::Sequence => "sequence",
            Self::Physics => "physics",
            Self::Input => "input",
            Self::Reload => "reload",
            Self::Unknown => "unknown",
        }
    }
}

impl Session {
    /// The last change at or before `tick`.
    pub fn why(&self, path: &Path, tick: u64) -> Result<Why, Fault> {
        let (mut past, first) = (Past::default(), *self.recorded().start());
        let (mut reading, mut last) = (Reading::new(path.clone()), Value::Nil);
        self.check_seek(tick).map_err(Fault::usage)?;
        let change = past.search_back(self, first..=tick, |past, tick, follows| {
            let point = past.point(self, tick)?;
            let after = reading.read(&point.game, &point.moment.world).unwrap_or_default();
            let before = std::mem::replace(&mut last, after.clone());
            Ok((follows && before != after).then_some((tick, before, after)))
        })?;
        let (tick, before, after) = match change {
            Some(change) => change,
            None => {
                let point = past.point(self, tick)?;
                (first, Value::Nil, reading.read(&point.game, &point.moment.world).map_err(Fault::usage)?)
            }
        };
        let mut why = Why { tick, before, after, cause: Cause::Unknown, calls: Vec::new(), start: None };
        if tick > first || self.first_episode() == Episode::Start {
            self.find_maker(&mut past, path, &mut why)?;
        }
        Ok(why)
    }

    /// The version of the game that its lines are of.
    pub fn game_of(&self, why: &Why) -> &Rc<GameCode> {
        &self.history.epoch_at(why.tick.saturating_sub(u64::from(why.cause != Cause::Reload))).game
    }

    fn find_maker(&self, past: &mut Past, path: &Path, why: &mut Why) -> Result<(), Fault> {
        let episode = if why.tick == 0 { Episode::Start } else { Episode::Step(why.tick) };
        let (tracer, probe) = self.tracer(path, &why.before, false);
        past.probe(self, episode, &probe)??;
        if tracer.borrow().value != why.after && self.reloads().any(|tick| tick == why.tick) {
            why.cause = Cause::Reload;
            why.calls = self.trace_reload(past, path, why)?;
            return Ok(());
        }
        let Some(made) = tracer.borrow_mut().made.take() else { return Ok(()) };
        let (cause, id) = match made.starter {
            _ if made.body.is_some() => (Cause::Physics, None),
            None => (Cause::Handler, None),
            Some(Starter::Input) => (Cause::Input, None),
            Some(Starter::Timer(id)) => (Cause::Timer, Some(id)),
            Some(Starter::System(id)) => (Cause::System, Some(id)),
            Some(Starter::Tween(id)) => (Cause::Tween, Some(id)),
            Some(Starter::Sequence(id)) => (Cause::Sequence, Some(id)),
        };
        why.start = match (id, &made.body) {
            (Some(id), _) => self.start_of(past, id, why.tick)?,
            (_, Some(body)) => self.last_push(past, body, why.tick)?,
            _ => None,
        };
        let started = why.start.as_ref().map(|start| start.calls.clone());
        (why.cause, why.calls) =
            (cause, if made.calls.is_empty() { started.unwrap_or_default() } else { made.calls });
        Ok(())
    }

    fn tracer(&self, path: &Path, before: &Value, tells_events: bool) -> (Rc<RefCell<Tracer>>, Rc<Probe>) {
        let tracer = Rc::new(RefCell::new(Tracer::new(path.clone(), before.clone())));
        (tracer.clone(), Probe::new(tracer, Some(Taints::new(self.game.language(), tells_events))))
    }

    /// Has a twin of the new code take over from the old again.
    fn trace_reload(&self, past: &mut Past, path: &Path, why: &Why) -> Result<Vec<Call>, Fault> {
        let old = std::mem::take(past).point(self, why.tick - 1)?;
        let (moment, _) = old.game.step(&old.moment, self.log.at(why.tick), &mut |_, _| {})?;
        let (game, (tracer, probe)) =
            (self.history.epoch_at(why.tick).game.twin()?, self.tracer(path, &why.before, false));
        let _probing = game.attach(&probe);
        game.adopt(&old.game, &moment)?;
        let Tracer { value, made, .. } = &mut *tracer.borrow_mut();
        Ok(made.take().filter(|_| *value == why.after).map(|made| made.calls).unwrap_or_default())
    }

    /// For a data breakpoint: the event of the step to `tick` whose line made what is at `path`, if any line did.
    pub fn event_that_made(
        &self,
        past: &mut Past,
        path: &Path,
        tick: u64,
        before: &Value,
    ) -> Result<Option<(u32, Call)>, Fault> {
        let (tracer, probe) = self.tracer(path, before, true);
        let _ = past.probe(self, Episode::Step(tick), &probe)?;
        let made = tracer.borrow_mut().made.take();
        Ok(made.and_then(|made| made.event.zip(made.calls.into_iter().next())))
    }
}
