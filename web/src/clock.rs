//! Keeping scripts' time with no thread: a running script stops now and then to let this look.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use gamehost_engine::base::budget::{Timekeeper, Watch};

pub struct Clock {
    started: Instant,
    /// With the time of the last look.
    watches: Mutex<(Vec<Watch>, Duration)>,
}

impl Clock {
    pub fn new() -> Self {
        Self { started: Instant::now(), watches: Mutex::default() }
    }
}

impl Timekeeper for Clock {
    fn keep(&self, watch: Watch) {
        if let Ok(mut watches) = self.watches.lock() {
            watches.0.retain(|watch| !watch.is_over());
            watches.0.push(watch);
        }
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn poll(&self) {
        let Ok(mut watches) = self.watches.lock() else { return };
        let now = self.now();
        let elapsed = now.saturating_sub(std::mem::replace(&mut watches.1, now));
        for watch in &mut watches.0 {
            // A script that polls is not stuck.
            let _ = watch.advance(elapsed);
        }
    }
}
