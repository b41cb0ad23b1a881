//! What a keyframe costs. The walk skips whatever two worlds share, so it too costs only what changed.

use std::collections::HashMap;

use mlua::ffi;
use rustc_hash::FxHashMap;

use super::layout::{RawTable, Slot};
use super::marks::{CONSTANT, SEALED, SHARED};

/// Roughly a closure's head, or a variable.
const SMALL_OBJECT_BYTES: usize = 40;
/// A table up to this size is quicker to search than to index.
const SEARCHED_BYTES: usize = 2048;
/// A list's item is looked for in the old list, past so many that may have been removed.
const MOST_REMOVED: usize = 16;

#[derive(Default)]
struct Scale {
    bytes: usize,
    /// Those that may be met again.
    met: Addresses,
    /// Each with what was in its place.
    waiting: Vec<(Slot, Option<Slot>)>,
}

/// A set of objects, as a bit for each 16 bytes of memory. Those made together lie together, so it stays in the cache.
#[derive(Default)]
struct Addresses(FxHashMap<usize, [u64; 4]>);

impl Addresses {
    /// Says whether it is new.
    fn insert(&mut self, address: usize) -> bool {
        let (word, bit) =
            (&mut self.0.entry(address / 4096).or_default()[address / 1024 % 4], 1 << (address / 16 % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

/// Roughly the bytes of a world and its `closures` that the `old` world does not share.
pub fn weigh(world: &Slot, closures: &[Slot], old: Option<&Slot>) -> usize {
    let mut scale = Scale::default();
    scale.met.insert(old.map_or(0, Slot::identity));
    for (root, old) in [(world, old)].into_iter().chain(closures.iter().map(|closure| (closure, None))) {
        scale.add(root, old);
        while let Some((object, old)) = scale.waiting.pop() {
            scale.look_inside(&object, old.as_ref().and_then(Slot::table));
        }
    }
    scale.bytes
}

impl Scale {
    #[inline(always)]
    fn add(&mut self, new: &Slot, old: Option<&Slot>) {
        if new.tag < ffi::LUA_TSTRING
            || old.is_some_and(|old| old.tag == new.tag && old.identity() == new.identity())
        {
            return;
        }
        self.bytes += new.text_length();
        let has = |mark| match (new.table(), new.closure(), new.variable()) {
            (Some(table), ..) => table.has(mark),
            (_, Some(closure), _) => closure.marks.has(mark),
            (.., variable) => variable.is_some_and(|variable| mark == SEALED || variable.marks.has(mark)),
        };
        // Any other, such as a class, belongs to the code.
        if !has(SEALED) || has(CONSTANT) || (has(SHARED) && !self.met.insert(new.identity())) {
            return;
        }
        match new.table().filter(|table| table.is_leaf()) {
            Some(leaf) => self.bytes += leaf.bytes(),
            None => self.waiting.push((new.clone(), old.cloned())),
        }
    }

    /// A table that the old list has too is shared, though others have come or gone before it.
    fn add_items(&mut self, new: &[Slot], old: &[Slot]) {
        let mut unseen = old;
        for (place, item) in new.iter().enumerate() {
            let is_same = |kept: &Slot| kept.identity() == item.identity();
            let may_be_kept =
                unseen.first().is_some_and(is_same) || item.table().is_some_and(|table| table.has(SHARED));
            match may_be_kept.then(|| unseen.iter().take(MOST_REMOVED + 1).position(is_same)).flatten() {
                Some(removed) => unseen = &unseen[removed + 1..],
                None => self.add(item, old.get(place)),
            }
        }
    }

    fn look_inside(&mut self, object: &Slot, old: Option<&RawTable>) {
        let Some(new) = object.table() else {
            let captured = object.closure().map_or(&[][..], |closure| closure.captured());
            self.bytes += SMALL_OBJECT_BYTES + size_of_val(captured);
            let held = object.variable().map(|variable| variable.value());
            return captured.iter().chain(held).for_each(|part| self.add(part, None));
        };
        self.bytes += new.bytes();
        new.metatable()
            .iter()
            .for_each(|metatable| self.add(metatable, old.and_then(RawTable::metatable).as_ref()));
        self.add_items(new.items(), old.map_or(&[], RawTable::items));
        let name = |key: &Slot| (key.tag, key.digest());
        let mut old_fields: Option<HashMap<_, _>> = None;
        for (key, value) in
            new.fields().filter(|(key, value)| key.tag > ffi::LUA_TSTRING || value.tag >= ffi::LUA_TSTRING)
        {
            let fields =
                || old.into_iter().flat_map(RawTable::fields).map(|(key, value)| (name(&key), value));
            let kept = if old.is_some_and(|old| old.bytes() > SEARCHED_BYTES) {
                old_fields.get_or_insert_with(|| fields().collect()).get(&name(&key)).copied()
            } else {
                fields().find(|(old_name, _)| *old_name == name(&key)).map(|(_, value)| value)
            };
            self.add(value, kept);
            if key.tag > ffi::LUA_TSTRING && kept.is_none() {
                self.add(&key, None);
            }
        }
    }
}
