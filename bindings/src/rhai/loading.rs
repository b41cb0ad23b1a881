//! Making an engine, and running a game's top level in it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::game::{Runtime, Script, ScriptFunction};
use rhai::{Engine, Module};

use super::compiled::{self, Program};
use super::files::{Files, Resolver};
use super::functions::Callable;
use super::outcome::{self, Game};
use super::stepping::{self, Stepper};
use super::supervisor::Supervisor;
use super::{RhaiScript, aliases, comparisons, entering, library, maths, natives, rewrite};
use crate::api::Api;

pub fn load(runtime: &Runtime, api: &Rc<Api>) -> Result<Box<dyn Script>, Fault> {
    let source = runtime.main_source()?;
    let files = Rc::new(Files::new(runtime, api));
    let game =
        Rc::new(Game { runtime: runtime.clone(), pointers: RefCell::default(), program: OnceCell::new() });
    let supervisor = Supervisor::new(runtime);
    let engine = engine(runtime, api, &game, &files, &supervisor);
    let probed = runtime.probe().map(|_| probed_engine(runtime, api, &game, &files, &supervisor));
    let loaded = {
        let _timing = runtime.budget.time();
        supervisor.begin_call();
        files.run(probed.as_ref().map_or(&engine, |(engine, _)| engine), &runtime.main, &source)
    };
    let is_test = runtime.context.borrow().harness.is_some();
    let declared = if is_test { natives::DECLARED_TESTS.take() } else { Vec::new() };
    let (main, module) = loaded?;
    supervisor.end_call().map_err(|problem| runtime.fault(None, problem))?;
    let (callable, reaches, unlisted, functions, tests) = Default::default();
    let mut script = RhaiScript {
        engine,
        runtime: runtime.clone(),
        game,
        files,
        supervisor,
        main,
        callable,
        reaches,
        unlisted,
        functions,
        tests,
        last_copied: RefCell::default(),
        api: api.clone(),
        modules: Vec::new(),
        probed: OnceCell::new(),
    };
    script.register_functions(&module);
    script.name_pointers();
    script.share_pointed_at();
    if runtime.profile.is_none() {
        script.compile_functions(Rc::new(module), is_test);
    }
    for (name, body, place) in declared {
        script.tests.push(ScriptFunction {
            index: script.callable.len(),
            name,
            parameters: 0,
            place,
            closure: None,
        });
        script.callable.push(Callable::Pointer(body, script.main.clone_functions_only()));
    }
    script.callable.push(Callable::Kept);
    Ok(Box::new(script))
}

pub type Probed = (Engine, Rc<RefCell<Stepper>>);

fn probed_engine(
    runtime: &Runtime,
    api: &Api,
    game: &Rc<Game>,
    files: &Rc<Files>,
    supervisor: &Rc<Supervisor>,
) -> Probed {
    let mut engine = engine(runtime, api, game, files, supervisor);
    let stepper = stepping::install(&mut engine, runtime, files);
    (engine, stepper)
}

impl RhaiScript {
    fn compile_functions(&self, main: Rc<Module>, is_test: bool) {
        let callers = self.callable.iter().filter_map(|callable| match callable {
            Callable::Imported(ast) => Some(ast),
            _ => None,
        });
        let mut units = self.files.modules_with_code();
        units.extend(callers.chain([&self.main]).map(|ast| (ast.clone(), main.clone())));
        if let Some(program) = Program::new(units, &self.files, &self.supervisor, &self.api, is_test) {
            self.game.program.get_or_init(|| Box::new(program));
        }
    }

    pub(super) fn probed(&self) -> &Probed {
        self.probed.get_or_init(|| {
            let mut probed =
                probed_engine(&self.runtime, &self.api, &self.game, &self.files, &self.supervisor);
            for (alias, module) in self.modules.iter().cloned() {
                match alias {
                    Some(alias) => probed.0.register_static_module(alias, module),
                    None => probed.0.register_global_module(module),
                };
            }
            probed
        })
    }
}

#[allow(deprecated, reason = "Rhai marks its hooks as volatile this way")]
fn engine(
    runtime: &Runtime,
    api: &Api,
    game: &Rc<Game>,
    files: &Rc<Files>,
    supervisor: &Rc<Supervisor>,
) -> Engine {
    let mut engine = Engine::new_raw();
    library::install(&mut engine, game, api);
    maths::add_operator(&mut engine);
    comparisons::add_operators(&mut engine);
    entering::add_syntax(&mut engine, files.environments.clone());
    compiled::add_syntax(&mut engine);
    supervisor.install(&mut engine, runtime);
    engine.set_fail_on_invalid_map_property(true).set_max_strings_interned(256).disable_symbol("eval");
    engine.set_module_resolver(Resolver(files.clone()));
    if runtime.counts_calls {
        let files = files.clone();
        engine.register_fn(rewrite::NOTE_CALL, move |number: i64| {
            if let Some((.., has_run)) = files.calls.borrow_mut().get_mut(number as usize) {
                *has_run = true;
            }
        });
    }

    let loaded = files.clone();
    engine.on_missing_function(move |name, args, is_method, context| {
        let pointed_at = loaded.pointed_at.borrow().clone();
        aliases::call_missing(&pointed_at, name, args, is_method, context)
    });
    let (files, watching) = (files.clone(), supervisor.clone());
    engine.on_var(move |name, local_index, context| match watching.objection(&context) {
        Some(problem) => Err(outcome::raise(problem)),
        None if local_index > 0 => Ok(None),
        None => files.resolve_variable(name, &context),
    });
    let (context, watching) = (runtime.context.clone(), supervisor.clone());
    let print = move |text: &str| {
        if let Err(problem) = context.borrow_mut().outbox.print(text.to_owned()) {
            watching.refuse(problem);
        }
    };
    engine.on_print(print.clone()).on_debug(move |text, _, _| print(text));
    engine
}
