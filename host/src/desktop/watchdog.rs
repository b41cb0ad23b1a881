//! A thread that keeps scripts' time, for as long as there are scripts.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use gamehost_engine::base::budget::{TimeLimit, Timekeeper, Watch};
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;

const USUAL_PERIOD: Duration = Duration::from_millis(25);
const SAMPLING_PERIOD: Duration = Duration::from_millis(1);

/// What to do about a script that cannot be stopped.
type OnStuck = fn(Fault);

/// Dropping it ends its thread.
pub struct Watchdog(Option<(Sender<Watch>, JoinHandle<()>)>);

impl Watchdog {
    fn start(on_stuck: OnStuck) -> Arc<Self> {
        let (sender, arrivals) = channel();
        let thread = std::thread::Builder::new().name("gamehost watchdog".to_owned());
        let thread = thread.spawn(move || patrol(&arrivals, on_stuck)).expect("a thread can be started");
        Arc::new(Self(Some((sender, thread))))
    }

    /// For a program, which is better ended than hung.
    pub fn that_exits() -> Arc<Self> {
        Self::start(|fault| {
            super::terminal::say(&fault);
            std::process::exit(fault.exit_status().into())
        })
    }

    /// One for all of a process's games. It leaves a stuck script to finish, as a library must not end its process.
    pub fn shared() -> Arc<Self> {
        static RUNNING: Mutex<Weak<Watchdog>> = Mutex::new(Weak::new());
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let watchdog = running.upgrade().unwrap_or_else(|| Self::start(drop));
        *running = Arc::downgrade(&watchdog);
        watchdog
    }
}

/// A limit on the shared watchdog, which nothing cancels.
pub fn time_limit(milliseconds: u64) -> TimeLimit {
    TimeLimit { milliseconds, cancel: Cancel::default(), keeper: Watchdog::shared() }
}

impl Timekeeper for Watchdog {
    fn now(&self) -> Duration {
        static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_ASKED.elapsed()
    }

    fn keep(&self, watch: Watch) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(watch);
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// No wait counts for more than it was meant to last, so that time spent suspended is not held against a script.
fn patrol(arrivals: &Receiver<Watch>, on_stuck: OnStuck) {
    let mut watches: Vec<Watch> = Vec::new();
    let mut waited = Duration::ZERO;
    loop {
        let period = if watches.iter().any(Watch::is_sampled) { SAMPLING_PERIOD } else { USUAL_PERIOD };
        let started = Instant::now();
        match arrivals.recv_timeout(period.saturating_sub(waited)) {
            Ok(watch) => {
                watches.push(watch);
                waited += started.elapsed().min(period);
                if waited < period {
                    continue;
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        waited = Duration::ZERO;
        watches.retain(|watch| !watch.is_over());
        for watch in &mut watches {
            if let Err(fault) = watch.advance(period) {
                on_stuck(fault);
            }
        }
    }
}
