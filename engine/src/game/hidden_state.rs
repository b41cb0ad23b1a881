//! Finding hidden state: a top-level variable or table that a handler changes.
//!
//! Running a step twice misses a value that only `draw` reads or writes, or that changes now and then. So what the
//! files keep is compared with how it was when they had loaded.

use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use super::{GameCode, ScriptFunction};
use crate::assets::Assets;
use crate::base::fault::{Fault, Place};
use crate::base::problem::{Problem, shortened};

/// Values compared after each handler. A game that keeps more has them compared in turn.
const VALUES_A_CALL: i64 = 4096;
/// After this many timers and systems in one step, the rest are left for the next look.
const CALLS_A_STEP: u64 = 32;
const MOST_WARNINGS: usize = 20;

/// What a game's files keep outside any function, in parts that are compared one at a time.
pub trait TopLevel {
    fn parts(&self) -> usize;

    /// Compares a part with how it was. Gives the number of values read, and the variable if it has changed.
    fn compare(&mut self, part: usize) -> (usize, Option<Variable>);
}

pub struct Variable {
    pub name: String,
    /// From the variable to what changed, such as `.count`.
    pub path: String,
    /// Where it is declared.
    pub place: Place,
}

/// The warnings of any number of games and threads, one for each variable.
#[derive(Clone, Default)]
pub struct HiddenState(Arc<Mutex<Warnings>>);

#[derive(Default)]
struct Warnings {
    /// Files and variables.
    known: BTreeSet<(String, String)>,
    unsaid: Vec<Fault>,
    /// The versions of games that have been linted, by their files.
    linted: BTreeSet<Vec<(String, Option<u64>)>>,
}

impl HiddenState {
    /// Those found since the last call, in the order of their files and lines.
    pub fn take_warnings(&self) -> Vec<Fault> {
        let mut warnings = std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).unsaid);
        warnings.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
        warnings
    }

    /// Unless there has been one with this `key` in its file.
    fn warn(&self, key: String, warning: Fault) {
        let mut warnings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if warnings.known.len() < MOST_WARNINGS && warnings.known.insert((warning.path.clone(), key)) {
            warnings.unsaid.push(warning);
        }
    }

    fn add(&self, game: &GameCode, Variable { name, path, place }: Variable, handler: Option<&str>) {
        let handler = handler.map_or("a handler".to_owned(), |name| format!("`{name}`"));
        let changed = shortened(&[&*name, &path].concat(), 120);
        let problem = if changed.starts_with("config.actions") {
            Problem::new(format!(
                "warning: {handler} changes `{changed}`, which is read only when the game loads"
            ))
            .hint("rebind an action with `input.bind(action, inputs)`")
        } else {
            Problem::new(format!("warning: {handler} changes `{changed}`, which is outside the world"))
                .hint("keep it in the world, or rewinding, reloading and replays will not restore it. A cache is harmless")
        };
        self.warn(name, game.assets().fault(&place, problem));
    }

    pub(super) fn add_split(&self, game: &GameCode, handler: &ScriptFunction, [a, b]: [String; 2]) {
        let problem = Problem::new(format!(
            "warning: `{a}` and `{b}` were one table, but `thaw` made two copies, and they now differ"
        ))
        .hint("keep it in one place, and refer to it elsewhere by an `id`");
        self.warn("thaw".to_owned(), game.assets().fault(&handler.place, problem));
    }

    pub(super) fn add_lints(&self, assets: &Assets, lint: impl FnOnce() -> Vec<Fault>) {
        if self.0.lock().unwrap_or_else(PoisonError::into_inner).linted.insert(assets.hashes()) {
            for warning in lint() {
                self.warn(format!("{}{:?}", warning.problem.message, warning.source_line), warning);
            }
        }
    }
}

pub(super) struct Watcher {
    top_level: Box<dyn TopLevel>,
    /// Those that have not changed yet, in the order in which they are due.
    parts: VecDeque<usize>,
    /// Values that may still be read. A large table leaves a debt.
    allowance: i64,
    /// Whether every part has been compared since the last handler began.
    is_up_to_date: bool,
}

impl Watcher {
    pub(super) fn new(top_level: Box<dyn TopLevel>) -> Self {
        Self { parts: (0..top_level.parts()).collect(), top_level, allowance: 0, is_up_to_date: true }
    }

    /// Goes on from where it stopped, for at most one lap.
    fn look(&mut self, allowance: i64) -> Vec<Variable> {
        self.allowance = self.allowance.min(0) + allowance;
        let (mut changed, mut left) = (Vec::new(), self.parts.len());
        while left > 0
            && self.allowance > 0
            && let Some(part) = self.parts.pop_front()
        {
            let (values, variable) = self.top_level.compare(part);
            self.allowance -= 1 + values as i64;
            left -= 1;
            match variable {
                Some(variable) => changed.push(variable),
                None => self.parts.push_back(part),
            }
        }
        self.is_up_to_date = left == 0;
        changed
    }
}

impl GameCode {
    /// Looks for what `handler` has just changed. With none, it looks at everything.
    #[inline]
    pub(super) fn watch(&self, handler: Option<&str>) {
        let (Some(watcher), Some(hidden_state)) = (&self.watcher, &self.options.hidden_state) else { return };
        let mut watcher = watcher.borrow_mut();
        let was_up_to_date = std::mem::take(&mut watcher.is_up_to_date);
        let allowance = match handler {
            None if was_up_to_date => return,
            None => i64::MAX,
            Some(_) if self.context().calls > CALLS_A_STEP => return,
            Some(_) => VALUES_A_CALL,
        };
        for variable in watcher.look(allowance) {
            hidden_state.add(self, variable, handler.filter(|_| was_up_to_date));
        }
    }
}

/// What the looks in turn have not reached yet.
impl Drop for GameCode {
    fn drop(&mut self) {
        self.watch(None);
        if let Some(coverage) = &self.options.coverage {
            self.script.report_coverage(coverage);
        }
    }
}
