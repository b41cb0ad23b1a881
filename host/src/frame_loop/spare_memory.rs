//! A large world's heap grows for some seconds, as its history fills, and the first use of each new page of memory stops
//! the step for a page fault. This takes those faults between frames instead.

use std::hint::black_box;

use gamehost_engine::base::limits::MIB;

/// A smaller heap grows too slowly to matter.
const LARGE_HEAP: usize = 8 * MIB;
/// About what the faults can take, in seconds.
const TIME_NEEDED: f64 = 0.004;
/// Blocks of the size that Lua asks for come from where its next ones will. Together they hold two steps of 10,000 things.
const BLOCK_BYTES: usize = 64 * 1024;
const BLOCKS: usize = 64;
const PAGE_BYTES: usize = 4096;

/// `heap` is the script's bytes, and `idle` the seconds until the next frame.
pub fn touch(heap: usize, idle: f64) {
    // Other allocators may give the memory straight back.
    if cfg!(all(target_os = "linux", target_env = "gnu")) && heap > LARGE_HEAP && idle > TIME_NEEDED {
        black_box([(); BLOCKS].map(|()| touched_block()));
    }
}

fn touched_block() -> Vec<u8> {
    let mut block = Vec::with_capacity(BLOCK_BYTES);
    block.spare_capacity_mut().iter_mut().step_by(PAGE_BYTES).for_each(|byte| _ = byte.write(0));
    block
}
