//! Runs a game's functions from a tree of our own, in which calls and variables are already resolved and numbers are
//! not boxed. It uses Rhai's scope and values, so anything else is handed to Rhai's tree walker just as it was parsed.
//! So is whatever would fail, which keeps Rhai's errors. Debuggers and the profiler use the walker alone.

mod assigning;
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

use super::entering::running_file;
use super::files::Files;
use super::library;
use super::outcome::{Caller, Compiled, Outcome};
use super::supervisor::Supervisor;
use crate::api::Api;

pub use assigning::add_syntax;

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

/// A file.
struct Unit {
    ast: AST,
    /// What its top level made, which has its imports.
    module: Rc<Module>,
    /// Places in `Program::functions`.
    by_name: FxHashMap<String, Vec<usize>>,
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
        modules: Vec<(AST, Rc<Module>)>,
        files: &Rc<Files>,
        supervisor: &Rc<Supervisor>,
        api: &Rc<Api>,
        is_test: bool,
    ) -> Option<Self> {
        let (mut units, mut functions) = (Vec::new(), Vec::new());
        for (ast, module) in modules {
            let is_import =
                |path: &[ASTNode<'_>]| matches!(path.last(), Some(ASTNode::Stmt(Stmt::Import(..))));
            if !AST::new([], ast.shared_lib().clone()).walk(&mut |path| !is_import(path)) {
                return None;
            }
            let mut by_name = FxHashMap::<_, Vec<_>>::default();
            for definition in ast.iter_fn_def().cloned() {
                if definition.this_type.is_none() {
                    by_name.entry(definition.name.to_string()).or_default().push(functions.len());
                }
                functions.push(Function { definition, unit: units.len(), body: OnceCell::new() });
            }
            units.push(Unit { ast, module, by_name });
        }
        let places = functions.iter().map(|function| Rc::as_ptr(&function.definition)).zip(0..).collect();
        let mut iterators = Engine::new_raw().new_global_runtime_state();
        iterators.push_import("", library::standard());
        let (files, supervisor, api) = (files.clone(), supervisor.clone(), api.clone());
        Some(Self { units, functions, places, iterators, files, supervisor, api, is_test })
    }

    /// One that any call of that name may mean, and not a method of one type.
    fn find(&self, library: &Module, name: &str, parameters: usize) -> Option<usize> {
        let unit = self.units.iter().find(|unit| std::ptr::eq(&**unit.ast.shared_lib(), library))?;
        let mut namesakes = unit.by_name.get(name)?.iter().copied();
        namesakes.find(|place| self.functions[*place].definition.params.len() == parameters)
    }

    /// A pointer's function, if that is in the file that is running. Any other would find its own callees elsewhere.
    fn callee(&self, global: &GlobalRuntimeState, pointer: &FnPtr, arguments: usize) -> Option<Callee> {
        // Rhai reports a captured variable that is in use, though not for every kind of call.
        if pointer.iter_curry().any(Dynamic::is_locked) {
            return None;
        }
        let (name, parameters) = (pointer.fn_name(), pointer.curry().len() + arguments);
        let library = running_file(global)?;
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

impl Compiled for Program {
    fn call(&self, engine: &Engine, ast: &AST, name: &str, args: &mut [Dynamic]) -> Outcome {
        let definition = ast.shared_lib().get_script_fn(name, args.len());
        let function = definition.and_then(|definition| self.places.get(&Rc::as_ptr(definition)));
        let function = *function.ok_or("the game has no such function")?;
        let mut global = engine.new_global_runtime_state();
        global.source = ast.source().map(Into::into);
        global.lib.push(ast.shared_lib().clone());
        let result = Run::new(self, engine, global).call(function, None, args, Position::NONE);
        result.map_err(|error| match *error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => inner,
            _ => error,
        })
    }

    fn caller<'a>(
        &'a self,
        call: &'a NativeCallContext<'_>,
        closure: &'a FnPtr,
        arguments: usize,
    ) -> Option<Caller<'a>> {
        let Callee { function, levels } = self.callee(call.global_runtime_state(), closure, arguments)?;
        let mut run = Run::new(self, call.engine(), call.global_runtime_state().clone());
        run.global.level += levels;
        Some(Box::new(move |args| match args.iter().any(Dynamic::is_locked) {
            true => closure.call_raw(call, None, args),
            false => run.call(function, None, &mut calls::curried(closure, args), call.call_position()),
        }))
    }
}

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
