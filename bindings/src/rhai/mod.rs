//! A game written in Rhai.

mod aliases;
mod changes;
mod closures;
mod comparisons;
mod compiled;
mod constants;
mod convert;
mod depth;
mod each;
mod entering;
mod errors;
mod files;
mod functions;
mod guards;
mod in_place;
mod library;
mod loading;
mod loop_variables;
mod maths;
mod natives;
mod outcome;
mod outline;
mod pointers;
mod reach;
mod rewrite;
mod sites;
mod statements;
mod stepping;
mod supervisor;
mod syntax;
mod text;
mod tokens;
mod top_level;
mod untouched;
mod view;

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};

use errors::Known;
use files::Files;
use functions::Callable;
use gamehost_engine::base::extras;
use gamehost_engine::base::fault::{Call, Fault};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::{
    Coverage, Hints, Language, Param, Runtime, Script, ScriptFunction, ScriptFunctions, TopLevel, ValueRef,
};
use gamehost_engine::value::{Arg, Code, Key, Value};
use outcome::Game;
use reach::Reach;
use rhai::{AST, CallFnOptions, Dynamic, Engine, FnPtr, Module, Position, Scope, Stmt, StmtBlock};
use rustc_hash::FxHashMap;
use supervisor::Supervisor;
use top_level::RhaiTopLevel;
use untouched::{Reached, Untouched};
use view::View;

use crate::api::Api;
use crate::lints;

pub use library::has_function;
pub use loading::load;
pub use syntax::is_reserved;

pub static LANGUAGE: Language = Language {
    extensions: &["rhai"],
    first_index: 0,
    allows_spare_parameters: false,
    shows_callers: false,
    has_stale_taints: false,
    hints: Hints {
        return_the_world: "end every path through it with the world: an assignment, or an `if` with no `else`, \
                           gives nothing",
        keep_other_fields: "Assigning, as in `world.x = 1`, keeps the other fields, and a new map does not",
        field_or: |map, field, default| format!("{map}.get(\"{field}\") ?? {default}"),
        empty_list: "[]",
        handlers: ["fn init() { #{} }", "fn tick(world, dt) { world }", "fn draw(world) {}"],
        hidden_function: "private fn",
        hidden_config: ("let", "write `const` rather than `let`"),
        config_declaration: ("const", "#{"),
    },
};

/// The host's copy of a value. Scripts get clones of it, unless it has been given away.
struct Kept {
    value: RefCell<Dynamic>,
    /// Its rough size, once it is known to be one that a world can be.
    sealed_bytes: Cell<Option<usize>>,
    reached: Cell<Reached>,
    is_given_away: Cell<bool>,
}

fn keep(value: Dynamic) -> ValueRef {
    Rc::new(Kept {
        value: RefCell::new(value),
        sealed_bytes: Cell::new(None),
        reached: Cell::default(),
        is_given_away: Cell::new(false),
    })
}

fn kept(held: &ValueRef) -> &Kept {
    held.downcast_ref().expect("a world is only given to the script that made it")
}

struct RhaiScript {
    engine: Engine,
    runtime: Runtime,
    game: Rc<Game>,
    files: Rc<Files>,
    supervisor: Rc<Supervisor>,
    main: AST,
    callable: Vec<Callable>,
    /// By a place in `callable`.
    reaches: FxHashMap<usize, Reach>,
    /// Those that are known only by a pointer.
    unlisted: ScriptFunctions,
    functions: ScriptFunctions,
    tests: Vec<ScriptFunction>,
    /// The last world that a call got a copy of. It stands in, in messages, for one that has been given away.
    last_copied: RefCell<Option<Weak<dyn Any>>>,
    api: Rc<Api>,
    /// What the engine has been given of the game's own, each with the name that it is imported as.
    modules: Vec<(Option<String>, Rc<Module>)>,
    probed: OnceCell<loading::Probed>,
}

impl RhaiScript {
    /// What of a sealed world, which is being given away as the first of `args`, the call cannot change.
    fn untouched(
        &self,
        function: &ScriptFunction,
        params: &[Param<'_>],
        args: &mut [Dynamic],
    ) -> Option<Untouched> {
        let Param::ValueRef(world) = params.first()? else { return None };
        let world = Some(kept(world)).filter(|world| world.is_given_away.get())?;
        let bytes = world.sealed_bytes.get()?;
        let paths = self.reaches.get(&function.index)?.paths(args);
        Untouched::lend(args.first_mut()?, bytes, world.reached.take(), paths, &self.game.pointers.borrow())
    }

    fn copy(&self, held: &ValueRef) -> Dynamic {
        convert::copy(&kept(held).value.borrow(), &self.game.pointers.borrow())
    }

    fn known_names(&self, world: Option<&ValueRef>) -> Known<'_> {
        let mut known = self.files.known();
        known.fields = world.map(|world| errors::fields_in(&kept(world).value.borrow())).unwrap_or_default();
        known.names.splice(0..0, self.functions.keys().cloned());
        known
    }

    fn explain(&self, error: &rhai::EvalAltResult, function: &ScriptFunction, params: &[Param<'_>]) -> Fault {
        let is_on_world = matches!(params.first(), Some(Param::ValueRef(_)));
        let known = self.known_names(
            self.last_copied.take().filter(|_| is_on_world).and_then(|world| world.upgrade()).as_ref(),
        );
        let name = if matches!(self.callable[function.index], Callable::Own) { &function.name } else { "" };
        let outer = Call { function: name.to_owned(), place: function.place.clone() };
        let mut error = error;
        // The small script that calls a module's function is not the author's, so its place must not show.
        if let (Callable::Imported(_), rhai::EvalAltResult::ErrorInFunctionCall(_, _, inner, _)) =
            (&self.callable[function.index], error)
        {
            error = inner;
            return errors::fault(
                &self.runtime,
                error,
                &Call { function: function.name.clone(), ..outer },
                &known,
            );
        }
        let fault = errors::fault(&self.runtime, error, &outer, &known);
        match error.unwrap_inner() {
            rhai::EvalAltResult::ErrorAssignmentToConstant(..) | rhai::EvalAltResult::ErrorNonPureMethodCallOnConstant(..)
                if function.closure.is_some() =>
            {
                fault.with_hint("a constant cannot change, and nor can what this closure captured in an earlier step. Keep what changes in the world".to_owned())
            }
            _ => fault,
        }
    }
}

impl Script for RhaiScript {
    fn functions(&self) -> ScriptFunctions {
        self.functions.clone()
    }

    fn function_named(&self, name: &str) -> Option<ScriptFunction> {
        self.unlisted.get(&**self.game.pointers.borrow().names.name(Code::Named(name))?).cloned()
    }

    fn tests(&self) -> Vec<ScriptFunction> {
        self.tests.clone()
    }

    fn config(&self) -> ValueRef {
        keep(self.files.constant("config").unwrap_or_default())
    }

    fn call(&self, function: &ScriptFunction, params: &[Param<'_>]) -> Result<ValueRef, Fault> {
        self.supervisor.begin_call();
        if let Some(Param::ValueRef(world)) = params.first()
            && !kept(world).is_given_away.get()
        {
            self.last_copied.replace(Some(Rc::downgrade(world)));
        }
        let arg = |place: usize| match params.get(place) {
            Some(Param::ValueRef(held)) if kept(held).is_given_away.get() => Ok(kept(held).value.take()),
            Some(Param::ValueRef(held)) => Ok(self.copy(held)),
            Some(Param::Value(value)) => convert::build_within_limit(value, &self.game.pointers.borrow()),
            None => Ok(Dynamic::UNIT),
        };
        let blame = |problem| self.runtime.assets.fault(&function.place, problem);
        let mut args = (0..function.parameters).map(arg).collect::<Result<Vec<_>>>().map_err(blame)?;
        let untouched = self.untouched(function, params, &mut args);
        let probe = self.runtime.probe();
        if probe.as_ref().is_some_and(|probe| probe.taints.is_some()) {
            args.iter_mut().for_each(stepping::taint_as_old);
        }
        let engine = probe.as_ref().map_or(&self.engine, |_| &self.probed().0);
        let call = |ast: &AST, name: &str, mut args: Vec<Dynamic>| match self.game.compiled() {
            Some(program) => program.call(engine, ast, name, &mut args),
            None => {
                let options = CallFnOptions::new().eval_ast(false);
                engine.call_fn_with_options(options, &mut Scope::new(), ast, name, args)
            }
        };
        let result = guards::contained::<Dynamic>(|| match &self.callable[function.index] {
            Callable::Own => call(&self.main, &function.name, args),
            Callable::Imported(ast) => call(ast, functions::IMPORTED, args),
            Callable::Pointer(pointer, ast) => pointer.call(engine, ast, args),
            Callable::Kept => {
                let mut closure = function
                    .closure
                    .as_ref()
                    .map(|closure| kept(closure).value.borrow().clone())
                    .unwrap_or_default();
                pointers::freeze_captured(&mut closure);
                closure.try_cast::<FnPtr>().ok_or("this is no closure")?.call(engine, &self.main, args)
            }
        });
        probe.as_ref().inspect(|probe| probe.unwind_to(0));
        let value = result.map_err(|error| self.explain(&error, function, params))?;
        self.supervisor.end_call().map_err(blame)?;
        let mut value = value.flatten();
        probe.inspect(|probe| self.probed().1.borrow_mut().finish(probe, &mut value));
        let sealed = untouched.and_then(|untouched| untouched.seal(&mut value, &self.game.pointers.borrow()));
        let result = keep(value);
        if let Some((bytes, reached)) = sealed {
            kept(&result).sealed_bytes.set(Some(bytes));
            kept(&result).reached.set(reached);
        }
        Ok(result)
    }

    fn give_away(&self, world: &ValueRef) -> bool {
        // A debugger may look at it during the call.
        kept(world).is_given_away.set(self.runtime.probe().is_none());
        kept(world).is_given_away.get()
    }

    fn seal(&self, held: &ValueRef) -> bool {
        let Kept { value, sealed_bytes, .. } = kept(held);
        let size = sealed_bytes
            .get()
            .or_else(|| convert::seal(&mut value.borrow_mut(), &self.game.pointers.borrow()));
        sealed_bytes.set(size);
        // A timer's closure is sealed too, and is no world.
        if let Some(size) = size.filter(|_| !value.borrow().is_fnptr()) {
            self.supervisor.world_bytes.set(size);
        }
        size.is_some()
    }

    fn is_nothing(&self, held: &ValueRef) -> bool {
        kept(held).value.borrow().is_unit()
    }

    fn inspect(&self, held: &ValueRef, reader: &mut dyn FnMut(Arg<'_>) -> Result<()>) -> Result<()> {
        reader(View::of(&kept(held).value.borrow()).arg())
    }

    fn build(&self, value: &Value) -> Result<ValueRef> {
        let world = keep(convert::build_within_limit(value, &self.game.pointers.borrow())?);
        self.seal(&world);
        Ok(world)
    }

    fn set(&self, world: &ValueRef, writes: &[(Vec<Key>, Value)]) -> Result<ValueRef> {
        let mut world = kept(world).value.borrow().clone();
        for (keys, value) in writes {
            convert::set(&mut world, keys, convert::build_within_limit(value, &self.game.pointers.borrow())?);
        }
        Ok(keep(world))
    }

    fn take_closure(&self, _: &str, token: &ValueRef) -> ValueRef {
        keep(token.downcast_ref::<FnPtr>().cloned().map(Dynamic::from).unwrap_or_default())
    }

    fn closure_function(&self, closure: &ValueRef) -> Option<ScriptFunction> {
        let (value, pointers) = (kept(closure).value.borrow(), self.game.pointers.borrow());
        let pointer = value.read_lock::<FnPtr>()?;
        let blank = pointers.blank(&pointer)?;
        Some(ScriptFunction {
            index: self.callable.len() - 1,
            name: String::new(),
            parameters: blank.parameters.saturating_sub(pointer.curry().len()),
            place: blank.place.clone(),
            closure: Some(closure.clone()),
        })
    }

    fn join(&self, fields: &[(&str, &ValueRef)]) -> Result<ValueRef> {
        let fields = fields.iter().map(|(name, value)| ((*name).into(), kept(value).value.borrow().clone()));
        Ok(keep(Dynamic::from_map(fields.collect())))
    }

    fn part(&self, whole: &ValueRef, name: &str) -> ValueRef {
        let part = kept(whole).value.borrow().as_map_ref().ok().and_then(|fields| fields.get(name).cloned());
        let part = keep(part.unwrap_or_default());
        self.seal(&part);
        part
    }

    fn lint(&self) -> Result<Vec<Fault>, Fault> {
        if !extras::are_linked() {
            return Ok(Vec::new());
        }
        let api = self.files.known().api;
        // The main file's functions and imports hide ours in every file.
        let is_ours = |name: &str| {
            (api.tables().contains(name) || api.find(name).is_some())
                && !self.functions.keys().any(|own| own.split('.').next() == Some(name))
        };
        lints::check(&self.runtime, api, |source| outline::facts(source, &is_ours))
    }

    fn report_coverage(&self, coverage: &Coverage) {
        for (place, name, has_run) in self.files.calls.take() {
            coverage.add(place, name, has_run);
        }
    }

    fn blend(&self, previous: &ValueRef, world: &ValueRef, alpha: f64) -> Result<ValueRef, Fault> {
        let pointers = self.game.pointers.borrow();
        let read = |held| {
            Value::read_with(View::of(&kept(held).value.borrow()).arg(), "world", &pointers.names)
                .map_err(|problem| self.runtime.fault(None, problem))
        };
        Ok(keep(convert::build(&read(world)?.blended_from(&read(previous)?, alpha), &pointers)))
    }

    fn compile(&self, code: &str) -> Result<ValueRef> {
        let ast = loop_variables::compile(&self.engine, &mut rewrite::rewritten(code));
        let ast = ast.map_err(|error| errors::problem(&error.into(), &self.known_names(None)))?;
        // In a block, so that Rhai does not add a `const` of it to the game's.
        let block = StmtBlock::new(ast.statements().iter().cloned(), Position::NONE, Position::NONE);
        let ast = AST::new([Stmt::Block(block.into())], ast.shared_lib().clone());
        Ok(Rc::new((code.to_owned(), self.main.clone_functions_only().merge(&ast))))
    }

    fn eval(&self, compiled: &ValueRef, world: &ValueRef) -> Result<ValueRef> {
        let (code, ast): &(String, AST) = compiled.downcast_ref().expect("it is what `compile` gave");
        self.supervisor.begin_call();
        let mut scope = Scope::new();
        for (name, value) in self.files.variables.borrow().iter().filter(|(name, _)| code.contains(*name)) {
            scope.push_constant_dynamic(name, value.flatten_clone());
        }
        scope.push_dynamic("world", self.copy(world));
        let result = guards::contained(|| self.engine.eval_ast_with_scope(&mut scope, ast));
        result.map(keep).map_err(|error| -> Problem {
            let mut known = self.known_names(Some(world));
            known.names.push("world".to_owned());
            errors::problem(error.unwrap_inner(), &known)
        })
    }

    fn lines(&self, file: &str) -> BTreeSet<u32> {
        if extras::are_linked() { self.files.statements(file).lines.clone() } else { BTreeSet::new() }
    }

    fn weigh(&self, world: &ValueRef, closures: &[&ValueRef], _: Option<&ValueRef>) -> usize {
        closures.iter().chain([&world]).filter_map(|value| kept(value).sealed_bytes.get()).sum()
    }

    fn top_level(&self) -> Result<Box<dyn TopLevel>> {
        Ok(Box::new(RhaiTopLevel::new(&self.files.declared())))
    }

    fn memory(&self) -> usize {
        self.supervisor.world_bytes.get()
    }
}
