//! One loaded version of a game. It holds code and no state: every method takes the `Moment` to work on.

mod actions;
pub mod ambience;
mod animate;
mod assign;
mod closures;
pub mod config;
pub mod context;
mod coverage;
mod function;
mod handlers;
pub mod harness;
mod hearing;
mod here;
mod hidden_state;
mod joining;
mod language;
mod listening;
mod loaded;
mod location;
pub mod menus;
mod new_animations;
pub mod outbox;
mod paths;
mod pick;
pub mod profile;
mod read_config;
mod render;
pub mod saves;
mod scenes;
mod script;
pub mod sound;
mod step;
mod swap;
pub mod touch;
mod update;
mod warnings;
mod whose_input;
pub mod written;

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use handlers::Handlers;
use hidden_state::HiddenState;
use probe::{Probe, Probing};
use read_config::{hidden_config, read_config};
pub use script::{probe, taints};

use crate::assets::Assets;
use crate::base::budget::{Budget, TimeLimit};
use crate::base::cancel::Cancel;
use crate::base::fault::Fault;
use crate::base::playground::worded;
use crate::base::problem::{Problem, Result, nearest};
use crate::game::config::Config;
use crate::game::context::{Context, Phase};
use crate::game::outbox::{Effect, Outbox};
use crate::game::profile::Profile;
use crate::sim::SimState;
use crate::sim::input::{Actions, Event, Labels};
use crate::ui::Theme;
use crate::value::{Missing, Names, Value};

pub use coverage::Coverage;
pub use function::{ScriptFunction, ScriptFunctions};
pub use handlers::HANDLERS;
pub use here::{Here, RoomInfo};
pub use hidden_state::{TopLevel, Variable};
pub use language::{Hints, Language, Languages};
pub use listening::Listening;
pub use location::Location;
pub use pick::DrawCall;
pub use scenes::HANDLERS as SCENE_HANDLERS;
pub use script::{Loader, Param, Runtime, Script, ValueRef};
pub use step::Given;
pub use update::Trace;
pub use warnings::Warnings;

/// A game at one tick.
#[derive(Clone)]
pub struct Moment {
    pub world: ValueRef,
    /// The world before the last step.
    pub previous: ValueRef,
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
    pub profile: Option<Rc<RefCell<Profile>>>,
    /// Without it, nothing looks for hidden state, so the game must never go back in time.
    pub warnings: Option<Warnings>,
    pub coverage: Option<Coverage>,
}

impl LoadOptions {
    pub fn new(location: Location, loader: Rc<Loader>, time_limit: TimeLimit) -> Self {
        Self {
            location,
            loader,
            time_limit,
            rules: Value::Nil,
            profile: None,
            warnings: Some(Warnings::default()),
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
        context.loaded.first_index = self.location.language.first_index;
        Runtime {
            main: self.location.main.clone(),
            language: self.location.language,
            context: Rc::new(RefCell::new(context)),
            assets,
            budget,
            profile: self.profile.clone(),
            counts_calls: self.coverage.is_some(),
            probe: Rc::default(),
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
    hidden_state: Option<RefCell<HiddenState>>,
}

/// What was printed is lost with the outbox, and is what the author most wants to see.
fn with_prints(fault: Fault, runtime: &Runtime) -> Fault {
    let context = runtime.context.borrow();
    let prints = context.outbox.effects.iter().filter(|effect| matches!(effect, Effect::Print(_)));
    fault.with_printed(prints.filter_map(Effect::text).map(str::to_owned).collect())
}

impl GameCode {
    /// Runs the top level in a fresh VM. The outbox has what that printed, and any warnings.
    pub fn load(options: &LoadOptions, assets: Rc<Assets>) -> Result<(Rc<Self>, Outbox), Fault> {
        let runtime = options.runtime(assets);
        Self::load_in(options, runtime.clone()).map_err(|fault| {
            if options.location.main.contains("_test.")
                && runtime.main_source().is_ok_and(|source| source.contains("test("))
            {
                return runtime.fault(
                    None,
                    Problem::new("this is a test file, not a game")
                        .hint(worded("use `gamehost test`", "open Tests, and press \"Run tests\"")),
                );
            }
            with_prints(fault, &runtime)
        })
    }

    fn load_in(options: &LoadOptions, runtime: Runtime) -> Result<(Rc<Self>, Outbox), Fault> {
        let script = (options.loader)(&runtime)?;
        let functions = Rc::new(script.functions());
        let (config, theme) = read_config(&*script, options, &runtime)?;
        let config = Rc::new(config);
        let (handlers, mut warnings) = Handlers::find(&functions, &runtime, &config)?;
        if script.is_nothing(&script.config()) {
            warnings.extend(hidden_config(&runtime));
        }
        if options.profile.is_some() {
            runtime.budget.start_sampling();
        }
        let mut context = runtime.context.borrow_mut();
        context.config = config.clone();
        (context.loaded.functions, context.loaded.theme) = (functions.clone(), Some(theme.into()));
        let mut outbox = context.take_outbox();
        drop(context);
        outbox.extend(warnings.iter().map(|warning| Effect::Warning(warning.to_string())));
        for warning in script.lint()? {
            options.warnings.iter().for_each(|warnings| warnings.add_lint(warning.clone()));
        }
        // A game with no memory to spare for this still runs.
        let top_level = options.warnings.as_ref().and_then(|_| script.top_level().ok());
        let hidden_state = top_level.map(|top_level| HiddenState { top_level, changed: Vec::new() }.into());
        let options = options.clone();
        Ok((Rc::new(Self { options, config, script, runtime, functions, handlers, hidden_state }), outbox))
    }

    /// The same code in a VM of its own, as it was before any handler ran. Nothing that it does is reported.
    pub fn twin(&self) -> Result<Rc<Self>, Fault> {
        let twin = Self::load_apart(&self.options, self.assets(), None);
        self.reclaim_assets();
        twin
    }

    /// After another VM has loaded from them, and so had them heed its own budget.
    pub fn reclaim_assets(&self) {
        self.assets().load_outside(self.runtime.budget.clone());
    }

    /// As `load`, with nothing reported but to `probe`.
    pub fn load_apart(
        options: &LoadOptions,
        assets: &Rc<Assets>,
        probe: Option<&Rc<Probe>>,
    ) -> Result<Rc<Self>, Fault> {
        let options = LoadOptions { profile: None, warnings: None, coverage: None, ..options.clone() };
        let runtime = options.runtime(assets.clone());
        let _probing = probe.map(|probe| probe.attach(&runtime));
        Ok(Self::load_in(&options, runtime)?.0)
    }

    /// Has the script report to `probe`.
    #[must_use]
    pub fn attach(&self, probe: &Rc<Probe>) -> Probing {
        probe.attach(&self.runtime)
    }

    /// What code that has used up its budget fails with.
    pub fn out_of_time(&self) -> Problem {
        self.runtime.budget.problem()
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

    /// A copy of a world as a tree, to be looked at.
    pub fn value(&self, world: &ValueRef) -> Result<Value, Fault> {
        let (mut value, names) = (Value::Nil, self.names());
        let read = self
            .script
            .inspect(world, &mut |arg| Value::read_shown(arg, "world", &names).map(|copy| value = copy));
        read.and(Ok(value)).map_err(|problem| self.runtime.fault(None, problem))
    }

    /// A copy of a world from which a script can be given the same again.
    pub fn exact(&self, world: &ValueRef) -> Result<Value, Fault> {
        self.read(world, "world").map_err(|problem| self.runtime.fault(None, problem))
    }

    /// A world as `--print-world` shows it.
    pub fn json(&self, world: &ValueRef) -> Result<String, Fault> {
        self.value(world)?.to_json_within_limit("world").map_err(|problem| self.runtime.fault(None, problem))
    }

    fn read(&self, held: &ValueRef, root: &str) -> Result<Value> {
        let (mut value, names) = (Value::Nil, self.names());
        self.script.inspect(held, &mut |arg| Value::read_with(arg, root, &names).map(|copy| value = copy))?;
        Ok(value)
    }

    fn build(&self, world: &Value) -> Result<ValueRef, Fault> {
        let built = self.check_names(world, "world").and_then(|()| self.script.build(world));
        built.map_err(|problem| self.runtime.fault(None, problem))
    }

    pub fn names(&self) -> Rc<Names> {
        self.runtime.context.borrow().loaded.names.clone()
    }

    /// Fails if `value`, which is called `root`, names code that this version does not have.
    fn check_names(&self, value: &Value, root: &str) -> Result<()> {
        let names = self.names();
        let Some((missing, path)) = names.missing(value, root, self.language().first_index) else {
            return Ok(());
        };
        let also = "put it back, or take it out of the world in `on_reload` before you remove it";
        Err(Problem::new(format!("{path} {missing}")).hint(match &missing {
            Missing::Code(name) if let Some(near) = nearest(name, names.all()) => {
                format!("if it is now `{near}`, keep the old name for it too. Or {also}")
            }
            Missing::Code(_) => also.to_owned(),
            Missing::Closure(_) => format!("{also}. If you both edited it and added another like it, save those changes one at a time"),
            Missing::Capture { .. } => "a closure keeps only the variables that it used when it was made. Save again when the world has no such closure, or start the game afresh".to_owned(),
        }))
    }

    /// The actions in force at a moment.
    pub fn actions(&self, at: &Moment) -> Actions {
        at.sim.bindings.over(&self.config.actions)
    }

    /// The same for one player, who uses this one of `config.keyboards`.
    pub fn actions_of(&self, at: &Moment, player: u8, keyboard: u8) -> Actions {
        actions::in_force(&self.config, &at.sim, player, keyboard)
    }

    /// Reads an event for the step after `at`, which has the `pending` ones already. An action's name stands for a
    /// button that its player has.
    pub fn read_event(&self, at: &Moment, pending: &[Event], line: &str) -> Result<Vec<Event>> {
        Event::parse_by_player(line, |player| {
            let chosen = pending.iter().rev().find_map(|event| match event.split() {
                (owner, Event::Keyboard(keyboard)) if owner == player => Some(*keyboard),
                (owner, Event::Leave(_)) if owner == player => Some(1),
                _ => None,
            });
            self.actions_of(at, player, chosen.unwrap_or_else(|| at.sim.players.keyboard(player)))
        })
    }

    /// For `players.here`, `players.ping` and the camera that a frame starts with.
    pub fn set_here(&self, here: &Rc<Here>) {
        self.runtime.context.borrow_mut().here.clone_from(here);
    }

    /// `config.theme`, over ours.
    pub fn theme(&self) -> Option<Rc<Theme>> {
        self.context().loaded.theme.clone()
    }

    /// For `input.label`.
    pub fn set_labels(&self, labels: &Rc<Labels>) {
        self.runtime.context.borrow_mut().labels.clone_from(labels);
    }

    /// The value of an expression with `world` in scope. It can change nothing.
    pub fn eval(&self, at: &Moment, code: &str) -> Result<(Value, Outbox)> {
        self.eval_compiled(at, &self.script.compile(&self.with_indexes(at, code)?)?)
    }

    pub fn eval_compiled(&self, at: &Moment, code: &ValueRef) -> Result<(Value, Outbox)> {
        self.runtime.context.borrow_mut().enter(Phase::Eval, &at.sim);
        let _timing = self.runtime.budget.time();
        let result = self.script.eval(code, &at.world);
        self.look_for_changes("eval");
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
        let _timing = self.runtime.budget.time();
        {
            let calls = &mut self.context().calls;
            (calls.count, calls.camera) = (calls.count + 1, None);
        }
        if let Some(probe) = self.runtime.probe() {
            probe.world.replace(if let [Param::ValueRef(world), ..] = params {
                Some(Rc::clone(world))
            } else {
                None
            });
        }
        let result = self.script.call(function, params);
        self.look_for_changes(&function.name);
        let has_closures = !self.context().calls.new_closures.is_empty();
        let kept = if has_closures { self.keep_closures(function) } else { Ok(()) };
        result.and_then(|result| kept.and(Ok(result))).map_err(|fault| self.with_prints(fault))
    }

    fn with_prints(&self, fault: Fault) -> Fault {
        with_prints(fault, &self.runtime)
    }

    /// Whether it has stepped a space, so far.
    pub fn uses_physics(&self) -> bool {
        self.context().uses_physics
    }

    fn context(&self) -> RefMut<'_, Context> {
        self.runtime.context.borrow_mut()
    }

    /// Only a replay played under other code can hold a name that is not there.
    fn function(&self, name: &str) -> Result<ScriptFunction, Fault> {
        let named = self.functions.get(name).cloned().or_else(|| self.closure(name));
        named.or_else(|| self.script.function_named(name)).ok_or_else(|| {
            let problem = Problem::new(format!(
                "a timer, system or sequence calls `{name}`, which the game does not have"
            ));
            self.runtime.fault(None, problem.hint("record the run again with this version of the game"))
        })
    }

    /// A NaN is legal in a world, and nearly always a bug.
    pub fn check_for_nan(&self, at: &Moment) -> Result<(), Fault> {
        let Some(path) = self.value(&at.world)?.find_nan("world", self.language().first_index) else {
            return Ok(());
        };
        let problem = Problem::new(format!("{path} became NaN at tick {}", at.sim.tick));
        Err(self.runtime.fault(None, problem.hint("look for 0 / 0, or the square root of a negative number")))
    }
}

impl Drop for GameCode {
    fn drop(&mut self) {
        if let Some(coverage) = &self.options.coverage {
            self.script.report_coverage(coverage);
        }
    }
}
