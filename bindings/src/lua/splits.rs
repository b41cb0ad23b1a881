//! Noticing that `thaw` has made two copies of a table that the world held in two places, and that they have parted.

use std::cell::{Cell, RefCell};

use gamehost_engine::value::Key;
use rustc_hash::FxHashMap;

use super::freeze;
use super::layout::Slot;

/// Tables that may be visited after each handler. A larger world is looked at less often.
const TABLES_A_CALL: i64 = 256;
const MOST_PAIRS: usize = 16;

type Pair = [Vec<Key>; 2];

#[derive(Default)]
pub struct Splits {
    /// Paths that led to one table, until a handler copied both.
    pairs: RefCell<Vec<Pair>>,
    debt: Cell<i64>,
}

impl Splits {
    pub fn take(&self) -> (Vec<Pair>, i64) {
        (self.pairs.take(), self.debt.get())
    }

    pub fn put(&self, (pairs, debt): (Vec<Pair>, i64)) {
        self.pairs.replace(pairs);
        self.debt.set(debt);
    }

    /// Whether there is nothing to do for this handler.
    pub fn is_resting(&self) -> bool {
        self.debt.set((self.debt.get() - TABLES_A_CALL).max(0));
        self.debt.get() > 0
    }
}

/// After a handler that called `thaw`.
pub fn find((pairs, debt): &mut (Vec<Pair>, i64), before: &Slot, after: &Slot) -> Option<[String; 2]> {
    let mut search = Search::default();
    search.visit(before);
    *debt += search.first_paths.len() as i64;
    for pair in search.shared {
        let is_copied = |path: &Vec<Key>| {
            at(after, path).is_some_and(|new| new.address() != at(before, path).and_then(Slot::address))
        };
        if pair.iter().all(is_copied) && !pairs.contains(&pair) && pairs.len() < MOST_PAIRS {
            pairs.push(pair);
        }
    }
    let mut is_equal = |world, [a, b]: &Pair| Some(equal(at(world, a)?, at(world, b)?, debt));
    let parted = pairs
        .iter()
        .position(|pair| is_equal(before, pair) == Some(true) && is_equal(after, pair) == Some(false))?;
    Some(pairs.remove(parted).map(|keys| {
        let mut path = "world".to_owned();
        keys.iter().for_each(|key| key.append_to(&mut path));
        path
    }))
}

fn at<'a>(world: &'a Slot, path: &[Key]) -> Option<&'a Slot> {
    path.iter().try_fold(world, |slot, key| slot.table()?.get(key)).filter(|slot| slot.table().is_some())
}

fn equal(a: &Slot, b: &Slot, debt: &mut i64) -> bool {
    let Some((one, other)) =
        a.table().zip(b.table()).filter(|(one, _)| freeze::is_sealed(one) && a.address() != b.address())
    else {
        return a.digest() == b.digest();
    };
    *debt += 1;
    // Shared tables could make it endless, and no answer is better than that.
    *debt > 1_000_000
        || (one.entries().count() == other.entries().count()
            && one.entries().all(|(key, value)| {
                Key::read(key.arg())
                    .ok()
                    .and_then(|key| other.get(&key))
                    .is_some_and(|twin| equal(value, twin, debt))
            }))
}

#[derive(Default)]
struct Search {
    /// Each table's key and holder, by address.
    first_paths: FxHashMap<usize, (Slot, usize)>,
    shared: Vec<Pair>,
}

impl Search {
    fn visit(&mut self, holder: &Slot) {
        let Some((table, from)) = holder.table().zip(holder.address()) else { return };
        for (key, value) in table.entries() {
            // What the top level made is a constant, and is meant to be copied.
            let Some(address) = value
                .table()
                .filter(|table| freeze::is_sealed(table) && !value.is_from_loading())
                .and(value.address())
            else {
                continue;
            };
            match self.first_paths.get(&address) {
                None => {
                    self.first_paths.insert(address, (key, from));
                    self.visit(value);
                }
                Some(_) if self.shared.len() >= MOST_PAIRS => {}
                Some((first_key, first_from)) => {
                    let mut pair = [self.path(first_key, *first_from), self.path(&key, from)];
                    pair.sort();
                    // So is what fills many cells of one list.
                    let names = |path: &Vec<Key>| {
                        path.iter()
                            .map(|key| (!matches!(key, Key::Int(_))).then(|| key.clone()))
                            .collect::<Vec<_>>()
                    };
                    self.shared.extend((names(&pair[0]) != names(&pair[1])).then_some(pair));
                }
            }
        }
    }

    fn path(&self, key: &Slot, holder: usize) -> Vec<Key> {
        let mut path =
            self.first_paths.get(&holder).map_or_else(Vec::new, |(key, from)| self.path(key, *from));
        path.extend(Key::read(key.arg()));
        path
    }
}
