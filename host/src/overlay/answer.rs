//! The panel that shows the line behind a value, or the calls behind a pixel.

use gamehost_engine::base::fault::{Call, Place};
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::shortened;
use gamehost_engine::game::DrawCall;
use gamehost_engine::timeline::why::Cause;
use gamehost_engine::timeline::{Mark, Session};
use gamehost_engine::value::Path;

use super::canvas::{ACCENT, Canvas, DIM, LINE, MARGIN, PANEL, TEXT, TEXT_SIZE, WARNING, WELL};
use crate::findings::{Finding, Found};

const LINES_AROUND: u32 = 2;
const MOST_CALLS: usize = 4;
const WIDEST: f32 = 520.0;

#[derive(Clone)]
pub enum Action {
    Close,
    /// The change before this tick's.
    Earlier(Path, u64),
    /// Builds the frame up to this one of its calls.
    Show(usize),
    /// Along the bar of calls.
    Drag,
}

pub struct AnswerPanel {
    finding: Finding,
    /// It is about this moment alone.
    mark: Mark,
    /// For a pick: where that was in the window, and each of the frame's calls.
    spot: Option<Vec2>,
    frame: Vec<DrawCall>,
    /// Among those, the last that is drawn.
    shown: Option<usize>,
    /// Corners and sizes, as last painted. The first is the whole panel's.
    areas: Vec<([Vec2; 2], Option<Action>)>,
}

fn contains([corner, size]: [Vec2; 2], point: Vec2) -> bool {
    (0.0..size.x).contains(&(point.x - corner.x)) && (0.0..size.y).contains(&(point.y - corner.y))
}

impl AnswerPanel {
    pub fn new(finding: Finding, session: &Session, spot: Option<Vec2>, frame: Vec<DrawCall>) -> Self {
        Self { finding, mark: session.mark(), spot, frame, shown: None, areas: Vec::new() }
    }

    pub fn is_about(&self, session: &Session) -> bool {
        self.mark == session.mark()
    }

    /// The number of the last call to draw.
    pub fn last_call(&self) -> Option<u32> {
        Some(self.frame.get(self.shown?)?.number)
    }

    fn calls(&self) -> &[Call] {
        match (&self.finding.found, self.shown) {
            (Found::Why(_, why), _) => &why.calls,
            (_, Some(shown)) => &self.frame[shown].calls,
            (Found::Pick(calls), None) => calls.first().map_or(&[], |call| &call.calls),
            _ => &[],
        }
    }

    /// The line that it shows.
    pub fn place(&self) -> Option<&Place> {
        self.calls().first().map(|call| &call.place)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.areas.first().is_some_and(|(area, _)| contains(*area, point))
    }

    pub fn action_at(&self, point: Vec2) -> Option<Action> {
        self.areas.iter().rev().find(|(area, _)| contains(*area, point))?.1.clone()
    }

    pub fn show(&mut self, call: usize) {
        self.shown = self.frame.len().checked_sub(1).map(|last| call.min(last));
    }

    pub fn nudge(&mut self, calls: isize) {
        self.show(self.shown.unwrap_or(self.frame.len().saturating_sub(1)).saturating_add_signed(calls));
    }

    pub fn drag(&mut self, point: Vec2) {
        if let Some(([corner, size], _)) =
            self.areas.iter().find(|(_, action)| matches!(action, Some(Action::Drag)))
        {
            self.show(((point.x - corner.x) / size.x * self.frame.len() as f32) as usize);
        }
    }

    /// It keeps within `room` at the left, and clear of the pixel that was picked.
    pub fn paint(&mut self, canvas: &mut Canvas<'_>, room: f32, top: f32, bottom: f32) {
        let width = room.min(WIDEST) - 2.0 * MARGIN;
        let height = self.paint_at(&mut canvas.measuring(), Vec2::ZERO, width);
        let is_low = self.spot.is_none_or(|spot| spot.y < (top + bottom) / 2.0);
        let corner = vec2(MARGIN, if is_low { (bottom - height - MARGIN).max(top) } else { top + MARGIN });
        if let Some(spot) = self.spot {
            canvas.rect(spot.x - 8.0, spot.y - 1.0, 16.0, 2.0, WARNING);
            canvas.rect(spot.x - 1.0, spot.y - 8.0, 2.0, 16.0, WARNING);
        }
        canvas.rect(corner.x, corner.y, width, height, PANEL);
        self.paint_at(canvas, corner, width);
        self.areas.insert(0, ([corner, vec2(width, height)], None));
    }

    /// Gives its height.
    fn paint_at(&mut self, canvas: &mut Canvas<'_>, corner: Vec2, width: f32) -> f32 {
        let (left, inner, mut areas) = (corner.x + MARGIN, width - 2.0 * MARGIN, Vec::new());
        let cross = vec2(corner.x + width - 2.5 * MARGIN, corner.y);
        canvas.label("×", cross.x + 6.0, cross.y + MARGIN / 2.0, DIM);
        let line = |canvas: &mut Canvas<'_>, text: &str, y, color| {
            canvas.paragraph(text, vec2(left, y), inner - MARGIN, TEXT_SIZE, color).max(y + LINE)
        };
        let mut y = corner.y + MARGIN;
        match &self.finding.found {
            Found::Why(path, why) => {
                y = line(canvas, &self.finding.headline(path, why), y, TEXT);
                y = self.paint_source(canvas, vec2(left, y + 4.0), inner);
                let stack = self.finding.files.stack(&why.calls).into_iter().take(MOST_CALLS);
                y = stack.chain(self.finding.start_of(why)).fold(y, |y, text| line(canvas, &text, y, DIM));
                if let Some(earlier) = why.tick.checked_sub(1).filter(|_| why.cause != Cause::Unknown) {
                    let end = canvas.label("The change before this", left, y + 4.0, ACCENT);
                    areas.push((
                        [vec2(left, y), vec2(end - left, LINE + 8.0)],
                        Some(Action::Earlier(path.clone(), earlier)),
                    ));
                    y += LINE + 4.0;
                }
            }
            Found::Pick(calls) => {
                y = line(
                    canvas,
                    if calls.is_empty() { "No call drew there" } else { "Drawn by, from the top down" },
                    y,
                    TEXT,
                );
                for call in calls.iter().take(MOST_CALLS) {
                    let end = canvas.label(call.function, left, y, ACCENT);
                    canvas.label(&self.finding.line_of(&call.calls).0, end + MARGIN, y, DIM);
                    let place = self.frame.iter().position(|known| known.number == call.number);
                    areas.push(([vec2(left, y), vec2(inner, LINE)], place.map(Action::Show)));
                    y += LINE;
                }
                y = self.paint_source(canvas, vec2(left, y + 4.0), inner);
                if let Some(last) = self.frame.len().checked_sub(1) {
                    let shown = self.shown.unwrap_or(last);
                    let text = format!(
                        "Call {} of {}: {}. Drag, or Left and Right",
                        shown + 1,
                        last + 1,
                        self.frame[shown].function
                    );
                    y = line(canvas, &text, y, DIM);
                    let reached = inner * (shown + 1) as f32 / (last + 1) as f32;
                    canvas.rect(left, y + 7.0, inner, 6.0, WELL);
                    canvas.rect(left, y + 7.0, reached, 6.0, ACCENT);
                    canvas.rect(left + reached - 3.0, y + 2.0, 6.0, 16.0, TEXT);
                    areas.push(([vec2(left, y), vec2(inner, LINE + MARGIN)], Some(Action::Drag)));
                    y += LINE;
                }
            }
            _ => y = line(canvas, &self.finding.text(), y, TEXT),
        }
        areas.push(([cross, vec2(2.5, 2.5) * MARGIN], Some(Action::Close)));
        self.areas = areas;
        y + MARGIN - corner.y
    }

    /// Gives the y at which it ends.
    fn paint_source(&self, canvas: &mut Canvas<'_>, corner: Vec2, width: f32) -> f32 {
        let Some((file, Some(line))) = self.place().map(|place| (&place.file, place.line)) else {
            return corner.y;
        };
        let text = self.finding.files.text(file).unwrap_or_default();
        let first = line.saturating_sub(LINES_AROUND).max(1);
        let lines: Vec<_> =
            (first..=line + LINES_AROUND).zip(text.lines().skip(first as usize - 1)).collect();
        let indent_of = |code: &str| code.len() - code.trim_start_matches([' ', '\t']).len();
        let indent =
            lines.iter().filter(|(_, code)| !code.trim().is_empty()).map(|(_, code)| indent_of(code)).min();
        let mut y = corner.y;
        for (number, code) in lines {
            let code =
                shortened(code.get(indent.unwrap_or(0)..).unwrap_or_default(), 160).replace('\t', "  ");
            let (at, room) = (vec2(corner.x + 4.0 * MARGIN, y), width - 4.0 * MARGIN);
            let height = canvas.measure(&code, TEXT_SIZE, Some(room)).y.max(LINE);
            let color = if number == line { WARNING } else { DIM };
            canvas.rect(corner.x, y, width, height, if number == line { WELL } else { WELL.with_alpha(0.4) });
            canvas.label(&number.to_string(), corner.x + 4.0, y, color);
            canvas.paragraph(&code, at, room, TEXT_SIZE, color);
            y += height;
        }
        y + 4.0
    }
}
