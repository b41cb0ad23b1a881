//! Going on: through what has run already, and then by letting the game play.

use std::ops::Range;

use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::timeline::past::Episode;
use gamehost_engine::timeline::series::Reading;
use gamehost_engine::value::Value;

use super::scan::{Goal, MOST_EVENTS, Scan};
use super::{Debugger, Motion, News, Reason, State, Stop, tick_of};
use crate::run::{Cause, Command, Run, Status};

/// A stop, with the line to show if that is not its event's.
pub type Found = (Stop, Option<Place>);

/// The episode that the run has failed in.
fn failure(run: &Run) -> Option<(Episode, Fault)> {
    let Status::Failed(failure) = &run.status else { return None };
    let episode = match failure.cause {
        _ if run.session.is_none() => Episode::Start,
        Cause::NextStep => Episode::Step(tick_of(run) + 1),
        _ => Episode::Draw(tick_of(run)),
    };
    Some((episode, failure.fault.clone()))
}

impl Debugger {
    pub(super) fn begin(&mut self, run: &mut Run, stops_on_entry: bool) {
        let first = run.session.as_ref().map_or(Episode::Start, |session| match session.tick() {
            0 => session.first_episode(),
            tick => Episode::Draw(tick),
        });
        let goal = if stops_on_entry { Goal::Depth(usize::MAX) } else { Goal::Nothing };
        let outcome = self.go_forward(run, first, 0, goal, Reason::Entry);
        self.recover(run, outcome);
    }

    pub(super) fn go_on(&mut self, run: &mut Run, motion: Motion) -> Result<(), Fault> {
        let Stop { episode, event, reason, stack, .. } = self.stopped()?;
        if reason == Reason::Error && run.status.fault().is_some() {
            self.give_up(run);
            return Ok(());
        }
        let goal = match (motion, stack.calls.len()) {
            (Motion::Continue, _) => Goal::Nothing,
            (Motion::Into, _) | (_, 0) => Goal::Depth(usize::MAX),
            (Motion::Over, depth) => Goal::Depth(depth),
            (Motion::Out, 1) => Goal::AfterHandler(stack.handler),
            (Motion::Out, depth) => Goal::Depth(depth - 1),
        };
        let outcome = self.go_forward(run, episode, event + 1, goal, Reason::Step);
        self.recover(run, outcome);
        Ok(())
    }

    pub(super) fn pause(&mut self, run: &mut Run) {
        match std::mem::replace(&mut self.state, State::Running(Goal::Depth(usize::MAX), Reason::Pause)) {
            State::Running(..) | State::Repeating(_) => self.trap.0.borrow_mut().trips_at_once = true,
            State::Failed => {}
            State::Searching(search) => {
                self.stop_at(run, Stop { reason: Reason::Pause, ..search.from }, None)
            }
            stopped @ State::Stopped(_) => self.state = stopped,
        }
    }

    fn give_up(&mut self, run: &mut Run) {
        self.show_prints(usize::MAX);
        self.state = State::Failed;
        run.status.set_paused(false);
        self.news.extend((!run.options.has_window).then_some(News::Ended));
    }

    fn go_forward(
        &mut self,
        run: &mut Run,
        mut episode: Episode,
        mut first: u32,
        mut goal: Goal,
        reason: Reason,
    ) -> Result<(), Fault> {
        loop {
            if let Some((stop, line)) = self.find(run, episode, first..MOST_EVENTS, &goal, false)? {
                let reason = if stop.reason == Reason::Step { reason } else { stop.reason };
                self.stop_at(run, Stop { reason, ..stop }, line);
                return Ok(());
            }
            self.show_prints(usize::MAX);
            if let Some((_, fault)) = failure(run).filter(|(failed, _)| *failed == episode) {
                return self.stop_at_error(run, episode, &fault);
            }
            if matches!(goal, Goal::AfterHandler(_)) {
                goal = Goal::Depth(1);
            }
            (episode, first) = (episode.next(), 0);
            let has_failed_next = failure(run).is_some_and(|(failed, _)| failed == episode);
            if episode.tick() > tick_of(run) && !has_failed_next {
                self.play(run, State::Running(goal, reason));
                return Ok(());
            }
        }
    }

    fn play(&mut self, run: &mut Run, state: State) {
        self.trap.0.borrow_mut().trips_at_once = !matches!(state, State::Running(Goal::Nothing, _));
        self.state = state;
        run.clear_failure();
        run.status.set_paused(false);
    }

    fn stop_at_error(&mut self, run: &mut Run, episode: Episode, fault: &Fault) -> Result<(), Fault> {
        if !self.stops_on_errors {
            self.give_up(run);
            return Ok(());
        }
        let assets = run.assets();
        let file = assets
            .hashes()
            .into_iter()
            .map(|(file, _)| file)
            .find(|file| assets.source().display(file) == fault.path);
        let place = file.map(|file| Place { file, line: fault.line });
        let mut event = None;
        for goal in place.clone().map(Goal::Line).into_iter().chain([Goal::Depth(usize::MAX)]) {
            if event.is_none() {
                event = Scan::new(0..MOST_EVENTS, goal, &[], true).run(run, &mut self.past, episode)?.0;
            }
        }
        let stop = Stop::new(episode, event.unwrap_or_default().event, Reason::Error);
        self.stop_at(
            run,
            Stop { text: Some(fault.to_string()), ..stop },
            place.filter(|place| place.line.is_some()),
        );
        Ok(())
    }

    /// The first stop among an episode's `events`, or the last.
    pub(super) fn find(
        &mut self,
        run: &Run,
        episode: Episode,
        events: Range<u32>,
        goal: &Goal,
        is_backward: bool,
    ) -> Result<Option<Found>, Fault> {
        let before = self.read_watches(run, episode, 1);
        let scan = Scan::new(events.clone(), goal.clone(), &self.breakpoints, is_backward);
        let (hit, messages) = scan.run(run, &mut self.past, episode)?;
        let mut found: Vec<Found> = self.find_changes(run, episode, before)?;
        found.retain(|(stop, _)| events.contains(&stop.event));
        found.extend(hit.map(|hit| {
            let reason = if hit.breakpoints.is_empty() { Reason::Step } else { Reason::Breakpoint };
            (Stop { breakpoints: hit.breakpoints, ..Stop::new(episode, hit.event, reason) }, None)
        }));
        let found = found
            .into_iter()
            .min_by_key(|(stop, _)| if is_backward { u32::MAX - stop.event } else { stop.event });
        let last = found.as_ref().filter(|_| !is_backward).map_or(u32::MAX, |(stop, _)| stop.event);
        self.news.extend(
            messages.into_iter().filter(|(event, _)| *event <= last).map(|(_, text)| News::Message(text)),
        );
        Ok(found)
    }

    /// So many ticks before a step's own. Nothing for any other episode, or a step that fails.
    fn read_watches(&mut self, run: &Run, episode: Episode, ago: u64) -> Vec<Value> {
        let (Episode::Step(tick), Some(session), false) = (episode, &run.session, self.watches.is_empty())
        else {
            return Vec::new();
        };
        let Ok(point) = self.past.point(session, tick - ago) else { return Vec::new() };
        let read =
            |(_, path): &(u32, _)| Reading::new(Clone::clone(path)).read(&point.game, &point.moment.world);
        self.watches.iter().map(|watch| read(watch).unwrap_or_default()).collect()
    }

    fn find_changes(&mut self, run: &Run, episode: Episode, before: Vec<Value>) -> Result<Vec<Found>, Fault> {
        let (after, mut found) = (self.read_watches(run, episode, 0), Vec::new());
        for (((id, path), before), after) in
            self.watches.iter().zip(before).zip(after).filter(|((_, old), new)| old != new)
        {
            let Some(session) = &run.session else { break };
            let made = session.event_that_made(&mut self.past, path, episode.tick(), &before)?;
            let (event, line) = made.map(|(event, call)| (event, call.place)).unzip();
            let by = if event.is_some() { "" } else { ", by a tween, a sequence, a `set` or a reload" };
            let text = Some(format!("{path} goes from {} to {}{by}", before.brief(), after.brief()));
            found.push((
                Stop { breakpoints: vec![*id], text, ..Stop::new(episode, event.unwrap_or(0), Reason::Data) },
                line,
            ));
        }
        Ok(found)
    }

    pub(super) fn follow_run(&mut self, run: &mut Run) -> Result<(), Fault> {
        let (tripped, tick) = (self.trap.0.borrow_mut().tripped.take(), tick_of(run));
        let stepped = tripped.map(|prints| {
            self.show_prints(usize::MAX);
            self.held = (prints.into(), 0);
            Episode::Step(tick)
        });
        match (&self.state, stepped.or(failure(run).map(|(episode, _)| episode))) {
            (State::Running(goal, reason), Some(episode)) => {
                self.go_forward(run, episode, 0, goal.clone(), *reason)
            }
            (State::Repeating(stop), Some(episode)) => self.stop_near(run, episode, &stop.clone()),
            (State::Failed, _) if run.status.fault().is_none() => {
                self.play(run, State::Running(Goal::Nothing, Reason::Step));
                Ok(())
            }
            (State::Stopped(_), _) if run.status.is_playing() => {
                self.show_prints(usize::MAX);
                self.play(run, State::Running(Goal::Nothing, Reason::Step));
                self.news.push(News::Continued);
                Ok(())
            }
            // The window's keys have paused it, or moved it.
            (State::Running(..) | State::Repeating(_), None) if !run.status.is_paused() => Ok(()),
            (State::Stopped(_), _) if tick == self.tick => Ok(()),
            (State::Failed, _) => Ok(()),
            _ => {
                let has_step = run.session.as_ref().is_some_and(|session| tick > *session.recorded().start());
                let episode = if has_step { Episode::Step(tick) } else { Episode::Draw(tick) };
                self.stop_at(run, Stop::new(episode, 0, Reason::Pause), None);
                Ok(())
            }
        }
    }

    /// Loads the files as they are now. If it was stopped, that step runs again.
    pub(super) fn reload(&mut self, run: &mut Run) {
        let (Some(stop), tick) = (self.stop().cloned(), tick_of(run)) else { return drop(run.reload()) };
        let seek = |run: &mut Run, tick| drop(run.perform(Command::Seek { tick: Some(tick), seconds: None }));
        match stop.episode {
            Episode::Step(step) if step == tick => seek(run, step - 1),
            Episode::Start => drop(run.session.take_if(|session| *session.recorded().end() == 0)),
            _ => {}
        }
        if run.reload().is_err() && run.session.is_some() {
            if tick_of(run) != tick {
                seek(run, tick);
            }
            return;
        }
        self.held = Default::default();
        self.news.push(News::Continued);
        let first = run.session.as_ref().map_or(Episode::Start, |session| session.first_episode());
        let outcome = match stop.episode {
            Episode::Step(_) => return self.play(run, State::Repeating(stop.into())),
            Episode::Start => self.stop_near(run, first, &stop),
            Episode::Draw(_) => {
                run.draw(0.0, 1.0, false);
                self.stop_near(run, Episode::Draw(tick_of(run)), &stop)
            }
        };
        self.recover(run, outcome);
    }

    /// At the same visit to the same line, or else at another to it, or else at the episode's first.
    fn stop_near(&mut self, run: &mut Run, episode: Episode, old: &Stop) -> Result<(), Fault> {
        let failed = failure(run).filter(|(failed, _)| *failed == episode);
        if let Some((_, fault)) = failed.as_ref().filter(|_| old.reason == Reason::Error) {
            return self.stop_at_error(run, episode, fault);
        }
        let line = old.stack.calls.first().map_or(Goal::Nothing, |(call, _)| Goal::Line(call.place.clone()));
        for first in [old.event, 0] {
            if let Some(hit) =
                Scan::new(first..MOST_EVENTS, line.clone(), &[], false).run(run, &mut self.past, episode)?.0
            {
                self.stop_at(run, Stop::new(episode, hit.event, Reason::Step), None);
                return Ok(());
            }
        }
        self.go_forward(run, episode, 0, Goal::Depth(usize::MAX), Reason::Step)
    }
}
