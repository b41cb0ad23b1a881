//! The time budget of a handler. A thread keeps the time, so that a script that stays within it pays nothing.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, Once, PoisonError, Weak};
use std::time::Duration;

use crate::limits;
use crate::problem::Problem;

const PATROL: Duration = Duration::from_millis(25);
pub const SAMPLE_PERIOD: Duration = Duration::from_millis(1);

/// Makes the VM look at its watchdog soon. It is called from another thread.
pub type Alarm = Box<dyn Fn() + Send>;

#[derive(Default)]
struct Watch {
    budget: Duration,
    /// Counts up as each call begins and ends, so it is odd during one.
    call: AtomicU64,
    /// The call that ran out of time.
    expired_call: AtomicU64,
    excuses: AtomicU32,
    samples_due: AtomicU32,
    alarm: Mutex<Option<Alarm>>,
}

impl Watch {
    fn running_call(&self) -> Option<u64> {
        Some(self.call.load(Relaxed)).filter(|call| call % 2 == 1)
    }

    fn ring(&self) {
        self.alarm.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(|alarm| alarm());
    }
}

struct Patrolled {
    watch: Weak<Watch>,
    call: Option<u64>,
    spent: Duration,
}

static PATROLLED: Mutex<Vec<Patrolled>> = Mutex::new(Vec::new());

/// Counts its own rounds instead of reading a clock, so that time spent suspended is not held against a script.
fn patrol() {
    loop {
        std::thread::sleep(PATROL);
        PATROLLED.lock().unwrap_or_else(PoisonError::into_inner).retain_mut(|patrolled| {
            let Some(watch) = patrolled.watch.upgrade() else { return false };
            let call = watch.running_call();
            if call != patrolled.call {
                (patrolled.call, patrolled.spent) = (call, Duration::ZERO);
            } else if watch.excuses.load(Relaxed) == 0 {
                patrolled.spent += PATROL;
            }
            if let Some(call) = call.filter(|_| patrolled.spent >= watch.budget) {
                watch.expired_call.store(call, Relaxed);
                watch.ring();
            }
            true
        });
    }
}

#[derive(Clone)]
pub struct Watchdog(Arc<Watch>);

/// The budget runs until this is dropped.
pub struct Timing<'a>(Option<&'a Watch>);

impl Drop for Timing<'_> {
    fn drop(&mut self) {
        if let Some(watch) = self.0 {
            watch.call.store(watch.call.load(Relaxed) + 1, Relaxed);
        }
    }
}

impl Watchdog {
    /// A budget of 0 never runs out.
    pub fn new(milliseconds: u64) -> Self {
        static START: Once = Once::new();
        let watch = Arc::new(Watch { budget: Duration::from_millis(milliseconds), ..Watch::default() });
        if milliseconds > 0 {
            START.call_once(|| drop(std::thread::spawn(patrol)));
            let patrolled = Patrolled { watch: Arc::downgrade(&watch), call: None, spent: Duration::ZERO };
            PATROLLED.lock().unwrap_or_else(PoisonError::into_inner).push(patrolled);
        }
        Self(watch)
    }

    /// Once this returns, the alarm that it replaced is not running and will not run again.
    pub fn set_alarm(&self, alarm: Option<Alarm>) {
        *self.0.alarm.lock().unwrap_or_else(PoisonError::into_inner) = alarm;
    }

    /// Starts the budget, unless it is running: calls made inside one `Timing` share it.
    #[inline]
    #[must_use]
    pub fn time(&self) -> Timing<'_> {
        if self.0.running_call().is_some() {
            return Timing(None);
        }
        self.0.call.store(self.0.call.load(Relaxed) + 1, Relaxed);
        Timing(Some(&self.0))
    }

    /// Runs work that has budgets of its own.
    pub fn excused<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.excuses.fetch_add(1, Relaxed);
        let result = work();
        self.0.excuses.fetch_sub(1, Relaxed);
        result
    }

    #[inline]
    pub fn has_expired(&self) -> bool {
        self.0.running_call() == Some(self.0.expired_call.load(Relaxed))
    }

    pub fn problem(&self) -> Problem {
        limits::exceeded("the time taken by this code", format_args!("{} ms", self.0.budget.as_millis()))
            .hint("look for a loop that never ends. If the work really is this long, raise `--timeout-ms`")
    }

    /// Asks for a profile sample every `SAMPLE_PERIOD` in which a script is running.
    pub fn start_sampling(&self) {
        let watch = Arc::downgrade(&self.0);
        std::thread::spawn(move || {
            while let Some(watch) = watch.upgrade() {
                if watch.running_call().is_some() {
                    watch.samples_due.fetch_add(1, Relaxed);
                    watch.ring();
                }
                std::thread::sleep(SAMPLE_PERIOD);
            }
        });
    }

    /// How many samples have been asked for since the last call.
    #[inline]
    pub fn take_samples(&self) -> u32 {
        if self.0.samples_due.load(Relaxed) == 0 { 0 } else { self.0.samples_due.swap(0, Relaxed) }
    }
}
