//! Lends the world to a function whose `Reach` is known, at a cost that follows only what it reaches.

use std::cell::Cell;

use gamehost_engine::value::Key;
use rhai::Dynamic;

use super::convert::seal_parts;
use super::pointers::Pointers;

thread_local! {
    static LENT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// What a call reached of the world that it gave. The next call often reaches the same, and need not weigh it again.
#[derive(Default)]
pub struct Reached {
    paths: Vec<Vec<Key>>,
    bytes: usize,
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
        last: Reached,
        paths: Vec<Vec<Key>>,
        pointers: &Pointers,
    ) -> Option<Self> {
        let address = address_of(world)?;
        let touched = if last.paths == paths { last.bytes } else { seal_parts(world, &paths, pointers)? };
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
    pub fn seal(mut self, world: &mut Dynamic, pointers: &Pointers) -> Option<(usize, Reached)> {
        address_of(world).filter(|address| *address == self.address)?;
        let bytes = seal_parts(world, &self.paths, pointers)?;
        Some((self.bytes + bytes, Reached { paths: std::mem::take(&mut self.paths), bytes }))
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
