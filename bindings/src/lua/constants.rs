//! The top-level tables that a world holds.
//!
//! Such a table is frozen where it lies, so that `world.state == STATES.idle`. But one VM runs many moments: a seek
//! goes back to before it was frozen, and a restart or a reload runs `init` again. So each world knows which were
//! frozen on the way to it, and a handler finds exactly those frozen.

use std::cell::RefCell;
use std::rc::Rc;

use gamehost_engine::value::Names;
use mlua::Lua;
use rustc_hash::FxHashMap;

use super::freeze::{self, Constant};
use super::objects::Pinned;

/// A list that shares its tail with those of earlier worlds.
#[derive(Clone, Default)]
pub struct Frozen(Option<Rc<Link>>);

struct Link {
    tables: Vec<Constant>,
    earlier: Frozen,
}

impl Frozen {
    fn links(&self) -> impl Iterator<Item = &Rc<Link>> {
        std::iter::successors(self.0.as_ref(), |link| link.earlier.0.as_ref())
    }
}

/// A link at a time, as a long list would fill the stack.
impl Drop for Frozen {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Rc::into_inner) {
            self.0 = link.earlier.0.take();
        }
    }
}

#[derive(Default)]
pub struct Constants {
    now: RefCell<Frozen>,
    /// Each that was ever frozen, by address, and what keeps them alive.
    known: RefCell<FxHashMap<Option<usize>, Constant>>,
    pins: RefCell<Vec<Pinned>>,
}

impl Constants {
    pub fn now(&self) -> Frozen {
        self.now.borrow().clone()
    }

    /// Adds those that sealing a world has just frozen.
    pub fn add(&self, lua: &Lua, tables: Vec<Constant>) -> mlua::Result<()> {
        if !tables.is_empty() {
            self.remember(lua, &tables)?;
            let earlier = self.now.take();
            self.now.replace(Frozen(Some(Rc::new(Link { tables, earlier }))));
        }
        Ok(())
    }

    /// Leaves only `wanted` frozen.
    #[inline]
    pub fn restore(&self, lua: &Lua, wanted: &Frozen, names: &Names) -> mlua::Result<()> {
        if self.now.borrow().0.as_ref().map(Rc::as_ptr) == wanted.0.as_ref().map(Rc::as_ptr) {
            return Ok(());
        }
        self.known.borrow().values().for_each(Constant::unfreeze);
        self.now.replace(wanted.clone());
        // One that was written meanwhile may hold others.
        let tables = wanted.links().flat_map(|link| &link.tables);
        let frozen: Vec<_> = tables.flat_map(|each| freeze::seal_in_place(&each.slot, names).1).collect();
        self.remember(lua, &frozen)
    }

    fn remember(&self, lua: &Lua, tables: &[Constant]) -> mlua::Result<()> {
        let mut known = self.known.borrow_mut();
        let new: Vec<_> = tables.iter().filter(|each| !known.contains_key(&each.slot.address())).collect();
        if !new.is_empty() {
            let slots = new.iter().map(|each| each.slot.clone()).collect();
            self.pins.borrow_mut().push(Pinned::new(lua, (), |_| slots)?);
            known.extend(new.into_iter().map(|each| (each.slot.address(), each.clone())));
        }
        Ok(())
    }
}
