//! What has been read from the last few large tables, kept until each changes.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Stamp, Table, Watch};

const KEPT: usize = 8;

pub struct Stamped<T> {
    watcher: Watch,
    /// The last used last.
    entries: RefCell<Vec<(Stamp, Rc<T>)>>,
}

impl<T> Stamped<T> {
    pub fn new(watcher: Watch) -> Self {
        Self { watcher, entries: RefCell::default() }
    }

    pub fn get(&self, table: &dyn Table) -> Option<Rc<T>> {
        let (stamp, mut entries) = (table.stamp(self.watcher)?, self.entries.borrow_mut());
        let place = entries.iter().position(|(known, _)| *known == stamp)?;
        entries[place..].rotate_left(1);
        entries.last().map(|(_, kept)| kept.clone())
    }

    /// Any table inside `table` that was read must have been watched.
    pub fn keep(&self, table: &dyn Table, read: Rc<T>) {
        table.watch(self.watcher);
        let (Some(stamp), mut entries) = (table.stamp(self.watcher), self.entries.borrow_mut()) else {
            return;
        };
        entries.retain(|(known, _)| known.address != stamp.address);
        if entries.len() >= KEPT {
            entries.remove(0);
        }
        entries.push((stamp, read));
    }
}
