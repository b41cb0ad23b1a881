//! The time budget of a handler. The script only counts its calls, and whoever has a clock watches that count, so a
//! script that stays within its budget pays nothing.

use crate::base::playground::worded;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use super::cancel::Cancel;
use super::fault::Fault;
use super::limits::{self, HANDLER_MILLISECONDS};
use super::problem::Problem;

/// A VM stops only between operations. One that is still running this long past its budget is stuck.
const LEAST_PATIENCE: Duration = Duration::from_secs(10);
const PATIENCE_IN_BUDGETS: u32 = 10;

/// With no thread to keep its time, a running script calls `Budget::poll` once in so many operations.
pub const OPERATIONS_A_POLL: Option<u32> = if cfg!(target_family = "wasm") { Some(128) } else { None };

/// Has a clock, and tells each `Watch` how much time has passed.
pub trait Timekeeper: Send + Sync {
    fn keep(&self, watch: Watch);

    /// From any fixed moment.
    fn now(&self) -> Duration;

    /// The chance to advance its watches, for a keeper that has no thread.
    fn poll(&self) {}
}

/// What bounds the time of a game's code.
#[derive(Clone)]
pub struct TimeLimit {
    /// For each handler. 0 runs out only after `cancel`.
    pub milliseconds: u64,
    pub cancel: Cancel,
    pub keeper: Arc<dyn Timekeeper>,
}

/// Makes the VM look at its budget soon. It may be called from another thread.
pub type Alarm = Box<dyn Fn() + Send>;

#[derive(Default)]
struct Shared {
    /// The main file, as messages show it.
    path: PathBuf,
    allowed: Duration,
    cancel: Cancel,
    /// Counts up as each call begins and ends, so it is odd during one.
    call: AtomicU64,
    /// The call that ran out of time.
    expired_call: AtomicU64,
    /// How many calls of `untimed` are running.
    pauses: AtomicU32,
    /// How many budgets a call has beyond its own.
    extra_budgets: AtomicU32,
    is_sampled: AtomicBool,
    samples_due: AtomicU32,
    alarm: Mutex<Option<Alarm>>,
}

impl Shared {
    fn running_call(&self) -> Option<u64> {
        Some(self.call.load(Relaxed)).filter(|call| call % 2 == 1)
    }

    /// A script with no budget gets the usual one once cancelled, or a loop that never ends would ignore that.
    fn allowed_now(&self) -> Option<Duration> {
        let usual = || self.cancel.is_requested().then_some(Duration::from_millis(HANDLER_MILLISECONDS));
        let allowed = self.allowed.saturating_mul(1 + self.extra_budgets.load(Relaxed));
        Some(allowed).filter(|allowed| !allowed.is_zero()).or_else(usual)
    }

    fn problem(&self) -> Problem {
        if self.allowed.is_zero() {
            return Problem::new("this code was interrupted").hint("look for a loop that never ends");
        }
        limits::exceeded("the time taken by this code", format_args!("{} ms", self.allowed.as_millis()))
            .hint(worded("look for a loop that never ends. If the work really is this long, raise `--timeout-ms`", "look for a loop that never ends. If the work really is this long, spread it over several steps"))
    }

    fn stuck(&self) -> Fault {
        let message = format!("{}, in one operation that cannot be stopped", self.problem().message);
        let hint = "look for a sort, search or copy of something huge, and do it in parts";
        Fault::failure(Problem::new(message).hint(hint).within(self.path.display()))
    }

    fn ring(&self) {
        if let Some(alarm) = &*self.alarm.lock().unwrap_or_else(PoisonError::into_inner) {
            alarm();
        }
    }
}

/// A timekeeper's view of one budget.
pub struct Watch {
    budget: Weak<Shared>,
    call: Option<u64>,
    spent: Duration,
}

impl Watch {
    /// Whether its script is gone.
    pub fn is_over(&self) -> bool {
        self.budget.strong_count() == 0
    }

    /// Whether each `advance` takes a sample for a profile, so that they should come every millisecond.
    pub fn is_sampled(&self) -> bool {
        self.budget.upgrade().is_some_and(|budget| budget.is_sampled.load(Relaxed))
    }

    /// Counts `elapsed` against the running call, and stops one that is over. Fails if that has long been in vain.
    pub fn advance(&mut self, elapsed: Duration) -> Result<(), Fault> {
        let Some(budget) = self.budget.upgrade() else { return Ok(()) };
        let call = budget.running_call();
        if call.is_some() && budget.is_sampled.load(Relaxed) {
            budget.samples_due.fetch_add(1, Relaxed);
            budget.ring();
        }
        if call != self.call {
            (self.call, self.spent) = (call, Duration::ZERO);
        } else if budget.pauses.load(Relaxed) == 0 {
            self.spent += elapsed;
        }
        let Some((call, allowed)) = call.zip(budget.allowed_now()) else {
            self.spent = Duration::ZERO;
            return Ok(());
        };
        let Some(overrun) = self.spent.checked_sub(allowed) else { return Ok(()) };
        budget.expired_call.store(call, Relaxed);
        budget.ring();
        if overrun > allowed.saturating_mul(PATIENCE_IN_BUDGETS).max(LEAST_PATIENCE) {
            return Err(budget.stuck());
        }
        Ok(())
    }
}

#[derive(Clone)]
pub struct Budget {
    shared: Arc<Shared>,
    keeper: Arc<dyn Timekeeper>,
}

/// The budget runs until this is dropped.
pub struct Timing<'a>(Option<&'a Shared>);

impl Drop for Timing<'_> {
    fn drop(&mut self) {
        if let Some(budget) = self.0 {
            budget.call.store(budget.call.load(Relaxed) + 1, Relaxed);
        }
    }
}

impl Budget {
    /// For the script at `path`.
    pub fn new(path: PathBuf, limit: &TimeLimit) -> Self {
        let (allowed, cancel) = (Duration::from_millis(limit.milliseconds), limit.cancel.clone());
        let expired_call = u64::MAX.into();
        let shared = Arc::new(Shared { path, allowed, cancel, expired_call, ..Shared::default() });
        limit.keeper.keep(Watch { budget: Arc::downgrade(&shared), call: None, spent: Duration::ZERO });
        Self { shared, keeper: limit.keeper.clone() }
    }

    /// For choices that change only how fast a script runs.
    pub fn now(&self) -> Duration {
        self.keeper.now()
    }

    pub fn poll(&self) {
        self.keeper.poll();
    }

    /// Once this returns, the alarm that it replaced is not running and will not run again.
    pub fn set_alarm(&self, alarm: Option<Alarm>) {
        *self.shared.alarm.lock().unwrap_or_else(PoisonError::into_inner) = alarm;
    }

    /// Starts the budget, unless it is running: calls made inside one `Timing` share it.
    #[inline]
    #[must_use]
    pub fn time(&self) -> Timing<'_> {
        if self.shared.running_call().is_some() {
            return Timing(None);
        }
        self.shared.call.store(self.shared.call.load(Relaxed) + 1, Relaxed);
        Timing(Some(&self.shared))
    }

    /// Runs work whose time is not the script's to answer for.
    pub fn untimed<T>(&self, work: impl FnOnce() -> T) -> T {
        /// A caught panic must not leave the budget paused.
        struct Pause<'a>(&'a Shared);
        impl Drop for Pause<'_> {
            fn drop(&mut self) {
                self.0.pauses.fetch_sub(1, Relaxed);
            }
        }
        self.poll();
        self.shared.pauses.fetch_add(1, Relaxed);
        let _pause = Pause(&self.shared);
        let result = work();
        self.poll();
        result
    }

    /// From now on, each call has this many budgets.
    pub fn stretch(&self, budgets: u32) {
        self.shared.extra_budgets.store(budgets - 1, Relaxed);
    }

    /// Gives `work` one budget of its own, inside a running call. That call's then starts again.
    pub fn afresh<T>(&self, work: impl FnOnce() -> T) -> T {
        let extra_budgets = self.shared.extra_budgets.swap(0, Relaxed);
        self.shared.call.fetch_add(2, Relaxed);
        let result = work();
        self.shared.call.fetch_add(2, Relaxed);
        self.shared.extra_budgets.store(extra_budgets, Relaxed);
        result
    }

    #[inline]
    pub fn has_expired(&self) -> bool {
        self.shared.call.load(Relaxed) == self.shared.expired_call.load(Relaxed)
    }

    pub fn problem(&self) -> Problem {
        self.shared.problem()
    }

    /// Asks for samples for a profile, while a script is running.
    pub fn start_sampling(&self) {
        self.shared.is_sampled.store(true, Relaxed);
    }

    /// How many samples have been asked for since the last call.
    #[inline]
    pub fn take_samples(&self) -> u32 {
        let due = &self.shared.samples_due;
        if due.load(Relaxed) == 0 { 0 } else { due.swap(0, Relaxed) }
    }
}
