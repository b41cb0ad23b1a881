//! Threads for the rasteriser. Each ends before its frame does.

use std::sync::LazyLock;
use std::thread;

use gamehost_engine::draw::Cores;

/// Each takes time to start, and a frame has only so many bands.
const MOST_THREADS: usize = 4;

static THREADS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS));

/// Nothing where there is only one.
pub fn available() -> Option<Cores> {
    (*THREADS > 1).then_some(run)
}

fn run(work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        for _ in 1..*THREADS {
            // The others do the share of one that cannot start.
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}
