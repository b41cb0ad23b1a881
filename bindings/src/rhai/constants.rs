//! A file's top-level constants, as functions read them.

use std::cell::{Cell, RefCell};

use gamehost_engine::value::Stamp;
use rhai::{Array, Dynamic};
use rustc_hash::FxHashMap;

/// A shorter list is not worth knowing.
const LONG_LIST: usize = 16;

thread_local! {
    /// The long lists inside the copies, which can never change: by address, a number that is never used again.
    static LISTS: RefCell<FxHashMap<usize, u64>> = RefCell::default();
    static LAST_NUMBER: Cell<u64> = const { Cell::new(0) };
}

pub fn stamp(list: &Array) -> Option<Stamp> {
    let address = list.as_ptr().addr();
    LISTS.with_borrow(|lists| lists.get(&address).map(|number| Stamp { address, version: *number }))
}

pub struct Constant {
    pub file: String,
    pub value: Dynamic,
    /// Shared copies. A plain clone of a list on each read is 500 times slower, and one of a number would stay
    /// read-only in the list that it is pushed to. A method locks the copy that it runs on, so its callback needs
    /// another.
    copies: Vec<Dynamic>,
    lists: Vec<usize>,
}

impl Constant {
    pub fn new(file: String, value: Dynamic) -> Self {
        Self { file, value, copies: Vec::new(), lists: Vec::new() }
    }

    pub fn read(&mut self) -> Dynamic {
        if let Some(copy) = self.copies.iter().find(|copy| !copy.is_locked()) {
            return copy.clone();
        }
        let copy = self.value.clone().into_read_only();
        self.note_lists(&copy);
        let copy = copy.into_shared();
        self.copies.push(copy.clone());
        copy
    }

    /// What a closure has captured is shared, and can change.
    fn note_lists(&mut self, value: &Dynamic) {
        if value.is_shared() {
            return;
        }
        if let Ok(items) = value.as_array_ref() {
            if items.len() >= LONG_LIST {
                LAST_NUMBER.set(LAST_NUMBER.get() + 1);
                LISTS.with_borrow_mut(|lists| lists.insert(items.as_ptr().addr(), LAST_NUMBER.get()));
                self.lists.push(items.as_ptr().addr());
            }
            items.iter().for_each(|item| self.note_lists(item));
        } else if let Ok(fields) = value.as_map_ref() {
            fields.values().for_each(|item| self.note_lists(item));
        }
    }
}

impl Drop for Constant {
    fn drop(&mut self) {
        // At the end of a thread the map may have gone first.
        let _ = LISTS
            .try_with(|lists| self.lists.iter().for_each(|address| _ = lists.borrow_mut().remove(address)));
    }
}
