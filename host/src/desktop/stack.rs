//! A stack that is deep enough for any script. A window must stay on its thread, so the stack is swapped rather than a
//! thread started.

use gamehost_engine::base::limits::STACK_BYTES;

/// Stays on this one if it is deep already.
#[cfg(not(all(windows, target_arch = "x86_64")))]
pub fn on_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, work)
}

/// On Windows `stacker` commits the whole stack, where this only reserves it.
#[cfg(all(windows, target_arch = "x86_64"))]
pub fn on_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    use std::cell::RefCell;

    thread_local! {
        /// Borrowed for as long as a call is on such a stack.
        static IN_USE: RefCell<()> = const { RefCell::new(()) };
    }
    IN_USE.with(|in_use| {
        let Ok(_held) = in_use.try_borrow_mut() else { return work() };
        let stack = corosensei::stack::DefaultStack::new(STACK_BYTES).expect("addresses can be reserved");
        corosensei::on_stack(stack, work)
    })
}
