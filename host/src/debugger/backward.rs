//! Going back, and printing what a new log message would have. Either may run a long game again, so each does a little at a
//! time.

use gamehost_engine::base::fault::Fault;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::past::{Episode, Past};

use super::forward::Found;
use super::scan::{Breakpoint, Goal, MOST_EVENTS, Scan};
use super::{Debugger, News, Reason, State, Stop};
use crate::run::Run;

const SLICE_SECONDS: f64 = 0.03;

/// A step can only run forward from a keyframe. So it takes a stretch of episodes at a time, the latest stretch first, and
/// keeps the last stop in that.
pub struct Search {
    pub from: Stop,
    goal: Goal,
    first: Episode,
    next: Episode,
    /// The one after the stretch.
    end: Episode,
    found: Option<Found>,
}

impl Search {
    /// Says whether there is one.
    fn take_earlier_stretch(&mut self, session: &Session) -> bool {
        let Some(previous) = self.first.previous().filter(|_| self.first != session.first_episode()) else {
            return false;
        };
        self.end = self.first;
        self.first = match session.stretch_before(previous.tick()) {
            _ if self.goal != Goal::Nothing => previous,
            tick if tick == *session.recorded().start() => session.first_episode(),
            tick => Episode::Step(tick + 1),
        };
        self.next = self.first;
        true
    }
}

pub struct Backlog {
    messages: Vec<Breakpoint>,
    next: Episode,
    /// The episode and the event before which it ends.
    end: (Episode, u32),
    past: Past,
    revision: u64,
}

impl Backlog {
    pub fn new(session: &Session, messages: Vec<Breakpoint>, end: (Episode, u32)) -> Self {
        Self {
            messages,
            next: session.first_episode(),
            end,
            past: Past::default(),
            revision: session.revision(),
        }
    }

    /// Says whether there is more.
    fn advance(&mut self, run: &Run, news: &mut Vec<News>) -> bool {
        let (episode, is_last) = (self.next, self.next == self.end.0);
        let events = 0..if is_last { self.end.1 } else { MOST_EVENTS };
        let is_still_true = run.session.as_ref().is_some_and(|session| session.revision() == self.revision);
        let scan = Scan::new(events.clone(), Goal::Nothing, &self.messages, false);
        let Some(Ok((hit, messages))) =
            (is_still_true && !events.is_empty()).then(|| scan.run(run, &mut self.past, episode))
        else {
            return false;
        };
        news.extend(
            messages.into_iter().map(|(_, text)| News::Message(format!("tick {}: {text}", episode.tick()))),
        );
        self.next = episode.next();
        // A message that fails is a hit.
        !is_last && hit.is_none()
    }
}

impl Debugger {
    /// To the line before in this call or its callers, or else to the last breakpoint.
    pub(super) fn go_back(&mut self, run: &mut Run, is_one_line: bool) -> Result<(), Fault> {
        let from = self.stopped()?;
        let goal = if is_one_line { Goal::Depth(from.stack.calls.len().max(1)) } else { Goal::Nothing };
        let (episode, found) = (from.episode, self.find(run, from.episode, 0..from.event, &goal, true)?);
        self.state = State::Searching(
            Search { from, goal, first: episode, next: episode, end: episode, found }.into(),
        );
        Ok(())
    }

    pub(super) fn follow_search(&mut self, run: &mut Run) -> Result<(), Fault> {
        let State::Searching(mut search) = std::mem::replace(&mut self.state, State::Failed) else {
            return Ok(());
        };
        let deadline = run.system.seconds() + SLICE_SECONDS;
        while run.system.seconds() < deadline {
            if search.next != search.end {
                search.found =
                    self.find(run, search.next, 0..MOST_EVENTS, &search.goal, true)?.or(search.found.take());
                search.next = search.next.next();
            } else if let Some((stop, line)) = search.found.take() {
                self.stop_at(run, stop, line);
                return Ok(());
            } else if !run.session.as_ref().is_some_and(|session| search.take_earlier_stretch(session)) {
                let text = Some("This is where the history begins".to_owned());
                self.stop_at(run, Stop { text, ..Stop::new(search.first, 0, Reason::Entry) }, None);
                return Ok(());
            }
        }
        self.state = State::Searching(search);
        Ok(())
    }

    pub(super) fn follow_backlogs(&mut self, run: &Run) {
        let deadline = run.system.seconds() + SLICE_SECONDS;
        while let Some(backlog) = self.backlogs.front_mut().filter(|_| run.system.seconds() < deadline) {
            if !backlog.advance(run, &mut self.news) {
                self.backlogs.pop_front();
            }
        }
    }
}
