//! A debugger that runs both ways, for any protocol.
//!
//! It never holds a script in the middle of a line. A stop is an event of an episode that has already run, and each look at
//! it runs that episode again, up to there. So the window goes on answering, no budget runs, nothing that is evaluated can
//! change a world, and going back is no different from going on.

mod backward;
pub mod dap;
mod forward;
mod scan;
mod trap;

use std::collections::VecDeque;

use backward::{Backlog, Search};
use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::probe::Local;
use gamehost_engine::timeline::past::{Episode, Past};
use gamehost_engine::value::{Path, Value};
use scan::{Breakpoint, Goal, Stack};
use trap::SharedTrap;

use crate::run::{Command, Run};

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Entry,
    Step,
    Pause,
    Breakpoint,
    Data,
    Error,
}

#[derive(Clone)]
struct Stop {
    episode: Episode,
    event: u32,
    reason: Reason,
    breakpoints: Vec<u32>,
    /// What changed, or went wrong.
    text: Option<String>,
    stack: Stack,
}

enum News {
    Stopped,
    Continued,
    Print(String),
    Message(String),
    /// An error that nothing will mend has ended the run.
    Ended,
}

enum State {
    /// The game plays until the trap trips. The reason is for a stop at the goal.
    Running(Goal, Reason),
    /// The step runs again after an edit, to stop as near as it can to where it had.
    Repeating(Box<Stop>),
    /// The window shows an error, which only an edit or its keys can clear.
    Failed,
    Searching(Box<Search>),
    Stopped(Box<Stop>),
}

#[derive(Clone, Copy)]
enum Motion {
    Continue,
    Into,
    Over,
    Out,
}

struct Debugger {
    breakpoints: Vec<Breakpoint>,
    /// Data breakpoints, with their ids.
    watches: Vec<(u32, Path)>,
    stops_on_errors: bool,
    state: State,
    news: Vec<News>,
    past: Past,
    trap: SharedTrap,
    /// What a step printed and the debugger has yet to pass, and how many lines it has.
    held: (VecDeque<String>, usize),
    backlogs: VecDeque<Backlog>,
    /// Where the session was left, so that a move by the window's keys is noticed.
    tick: u64,
}

fn tick_of(run: &Run) -> u64 {
    run.session.as_ref().map_or(0, |session| session.tick())
}

impl Debugger {
    /// `run` waits until `begin`.
    fn new(run: &mut Run) -> Self {
        let trap = SharedTrap::default();
        run.outputs.tripwire = Some(Box::new(trap.clone()));
        run.status.set_paused(true);
        let (breakpoints, watches, news, past, held, backlogs) = Default::default();
        let (state, stops_on_errors) = (State::Running(Goal::Nothing, Reason::Step), true);
        Self { breakpoints, watches, stops_on_errors, state, news, past, trap, held, backlogs, tick: 0 }
    }

    fn stop(&self) -> Option<&Stop> {
        if let State::Stopped(stop) = &self.state { Some(stop) } else { None }
    }

    fn stopped(&self) -> Result<Stop, Fault> {
        self.stop()
            .cloned()
            .ok_or_else(|| Fault::usage(Problem::new("the game is not stopped").hint("pause it first")))
    }

    /// A log message that is new prints what it would have printed so far.
    fn set_breakpoints(&mut self, run: &Run, breakpoints: Vec<Breakpoint>, has_begun: bool) {
        let is_known = |new: &Breakpoint| {
            let is_same = |old: &Breakpoint| {
                (&old.place.file, &old.condition, &old.message)
                    == (&new.place.file, &new.condition, &new.message)
            };
            self.breakpoints.iter().any(is_same)
        };
        let new: Vec<_> =
            breakpoints.iter().filter(|it| it.message.is_some() && !is_known(it)).cloned().collect();
        if let Some(session) = run.session.as_ref().filter(|_| has_begun && !new.is_empty()) {
            let end = self
                .stop()
                .map_or((Episode::Step(session.tick() + 1), 0), |stop| (stop.episode, stop.event + 1));
            self.backlogs.push_back(Backlog::new(session, new, end));
        }
        self.trap.0.borrow_mut().lines = breakpoints.iter().map(|it| it.place.clone()).collect();
        self.breakpoints = breakpoints;
    }

    fn set_watches(&mut self, watches: Vec<(u32, Path)>) {
        self.trap.0.borrow_mut().watches = watches.iter().map(|(_, path)| path.clone()).collect();
        self.watches = watches;
    }

    /// Whether `follow` has more to do at once.
    fn is_busy(&self) -> bool {
        matches!(self.state, State::Searching(_)) || !self.backlogs.is_empty()
    }

    /// Catches up with the run, and does a little of any long search.
    fn follow(&mut self, run: &mut Run) {
        self.follow_backlogs(run);
        let outcome = match self.state {
            State::Searching(_) => self.follow_search(run),
            _ => self.follow_run(run),
        };
        self.recover(run, outcome);
    }

    /// A step that cannot be run again, as in a game that has been cancelled, leaves it where the session is.
    fn recover(&mut self, run: &mut Run, outcome: Result<(), Fault>) {
        if let Err(fault) = outcome {
            let stop = Stop::new(Episode::Draw(tick_of(run)), 0, Reason::Pause);
            self.stop_at(run, Stop { text: Some(fault.to_string()), ..stop }, None);
        }
    }

    /// `line` is the one to show, where that is not the event's own.
    fn stop_at(&mut self, run: &mut Run, mut stop: Stop, line: Option<Place>) {
        stop.stack = scan::stack_at(run, &mut self.past, (stop.episode, stop.event)).unwrap_or_default();
        if let Some(((call, _), line)) =
            stop.stack.calls.first_mut().zip(line).filter(|(it, line)| it.0.place.file == line.file)
        {
            call.place = line;
        }
        let is_held = stop.episode == Episode::Step(tick_of(run));
        self.show_prints(if is_held { stop.stack.printed } else { usize::MAX });
        // A step that fails has no tick of its own. With hidden state there may be no going back, and the window stays.
        let tick = stop.episode.tick();
        if tick != tick_of(run)
            && run.session.as_ref().is_some_and(|session| session.recorded().contains(&tick))
        {
            let _ = run.perform(Command::Seek { tick: Some(tick), seconds: None });
        }
        run.status.set_paused(true);
        (self.state, self.tick) = (State::Stopped(stop.into()), tick_of(run));
        self.news.push(News::Stopped);
    }

    /// Up to the step's `count`th.
    fn show_prints(&mut self, count: usize) {
        let (lines, shown) = &mut self.held;
        while *shown < count
            && let Some(line) = lines.pop_front()
        {
            *shown += 1;
            self.news.push(News::Print(line));
        }
    }

    /// Where the call at `level` can be looked at, and its level there.
    fn view_of(&self, run: &Run, level: usize) -> Result<((Episode, u32), usize), Fault> {
        let Stop { episode, event, stack, .. } = self.stopped()?;
        let own = stack.calls.get(level).filter(|_| !run.language().shows_callers);
        Ok(own.map_or(((episode, event), level), |(_, event)| ((episode, *event), 0)))
    }

    fn locals(&mut self, run: &Run, level: usize) -> Result<Vec<Local>, Fault> {
        let (at, level) = self.view_of(run, level)?;
        let all = scan::locals_at(run, &mut self.past, at, level)?;
        let is_hidden = |place: usize| all[place + 1..].iter().any(|later| later.name == all[place].name);
        Ok((0..all.len()).filter(|place| !is_hidden(*place)).map(|place| all[place].clone()).collect())
    }

    /// The tick whose world the stopped episode was given.
    fn given_tick(&self) -> Option<u64> {
        match self.stop()?.episode {
            Episode::Start => None,
            Episode::Step(tick) => Some(tick - 1),
            Episode::Draw(tick) => Some(tick),
        }
    }

    fn world(&mut self, run: &Run) -> Option<(u64, Value)> {
        let (tick, session) = self.given_tick().zip(run.session.as_ref())?;
        let point = self.past.point(session, tick).ok()?;
        Some((tick, point.game.value(&point.moment.world).ok()?))
    }

    fn eval(&mut self, run: &Run, level: usize, code: &str) -> Result<Value, Fault> {
        let ((at, level), mut code) = (self.view_of(run, level)?, code.to_owned());
        if let Some((tick, session)) =
            self.given_tick().zip(run.session.as_ref()).filter(|_| code.contains("[id"))
        {
            let point = self.past.point(session, tick)?;
            code = point.game.with_indexes(&point.moment, &code).map_err(Fault::failure)?.into_owned();
        }
        scan::value_at(run, &mut self.past, at, level, code)
    }
}

impl Stop {
    fn new(episode: Episode, event: u32, reason: Reason) -> Self {
        Self { episode, event, reason, breakpoints: Vec::new(), text: None, stack: Stack::default() }
    }
}
