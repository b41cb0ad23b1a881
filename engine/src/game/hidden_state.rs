//! Finding hidden state: a top-level variable or table that a handler changes.
//!
//! Running a step twice misses a value that only `draw` reads or writes, or that changes now and then. So what the
//! files keep is compared with how it was when they had loaded.

use super::GameCode;
use crate::base::fault::Place;
use crate::base::problem::{Problem, shortened};

/// After this many timers and systems in one step, the rest are looked at together, as the step ends.
const CALLS_A_STEP: u64 = 32;

/// What a game's files keep outside any function.
pub trait TopLevel {
    /// What is no longer as it was when they had loaded. Each is given once, unless it `holds_the_world`.
    fn take_changed(&mut self, has_drawn: bool) -> Vec<Variable>;
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    /// From the variable to what changed, such as `.count`.
    pub path: String,
    /// Where it is declared.
    pub place: Place,
    /// The last handler has put its world there, for the game's other functions to use as a global. That is sound as
    /// long as each handler does, so it needs no warning, though a seek is still checked.
    pub holds_the_world: bool,
}

impl Variable {
    pub fn whole_path(&self) -> String {
        shortened(&[&*self.name, &self.path].concat(), 120)
    }
}

pub(super) struct HiddenState {
    pub top_level: Box<dyn TopLevel>,
    /// In the order found, each variable once.
    pub changed: Vec<Variable>,
}

impl GameCode {
    pub fn has_hidden_state(&self) -> bool {
        self.hidden_state.as_ref().is_some_and(|state| !state.borrow().changed.is_empty())
    }

    pub fn hidden_variables(&self) -> Vec<Variable> {
        self.hidden_state.as_ref().map(|state| state.borrow().changed.clone()).unwrap_or_default()
    }

    #[inline]
    pub(super) fn look_for_changes(&self, handler: &str) {
        if self.context().calls.count <= CALLS_A_STEP {
            self.look(Some(handler));
        }
    }

    #[inline]
    pub(super) fn look_for_late_changes(&self) {
        if self.context().calls.count > CALLS_A_STEP {
            self.look(None);
        }
    }

    fn look(&self, handler: Option<&str>) {
        let (Some(state), Some(warnings)) = (&self.hidden_state, &self.options.warnings) else { return };
        let mut state = state.borrow_mut();
        for variable in state.top_level.take_changed(handler == Some("draw")) {
            let is_known = state
                .changed
                .iter()
                .any(|known| (&known.name, &known.place) == (&variable.name, &variable.place));
            if !variable.holds_the_world {
                // One that held the world may now be wrong because this handler left it alone.
                let problem = warning(&variable, handler.filter(|_| !is_known));
                warnings.add(variable.name.clone(), self.assets().fault(&variable.place, problem));
            }
            state.changed.extend((!is_known).then_some(variable));
        }
    }
}

fn warning(variable: &Variable, handler: Option<&str>) -> Problem {
    let handler = handler.map_or("a handler".to_owned(), |name| format!("`{name}`"));
    let changed = variable.whole_path();
    if changed.starts_with("config.actions") {
        return Problem::new(format!(
            "warning: {handler} changes `{changed}`, which is read only when the game loads"
        ))
        .hint("rebind an action with `input.bind(action, inputs)`");
    }
    Problem::new(format!("warning: {handler} changes `{changed}`, which is outside the world")).hint(
        "keep it in the world, or rewinding, reloading and replays will not restore it. A cache is harmless",
    )
}
