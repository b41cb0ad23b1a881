//! Notices a value that is nesting without end, such as a chain of closures, before freeing it overflows the stack.
//!
//! Walking every variable would cost a large world as much as a step does, so this looks only at both ends of each list
//! and map. A chain that hides in the middle of wider ones reaches the limit on memory first.

use gamehost_engine::base::limits::COPIED_VALUE_DEPTH;
use rhai::{Dynamic, FnPtr};

const ITEMS_AT_EACH_END: usize = 32;
const MOST_CONTAINERS: usize = 4 * COPIED_VALUE_DEPTH;

pub fn any_too_deep<'a>(mut values: impl Iterator<Item = &'a Dynamic>) -> bool {
    let mut probe = Probe { containers_left: MOST_CONTAINERS };
    values.any(|value| probe.overflows(value, COPIED_VALUE_DEPTH))
}

struct Probe {
    containers_left: usize,
}

impl Probe {
    fn overflows(&mut self, value: &Dynamic, room: usize) -> bool {
        if value.is_shared() {
            // Holding the lock is what ends the walk of a closure that has captured itself.
            value.clone().write_lock::<Dynamic>().is_some_and(|inner| self.overflows(&inner, room))
        } else if let Ok(items) = value.as_array_ref() {
            self.any_overflows(items.iter(), room)
        } else if let Ok(fields) = value.as_map_ref() {
            self.any_overflows(fields.values(), room)
        } else {
            value.read_lock::<FnPtr>().is_some_and(|closure| self.any_overflows(closure.curry().iter(), room))
        }
    }

    fn any_overflows<'a>(
        &mut self,
        mut items: impl DoubleEndedIterator<Item = &'a Dynamic>,
        room: usize,
    ) -> bool {
        let Some(room) = room.checked_sub(1) else { return true };
        let Some(left) = self.containers_left.checked_sub(1) else { return false };
        self.containers_left = left;
        items.by_ref().take(ITEMS_AT_EACH_END).any(|item| self.overflows(item, room))
            || items.rev().take(ITEMS_AT_EACH_END).any(|item| self.overflows(item, room))
    }
}
