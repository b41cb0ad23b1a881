//! The `gamehost` program.

mod args;
mod commands;

use std::process::ExitCode;

use gamehost_bindings::memory::CountingAllocator;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::limits;
use gamehost_host::desktop::signals::cancel_on_signals;
use gamehost_host::desktop::terminal;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    let cancel = Cancel::default();
    cancel_on_signals(&cancel);
    // The window must stay on the main thread, so the stack is swapped rather than a thread started.
    let status = stacker::grow(limits::STACK_BYTES, || commands::run_from_arguments(&cancel));
    ExitCode::from(status.unwrap_or_else(|fault| {
        terminal::say(&fault);
        fault.exit_status()
    }))
}
