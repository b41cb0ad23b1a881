//! A script's functions, as the engine knows them.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::base::fault::Place;

/// A function that the host can call.
#[derive(Clone, Debug)]
pub struct ScriptFunction {
    /// The script's own number for it.
    pub index: usize,
    pub name: String,
    pub parameters: usize,
    pub place: Place,
    /// The function itself, if a handler made it.
    pub closure: Option<Rc<dyn Any>>,
}

/// By name: the main file's global functions, and each module's as `module.function`.
pub type ScriptFunctions = BTreeMap<String, ScriptFunction>;
