//! Running one episode again, to find an event in it or to look around at one.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use gamehost_engine::base::fault::{Call, Fault, Place};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::game::probe::{Listener, Local, Probe, Scopes};
use gamehost_engine::timeline::past::{Episode, Past};
use gamehost_engine::timeline::series::is_true;
use gamehost_engine::value::Value;

use crate::run::Run;

/// A loop that never ends must be left at the same event each time, which its budget would not do.
pub const MOST_EVENTS: u32 = 2_000_000;

#[derive(Clone, PartialEq)]
pub struct Breakpoint {
    pub id: u32,
    pub place: Place,
    pub condition: Option<String>,
    /// With expressions between braces. It is printed in place of stopping.
    pub message: Option<String>,
}

/// What to stop at, besides breakpoints.
#[derive(Clone, PartialEq)]
pub enum Goal {
    Nothing,
    /// A line with at most this many calls around it.
    Depth(usize),
    /// A line of another handler than this one.
    AfterHandler(u32),
    Line(Place),
}

#[derive(Clone, Default)]
pub struct Hit {
    pub event: u32,
    pub breakpoints: Vec<u32>,
}

pub struct Scan {
    pub events: Range<u32>,
    pub goal: Goal,
    pub breakpoints: Vec<Breakpoint>,
    /// It goes on to the last hit, and prints no message.
    pub is_backward: bool,
    pub hit: Option<Hit>,
    pub messages: Messages,
}

/// What log messages printed, each with its event.
type Messages = Vec<(u32, String)>;

impl Scan {
    pub fn new(events: Range<u32>, goal: Goal, breakpoints: &[Breakpoint], is_backward: bool) -> Self {
        Self { events, goal, breakpoints: breakpoints.to_vec(), is_backward, hit: None, messages: Vec::new() }
    }

    pub fn run(self, run: &Run, past: &mut Past, episode: Episode) -> Result<(Option<Hit>, Messages), Fault> {
        if self.goal == Goal::Nothing && self.breakpoints.is_empty() {
            return Ok((None, Vec::new()));
        }
        let scan = Rc::new(RefCell::new(self));
        let _ = run.probe(past, episode, &Probe::new(scan.clone(), None))?;
        let scan = &mut *scan.borrow_mut();
        Ok((scan.hit.take(), std::mem::take(&mut scan.messages)))
    }
}

fn is_at(place: &Place, (file, line): &(Rc<str>, u32)) -> bool {
    place.line == Some(*line) && place.file == **file
}

impl Listener for Scan {
    fn line(&mut self, probe: &Probe, scopes: &mut dyn Scopes) -> bool {
        let (event, position, mut breakpoints) = (probe.event(), probe.position(), Vec::new());
        if !self.events.contains(&event) {
            return event < self.events.end;
        }
        for Breakpoint { id, place, condition, message } in
            self.breakpoints.iter().filter(|it| is_at(&it.place, &position))
        {
            let mut eval = |code: &str| probe.eval(scopes, 0, code);
            let outcome =
                condition.as_deref().map_or(Ok(true), |code| eval(code).map(|value| is_true(&value)));
            let outcome = outcome.and_then(|is_met| match message {
                Some(message) if is_met && !self.is_backward => {
                    Ok((false, Some(filled(message, &mut eval)?)))
                }
                _ => Ok((is_met && message.is_none(), None)),
            });
            // Going on would fail the same way each time, and perhaps as slowly.
            let (stops, text) = outcome.unwrap_or_else(|problem| {
                (
                    true,
                    Some(
                        problem
                            .within(format_args!("the breakpoint at {}:{}", place.file, position.1))
                            .to_string(),
                    ),
                )
            });
            breakpoints.extend(stops.then_some(*id));
            self.messages.extend(text.map(|text| (event, text)));
        }
        let has_arrived = match &self.goal {
            Goal::Nothing => false,
            Goal::Depth(depth) => probe.depth() <= *depth,
            Goal::AfterHandler(handler) => probe.handler() != *handler,
            Goal::Line(place) => is_at(place, &position),
        };
        if has_arrived || !breakpoints.is_empty() {
            self.hit = Some(Hit { event, breakpoints });
        }
        self.is_backward || self.hit.is_none()
    }
}

fn filled(message: &str, eval: &mut dyn FnMut(&str) -> Result<Value>) -> Result<String> {
    let (mut text, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('{') {
        let mut depth = 1;
        let Some(end) = after.find(|letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        }) else {
            break;
        };
        let value = eval(&after[..end])?;
        text.extend([before, &value.as_text().map_or_else(|| value.brief(), str::to_owned)]);
        rest = &after[end + 1..];
    }
    Ok(text + rest)
}

/// The calls at an event.
#[derive(Clone, Default)]
pub struct Stack {
    /// Innermost first, each with its latest event.
    pub calls: Vec<(Call, u32)>,
    pub handler: u32,
    /// How many lines the episode has printed so far.
    pub printed: usize,
}

type Look<T> = Box<dyn FnOnce(&Probe, &mut dyn Scopes) -> T>;

struct Visit<T> {
    event: u32,
    look: Option<Look<T>>,
    seen: Option<T>,
}

impl<T> Listener for Visit<T> {
    fn line(&mut self, probe: &Probe, scopes: &mut dyn Scopes) -> bool {
        self.seen = self.look.take_if(|_| probe.event() == self.event).map(|look| look(probe, scopes));
        self.look.is_some()
    }
}

fn visit<T: 'static>(
    run: &Run,
    past: &mut Past,
    (episode, event): (Episode, u32),
    look: Look<T>,
) -> Result<T, Fault> {
    let visit = Rc::new(RefCell::new(Visit { event, look: Some(look), seen: None }));
    let _ = run.probe(past, episode, &Probe::new(visit.clone(), None))?;
    let seen = visit.borrow_mut().seen.take();
    seen.ok_or_else(|| Fault::failure(Problem::new("no line of the game is running here")))
}

pub fn stack_at(run: &Run, past: &mut Past, at: (Episode, u32)) -> Result<Stack, Fault> {
    let is_print = |effect: &&Effect| matches!(effect, Effect::Print(_));
    let look = move |probe: &Probe, _: &mut dyn Scopes| Stack {
        calls: probe.stack(),
        handler: probe.handler(),
        printed: probe.with_context(|context| context.outbox.effects.iter().filter(is_print).count()),
    };
    visit(run, past, at, Box::new(look))
}

pub fn locals_at(run: &Run, past: &mut Past, at: (Episode, u32), level: usize) -> Result<Vec<Local>, Fault> {
    visit(run, past, at, Box::new(move |_, scopes| scopes.locals(level)))
}

pub fn value_at(
    run: &Run,
    past: &mut Past,
    at: (Episode, u32),
    level: usize,
    code: String,
) -> Result<Value, Fault> {
    visit(run, past, at, Box::new(move |probe, scopes| probe.eval(scopes, level, &code)))?
        .map_err(Fault::failure)
}
