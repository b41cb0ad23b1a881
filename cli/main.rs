//! The `gamehost` program.

mod args;
mod commands;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: gamehost::CountingAllocator = gamehost::CountingAllocator;

fn main() -> ExitCode {
    #[cfg(windows)]
    gamehost_host::desktop::console::join_parents();
    commands::run_from_arguments()
}
