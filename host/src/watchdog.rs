//! The time budget of a handler. A thread keeps the time, so that a script that stays within it pays nothing.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError, Weak};
use std::time::Duration;

use crate::fault::Fault;
use crate::interrupt;
use crate::limits::{self, HANDLER_MILLISECONDS};
use crate::problem::Problem;

const PATROL: Duration = Duration::from_millis(25);
pub const SAMPLE_PERIOD: Duration = Duration::from_millis(1);

/// A VM stops only between operations. One that is still running this long past its budget is given up on.
const LEAST_PATIENCE: Duration = Duration::from_secs(10);
const PATIENCE_IN_BUDGETS: u32 = 10;

/// What the program does about a script that cannot be stopped. A library has no right to end its process, so
/// unless this is set the script runs on.
pub static ON_STUCK: OnceLock<fn(Fault) -> !> = OnceLock::new();

/// Makes the VM look at its watchdog soon. It is called from another thread.
pub type Alarm = Box<dyn Fn() + Send>;

#[derive(Default)]
struct Watch {
    /// The main file, as messages show it.
    path: PathBuf,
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

    /// A script with no budget gets the usual one after Ctrl-C, or a loop that never ends would ignore it.
    fn budget_now(&self) -> Option<Duration> {
        let usual = || interrupt::is_requested().then_some(Duration::from_millis(HANDLER_MILLISECONDS));
        Some(self.budget).filter(|budget| !budget.is_zero()).or_else(usual)
    }

    fn problem(&self) -> Problem {
        if self.budget.is_zero() {
            return Problem::new("this code was interrupted").hint("look for a loop that never ends");
        }
        limits::exceeded("the time taken by this code", format_args!("{} ms", self.budget.as_millis()))
            .hint("look for a loop that never ends. If the work really is this long, raise `--timeout-ms`")
    }

    fn stuck(&self) -> Fault {
        let message = format!("{}, in one operation that cannot be stopped", self.problem().message);
        let hint = "look for a sort, search or copy of something huge, and do it in parts";
        Fault::failure(Problem::new(message).hint(hint).within(self.path.display()))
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

impl Patrolled {
    fn visit(&mut self, watch: &Watch) {
        let call = watch.running_call();
        if call != self.call {
            (self.call, self.spent) = (call, Duration::ZERO);
        } else if watch.excuses.load(Relaxed) == 0 {
            self.spent += PATROL;
        }
        let Some((call, budget)) = call.zip(watch.budget_now()) else { return self.spent = Duration::ZERO };
        let Some(overrun) = self.spent.checked_sub(budget) else { return };
        watch.expired_call.store(call, Relaxed);
        watch.ring();
        if let Some(give_up) = ON_STUCK.get()
            && overrun > budget.saturating_mul(PATIENCE_IN_BUDGETS).max(LEAST_PATIENCE)
        {
            give_up(watch.stuck());
        }
    }
}

/// Counts its own rounds instead of reading a clock, so that time spent suspended is not held against a script.
fn patrol() {
    loop {
        std::thread::sleep(PATROL);
        let mut all = PATROLLED.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain_mut(|patrolled| patrolled.watch.upgrade().map(|watch| patrolled.visit(&watch)).is_some());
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
    /// For the script at `path`. A budget of 0 runs out only after Ctrl-C.
    pub fn new(path: PathBuf, milliseconds: u64) -> Self {
        static START: Once = Once::new();
        START.call_once(|| drop(std::thread::spawn(patrol)));
        let watch = Arc::new(Watch { path, budget: Duration::from_millis(milliseconds), ..Watch::default() });
        let patrolled = Patrolled { watch: Arc::downgrade(&watch), call: None, spent: Duration::ZERO };
        PATROLLED.lock().unwrap_or_else(PoisonError::into_inner).push(patrolled);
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

    /// Runs work whose time is not the script's to answer for.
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
        self.0.problem()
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
