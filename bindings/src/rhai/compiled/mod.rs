//! Runs a game's functions from a tree of our own, in which calls and variables are already resolved and numbers are
//! not boxed. It uses Rhai's scope and values, so anything else is handed to Rhai's tree walker just as it was parsed.
//! So is whatever would fail, which keeps Rhai's errors. Debuggers and the profiler use the walker alone.

mod calls;
mod frame;
mod lowering;
mod node;
mod numbers;
mod paths;

use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{
    AST, ASTNode, Caches, Dynamic, Engine, EvalAltResult, FnPtr, GlobalRuntimeState, Module,
    NativeCallContext, Position, Scope, ScriptFuncDef, Stmt,
};
use rustc_hash::FxHashMap;

use super::files::Files;
use super::library;
use super::outcome::{Outcome, game_of};
use super::supervisor::Supervisor;
use crate::api::Api;

pub struct Program {
    units: Vec<Unit>,
    functions: Vec<Function>,
    /// Places in `functions`, by the address of each definition.
    places: FxHashMap<*const ScriptFuncDef, usize>,
    /// Rhai shows its iterators only to a state that has imported them.
    iterators: GlobalRuntimeState,
    files: Rc<Files>,
    supervisor: Rc<Supervisor>,
    api: Rc<Api>,
    is_test: bool,
}

/// A file's functions, and the module that its top level made, which has its imports.
pub struct Unit {
    pub ast: AST,
    pub module: Rc<Module>,
}

struct Function {
    definition: Rc<ScriptFuncDef>,
    unit: usize,
    /// Made at the first call.
    body: OnceCell<node::Body>,
}

/// One call from the host or from a native function, with all that it calls.
struct Run<'a> {
    program: &'a Program,
    engine: &'a Engine,
    global: GlobalRuntimeState,
    caches: Caches,
    /// Empty ones, kept for their memory.
    scopes: Vec<Scope<'static>>,
}

impl Program {
    /// Nothing if a function has an `import`, since what it calls would then see that module too.
    pub fn new(
        units: Vec<Unit>,
        files: &Rc<Files>,
        supervisor: &Rc<Supervisor>,
        api: &Rc<Api>,
        is_test: bool,
    ) -> Option<Self> {
        let mut functions = Vec::new();
        for (unit, Unit { ast, .. }) in units.iter().enumerate() {
            let is_import =
                |path: &[ASTNode<'_>]| matches!(path.last(), Some(ASTNode::Stmt(Stmt::Import(..))));
            if !AST::new([], ast.shared_lib().clone()).walk(&mut |path| !is_import(path)) {
                return None;
            }
            let function = |definition: &Rc<ScriptFuncDef>| Function {
                definition: definition.clone(),
                unit,
                body: OnceCell::new(),
            };
            functions.extend(ast.iter_fn_def().map(function));
        }
        let places = functions.iter().map(|function| Rc::as_ptr(&function.definition)).zip(0..).collect();
        let mut iterators = Engine::new_raw().new_global_runtime_state();
        iterators.push_import("", library::standard());
        let (files, supervisor, api) = (files.clone(), supervisor.clone(), api.clone());
        Some(Self { units, functions, places, iterators, files, supervisor, api, is_test })
    }

    fn find(&self, library: &Module, name: &str, parameters: usize) -> Option<usize> {
        self.places.get(&Rc::as_ptr(library.get_script_fn(name, parameters)?)).copied()
    }

    /// As `Engine::call_fn`, for a function of one of the units.
    pub fn call(&self, engine: &Engine, ast: &AST, name: &str, args: &mut [Dynamic]) -> Outcome {
        let function =
            self.find(ast.shared_lib(), name, args.len()).ok_or("the game has no such function")?;
        let mut global = engine.new_global_runtime_state();
        global.source = ast.source().map(Into::into);
        global.lib.push(ast.shared_lib().clone());
        let result = Run::new(self, engine, global).call(function, None, args, Position::NONE);
        result.map_err(|error| match *error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => inner,
            _ => error,
        })
    }

    /// A pointer's function, if that is in the file that is running. Any other would find its own callees elsewhere.
    fn callee(&self, global: &GlobalRuntimeState, pointer: &FnPtr, arguments: usize) -> Option<Callee> {
        let (name, parameters) = (pointer.fn_name(), pointer.curry().len() + arguments);
        let library = global.lib.iter().rfind(|library| library.id().is_some())?;
        let function = self.find(library, name, parameters)?;
        // Rhai may look in the first file before it, and counts any further search as a call.
        match Rc::ptr_eq(library, &global.lib[0]) {
            true => Some(Callee { function, levels: 1 }),
            false => global.lib[0]
                .get_script_fn(name, parameters)
                .is_none()
                .then_some(Callee { function, levels: 2 }),
        }
    }
}

#[derive(Clone, Copy)]
struct Callee {
    function: usize,
    levels: usize,
}

impl<'a> Run<'a> {
    fn new(program: &'a Program, engine: &'a Engine, global: GlobalRuntimeState) -> Self {
        let mut caches = Caches::new();
        caches.push_fn_resolution_cache();
        Self { program, engine, global, caches, scopes: Vec::new() }
    }
}

/// What calls a closure, given its arguments.
pub type Caller<'a> = dyn FnMut(&mut [Dynamic]) -> Outcome + 'a;

/// Lends `body` the quickest way for a native function to call `closure` many times, with that many arguments.
pub fn with_caller<T>(
    call: &NativeCallContext<'_>,
    closure: &FnPtr,
    parameters: usize,
    body: impl FnOnce(&mut Caller<'_>) -> T,
) -> T {
    let game = game_of(call).ok();
    let program = game.as_deref().and_then(|game| game.compiled());
    let global = call.global_runtime_state();
    let Some((program, callee)) =
        program.and_then(|program| Some((program, program.callee(global, closure, parameters)?)))
    else {
        return body(&mut |args| closure.call_raw(call, None, args));
    };
    let mut run = Run::new(program, call.engine(), global.clone());
    run.global.level += callee.levels;
    body(&mut |args| {
        run.call(callee.function, None, &mut calls::curried(closure, args), call.call_position())
    })
}
