//! What the fuzz targets share.

pub mod checks;
pub mod online;

use gamehost_bindings::memory::CountingAllocator;

/// Rhai's memory limit depends on it, as in the real program.
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;
