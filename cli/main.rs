//! The `gamehost` program.

mod args;
mod commands;

use std::process::ExitCode;

use gamehost_host::memory::CountingAllocator;
use gamehost_host::{interrupt, limits, terminal, watchdog};
use signal_hook::consts::{SIGINT, SIGTERM};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    // The first signal asks for a clean end. A second one ends the process at once.
    for signal in [SIGINT, SIGTERM] {
        let _ =
            signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, interrupt::FLAG.clone());
        let _ = signal_hook::flag::register(signal, interrupt::FLAG.clone());
    }
    let _ = watchdog::ON_STUCK.set(|fault| {
        terminal::say(&fault);
        std::process::exit(fault.exit_status().into())
    });
    // The window must stay on the main thread, so the stack is swapped rather than a thread started.
    let status = stacker::grow(limits::STACK_BYTES, commands::run_from_arguments);
    ExitCode::from(status.unwrap_or_else(|fault| {
        terminal::say(&fault);
        fault.exit_status()
    }))
}
