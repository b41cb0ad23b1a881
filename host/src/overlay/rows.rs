//! The inspector's rows, read from a world where it lies. Only those in view cost anything, however large it is.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use gamehost_engine::base::problem::shortened;
use gamehost_engine::game::{GameCode, ValueRef};
use gamehost_engine::value::{Arg, Key, Names, Shape, Table, Value};

/// Values of one row that are compared with the last step's, where a table's address can vouch for the rest.
const VALUES_COMPARED: usize = 2000;

pub struct Row {
    pub keys: Vec<Key>,
    pub summary: String,
    /// Nothing for a value with no contents to show.
    pub is_open: Option<bool>,
    pub has_changed: bool,
    digest: u64,
}

/// The rows that are `wanted`, and how many there are in all.
pub fn read(
    game: &GameCode,
    [world, previous]: [&ValueRef; 2],
    open: &BTreeSet<Vec<Key>>,
    wanted: Range<usize>,
) -> (Vec<Row>, usize) {
    let (names, first_index) = (&game.names(), game.language().first_index);
    let mut reader = Reader { names, first_index, open, wanted, rows: Vec::new(), count: 0 };
    let _ = game.script().inspect(world, &mut |world| {
        match reader.contents(world) {
            Some(table) => reader.add_entries(table, &mut Vec::new()),
            None => reader.add(world, &mut Vec::new()),
        }
        Ok(())
    });
    let _ = game.script().inspect(previous, &mut |previous| {
        for row in &mut reader.rows {
            row.has_changed = digest_at(previous, &row.keys, names) != Some(row.digest);
        }
        Ok(())
    });
    (reader.rows, reader.count)
}

struct Reader<'a> {
    names: &'a Names,
    first_index: i64,
    open: &'a BTreeSet<Vec<Key>>,
    wanted: Range<usize>,
    rows: Vec<Row>,
    count: usize,
}

impl Reader<'_> {
    fn contents<'a>(&self, value: Arg<'a>) -> Option<&'a dyn Table> {
        contents(value, self.names)
    }

    fn add(&mut self, value: Arg<'_>, keys: &mut Vec<Key>) {
        let (table, is_open) = (self.contents(value), self.open.contains(keys));
        if self.wanted.contains(&self.count) {
            let is_open = table.filter(|table| table.count() > 0).map(|_| is_open);
            let digest = digest(value, self.names);
            self.rows.push(Row {
                keys: keys.clone(),
                summary: self.summary(value),
                is_open,
                has_changed: false,
                digest,
            });
        }
        self.count += 1;
        if let Some(table) = table.filter(|_| is_open) {
            self.add_entries(table, keys);
        }
    }

    fn add_entries(&mut self, table: &dyn Table, keys: &mut Vec<Key>) {
        let inside = self.open.range(keys.clone()..).take_while(|open| open.starts_with(keys));
        let opened: BTreeSet<_> = inside.filter_map(|open| open.get(keys.len())).collect();
        let items = if is_list(table) { table.count() as i64 } else { 0 };
        let mut fields = Vec::new();
        if items == 0 {
            let _ = table.visit(&mut |key, _| Key::read(key).map(|key| fields.push(key)));
            fields.sort();
        }
        for key in (self.first_index..self.first_index + items).map(Key::Int).chain(fields) {
            if !self.wanted.contains(&self.count) && !opened.contains(&key) {
                self.count += 1;
                continue;
            }
            keys.push(key.clone());
            table.with_field(&key, &mut |value| self.add(value, keys));
            keys.pop();
        }
    }

    fn summary(&self, value: Arg<'_>) -> String {
        let rounded = |number: f64| {
            Value::Float(if number.abs() < 1e9 { (number * 1e4).round() / 1e4 } else { number }).brief()
        };
        if let Some(table) = self.contents(value) {
            return match table.metatable().and_then(|class| self.names.name(class)) {
                Some(class) => shortened(class, 40),
                None => format!("{} of {}", if is_list(table) { "list" } else { "map" }, table.count()),
            };
        }
        match Value::read_with(value, "", self.names).unwrap_or_default() {
            Value::Vec2(point) => format!("vec2({}, {})", rounded(point.x.into()), rounded(point.y.into())),
            Value::Float(number) => rounded(number),
            Value::Code(name) => shortened(&name, 40),
            other => shortened(&other.brief(), 40),
        }
    }
}

/// Nothing for a table that the world holds by its name.
fn contents<'a>(value: Arg<'a>, names: &Names) -> Option<&'a dyn Table> {
    let Arg::Table(table) = value else { return None };
    table.identity().and_then(|address| names.table_name(address)).is_none().then_some(table)
}

fn is_list(table: &dyn Table) -> bool {
    let has_item = |index: usize| {
        let mut is_there = false;
        table.with_field(&Key::Int(index as i64), &mut |_| is_there = true);
        is_there
    };
    match (table.shape(), table.count()) {
        (Shape::Either, count) => count == 0 || (has_item(1) && has_item(count) && !has_item(count + 1)),
        (shape, _) => shape == Shape::List,
    }
}

fn digest_at(value: Arg<'_>, keys: &[Key], names: &Names) -> Option<u64> {
    let Some((key, rest)) = keys.split_first() else { return Some(digest(value, names)) };
    let mut found = None;
    value.with_field(key, &mut |inner| found = digest_at(inner, rest, names));
    found
}

fn digest(value: Arg<'_>, names: &Names) -> u64 {
    fn add(value: Arg<'_>, names: &Names, left: &mut usize) -> u64 {
        let mut hasher = DefaultHasher::new();
        match (contents(value, names), value) {
            (Some(table), _) if let Some(address) = table.identity().filter(|_| table.count() > *left) => {
                address.hash(&mut hasher)
            }
            (Some(table), _) => {
                *left = left.saturating_sub(table.count());
                let mut sum = 0u64;
                let _ = table.visit(&mut |key, item| {
                    sum = sum.wrapping_add((add(key, names, left) | 1).wrapping_mul(add(item, names, left)));
                    Ok(())
                });
                sum.hash(&mut hasher);
            }
            (_, number) if let Ok(number) = number.any_number() => number.to_bits().hash(&mut hasher),
            (_, Arg::Text(text)) => text.hash(&mut hasher),
            (_, other) => Value::read_with(other, "", names).unwrap_or_default().to_json().hash(&mut hasher),
        }
        hasher.finish()
    }
    add(value, names, &mut { VALUES_COMPARED })
}
