//! Which line made a value. While a probe has these, a language gives each value that it makes a number, in bits that no
//! script reads and that every copy takes along. So the number comes through helpers and copies, into the world.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;

use crate::base::fault::{Call, Place};
use crate::game::Language;
use crate::value::{Arg, Key};

/// 0 is none, and so is any number that this run has not given out.
pub type Taint = u32;

/// A language may give it to the values that were there before the step.
pub const OLD: Taint = 1;
/// A page's Rhai has 15 bits for one.
const MOST: usize = if cfg!(target_pointer_width = "32") { 32_000 } else { 1 << 22 };

#[derive(Clone, PartialEq, Eq, Hash)]
struct Maker {
    caller: Taint,
    function: Rc<str>,
    file: Rc<str>,
    line: u32,
    event: u32,
}

pub struct Taints {
    first: Taint,
    /// Whether each visit to a line has its own.
    tells_events: bool,
    makers: RefCell<Vec<Maker>>,
    numbers: RefCell<FxHashMap<Maker, Taint>>,
    /// By address: what last gave a table its keys, where a table is more than any one value that holds it.
    shapes: RefCell<FxHashMap<usize, Taint>>,
}

impl Taints {
    pub fn new(language: &Language, tells_events: bool) -> Self {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        // Where old values hold whatever bits were there before, each run's numbers lie far from the last ones'.
        let far = || RUNS.fetch_add(1, Ordering::Relaxed).wrapping_mul(0x9E37_79B9) >> 2 | 1 << 31;
        let first = if language.has_stale_taints { far() } else { OLD + 1 };
        let (makers, numbers, shapes) = Default::default();
        Self { first, tells_events, makers, numbers, shapes }
    }

    pub(super) fn add(
        &self,
        caller: Taint,
        function: &Rc<str>,
        file: &Rc<str>,
        line: u32,
        event: u32,
    ) -> Taint {
        let (mut makers, mut numbers) = (self.makers.borrow_mut(), self.numbers.borrow_mut());
        let event = if self.tells_events { event } else { 0 };
        let maker = Maker { caller, function: function.clone(), file: file.clone(), line, event };
        if makers.len() >= MOST {
            return numbers.get(&maker).copied().unwrap_or(0);
        }
        *numbers.entry(maker).or_insert_with_key(|maker| {
            makers.push(maker.clone());
            self.first + makers.len() as Taint - 1
        })
    }

    pub fn has(&self, taint: Taint) -> bool {
        (taint.wrapping_sub(self.first) as usize) < self.makers.borrow().len()
    }

    fn maker(&self, taint: Taint) -> Option<Maker> {
        self.makers.borrow().get(taint.wrapping_sub(self.first) as usize).cloned()
    }

    /// Innermost first.
    pub fn calls(&self, taint: Taint) -> Vec<Call> {
        let makers = std::iter::successors(self.maker(taint), |maker| self.maker(maker.caller));
        let call = |Maker { function, file, line, .. }| Call {
            function: function.to_string(),
            place: Place::new(&file, Some(line)),
        };
        makers.map(call).collect()
    }

    pub fn event(&self, taint: Taint) -> Option<u32> {
        self.maker(taint).filter(|_| self.tells_events).map(|maker| maker.event)
    }

    pub fn shape(&self, address: usize) -> Option<Taint> {
        self.shapes.borrow().get(&address).copied().filter(|taint| self.has(*taint))
    }

    pub fn set_shape(&self, address: usize, taint: Taint) {
        self.shapes.borrow_mut().insert(address, taint);
    }

    /// That of what is at `keys`. A value with none was moved there, so it is then that of the nearest table around it.
    pub fn find(&self, value: Arg<'_>, keys: &[Key]) -> Option<Taint> {
        let Arg::Table(table) = value else { return None };
        let mut inner = None;
        if let Some((key, rest)) = keys.split_first() {
            table.with_field(key, &mut |field| inner = self.find(field, rest));
            inner = inner.or(Some(table.taint(key)).filter(|taint| self.has(*taint)));
        }
        inner.or_else(|| self.shape(table.identity()?))
    }
}
