//! What a script language provides.

pub mod probe;
pub mod taints;

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use self::probe::Probe;
use super::function::{ScriptFunction, ScriptFunctions};
use super::language::Language;
use super::{Coverage, TopLevel};
use crate::assets::Assets;
use crate::base::budget::Budget;
use crate::base::extras;
use crate::base::fault::{Fault, Place};
use crate::base::limits::{self, SCRIPT_BYTES};
use crate::base::problem::{Problem, Result};
use crate::base::text;
use crate::game::context::SharedContext;
use crate::game::profile::Profile;
use crate::value::{Arg, Key, Value};

/// A value inside one script's VM, usually a world. Only that script can use it.
pub type ValueRef = Rc<dyn Any>;

#[derive(Clone, Copy)]
pub enum Param<'a> {
    ValueRef(&'a ValueRef),
    Value(&'a Value),
}

/// A game's code, loaded into a VM of its own. The caller times each call.
pub trait Script {
    fn functions(&self) -> ScriptFunctions;

    /// A function that is not among those, by its name in the context's `names`.
    fn function_named(&self, name: &str) -> Option<ScriptFunction>;

    /// What a test file declared with `test`, in order.
    fn tests(&self) -> Vec<ScriptFunction>;

    /// The top-level `config`, which may be nil.
    fn config(&self) -> ValueRef;

    /// Passes as many of `params` as the function declares. The result is not yet checked.
    fn call(&self, function: &ScriptFunction, params: &[Param<'_>]) -> Result<ValueRef, Fault>;

    /// Nothing else holds `world`, so the next call may use it up. Says whether that saves a copy.
    fn give_away(&self, _world: &ValueRef) -> bool {
        false
    }

    /// Makes a value immutable, and says whether a world can hold it. If not, `Value::read_with` can say why.
    fn seal(&self, held: &ValueRef) -> bool;

    fn is_nothing(&self, held: &ValueRef) -> bool;

    fn inspect(&self, held: &ValueRef, reader: &mut dyn FnMut(Arg<'_>) -> Result<()>) -> Result<()>;

    /// A sealed world, with its maps filled in sorted order and its shared tables still shared.
    fn build(&self, value: &Value) -> Result<ValueRef>;

    /// A copy of `world` with each value at its keys, which lead to a place that can take it. It is not yet checked.
    fn set(&self, world: &ValueRef, writes: &[(Vec<Key>, Value)]) -> Result<ValueRef>;

    /// The closure that the last call gave this name and token for. It is not yet checked.
    fn take_closure(&self, name: &str, token: &ValueRef) -> ValueRef;

    /// What to `call` for a sealed closure, which then cannot change what it captured.
    fn closure_function(&self, closure: &ValueRef) -> Option<ScriptFunction>;

    /// A map of sealed values, only to be inspected.
    fn join(&self, fields: &[(&str, &ValueRef)]) -> Result<ValueRef>;

    /// A field of a map that `build` gave, or nothing.
    fn part(&self, whole: &ValueRef, name: &str) -> ValueRef;

    /// Whether the parts of `before` pointed back to it, and `after` is a copy whose parts still do.
    fn is_copy_apart_from_its_parts(&self, _before: &ValueRef, _after: &ValueRef) -> bool {
        false
    }

    /// Fails for code that cannot mean what it says, and gives warnings for code that is unlikely to. A page with a
    /// smaller runtime has only a game that `pack` has checked, and skips this.
    fn lint(&self) -> Result<Vec<Fault>, Fault>;

    /// Adds each of the game's functions, if the runtime `counts_calls`.
    fn report_coverage(&self, coverage: &Coverage);

    fn blend(&self, previous: &ValueRef, world: &ValueRef, alpha: f64) -> Result<ValueRef, Fault>;

    /// An expression, for `eval`.
    fn compile(&self, code: &str) -> Result<ValueRef>;

    fn eval(&self, compiled: &ValueRef, world: &ValueRef) -> Result<ValueRef>;

    /// Those of a file at which a probe can have an event.
    fn lines(&self, file: &str) -> BTreeSet<u32>;

    /// Roughly the bytes that keeping `world` and `closures` costs when `kept` is kept already.
    fn weigh(&self, world: &ValueRef, closures: &[&ValueRef], kept: Option<&ValueRef>) -> usize;

    /// What the game's files keep outside any function, as it is now.
    fn top_level(&self) -> Result<Box<dyn TopLevel>>;

    /// The bytes that the VM holds now.
    fn memory(&self) -> usize;

    /// Frees what is no longer held, in a VM that waits for a collector.
    fn collect_garbage(&self) {}
}

/// What a script runs in.
#[derive(Clone)]
pub struct Runtime {
    /// The file to run, from the game's folder.
    pub main: String,
    pub language: &'static Language,
    pub assets: Rc<Assets>,
    pub context: SharedContext,
    pub budget: Budget,
    pub profile: Option<Rc<RefCell<Profile>>>,
    pub counts_calls: bool,
    pub(super) probe: Rc<RefCell<Option<Rc<Probe>>>>,
}

impl Runtime {
    /// What the script must report to, while there is one.
    #[inline(always)]
    pub fn probe(&self) -> Option<Rc<Probe>> {
        if extras::are_linked() { self.probe.borrow().clone() } else { None }
    }

    /// A script's text, or nothing if there is no such file.
    pub fn source(&self, file: &str) -> Result<Option<String>, Fault> {
        let fault = |line, problem: Problem| self.assets.fault(&Place::new(file, line), problem);
        let Some(bytes) = self.assets.find(file).map_err(|problem| fault(None, problem))? else {
            return Ok(None);
        };
        limits::check_bytes("the script's size", bytes.len() as u64, SCRIPT_BYTES).map_err(|problem| {
            fault(None, problem.hint("keep large data in a file, and read it with `assets.json`"))
        })?;
        let mut text = text::decode(&bytes).map_err(|(line, problem)| fault(Some(line), problem))?;
        if text.starts_with("#!") {
            text.replace_range(..text.find('\n').unwrap_or(text.len()), "");
        }
        Ok(Some(text))
    }

    pub fn main_source(&self) -> Result<String, Fault> {
        self.source(&self.main)?.ok_or_else(|| self.fault(None, self.assets.missing(&self.main)))
    }

    /// A problem in the main file.
    pub fn fault(&self, line: Option<u32>, problem: Problem) -> Fault {
        self.assets.fault(&Place::new(&self.main, line), problem)
    }
}

/// Runs a main file's top level. The engine is handed one, so that it need not know the languages.
pub type Loader = dyn Fn(&Runtime) -> Result<Box<dyn Script>, Fault>;
