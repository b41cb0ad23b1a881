//! What a script language provides.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::TopLevel;
use crate::assets::Assets;
use crate::context::SharedContext;
use crate::fault::{Fault, Place};
use crate::limits::{self, SCRIPT_BYTES};
use crate::problem::{Problem, Result};
use crate::profile::Profile;
use crate::text;
use crate::value::{Arg, Value};
use crate::watchdog::Watchdog;

/// A value inside one script's VM, usually a world. Only that script can use it.
pub type Held = Rc<dyn Any>;

#[derive(Clone, Copy)]
pub enum Param<'a> {
    Held(&'a Held),
    Value(&'a Value),
}

/// A function that the host can call.
#[derive(Clone, Debug)]
pub struct Function {
    /// The script's own number for it.
    pub index: usize,
    pub name: String,
    pub parameters: usize,
    pub place: Place,
}

/// By name: the main file's global functions, and each module's as `module.function`.
pub type Functions = BTreeMap<String, Function>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Lua,
    Rhai,
}

impl Language {
    pub const EXTENSIONS: [(&str, Self); 3] = [("lua", Self::Lua), ("luau", Self::Lua), ("rhai", Self::Rhai)];

    pub fn of(path: &str) -> Option<Self> {
        let (_, extension) = path.rsplit_once('.')?;
        Self::EXTENSIONS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(extension))
            .map(|(_, language)| *language)
    }

    /// Such as `main_test.lua`.
    pub fn is_test_file(path: &str) -> bool {
        Self::of(path).is_some() && path.rsplit_once('.').is_some_and(|(stem, _)| stem.ends_with("_test"))
    }

    pub fn first_index(self) -> i64 {
        i64::from(self == Self::Lua)
    }
}

/// A game's code, loaded into a VM of its own. The caller times each call.
pub trait Script {
    fn functions(&self) -> Functions;

    /// What a test file declared with `test`, in order.
    fn tests(&self) -> Vec<Function>;

    /// The top-level `config`, which may be nil.
    fn config(&self) -> Held;

    /// Passes as many of `params` as the function declares. The result is not yet checked.
    fn call(&self, function: &Function, params: &[Param<'_>]) -> Result<Held, Fault>;

    /// Makes a value immutable, and says whether it is plain data. If not, `Value::read` can say why.
    fn seal(&self, held: &Held) -> bool;

    fn is_nothing(&self, held: &Held) -> bool;

    fn inspect(&self, held: &Held, reader: &mut dyn FnMut(Arg<'_>) -> Result<()>) -> Result<()>;

    /// A sealed world, with its maps filled in sorted order and its shared tables still shared.
    fn build(&self, value: &Value) -> Result<Held>;

    fn blend(&self, previous: &Held, world: &Held, alpha: f64) -> Result<Held, Fault>;

    fn eval(&self, code: &str, world: &Held) -> Result<Held>;

    /// Roughly the bytes that keeping `world` costs when `kept` is kept already.
    fn weigh(&self, world: &Held, kept: Option<&Held>) -> usize;

    /// What the game's files keep outside any function, as it is now.
    fn top_level(&self) -> Result<Box<dyn TopLevel>>;

    /// The bytes that the VM holds now.
    fn memory(&self) -> usize;

    /// Frees what is no longer held, in a VM that waits for a collector.
    fn collect_garbage(&self) {}
}

/// What a script is loaded with.
#[derive(Clone)]
pub struct Setting {
    /// The file to run, from the game's folder.
    pub main: String,
    pub assets: Rc<Assets>,
    pub context: SharedContext,
    pub watchdog: Watchdog,
    pub profile: Option<Rc<RefCell<Profile>>>,
}

impl Setting {
    /// A script's text, or nothing if there is no such file.
    pub fn source(&self, file: &str) -> Result<Option<String>, Fault> {
        let fault = |line, problem: Problem| Fault::at(&self.assets, &Place::new(file, line), problem);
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
        Fault::at(&self.assets, &Place::new(&self.main, line), problem)
    }
}

/// Runs a main file's top level. The host is handed one, so that it need not know the languages.
pub type Loader = fn(&Setting) -> Result<Box<dyn Script>, Fault>;
