//! What is kept from one call to the next. All of it can be worked out again, so losing any changes no result.

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::body::{Body, Kind, Shape};
use super::joint::Joint;
use super::pieces::{Chunk, Figure};
use super::rigid::Rigid;
use crate::assets::Assets;
use crate::base::problem::Result;
use crate::value::{Arg, Stamp, Watch};

/// Roughly a millisecond of work, in corners compared or constraints solved.
const WORK_A_CHECK: usize = 20_000;
const LEAST_ROOM: usize = 1024;

#[derive(Default)]
pub struct Cache {
    pub(super) bodies: Recent<(usize, u64), Rigid>,
    pub(super) joints: Recent<(usize, u64), Rc<Joint>>,
    /// Spaces in which a step changes nothing.
    pub(super) resting: Recent<(usize, u64), ()>,
    /// By a hash of their shapes.
    pub(super) figures: Recent<u64, Rc<Figure>>,
    pub(super) chunks: Recent<u64, Chunk>,
}

/// A map that forgets what has not been used while it filled twice. Each entry has a weight, such as its corners.
pub(super) struct Recent<K, V> {
    newer: RefCell<FxHashMap<K, (V, usize)>>,
    older: RefCell<FxHashMap<K, (V, usize)>>,
    /// Of the newer.
    weight: Cell<usize>,
    room: Cell<usize>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self {
            newer: RefCell::default(),
            older: RefCell::default(),
            weight: Cell::new(0),
            room: Cell::new(LEAST_ROOM),
        }
    }
}

impl<K: Hash + Eq, V: Clone> Recent<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        if let Some((value, _)) = self.newer.borrow().get(key) {
            return Some(value.clone());
        }
        let (key, (value, weight)) = self.older.borrow_mut().remove_entry(key)?;
        self.keep(key, value.clone(), weight);
        Some(value)
    }

    pub fn keep(&self, key: K, value: V, weight: usize) {
        if self.weight.get() >= self.room.get() {
            self.older.replace(self.newer.take());
            self.weight.set(0);
        }
        self.weight.set(self.weight.get() + weight);
        self.newer.borrow_mut().insert(key, (value, weight));
    }

    fn forget(&self, key: &K) {
        self.newer.borrow_mut().remove(key);
        self.older.borrow_mut().remove(key);
    }

    /// So that a step which uses this much finds it all in the next.
    pub fn make_room(&self, weight: usize) {
        self.room.set(self.room.get().max(weight + LEAST_ROOM));
    }
}

/// What a table that can never change is kept under, once `Cache::name` has named it.
pub(super) fn name_of(arg: Arg<'_>) -> Option<(usize, u64)> {
    let Arg::Table(table) = arg else { return None };
    let Stamp { address, version } = table.stamp(Watch::Physics).filter(|_| table.is_frozen())?;
    Some((address, version))
}

impl Cache {
    /// For a table that is about to be kept. A step that is run again with other input numbers its tables as before, so
    /// a dead table may have had this name.
    pub(super) fn name(&self, arg: Arg<'_>) -> Option<(usize, u64)> {
        let Arg::Table(table) = arg else { return None };
        table.is_frozen().then(|| table.watch(Watch::Physics))?;
        let name = name_of(arg)?;
        self.bodies.forget(&name);
        self.joints.forget(&name);
        self.resting.forget(&name);
        Some(name)
    }
}

/// One call from a script, which stops when the script's time is up.
pub struct Work<'a> {
    pub(super) cache: &'a Cache,
    pub(super) assets: &'a Assets,
    unchecked: Cell<usize>,
}

impl<'a> Work<'a> {
    pub fn new(cache: &'a Cache, assets: &'a Assets) -> Self {
        Self { cache, assets, unchecked: Cell::new(0) }
    }

    pub(super) fn figure(&self, shapes: &[Shape]) -> Result<Rc<Figure>> {
        let hash = Figure::hash_of(shapes).0;
        let figure = match self.cache.figures.get(&hash).filter(|known| known.shapes == shapes) {
            Some(known) => known,
            None => {
                let figure = Rc::new(Figure::new(shapes, &|amount| self.spend(amount))?);
                self.cache.figures.keep(hash, figure.clone(), figure.corner_count);
                figure
            }
        };
        self.spend(8 + figure.corner_count).map(|()| figure)
    }

    #[inline]
    pub(super) fn rigid(&self, body: Body) -> Result<Rigid> {
        self.figure(&body.build.shapes).map(|figure| Rigid::new(body, figure))
    }

    #[inline]
    pub(super) fn read_rigid(&self, arg: Arg<'_>) -> Result<Rigid> {
        if let Some(known) = name_of(arg).and_then(|name| self.cache.bodies.get(&name)) {
            return self.spend(known.figure.corner_count).map(|()| known);
        }
        let mut rigid = self.rigid(Body::read(arg)?)?;
        // Its figure has them, and the next body can then use their memory.
        rigid.body.build.shapes = Vec::new();
        // One that moves is a new table in each step.
        let is_still = rigid.body.build.kind == Kind::Static || rigid.body.motion[3..] == [0.0; 3];
        if is_still && let Some(name) = self.cache.name(arg) {
            self.cache.bodies.keep(name, rigid.clone(), rigid.figure.corner_count);
        }
        Ok(rigid)
    }

    /// For work that cannot stop where it is. The next `spend` counts it.
    #[inline]
    pub(super) fn owe(&self, amount: usize) {
        self.unchecked.set(self.unchecked.get() + amount);
    }

    /// Every loop whose length a script decides calls this.
    #[inline]
    pub(super) fn spend(&self, amount: usize) -> Result<()> {
        self.owe(amount);
        if self.unchecked.get() < WORK_A_CHECK {
            return Ok(());
        }
        self.unchecked.set(0);
        self.assets.check_time()
    }
}
