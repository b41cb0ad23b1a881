//! Expressions that are plotted along the timeline.

use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::{Problem, shortened};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::past::Past;
use gamehost_engine::timeline::series::Expression;
use serde::Serialize;

use super::canvas::{ACCENT, Canvas, DIM, ERROR, GOOD, LINE, MARGIN, PANEL, TEXT, TEXT_SIZE, WARNING};
use super::{plot, timeline};
use crate::system::System;

const MOST: usize = 3;
const HEIGHT: f32 = 44.0;
const NOT_A_NUMBER: &str = "is not a number";
/// Of each frame, so that a long history fills in without holding up the window.
const SLICE_SECONDS: f64 = 0.008;

/// The most heights in an `Outline`.
const OUTLINE_POINTS: usize = 200;

/// A pin, for a page to draw.
#[derive(PartialEq, Serialize)]
pub struct Outline {
    code: String,
    /// At the session's tick, or what is wrong.
    value: String,
    /// Evenly spaced over all that is recorded, each from 0 to 1.
    heights: Vec<Option<f32>>,
}

struct Pin {
    code: String,
    expression: Expression,
    past: Past,
    /// The session's revision, and the tick of the first height.
    start: (u64, u64),
    heights: Vec<f64>,
    /// What ended its plot.
    failure: Option<Problem>,
}

impl Pin {
    fn new(code: &str) -> Self {
        let (past, start, heights, failure) = Default::default();
        Self { code: code.to_owned(), expression: Expression::new(code), past, start, heights, failure }
    }

    /// Says whether there was a tick to add.
    fn advance(&mut self, session: &Session) -> bool {
        let start = (session.revision(), *session.recorded().start());
        if start != self.start {
            *self = Self { start, ..Self::new(&self.code) };
        }
        let tick = start.1 + self.heights.len() as u64;
        if self.failure.is_some() || tick > *session.recorded().end() {
            return false;
        }
        let point = self.past.point(session, tick).map_err(|fault| fault.problem.clone());
        match point.and_then(|point| self.expression.at(&point)) {
            Ok(value) => self.heights.push(plot::height_of(&value)),
            Err(problem) => self.failure = Some(problem),
        }
        true
    }

    fn value_at(&self, session: &Session) -> Option<String> {
        let height = self.heights.get(session.tick().checked_sub(self.start.1)? as usize);
        height.filter(|height| !height.is_nan()).map(|height| plot::number_text(*height))
    }

    fn problem(&self) -> Option<String> {
        let problem = self.failure.clone().or_else(|| self.expression.mistake())?;
        Some(problem.to_string().replace('\n', ". "))
    }

    fn outline(&self, session: &Session) -> Outline {
        let (first, last) = session.recorded().into_inner();
        let (ticks, range) = ((last - first + 1) as usize, plot::range_of(&self.heights));
        let points = ticks.min(OUTLINE_POINTS);
        let mut previous = self.heights.first().copied().unwrap_or(0.0);
        let height = |point: usize| {
            let end = ((point + 1) * ticks / points).min(self.heights.len());
            let ((low, high), (least, most)) =
                self.heights.get(point * ticks / points..end).and_then(plot::range_of).zip(range)?;
            // The one that is further from the last point, so that no spike is lost.
            previous = if high - previous > previous - low { high } else { low };
            Some(if most > least { ((previous - least) / (most - least)) as f32 } else { 0.5 })
        };
        let heights = (0..points).map(height).collect();
        let none = || if range.is_none() && !self.heights.is_empty() { NOT_A_NUMBER } else { "" }.to_owned();
        let value = self.problem().or_else(|| self.value_at(session)).unwrap_or_else(none);
        Outline { code: self.code.clone(), value, heights }
    }
}

#[derive(Default)]
pub struct Pins {
    all: Vec<Pin>,
    /// Of the first one's lane, and the x at which each lane's cross starts.
    top: f32,
    cross: f32,
}

impl Pins {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// One that is pinned already is taken down.
    pub fn toggle(&mut self, code: &str) {
        match self.all.iter().position(|pin| pin.code == code) {
            Some(place) => drop(self.all.remove(place)),
            None => self.all.push(Pin::new(code)),
        }
        self.all.drain(..self.all.len().saturating_sub(MOST));
    }

    pub fn follow(&mut self, session: &Session, system: &dyn System) {
        let deadline = system.seconds() + SLICE_SECONDS;
        while self.all.iter_mut().filter_map(|pin| pin.advance(session).then_some(())).count() > 0
            && system.seconds() < deadline
        {}
    }

    pub fn outlines(&self, session: &Session) -> Vec<Outline> {
        self.all.iter().map(|pin| pin.outline(session)).collect()
    }

    pub fn height(&self) -> f32 {
        self.all.len() as f32 * HEIGHT
    }

    /// Says whether it was on a cross.
    pub fn click(&mut self, point: Vec2) -> bool {
        let (lane, down) = (((point.y - self.top) / HEIGHT) as usize, (point.y - self.top) % HEIGHT);
        let is_on_cross = point.x >= self.cross && (0.0..LINE + 4.0).contains(&down) && lane < self.all.len();
        is_on_cross.then(|| self.all.remove(lane)).is_some()
    }

    /// Gives the y of its top.
    pub fn paint(&mut self, canvas: &mut Canvas<'_>, session: &Session, bottom: f32) -> f32 {
        let ((first, last), width) = (session.recorded().into_inner(), canvas.size.x - 2.0 * MARGIN);
        (self.top, self.cross) = (bottom - self.height(), canvas.size.x - 2.5 * MARGIN);
        canvas.rect(0.0, self.top, canvas.size.x, self.height(), PANEL);
        for (lane, (pin, color)) in self.all.iter().zip([ACCENT, GOOD, WARNING]).enumerate() {
            let top = self.top + lane as f32 * HEIGHT + 2.0;
            let area = [vec2(MARGIN, top + LINE), vec2(width, HEIGHT - LINE - 2.0)];
            plot::paint(canvas, &pin.heights, (last - first) as usize + 1, area, color);
            let end = canvas.label(&shortened(&pin.code, 40), MARGIN, top, color) + MARGIN;
            let end = pin.value_at(session).map_or(end, |now| canvas.label(&now, end, top, TEXT) + MARGIN);
            let range = plot::range_of(&pin.heights)
                .map(|range| <[f64; 2]>::from(range).map(plot::number_text).join(" to "));
            match (pin.problem(), range) {
                (Some(problem), _) => canvas.label(&shortened(&problem, 70), end, top, ERROR),
                (_, Some(range)) => canvas.label(
                    &range,
                    self.cross - MARGIN - canvas.measure(&range, TEXT_SIZE, None).x,
                    top,
                    DIM,
                ),
                (_, None) => canvas.label(NOT_A_NUMBER, end, top, DIM),
            };
            canvas.label("×", self.cross + 4.0, top, DIM);
        }
        canvas.rect(
            timeline::x_of(session, canvas.size, session.tick()) - 0.5,
            self.top,
            1.0,
            self.height(),
            TEXT.with_alpha(0.5),
        );
        self.top
    }
}
