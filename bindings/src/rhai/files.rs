//! Loading a game's Rhai files, and making their top-level constants visible in every function.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use gamehost_engine::assets::normalized;
use gamehost_engine::base::fault::{Call, Fault, Place};
use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::Runtime;
use rhai::{AST, Dynamic, Engine, EvalAltResult, EvalContext, Module, ModuleResolver, Position, Scope, Stmt};
use rustc_hash::FxHashMap;

use super::aliases::{self, Aliases};
use super::closures::is_alias;
use super::constants::Constant;
use super::entering::{self, Environments};
use super::errors::{self, Known};
use super::outcome::{Outcome, raise};
use super::pointers::File;
use super::reach::{self, Reach};
use super::statements::{END_OF_FILE, Statements};
use super::top_level::{Declared, holds_closure};
use super::{convert, guards, in_place, loop_variables, rewrite};
use crate::api::Api;

type Reaches = HashMap<String, HashMap<(String, usize), Reach>>;

pub struct Files {
    runtime: Runtime,
    api: Rc<Api>,
    constants: RefCell<FxHashMap<String, Constant>>,
    declared: RefCell<Vec<Declared>>,
    modules: RefCell<BTreeMap<String, Rc<Module>>>,
    /// In a game with modules: what of each loaded file a pointer may name.
    pub pointed_at: RefCell<Vec<Rc<Module>>>,
    /// The files whose top level is running, outermost first.
    loading: RefCell<Vec<String>>,
    is_loaded: Cell<bool>,
    /// Each file's code, the main file's last.
    pub code: RefCell<Vec<File>>,
    /// The top-level variables, for the console.
    pub variables: RefCell<BTreeMap<String, Dynamic>>,
    /// If the runtime counts calls: each function, and whether it has run.
    pub calls: RefCell<Vec<(Place, String, bool)>>,
    /// By file, and then by each function's name and number of parameters.
    pub reaches: RefCell<Reaches>,
    pub environments: Rc<Environments>,
    /// By file.
    trees: RefCell<HashMap<String, Tree>>,
}

/// With what a probe needs of it.
type Tree = (AST, OnceCell<Rc<Statements>>);

impl Files {
    pub fn new(runtime: &Runtime, api: &Rc<Api>) -> Self {
        let (constants, declared, modules, loading, code, variables, calls) = Default::default();
        Self {
            runtime: runtime.clone(),
            api: api.clone(),
            constants,
            declared,
            modules,
            loading,
            code,
            variables,
            calls,
            pointed_at: RefCell::default(),
            reaches: RefCell::default(),
            environments: Rc::default(),
            trees: RefCell::default(),
            is_loaded: Cell::new(false),
        }
    }

    /// Compiles a file and runs its top level, once.
    pub fn run(&self, engine: &Engine, file: &str, source: &str) -> Result<(AST, Module), Fault> {
        let top_level = Call { function: String::new(), place: Place::new(file, None) };
        let fault =
            |error: Box<EvalAltResult>| errors::fault(&self.runtime, &error, &top_level, &self.known());
        let main = self
            .runtime
            .source(&self.runtime.main)?
            .filter(|_| file != self.runtime.main)
            .unwrap_or_default();
        let in_place = in_place::rewritten(source, &main);
        let mut code = rewrite::rewritten(&in_place);
        if self.runtime.counts_calls {
            let mut calls = self.calls.borrow_mut();
            code = rewrite::beginning_functions(&code, |name, line| {
                calls.push((Place::new(file, Some(line)), name.to_owned(), false));
                format!("{}({})", rewrite::NOTE_CALL, calls.len() - 1)
            });
        }
        let compile = |code: &str| engine.compile(code).map_err(|error| fault(error.into()));
        let mut ast = loop_variables::compile(engine, &mut code).map_err(|error| fault(error.into()))?;
        let mut aliases = Aliases::default();
        let is_entered = file != self.runtime.main || entering::is_needed(source);
        if is_entered {
            code = aliases::rewritten(&entering::rewritten(&code, &ast, file));
            ast = compile(&entering::statement(file))?;
            ast += compile(&code)?;
            aliases = aliases::add_to(&mut ast, file);
        }
        self.reaches.borrow_mut().insert(file.to_owned(), reach::in_source(source));
        ast += compile(END_OF_FILE)?;
        ast.set_source(file);
        self.trees.borrow_mut().insert(file.to_owned(), (ast.clone(), OnceCell::new()));
        self.environments.add(file, &ast, aliases.clone());
        self.loading.borrow_mut().push(file.to_owned());
        let module = guards::contained(|| Module::eval_ast_as_new(Scope::new(), &ast, engine));
        self.loading.borrow_mut().pop();
        self.is_loaded.set(self.loading.borrow().is_empty());
        let module = module.map_err(fault)?;
        self.environments.set_imports(file, &module);
        self.pointed_at.borrow_mut().extend(is_entered.then(|| aliases::pointed_at(&ast, file)));
        self.find_lines(file, &ast);
        let mut functions = ast.clone_functions_only();
        functions.retain_functions(|_, _, name, _| !is_alias(name));
        self.code.borrow_mut().push(File { functions, code, aliases });
        Ok((ast, module))
    }

    fn find_lines(&self, file: &str, ast: &AST) {
        let lines: HashMap<_, _> = (ast.statements().iter())
            .filter_map(|statement| match statement {
                Stmt::Var(variable, ..) => Some((variable.0.name.as_str(), variable.0.pos.line()? as u32)),
                _ => None,
            })
            .collect();
        for each in self.declared.borrow_mut().iter_mut().filter(|each| each.place.file == file) {
            each.place.line = lines.get(each.name.as_str()).copied();
        }
    }

    pub fn statements(&self, file: &str) -> Rc<Statements> {
        let trees = self.trees.borrow();
        trees
            .get(file)
            .map(|(ast, known)| known.get_or_init(|| Statements::of(ast).into()).clone())
            .unwrap_or_default()
    }

    pub fn declared(&self) -> Ref<'_, Vec<Declared>> {
        self.declared.borrow()
    }

    /// Those of every file but the main one.
    pub fn modules_with_code(&self) -> Vec<(AST, Rc<Module>)> {
        let (trees, modules) = (self.trees.borrow(), self.modules.borrow());
        modules.iter().map(|(file, module)| (trees[file].0.clone(), module.clone())).collect()
    }

    pub fn constant(&self, name: &str) -> Option<Dynamic> {
        self.constants.borrow_mut().get_mut(name).map(Constant::read)
    }

    pub fn known(&self) -> Known<'_> {
        let mut names: Vec<_> = self.constants.borrow().keys().cloned().collect();
        names.sort();
        Known { api: &self.api, names, fields: Vec::new() }
    }

    /// A variable that the parser did not find among the locals.
    pub fn resolve_variable(
        &self,
        name: &str,
        context: &EvalContext<'_, '_, '_, '_, '_, '_>,
    ) -> Outcome<Option<Dynamic>> {
        if context.scope().contains(name) {
            return Ok(None);
        }
        if name == END_OF_FILE && !self.is_loaded.get() {
            return self.publish(context.scope()).map(|()| Some(Dynamic::UNIT)).map_err(carried);
        }
        let global = context.global_runtime_state();
        // A top-level statement may call a function before its file's constants have been published.
        let so_far = || global.constants.as_ref()?.borrow().get(name).cloned();
        let function = || self.environments.pointer(name, global).map(Dynamic::from);
        Ok(self.constant(name).or_else(so_far).or_else(function))
    }

    fn publish(&self, scope: &Scope<'_>) -> Result<(), Fault> {
        let file = self.loading.borrow().last().cloned().unwrap_or_default();
        for (name, _, value) in scope.iter_raw().filter(|(.., value)| holds_closure(value)) {
            let (name, place) = (name.to_owned(), Place::new(&file, None));
            self.declared.borrow_mut().push(Declared { name, place, value: value.clone() });
        }
        let variables = scope.iter_raw().filter(|(_, is_constant, _)| !is_constant);
        self.variables
            .borrow_mut()
            .extend(variables.filter_map(|(name, ..)| Some((name.to_owned(), scope.get(name)?.clone()))));
        let mut constants = self.constants.borrow_mut();
        for (name, _, _) in scope.iter_raw().filter(|(name, ..)| scope.is_constant(name) == Some(true)) {
            let value = scope.get(name).map(Dynamic::flatten_clone).unwrap_or_default();
            if let Some(Constant { value: other, file: other_file, .. }) = constants.get(name)
                && *other_file != file
                && !matches!((convert::read(other, ""), convert::read(&value, "")), (Ok(a), Ok(b)) if a == b && other.type_id() == value.type_id())
            {
                return Err(self.conflict(name, &file, other_file));
            }
            self.environments.add_constant(name, &value);
            constants.insert(name.to_owned(), Constant::new(file.clone(), value));
        }
        Ok(())
    }

    fn conflict(&self, name: &str, file: &str, other_file: &str) -> Fault {
        let source = self.runtime.assets.text(file).unwrap_or_default();
        let line = (1..)
            .zip(source.lines())
            .find(|(_, line)| line.contains(&format!("const {name}")))
            .map(|(number, _)| number);
        let problem = Problem::new(format!("the constant `{name}` is also defined in {other_file}"))
            .hint("constant names are game-wide: rename one of the two");
        self.runtime.assets.fault(&Place::new(file, line), problem)
    }

    fn import(&self, engine: &Engine, path: &str) -> Outcome<Rc<Module>> {
        let file = normalized(path).map_err(|problem| raise(problem.within("`import`")))?;
        let file = format!("{}.rhai", file.trim_end_matches(".rhai"));
        if let Some(module) = self.modules.borrow().get(&file) {
            return Ok(module.clone());
        }
        let refusal = |why: &str, hint: &str| {
            raise(Problem::new(format!("the module {} {why}", quoted(path))).hint(hint))
        };
        if self.is_loaded.get() {
            return Err(refusal(
                "was not imported while the game loaded",
                "move this `import` to the top of the file",
            ));
        }
        if self.loading.borrow().contains(&file) {
            return Err(refusal(
                "imports itself, through other modules or directly",
                "move what they share into a module of its own",
            ));
        }
        let missing =
            || raise(self.runtime.assets.missing(&file).within(format_args!("cannot import {file}")));
        let source = self.runtime.source(&file).map_err(carried)?.ok_or_else(missing)?;
        let module = Rc::new(self.run(engine, &file, &source).map_err(carried)?.1);
        self.modules.borrow_mut().insert(file, module.clone());
        Ok(module)
    }
}

/// A finished fault, as an error that passes through Rhai unchanged.
fn carried(fault: Fault) -> Box<EvalAltResult> {
    EvalAltResult::ErrorSystem(String::new(), Box::new(fault)).into()
}

pub struct Resolver(pub Rc<Files>);

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        engine: &Engine,
        _: Option<&str>,
        path: &str,
        position: Position,
    ) -> Outcome<Rc<Module>> {
        self.0.import(engine, path).map_err(|mut error| {
            error.set_position(position);
            error
        })
    }
}
