//! One loaded version of a game. It holds code and no state: every method takes the `Moment` to work on.

mod animate;
mod assign;
pub mod config;
pub mod context;
mod coverage;
mod function;
mod handlers;
pub mod harness;
mod hidden_state;
mod language;
mod location;
pub mod outbox;
pub mod profile;
mod read_config;
mod render;
pub mod saves;
mod script;
pub mod sound;
mod step;
mod swap;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use handlers::Handlers;
use hidden_state::Watcher;
use read_config::{hidden_config, read_config};

use crate::assets::Assets;
use crate::base::budget::{Budget, TimeLimit};
use crate::base::cancel::Cancel;
use crate::base::fault::Fault;
use crate::base::limits;
use crate::base::math::Maths;
use crate::base::problem::{Problem, Result, nearest};
use crate::game::config::Config;
use crate::game::context::{Context, Phase};
use crate::game::outbox::{Effect, Outbox};
use crate::game::profile::Profile;
use crate::sim::SimState;
use crate::sim::input::{Actions, Labels};
use crate::value::{Names, Value};

pub use coverage::Coverage;
pub use function::{ScriptFunction, ScriptFunctions};
pub use handlers::HANDLERS;
pub use hidden_state::{HiddenState, TopLevel, Variable};
pub use language::{Hints, Language, Languages};
pub use location::Location;
pub use script::{Loader, Param, Runtime, Script, ValueRef};

/// A game at one tick.
#[derive(Clone)]
pub struct Moment {
    pub world: ValueRef,
    /// The world before the last step, unless that step used it up. `Session::previous` always has it.
    pub previous: Option<ValueRef>,
    pub sim: SimState,
}

/// How to load a game, and each later version of it.
#[derive(Clone)]
pub struct LoadOptions {
    pub location: Location,
    pub loader: Rc<Loader>,
    pub time_limit: TimeLimit,
    /// Config keys that replace the game's own, from a replay.
    pub rules: Value,
    /// Only a version 1 replay changes this.
    pub maths: Maths,
    pub profile: Option<Rc<RefCell<Profile>>>,
    /// Where to report hidden state. Without it, nothing is watched.
    pub hidden_state: Option<HiddenState>,
    pub coverage: Option<Coverage>,
}

impl LoadOptions {
    pub fn new(location: Location, loader: Rc<Loader>, time_limit: TimeLimit) -> Self {
        Self {
            location,
            loader,
            time_limit,
            rules: Value::Nil,
            maths: Maths::default(),
            profile: None,
            hidden_state: None,
            coverage: None,
        }
    }

    /// The game's files, none of them read yet.
    pub fn assets(&self) -> Rc<Assets> {
        Rc::new(Assets::new(self.location.source.clone()))
    }

    /// What the main file runs in.
    pub fn runtime(&self, assets: Rc<Assets>) -> Runtime {
        let budget = Budget::new(self.location.path(), &self.time_limit);
        assets.load_outside(budget.clone());
        let mut context = Context::new(assets.clone());
        context.first_index = self.location.language.first_index;
        Runtime {
            main: self.location.main.clone(),
            language: self.location.language,
            context: Rc::new(RefCell::new(context)),
            assets,
            budget,
            profile: self.profile.clone(),
            counts_calls: self.coverage.is_some(),
        }
    }
}

pub struct GameCode {
    pub options: LoadOptions,
    pub config: Rc<Config>,
    script: Box<dyn Script>,
    runtime: Runtime,
    functions: Rc<ScriptFunctions>,
    handlers: Handlers,
    watcher: Option<RefCell<Watcher>>,
    /// While a step is traced: each world in it, with what made it.
    trace: RefCell<Option<Vec<(String, ValueRef)>>>,
    handing: Cell<step::Handing>,
    /// Whether a step may take the last world for its own, where it would otherwise work on a copy.
    uses_up_worlds: Cell<bool>,
}

/// What was printed is lost with the outbox, and is what the author most wants to see.
fn with_prints(fault: Fault, runtime: &Runtime) -> Fault {
    let context = runtime.context.borrow();
    let prints = context.outbox.iter().filter(|effect| matches!(effect, Effect::Print(_)));
    fault.with_printed(prints.filter_map(Effect::text).map(str::to_owned).collect())
}

impl GameCode {
    /// Runs the top level in a fresh VM. The outbox has what that printed, and any warnings.
    pub fn load(options: &LoadOptions, assets: Rc<Assets>) -> Result<(Rc<Self>, Outbox), Fault> {
        let _maths = options.maths.enter();
        let runtime = options.runtime(assets);
        Self::load_in(options, runtime.clone()).map_err(|fault| {
            if options.location.main.contains("_test.")
                && runtime.main_source().is_ok_and(|source| source.contains("test("))
            {
                return runtime.fault(
                    None,
                    Problem::new("this is a test file, not a game").hint("use `gamehost test`"),
                );
            }
            with_prints(fault, &runtime)
        })
    }

    fn load_in(options: &LoadOptions, runtime: Runtime) -> Result<(Rc<Self>, Outbox), Fault> {
        let script = (options.loader)(&runtime)?;
        let functions = Rc::new(script.functions());
        let config = Rc::new(read_config(&*script, options, &runtime)?);
        let (handlers, mut warnings) = Handlers::find(&functions, &runtime)?;
        if script.is_nothing(&script.config()) {
            warnings.extend(hidden_config(&runtime));
        }
        if options.profile.is_some() {
            runtime.budget.start_sampling();
        }
        let mut context = runtime.context.borrow_mut();
        context.config = config.clone();
        context.functions = functions.clone();
        let mut outbox = context.take_outbox();
        drop(context);
        outbox.extend(warnings.iter().map(|warning| Effect::Warning(warning.to_string())));
        // A game with no memory to spare for this still runs.
        let top_level = options.hidden_state.as_ref().and_then(|_| script.top_level().ok());
        let watcher = top_level.map(|top_level| RefCell::new(Watcher::new(top_level)));
        if let Some(hidden_state) = &options.hidden_state {
            hidden_state.add_lints(&runtime.assets, || script.lint());
        }
        // With state outside its world, a game could not make a lost one again.
        let uses_up_worlds = runtime.language.copies_arguments
            && !config.smooth
            && handlers.draw.parameters < 3
            && script.top_level().is_ok_and(|top_level| top_level.parts() == 0);
        Ok((
            Rc::new(Self {
                options: options.clone(),
                config,
                script,
                runtime,
                functions,
                handlers,
                watcher,
                trace: RefCell::default(),
                handing: Cell::default(),
                uses_up_worlds: uses_up_worlds.into(),
            }),
            outbox,
        ))
    }

    pub fn assets(&self) -> &Rc<Assets> {
        &self.runtime.assets
    }

    pub fn language(&self) -> &'static Language {
        self.runtime.language
    }

    pub fn cancel(&self) -> &Cancel {
        &self.options.time_limit.cancel
    }

    pub fn script(&self) -> &dyn Script {
        &*self.script
    }

    pub fn defines(&self, function: &str) -> bool {
        self.functions.contains_key(function)
    }

    /// A copy of a world, outside the VM.
    pub fn value(&self, world: &ValueRef) -> Result<Value, Fault> {
        self.read(world, "world").map_err(|problem| self.runtime.fault(None, problem))
    }

    /// A world as `--print-world` shows it.
    pub fn json(&self, world: &ValueRef) -> Result<String, Fault> {
        self.value(world)?.to_json_within_limit("world").map_err(|problem| self.runtime.fault(None, problem))
    }

    fn read(&self, held: &ValueRef, root: &str) -> Result<Value> {
        let _maths = self.options.maths.enter();
        let (mut value, names) = (Value::Nil, self.names());
        self.script.inspect(held, &mut |arg| Value::read_with(arg, root, &names).map(|copy| value = copy))?;
        Ok(value)
    }

    fn build(&self, world: &Value) -> Result<ValueRef, Fault> {
        let built = self.check_names(world, "world").and_then(|()| self.script.build(world));
        built.map_err(|problem| self.runtime.fault(None, problem))
    }

    pub fn names(&self) -> Rc<Names> {
        self.runtime.context.borrow().names.clone()
    }

    /// Fails if `value`, which is called `root`, names code that this version does not have.
    fn check_names(&self, value: &Value, root: &str) -> Result<()> {
        let names = self.names();
        let Some((name, path)) = names.missing(value, root, self.language().first_index) else {
            return Ok(());
        };
        let problem = Problem::new(format!("{path} names `{name}`, which the code does not have"));
        let also = "put it back, or take it out of the world in `on_reload` before you remove it";
        Err(problem.hint(match nearest(&name, names.all()) {
            Some(near) => format!("if it is now `{near}`, keep the old name for it too. Or {also}"),
            None => also.to_owned(),
        }))
    }

    /// The actions in force at a moment.
    pub fn actions(&self, at: &Moment) -> Actions {
        at.sim.bindings.over(&self.config.actions)
    }

    /// For `input.label`.
    pub fn set_labels(&self, labels: &Rc<Labels>) {
        self.runtime.context.borrow_mut().labels.clone_from(labels);
    }

    /// The value of an expression with `world` in scope. It can change nothing.
    pub fn eval(&self, at: &Moment, code: &str) -> Result<(Value, Outbox)> {
        self.runtime.context.borrow_mut().enter(Phase::Eval, &at.sim);
        let _maths = self.options.maths.enter();
        let _timing = self.runtime.budget.time();
        let result = self.script.eval(code, &at.world);
        self.watch(Some("eval"));
        let value = self.read(&result?, "the result")?;
        Ok((value, self.runtime.context.borrow_mut().take_outbox()))
    }

    /// A problem that is the fault of `function` as a whole.
    pub fn blame(&self, function: &str, problem: Problem) -> Fault {
        match self.functions.get(function) {
            Some(function) => self.assets().fault(&function.place, problem),
            None => self.runtime.fault(None, problem),
        }
    }

    fn call(&self, function: &ScriptFunction, params: &[Param<'_>]) -> Result<ValueRef, Fault> {
        let _maths = self.options.maths.enter();
        let _timing = self.runtime.budget.time();
        self.context().calls += 1;
        let result = self.script.call(function, params);
        self.watch(Some(&function.name));
        result.map_err(|fault| with_prints(fault, &self.runtime))
    }

    /// Calls a function that returns the next world. Every new world comes through here.
    fn apply(&self, function: &ScriptFunction, params: &[Param<'_>]) -> Result<ValueRef, Fault> {
        let world = self.call(function, params)?;
        let name = &function.name;
        let before = if let Some(Param::ValueRef(before)) = params.first() { Some(*before) } else { None };
        let kept = if self.script.is_nothing(&world) {
            Err(Problem::new(format!("`{name}` returned nothing, but it must return the world"))
                .hint(self.language().hints.return_the_world))
        } else {
            self.sealed(world)
                .map_err(|why| why.within(format_args!("`{name}` returned a world that cannot be kept")))
        };
        let blame = |problem| with_prints(self.assets().fault(&function.place, problem), &self.runtime);
        let world = kept.map_err(blame)?;
        if !self.context().new_animations.is_empty() {
            self.check_new_paths(before, &world).map_err(blame)?;
        }
        if let Some((hidden_state, before)) = self.options.hidden_state.as_ref().zip(before)
            && let Some(paths) = self.script.split_table(before, &world)
        {
            hidden_state.add_split(self, function, paths);
        }
        self.note_world(name, &world);
        Ok(world)
    }

    #[inline]
    fn sealed(&self, world: ValueRef) -> Result<ValueRef> {
        if self.script.seal(&world) {
            return Ok(world);
        }
        Err(self.read(&world, "world").err().unwrap_or_else(limits::out_of_script_memory))
    }

    #[inline]
    fn note_world(&self, maker: &str, world: &ValueRef) {
        if let Some(trace) = &mut *self.trace.borrow_mut() {
            trace.push((maker.to_owned(), world.clone()));
        }
    }
}
