//! A value's taint, which Luau copies with it.

#![allow(unsafe_code)]

use gamehost_engine::game::taints::Taint;
use mlua::ffi;
use rustc_hash::FxHashSet;

use super::{RawTable, Slot};
use crate::lua::marks::SEALED;

impl Slot {
    pub fn taint(&self) -> Taint {
        self.third_part
    }

    /// # Safety
    /// It must be a slot of a VM, and nothing may hold a reference to it.
    pub unsafe fn set_taint(slot: *mut Self, taint: Taint) {
        // SAFETY: the caller's promise. The state of a loop is light userdata, which has a use for those bits.
        unsafe {
            if (*slot).tag != ffi::LUA_TLIGHTUSERDATA {
                (*slot).third_part = taint;
            }
        }
    }
}

impl RawTable {
    /// For a table that has just been made, with all the new ones inside it.
    pub fn taint_all(&self, taint: Taint) {
        let (mut waiting, mut seen) = (vec![std::ptr::from_ref(self)], FxHashSet::default());
        while let Some(table) = waiting.pop() {
            // SAFETY: `self` keeps each alive, and each owns this many slots and nodes. The one that Luau shares is nil.
            unsafe {
                let Self { array, array_length, nodes, log2_nodes, .. } = *table;
                let items = (0..array_length as usize).map(|place| array.add(place).cast_mut());
                let fields =
                    (0..1 << log2_nodes).map(|place| (&raw const (*nodes.add(place)).value).cast_mut());
                for slot in items.chain(fields).filter(|slot| (**slot).tag != ffi::LUA_TNIL) {
                    Slot::set_taint(slot, taint);
                    let inner = (*slot).table().filter(|inner| !inner.has(SEALED)).map(std::ptr::from_ref);
                    waiting.extend(inner.filter(|inner| seen.insert(*inner)));
                }
            }
        }
    }
}
