//! The world as a tree, with the last step's changes marked.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::problem::shortened;
use gamehost_engine::game::ValueRef;
use gamehost_engine::timeline::Session;
use gamehost_engine::value::Key;

use super::canvas::{ACCENT, Canvas, DIM, LINE, MARGIN, PANEL, TEXT, WARNING};
use super::rows::{self, Row};

pub const WIDTH: f32 = 280.0;
const INDENT: f32 = 14.0;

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
    pub fn click(&mut self, point: Vec2) {
        let row = self.rows.get(((point.y - self.rows_top) / LINE) as usize);
        if let Some(row) = row.filter(|_| point.y >= self.rows_top) {
            if !self.open.remove(&row.keys) {
                self.open.insert(row.keys.clone());
            }
            self.shown = None;
        }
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

    pub fn paint(&mut self, canvas: &mut Canvas<'_>, session: &Session, top: f32, bottom: f32) {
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
    }
}
