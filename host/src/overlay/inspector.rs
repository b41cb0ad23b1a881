//! The world as a tree, with the last step's changes marked.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::problem::shortened;
use gamehost_engine::game::ValueRef;
use gamehost_engine::timeline::Session;
use gamehost_engine::value::{Key, Path};

use super::canvas::{ACCENT, Canvas, DIM, LINE, MARGIN, PANEL, TEXT, WARNING, WELL};
use super::rows::{self, Row};

pub const WIDTH: f32 = 280.0;
const INDENT: f32 = 14.0;

/// Each of the two at the end of the row that the pointer is on.
const BUTTON: f32 = 36.0;

pub enum Button {
    Why(Path),
    Pin(Path),
}

#[derive(Default)]
pub struct Inspector {
    open: BTreeSet<Vec<Key>>,
    /// Those in view.
    rows: Vec<Row>,
    /// What they show, so that a paused game is not read again each frame.
    shown: Option<(ValueRef, Range<usize>)>,
    first_row: usize,
    rows_top: f32,
}

impl Inspector {
    fn row_at(&self, point: Vec2) -> Option<usize> {
        Some(((point.y - self.rows_top) / LINE) as usize)
            .filter(|row| point.y >= self.rows_top && *row < self.rows.len())
    }

    /// `right` is the x at which the panel ends.
    pub fn click(&mut self, point: Vec2, right: f32) -> Option<Button> {
        let row = &self.rows[self.row_at(point)?];
        if point.x >= right - 2.0 * BUTTON {
            let button = if point.x >= right - BUTTON { Button::Why } else { Button::Pin };
            return Some(button(Path::of(&row.keys)));
        }
        if !self.open.remove(&row.keys) {
            self.open.insert(row.keys.clone());
        }
        self.shown = None;
        None
    }

    pub fn scroll(&mut self, notches: f32) {
        self.first_row = self.first_row.saturating_add_signed((-3.0 * notches) as isize);
    }

    fn refresh(&mut self, session: &Session, room: usize) {
        let (now, wanted) = (session.now(), self.first_row..self.first_row + room);
        if self.shown.as_ref().is_some_and(|(world, rows)| Rc::ptr_eq(world, &now.world) && *rows == wanted) {
            return;
        }
        let (rows, count) =
            rows::read(session.game(), [&now.world, &now.previous], &self.open, wanted.clone());
        (self.rows, self.shown) = (rows, Some((now.world.clone(), wanted)));
        if self.first_row > count.saturating_sub(room) {
            self.first_row = count.saturating_sub(room);
            self.refresh(session, room);
        }
    }

    pub fn paint(
        &mut self,
        canvas: &mut Canvas<'_>,
        session: &Session,
        top: f32,
        bottom: f32,
        pointer: Vec2,
    ) {
        let left = canvas.size.x - WIDTH;
        canvas.rect(left, top, WIDTH, bottom - top, PANEL);
        let (sim, mut y) = (&session.now().sim, top + MARGIN);
        for player in sim.players.present() {
            let name = format!("{player}  {}", shortened(&sim.players.name(player), 14));
            let held: Vec<_> = sim.input_of(player).held().iter().map(ToString::to_string).collect();
            let end = canvas.label(&name, left + MARGIN, y, TEXT);
            canvas.label(&shortened(&held.join(" "), 24), end + MARGIN, y, DIM);
            y += LINE;
        }
        let end = canvas.label(&format!("world at tick {}", session.tick()), left + MARGIN, y, ACCENT);
        canvas.label("changed", end + MARGIN, y, WARNING);
        self.rows_top = y + 1.5 * LINE;
        self.refresh(session, ((bottom - self.rows_top) / LINE) as usize);
        for (place, row) in self.rows.iter().enumerate() {
            let (name, depth) = row
                .keys
                .split_last()
                .map_or(("world".to_owned(), 0), |(key, outer)| (key.to_string(), outer.len()));
            let (x, y) = (left + MARGIN + depth as f32 * INDENT, self.rows_top + place as f32 * LINE);
            canvas.label(row.is_open.map_or("", |is_open| if is_open { "−" } else { "+" }), x, y, ACCENT);
            let end = canvas.label(&shortened(&name, 20), x + INDENT, y, DIM);
            canvas.label(&row.summary, end + MARGIN, y, if row.has_changed { WARNING } else { TEXT });
        }
        if let Some(row) = self.row_at(pointer).filter(|_| pointer.x >= left) {
            let (x, y) = (canvas.size.x - 2.0 * BUTTON, self.rows_top + row as f32 * LINE);
            canvas.rect(x, y, 2.0 * BUTTON, LINE, WELL);
            canvas.label("pin", x + MARGIN / 2.0, y, ACCENT);
            canvas.label("why", x + BUTTON + 2.0, y, ACCENT);
        }
    }
}
