//! Keeping scripts' time with no thread: a running script stops now and then to let this look.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gamehost_engine::base::budget::{TimeLimit, Timekeeper, Watch};
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::limits::HANDLER_MILLISECONDS;

struct Clock {
    started: Instant,
    /// With the time of the last look.
    watches: Mutex<(Vec<Watch>, Duration)>,
}

pub fn time_limit() -> TimeLimit {
    let keeper = Arc::new(Clock { started: Instant::now(), watches: Mutex::default() });
    TimeLimit { milliseconds: HANDLER_MILLISECONDS, cancel: Cancel::default(), keeper }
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
