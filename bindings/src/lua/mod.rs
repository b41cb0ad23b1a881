//! A game written in Lua, run by Luau.

mod chunks;
mod errors;
mod freeze;
mod functions;
mod heap;
mod helper;
mod interrupt;
mod layout;
mod library;
mod modules;
mod naming;
mod native;
mod objects;
mod operands;
mod outline;
mod scene;
mod searches;
mod slots;
mod splits;
mod stack;
mod syntax;
mod top_level;
mod weigh;

use std::cell::RefCell;
use std::rc::Rc;

use errors::Explainer;
use functions::Callables;
use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::limits;
use gamehost_engine::base::math::Maths;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::{
    Coverage, Hints, Language, Param, Runtime, Script, ScriptFunction, ScriptFunctions, TopLevel, ValueRef,
};
use gamehost_engine::value::{Arg, Key, Names, Value};
use heap::Heap;
use interrupt::Interrupts;
use library::{Library, SINCE_THE_FIRST_RELEASE};
use mlua::chunk::Compiler;
use mlua::{IntoLuaMulti, Lua, Table};
use objects::Pinned;
use scene::Scene;
use slots::Gate;
use splits::Splits;
use top_level::LuaTopLevel;

use crate::api::Api;
use crate::{Collector, Native, lints};

pub use library::{REMOVED, has_global};
pub use syntax::KEYWORDS;

pub static LANGUAGE: Language = Language {
    extensions: &["lua", "luau"],
    first_index: 1,
    // Lua fills the rest with nil, and some authors rely on that for their own calls.
    allows_spare_parameters: true,
    copies_arguments: false,
    hints: Hints {
        return_the_world: "end every path through it with `return world` or `return with(world, { ... })`",
        keep_other_fields: "`with(world, { x = 1 })` keeps the other fields, and a new table does not",
        handlers: [
            "function init() return {} end",
            "function tick(world, dt) return world end",
            "function draw(world) end",
        ],
        hidden_function: "local function",
        hidden_config: ("local", "remove `local`"),
        config_declaration: ("", "{"),
    },
};

/// The chunk name of our own Luau, which stacks leave out.
const LIBRARY_CHUNK: &str = "=stdlib";

pub fn load(
    runtime: &Runtime,
    api: &Rc<Api>,
    native: Native,
    collector: Collector,
) -> Result<Box<dyn Script>, Fault> {
    let source = runtime.main_source()?;
    let broken = |error: mlua::Error| runtime.fault(None, Problem::new(format!("cannot start Lua: {error}")));
    let start = |shadowed: &[String], left_out: &[&str]| {
        runtime.context.borrow_mut().take_outbox();
        LuaScript::new(runtime, api, shadowed, left_out, native, collector).map_err(broken)
    };
    // A version 1 replay must find what its release had, since `bit or bit32` chooses by that.
    let mut left_out =
        if Maths::in_use() == Maths::System { SINCE_THE_FIRST_RELEASE.to_vec() } else { Vec::new() };
    let mut script = start(&[], &left_out)?;
    let mut outcome = script.run_main(&source);
    // `tween = tween or {}` means the game's own.
    for _ in SINCE_THE_FIRST_RELEASE {
        let is_games = |name: &&str| {
            !left_out.contains(name)
                && (outcome.is_err() || api.tables().contains(name))
                && script.assigns(name)
        };
        let Some(name) = SINCE_THE_FIRST_RELEASE.into_iter().find(is_games) else { break };
        left_out.push(name);
        drop(script);
        script = start(&[], &left_out)?;
        outcome = script.run_main(&source);
    }
    // Luau binds built-in names when it compiles a file, unless that file assigns them. If another file does, or if
    // `_G` does, the game is compiled again with those names left open.
    let shadowed = script.shadowed_names();
    if !shadowed.is_empty() && (runtime.assets.file_count() > 1 || source.contains("_G")) {
        drop(script);
        script = start(&shadowed, &left_out)?;
        outcome = script.run_main(&source);
    }
    outcome?;
    script.finish_loading().map_err(broken)?;
    Ok(Box::new(script))
}

struct LuaScript {
    lua: Lua,
    gate: Gate,
    runtime: Rc<Runtime>,
    api: Rc<Api>,
    compiler: Compiler,
    /// The game's own globals.
    environment: Table,
    library: Library,
    xpcall: mlua::Function,
    /// Runs where an error is raised, and fills `scene`.
    note_error: mlua::Function,
    scene: Rc<RefCell<Scene>>,
    callables: Callables,
    names: Rc<Names>,
    /// All that has a name, once the game has loaded.
    named: Option<Pinned>,
    splits: Splits,
    functions: ScriptFunctions,
    tests: Vec<ScriptFunction>,
    heap: Heap,
    jit: native::Jit,
    _interrupts: Interrupts,
}

fn held(value: &ValueRef) -> &mlua::Value {
    value.downcast_ref().unwrap_or(&mlua::Value::Nil)
}

impl LuaScript {
    fn new(
        runtime: &Runtime,
        api: &Rc<Api>,
        shadowed: &[String],
        left_out: &[&str],
        native: Native,
        collector: Collector,
    ) -> mlua::Result<Self> {
        let runtime = Rc::new(runtime.clone());
        let lua = Lua::new();
        lua.set_app_data(stack::Bound::new(runtime.context.clone()));
        lua.set_app_data(native::Chunks::new(native));
        #[cfg(target_arch = "x86_64")]
        lua.enable_jit(false);
        let compiler =
            Compiler::new().set_vector_ctor("vec2").set_coverage_level(runtime.counts_calls.into());
        lua.set_app_data(modules::Shadowed(shadowed.to_vec()));

        let environment = lua.create_table()?;
        let inherited = lua.create_table_from([("__index", lua.globals())])?;
        inherited.set_readonly(true);
        environment.set_metatable(Some(inherited))?;
        environment.set_safeenv(true);
        let (note_error, scene) = scene::witness(&lua)?;
        let library =
            library::install(&lua, &runtime, api, &environment, compiler.clone(), &note_error, left_out)?;

        Ok(Self {
            xpcall: lua.globals().raw_get("xpcall")?,
            _interrupts: Interrupts::connect(&lua, runtime.clone())?,
            heap: Heap::new(&lua, collector)?,
            lua,
            gate: Gate::default(),
            callables: Callables::new(&runtime.main),
            runtime,
            api: api.clone(),
            compiler,
            environment,
            library,
            note_error,
            scene,
            names: Rc::default(),
            named: None,
            splits: Splits::default(),
            jit: native::Jit::default(),
            functions: ScriptFunctions::new(),
            tests: Vec::new(),
        })
    }

    fn explainer(&self) -> Explainer<'_> {
        Explainer { lua: &self.lua, runtime: &self.runtime, environment: &self.environment, api: &self.api }
    }

    fn run_main(&self, source: &str) -> Result<(), Fault> {
        let place = Place::new(&self.runtime.main, None);
        let _timing = self.runtime.budget.time();
        let code = modules::compile(&self.lua, &self.compiler, &self.environment, &place.file, source)
            .map_err(|problem| self.explainer().fault(&problem.to_string(), &Scene::default(), &place))?;
        native::add_chunk(&self.lua, &code);
        self.run(&code, (), &place).map(drop)
    }

    fn shadowed_names(&self) -> Vec<String> {
        let names = self.environment.pairs::<String, mlua::Value>().flatten().map(|(name, _)| name);
        names.filter(|name| self.lua.globals().contains_key(name.as_str()).unwrap_or(false)).collect()
    }

    /// Whether some file's top level sets this global.
    fn assigns(&self, name: &str) -> bool {
        let chunks: mlua::MultiValue =
            native::chunks(&self.lua).into_iter().map(mlua::Value::Function).collect();
        self.environment.raw_get::<mlua::Value>(name).is_ok_and(|value| !value.is_nil())
            || slots::with_slots(&self.lua, chunks, |chunks| {
                chunks.iter().any(|chunk| chunk.line_of_global(name).is_some())
            }) == Some(true)
    }

    /// Each file's top-level locals, as they are now.
    fn locals(&self) -> Vec<(String, Table)> {
        let getters = self.library.locals.sequence_values::<mlua::Function>().flatten();
        let mut locals: Vec<(String, Table)> = getters
            .filter_map(|getter| Some((functions::place_of(&getter)?.file, getter.call(()).ok()?)))
            .collect();
        locals.sort_by(|(a, _), (b, _)| a.cmp(b));
        locals
    }

    /// Freezes the globals, lists what the host may call, and names what a world may hold.
    fn finish_loading(&mut self) -> mlua::Result<()> {
        self.environment.set_readonly(true);
        self.functions = self.callables.add_all(&self.environment, &self.library.modules);
        for test in self.library.tests.clone().sequence_values::<Table>() {
            let test = test?;
            let name = test.raw_get::<mlua::LuaString>("name")?.to_string_lossy();
            self.tests.push(self.callables.add(name, test.raw_get("body")?));
        }
        let locals = {
            let _timing = self.runtime.budget.time();
            self.locals()
        };
        let roots = naming::Roots { globals: &self.environment, modules: &self.library.modules, locals };
        let (names, named) = naming::name_all(&self.lua, roots)?;
        (self.names, self.named) = (Rc::new(names), Some(named));
        self.runtime.context.borrow_mut().names = self.names.clone();
        Ok(())
    }

    fn build_unsealed(&self, value: &Value) -> Result<mlua::Value> {
        stack::build(&self.lua, value, &self.runtime.context).map_err(|_| limits::out_of_script_memory())
    }

    /// Before anything that makes objects for a step or a frame. `purpose` is a function's index, or one beyond those.
    #[inline]
    fn number_objects(&self, purpose: u64) {
        let context = self.runtime.context.borrow();
        self.heap.number_objects([context.sim.tick, context.calls, purpose]);
    }

    /// The first result, or the error's message.
    fn protected(&self, code: &mlua::Function, args: impl IntoLuaMulti) -> Result<mlua::Value, String> {
        match self.heap.run(|| self.xpcall.call((code, &self.note_error, args))) {
            (_, true) | (Err(mlua::Error::MemoryError(_)), _) => Err("not enough memory".to_owned()),
            (Ok((true, result)), _) => Ok(result),
            (Ok((false, error)), _) => Err(self.message(&error)),
            (Err(error), _) => Err(error.to_string()),
        }
        .inspect_err(|message| {
            if message.contains("memory") {
                // What the failed call built is garbage now, and the next call needs the room.
                let _ = self.lua.gc_collect();
            }
        })
    }

    fn message(&self, error: &mlua::Value) -> String {
        match error {
            mlua::Value::String(message) => message.to_string_lossy(),
            mlua::Value::Error(error) if matches!(**error, mlua::Error::MemoryError(_)) => {
                "not enough memory".to_owned()
            }
            mlua::Value::Error(error) => error.to_string().lines().next().unwrap_or_default().to_owned(),
            _ => {
                let shown = |error: Arg<'_>| {
                    Ok(Value::read(error, "").map_or_else(|_| error.describe(), |data| data.brief()))
                };
                format!("the script raised {}", slots::inspect(&self.lua, error, shown).unwrap_or_default())
            }
        }
    }

    fn run(
        &self,
        code: &mlua::Function,
        args: impl IntoLuaMulti,
        place: &Place,
    ) -> Result<mlua::Value, Fault> {
        self.protected(code, args)
            .map_err(|message| self.explainer().fault(&message, &self.scene.take(), place))
    }
}

impl Script for LuaScript {
    fn functions(&self) -> ScriptFunctions {
        self.functions.clone()
    }

    fn function_named(&self, name: &str) -> Option<ScriptFunction> {
        let _inside = self.gate.enter();
        self.callables.named(name, self.names.find(name)?, self.named.as_ref()?.table())
    }

    fn tests(&self) -> Vec<ScriptFunction> {
        self.tests.clone()
    }

    fn config(&self) -> ValueRef {
        let _inside = self.gate.enter();
        Rc::new(self.environment.raw_get("config").unwrap_or(mlua::Value::Nil))
    }

    fn call(&self, function: &ScriptFunction, params: &[Param<'_>]) -> Result<ValueRef, Fault> {
        let _inside = self.gate.enter();
        self.heap.clear_weak_tables_if_full();
        self.number_objects(function.index as u64);
        let arg = |place: usize| match params.get(place) {
            Some(Param::ValueRef(value)) => Ok(held(value).clone()),
            Some(Param::Value(value)) => self
                .build_unsealed(value)
                .map_err(|problem| self.runtime.assets.fault(&function.place, problem)),
            None => Ok(mlua::Value::Nil),
        };
        let args = (arg(0)?, arg(1)?, arg(2)?);
        let code = self.callables.code(function, self.named.as_ref().map(Pinned::table));
        let code = code.expect("a function is only given to the script that described it");
        Ok(Rc::new(self.jit.run(&self.lua, &self.runtime.budget, || self.run(&code, args, &function.place))?))
    }

    fn seal(&self, value: &ValueRef) -> bool {
        let _inside = self.gate.enter();
        freeze::seal(&self.lua, held(value), &self.names)
    }

    fn is_nothing(&self, value: &ValueRef) -> bool {
        held(value).is_nil()
    }

    fn inspect(&self, value: &ValueRef, reader: &mut dyn FnMut(Arg<'_>) -> Result<()>) -> Result<()> {
        self.gate.inspect(&self.lua, held(value), reader)
    }

    fn build(&self, value: &Value) -> Result<ValueRef> {
        let _inside = self.gate.enter();
        self.heap.number_objects([u64::MAX; 3]);
        let built = self.build_unsealed(value)?;
        freeze::seal(&self.lua, &built, &self.names);
        Ok(Rc::new(built))
    }

    fn set(&self, world: &ValueRef, writes: &[(Vec<Key>, Value)]) -> Result<ValueRef> {
        let _inside = self.gate.enter();
        self.number_objects(u64::MAX - 1);
        let write = |(keys, value): &(Vec<Key>, Value)| {
            Value::list([Value::list(keys.iter().map(Key::to_value)), value.clone()])
        };
        let writes = self.build_unsealed(&Value::list(writes.iter().map(write)))?;
        let changed = self.protected(&self.library.set_all, (held(world), writes));
        Ok(Rc::new(changed.map_err(|message| self.explainer().problem(&message, &self.scene.take()))?))
    }

    fn split_table(&self, before: &ValueRef, after: &ValueRef) -> Option<[String; 2]> {
        if !self.heap.take_has_thawed() || self.splits.is_resting() {
            return None;
        }
        let (_inside, mut known) = (self.gate.enter(), self.splits.take());
        let found = slots::with_slots(&self.lua, (held(before), held(after)), |worlds| {
            splits::find(&mut known, &worlds[0], &worlds[1])
        });
        self.splits.put(known);
        found?
    }

    fn lint(&self) -> Vec<Fault> {
        let _inside = self.gate.enter();
        let is_ours = |name: &str| {
            self.environment.raw_get::<mlua::Value>(name.split('.').next()).is_ok_and(|own| own.is_nil())
        };
        let facts = |source: &str| {
            let mut facts = outline::facts(source);
            facts.retain(|(_, fact)| !matches!(fact, lints::Fact::Discarded(name) | lints::Fact::Argument(name, _) if !is_ours(name)));
            facts
        };
        lints::warnings(&self.runtime, &self.api, facts)
    }

    fn report_coverage(&self, coverage: &Coverage) {
        let _inside = self.gate.enter();
        for chunk in native::chunks(&self.lua) {
            functions::report_coverage(&chunk, coverage);
        }
    }

    fn blend(&self, previous: &ValueRef, world: &ValueRef, alpha: f64) -> Result<ValueRef, Fault> {
        let _inside = self.gate.enter();
        self.number_objects(u64::MAX);
        let blended = self.run(
            &self.library.blend,
            (held(previous), held(world), alpha),
            &Place::new(&self.runtime.main, None),
        )?;
        freeze::seal(&self.lua, &blended, &self.names);
        Ok(Rc::new(blended))
    }

    fn eval(&self, code: &str, world: &ValueRef) -> Result<ValueRef> {
        let _inside = self.gate.enter();
        self.number_objects(u64::MAX);
        let scope = chunks::console_scope(&self.lua, &self.environment, &self.runtime.main, self.locals());
        let (scope, source) =
            (scope.map_err(|_| limits::out_of_script_memory())?, format!("local world = ... return {code}"));
        let compiled = modules::compile_as_is(&self.lua, &self.compiler, &scope, "eval", &source, &source);
        let result = compiled
            .map_err(|problem| problem.to_string())
            .and_then(|code| self.protected(&code, held(world)));
        Ok(Rc::new(result.map_err(|message| self.explainer().problem(&message, &self.scene.take()))?))
    }

    fn weigh(&self, world: &ValueRef, kept: Option<&ValueRef>) -> usize {
        let _inside = self.gate.enter();
        let most = self.lua.used_memory();
        slots::with_slots(&self.lua, (held(world), kept.map(held)), |slots| {
            weigh::weigh(&slots[0], slots.get(1), most)
        })
        .unwrap_or(most)
    }

    fn top_level(&self) -> Result<Box<dyn TopLevel>> {
        let _inside = self.gate.enter();
        let found = LuaTopLevel::new(&self.lua, &self.runtime.main, &self.environment, &self.library.modules);
        Ok(Box::new(found.map_err(|_| limits::out_of_script_memory())?))
    }

    fn collect_garbage(&self) {
        let _inside = self.gate.enter();
        let _ = self.lua.gc_collect();
    }

    fn memory(&self) -> usize {
        self.lua.used_memory()
    }
}
