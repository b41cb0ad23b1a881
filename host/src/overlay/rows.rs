//! The inspector's rows, read from a world where it lies. Only those in view cost anything, however large it is.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use gamehost_engine::base::problem::shortened;
use gamehost_engine::game::{GameCode, ValueRef};
use gamehost_engine::value::{Arg, Key, Names, Value};

use super::contents::Contents;

/// Values of one row that are compared with the last step's, where a table's address can vouch for the rest.
const VALUES_COMPARED: usize = 2000;
const DEEPEST_COMPARED: usize = 200;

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
    let mut reader =
        Reader { names, first_index, open, wanted, rows: Vec::new(), count: 0, holders: Vec::new() };
    let _ = game.script().inspect(world, &mut |world| {
        match Contents::of(world, names) {
            Some(table) => reader.add_entries(table, &mut Vec::new()),
            None => reader.add(world, &mut Vec::new()),
        }
        Ok(())
    });
    let _ = game.script().inspect(previous, &mut |previous| {
        for row in &mut reader.rows {
            row.has_changed = digest_at(previous, &row.keys, names, &mut Vec::new()) != Some(row.digest);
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
    /// The addresses of what the row is in.
    holders: Vec<usize>,
}

impl Reader<'_> {
    fn add(&mut self, value: Arg<'_>, keys: &mut Vec<Key>) {
        let (table, is_open) = (Contents::of(value, self.names), self.open.contains(keys));
        if self.wanted.contains(&self.count) {
            let is_open =
                table.filter(|table| table.count() > 0 || table.own_metatable().is_some()).map(|_| is_open);
            let digest = digest(value, self.names, &self.holders);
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

    fn add_entries(&mut self, table: Contents<'_>, keys: &mut Vec<Key>) {
        let inside = self.open.range(keys.clone()..).take_while(|open| open.starts_with(keys));
        let opened: BTreeSet<_> = inside.filter_map(|open| open.get(keys.len())).collect();
        let items = table.items() as i64;
        let fields = if items == 0 { table.keys() } else { Vec::new() };
        self.holders.push(table.address().unwrap_or_default());
        for key in (self.first_index..self.first_index + items)
            .map(Key::Int)
            .chain(fields)
            .chain(table.own_metatable())
        {
            if !self.wanted.contains(&self.count) && !opened.contains(&key) {
                self.count += 1;
                continue;
            }
            keys.push(key.clone());
            table.with_field(&key, &mut |value| self.add(value, keys));
            keys.pop();
        }
        self.holders.pop();
    }

    fn summary(&self, value: Arg<'_>) -> String {
        let rounded = |number: f64| {
            Value::Float(if number.abs() < 1e9 { (number * 1e4).round() / 1e4 } else { number }).brief()
        };
        if let Some(contents) = Contents::of(value, self.names) {
            return shortened(&contents.summary(), 40);
        }
        match Value::read_with(value, "", self.names).unwrap_or_default() {
            Value::Vec2(point) => format!("vec2({}, {})", rounded(point.x.into()), rounded(point.y.into())),
            Value::Float(number) => rounded(number),
            Value::Code(name) => shortened(&name, 40),
            other => shortened(&other.brief(), 40),
        }
    }
}

fn digest_at(value: Arg<'_>, keys: &[Key], names: &Names, holders: &mut Vec<usize>) -> Option<u64> {
    let Some((key, rest)) = keys.split_first() else { return Some(digest(value, names, holders)) };
    let (contents, mut found) = (Contents::of(value, names)?, None);
    holders.push(contents.address().unwrap_or_default());
    contents.with_field(key, &mut |inner| found = digest_at(inner, rest, names, holders));
    found
}

/// A way back to one of its `holders` is not followed, or one change would mark every row of a cycle.
fn digest(value: Arg<'_>, names: &Names, holders: &[usize]) -> u64 {
    fn add(value: Arg<'_>, names: &Names, open: &mut Vec<usize>, left: &mut usize) -> u64 {
        let mut hasher = DefaultHasher::new();
        match (Contents::of(value, names).map(|contents| (contents, contents.address())), value) {
            (Some((_, Some(address))), _) if open.contains(&address) => {}
            (Some((contents, Some(address))), _)
                if contents.count() > *left || open.len() > DEEPEST_COMPARED =>
            {
                address.hash(&mut hasher)
            }
            (Some((contents, address)), _) => {
                *left = left.saturating_sub(contents.count());
                open.push(address.unwrap_or_default());
                let mut sum = 0u64;
                let _ = contents.visit(&mut |key, item| {
                    let (key, item) = (add(key, names, open, left), add(item, names, open, left));
                    sum = sum.wrapping_add((key | 1).wrapping_mul(item));
                    Ok(())
                });
                open.pop();
                (sum, matches!(contents, Contents::Closure(..)).then(|| contents.summary()))
                    .hash(&mut hasher);
            }
            (_, number) if let Ok(number) = number.any_number() => number.to_bits().hash(&mut hasher),
            (_, Arg::Text(text)) => text.hash(&mut hasher),
            (_, other) => Value::read_with(other, "", names).unwrap_or_default().to_json().hash(&mut hasher),
        }
        hasher.finish()
    }
    add(value, names, &mut holders.to_vec(), &mut { VALUES_COMPARED })
}
