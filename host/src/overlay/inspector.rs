//! The world as a tree, with the last step's changes marked.

use std::collections::BTreeSet;
use std::rc::Rc;

use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::problem::shortened;
use gamehost_engine::game::ValueRef;
use gamehost_engine::timeline::Session;
use gamehost_engine::value::{Key, Value};

use super::canvas::{ACCENT, Canvas, DIM, LINE, MARGIN, PANEL, TEXT, WARNING};

pub const WIDTH: f32 = 280.0;
const INDENT: f32 = 14.0;
const MOST_ROWS: usize = 5000;

struct Row {
    path: String,
    depth: usize,
    name: String,
    summary: String,
    /// Nothing for a value with no contents to show.
    is_open: Option<bool>,
    has_changed: bool,
}

#[derive(Default)]
pub struct Inspector {
    open: BTreeSet<String>,
    rows: Vec<Row>,
    /// The world that the rows show, so that a paused game is not copied again each frame.
    shown: Option<ValueRef>,
    first_row: usize,
    rows_top: f32,
}

impl Inspector {
    pub fn click(&mut self, point: Vec2) {
        let row = self.rows.get(self.first_row + ((point.y - self.rows_top) / LINE) as usize);
        if let Some(row) = row.filter(|_| point.y >= self.rows_top) {
            if !self.open.remove(&row.path) {
                self.open.insert(row.path.clone());
            }
            self.shown = None;
        }
    }

    pub fn scroll(&mut self, notches: f32) {
        self.first_row = self.first_row.saturating_add_signed((-3.0 * notches) as isize);
    }

    fn refresh(&mut self, session: &Session) {
        let now = session.now();
        if self.shown.replace(now.world.clone()).is_some_and(|shown| Rc::ptr_eq(&shown, &now.world)) {
            return;
        }
        let copy =
            |world| session.game().value(world).unwrap_or_else(|fault| (*fault.problem.message).into());
        let world = copy(&now.world);
        self.rows.clear();
        if world.address().is_none() {
            self.add_rows(
                &Value::map([("world", world)]),
                &Value::map([("world", copy(&now.previous))]),
                "",
                0,
                0,
            );
        } else {
            self.add_rows(&world, &copy(&now.previous), "", 0, session.game().language().first_index);
        }
    }

    fn add_rows(&mut self, value: &Value, previous: &Value, path: &str, depth: usize, first_index: i64) {
        for (key, item) in value.entries(first_index) {
            if self.rows.len() >= MOST_ROWS {
                return;
            }
            let before = match (previous, &key) {
                (Value::List(items), Key::Int(index)) => {
                    usize::try_from(index - first_index).ok().and_then(|place| items.get(place))
                }
                (Value::Map(fields), _) => fields.get(&key),
                _ => None,
            };
            let mut path = path.to_owned();
            key.append_to(&mut path);
            let is_open = item.entries(0).next().map(|_| self.open.contains(&path));
            let name = shortened(&key.to_string(), 20);
            self.rows.push(Row {
                path: path.clone(),
                depth,
                name,
                summary: summary(item),
                is_open,
                has_changed: before != Some(item),
            });
            if is_open == Some(true) {
                self.add_rows(item, before.unwrap_or(&Value::Nil), &path, depth + 1, first_index);
            }
        }
    }

    pub fn paint(&mut self, canvas: &mut Canvas<'_>, session: &Session, top: f32, bottom: f32) {
        self.refresh(session);
        let left = canvas.size.x - WIDTH;
        canvas.rect(left, top, WIDTH, bottom - top, PANEL);
        let end =
            canvas.label(&format!("world at tick {}", session.tick()), left + MARGIN, top + MARGIN, ACCENT);
        canvas.label("changed", end + MARGIN, top + MARGIN, WARNING);
        self.rows_top = top + MARGIN + 1.5 * LINE;
        let room = ((bottom - self.rows_top) / LINE) as usize;
        self.first_row = self.first_row.min(self.rows.len().saturating_sub(room));
        for (place, row) in self.rows.iter().skip(self.first_row).take(room).enumerate() {
            let (x, y) = (left + MARGIN + row.depth as f32 * INDENT, self.rows_top + place as f32 * LINE);
            canvas.label(row.is_open.map_or("", |is_open| if is_open { "−" } else { "+" }), x, y, ACCENT);
            let end = canvas.label(&row.name, x + INDENT, y, DIM);
            canvas.label(&row.summary, end + MARGIN, y, if row.has_changed { WARNING } else { TEXT });
        }
    }
}

fn summary(value: &Value) -> String {
    let rounded = |number: f64| {
        Value::Float(if number.abs() < 1e9 { (number * 1e4).round() / 1e4 } else { number }).brief()
    };
    match value {
        Value::List(items) => format!("list of {}", items.len()),
        Value::Map(fields) => format!("map of {}", fields.len()),
        Value::Vec2(point) => format!("vec2({}, {})", rounded(point.x.into()), rounded(point.y.into())),
        Value::Float(number) => rounded(*number),
        _ => shortened(&value.brief(), 40),
    }
}
