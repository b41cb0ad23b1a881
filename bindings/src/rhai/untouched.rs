//! Lends the world to a function whose `Reach` is known, at a cost that follows only what it reaches.

use std::cell::Cell;

use gamehost_engine::value::Key;
use rhai::Dynamic;

use super::convert::seal_parts;
use super::pointers::Pointers;

thread_local! {
    static LENT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// All of a sealed world but `paths`.
pub struct Untouched {
    address: usize,
    paths: Vec<Vec<Key>>,
    bytes: usize,
    lent_before: Option<usize>,
}

impl Untouched {
    /// `bytes` is the size of `world`, which is about to be an argument.
    pub fn lend(
        world: &mut Dynamic,
        bytes: usize,
        paths: Vec<Vec<Key>>,
        pointers: &Pointers,
    ) -> Option<Self> {
        let (address, touched) = (address_of(world)?, seal_parts(world, &paths, pointers)?);
        // Rhai walks the whole of an argument twice, unless it is shared.
        *world = world.take().into_shared();
        Some(Self {
            address,
            paths,
            bytes: bytes.saturating_sub(touched),
            lent_before: LENT.replace(Some(address)),
        })
    }

    /// Seals the call's result, and gives its size. One that is wrong, or another map, is left to be checked whole.
    pub fn seal(&self, world: &mut Dynamic, pointers: &Pointers) -> Option<usize> {
        address_of(world).filter(|address| *address == self.address)?;
        Some(self.bytes + seal_parts(world, &self.paths, pointers)?)
    }
}

impl Drop for Untouched {
    fn drop(&mut self) {
        LENT.set(self.lent_before);
    }
}

/// Whether `value` is shared only because it was lent, so that its function may return it without a copy.
pub fn is_lent(value: &Dynamic) -> bool {
    address_of(value).is_some_and(|address| LENT.get() == Some(address))
}

fn address_of(map: &Dynamic) -> Option<usize> {
    Some(std::ptr::from_ref(&*map.as_map_ref().ok()?).addr())
}
