//! A game written in Lua, run by Luau.

mod errors;
mod freeze;
mod heap;
mod helper;
mod interrupt;
mod layout;
mod library;
mod modules;
mod native;
mod objects;
mod searches;
mod slots;
mod stack;
mod syntax;
mod top_level;
mod weigh;

use std::cell::RefCell;
use std::rc::Rc;

use errors::Explainer;
use gamehost_engine::base::fault::{Call, Fault, Place};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::{
    Hints, Language, Param, Runtime, Script, ScriptFunction, ScriptFunctions, TopLevel, ValueRef,
};
use gamehost_engine::value::{Arg, Value};
use heap::Heap;
use interrupt::Interrupts;
use library::Library;
use mlua::chunk::Compiler;
use mlua::{IntoLuaMulti, Lua, Table};
use slots::Gate;
use top_level::LuaTopLevel;

use crate::api::Api;
use crate::{Collector, Native};

pub use library::{REMOVED, has_global};
pub use syntax::KEYWORDS;

pub static LANGUAGE: Language = Language {
    extensions: &["lua", "luau"],
    first_index: 1,
    // Lua fills the rest with nil, and some authors rely on that for their own calls.
    allows_spare_parameters: true,
    hints: Hints {
        return_the_world: "end every path through it with `return world` or `return with(world, { ... })`",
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
    let mut script = LuaScript::new(runtime, api, &[], native, collector).map_err(broken)?;
    let mut outcome = script.run_main(&source);
    // Luau binds built-in names when it compiles a file, unless that file assigns them. If another file does, or if
    // `_G` does, the game is compiled again with those names left open.
    let shadowed = script.shadowed_names();
    if !shadowed.is_empty() && (runtime.assets.file_count() > 1 || source.contains("_G")) {
        drop(script);
        runtime.context.borrow_mut().take_outbox();
        script = LuaScript::new(runtime, api, &shadowed, native, collector).map_err(broken)?;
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
    /// Runs where an error is raised, and puts the stack in `calls`.
    note_stack: mlua::Function,
    calls: Rc<RefCell<Vec<Call>>>,
    callable: Vec<mlua::Function>,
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
        native: Native,
        collector: Collector,
    ) -> mlua::Result<Self> {
        let runtime = Rc::new(runtime.clone());
        let lua = Lua::new();
        lua.set_app_data(stack::Bound::new(runtime.context.clone()));
        lua.set_app_data(native::Chunks::new(native));
        #[cfg(target_arch = "x86_64")]
        lua.enable_jit(false);
        let compiler = Compiler::new().set_vector_ctor("vec2");
        lua.set_app_data(modules::Shadowed(shadowed.to_vec()));

        let environment = lua.create_table()?;
        let inherited = lua.create_table_from([("__index", lua.globals())])?;
        inherited.set_readonly(true);
        environment.set_metatable(Some(inherited))?;
        environment.set_safeenv(true);
        let library = library::install(&lua, &runtime, api, &environment, compiler.clone())?;

        let calls: Rc<RefCell<Vec<Call>>> = Rc::default();
        let noted = calls.clone();
        let note_stack = lua.create_function(move |lua, error: mlua::Value| {
            noted.replace(interrupt::calls(lua));
            Ok(error)
        })?;

        Ok(Self {
            xpcall: lua.globals().raw_get("xpcall")?,
            _interrupts: Interrupts::connect(&lua, runtime.clone())?,
            heap: Heap::new(&lua, collector)?,
            lua,
            gate: Gate::default(),
            runtime,
            api: api.clone(),
            compiler,
            environment,
            library,
            note_stack,
            calls,
            callable: Vec::new(),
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
            .map_err(|problem| self.explainer().fault(&problem.to_string(), &[], &place))?;
        native::add_chunk(&self.lua, &code);
        self.run(&code, (), &place).map(drop)
    }

    fn shadowed_names(&self) -> Vec<String> {
        let names = self.environment.pairs::<String, mlua::Value>().flatten().map(|(name, _)| name);
        names.filter(|name| self.lua.globals().contains_key(name.as_str()).unwrap_or(false)).collect()
    }

    /// Freezes the globals, and lists what the host may call.
    fn finish_loading(&mut self) -> mlua::Result<()> {
        self.environment.set_readonly(true);
        let fields = |table: &Table| table.pairs::<String, mlua::Value>().flatten().collect::<Vec<_>>();
        let mut named = Vec::new();
        let mut add_table = |prefix: &str, table: &mlua::Value| {
            let members = table.as_table().map(fields).unwrap_or_default();
            named.extend(
                members
                    .into_iter()
                    .filter(|(_, value)| value.is_function())
                    .map(|(name, value)| (format!("{prefix}.{name}"), value)),
            );
        };
        let mut modules = fields(&self.library.modules);
        modules.sort_by(|(a, _), (b, _)| b.cmp(a));
        // Later names win: a module's last name part, then its whole name, then a global table.
        for whole in [false, true] {
            for (file, module) in &modules {
                let name = modules::name_of(file);
                add_table(if whole { &name } else { name.rsplit('.').next().unwrap_or_default() }, module);
            }
        }
        let globals = fields(&self.environment);
        for (name, value) in globals.iter() {
            add_table(name, value);
        }
        for (name, value) in named.into_iter().chain(globals) {
            if let mlua::Value::Function(code) = value {
                let function = self.register(name.clone(), code);
                self.functions.insert(name, function);
            }
        }
        for test in self.library.tests.clone().sequence_values::<Table>() {
            let test = test?;
            let function = self
                .register(test.raw_get::<mlua::LuaString>("name")?.to_string_lossy(), test.raw_get("body")?);
            self.tests.push(function);
        }
        Ok(())
    }

    fn register(&mut self, name: String, code: mlua::Function) -> ScriptFunction {
        let info = code.info();
        let file = info.source.as_deref().filter(|source| info.what == "Lua" && *source != LIBRARY_CHUNK);
        let place = match file.and_then(|file| file.strip_prefix('=')) {
            Some(file) => Place::new(file, info.line_defined.map(|line| line as u32)),
            None => Place::new(&self.runtime.main, None),
        };
        self.callable.push(code);
        ScriptFunction { index: self.callable.len() - 1, name, parameters: info.num_params.into(), place }
    }

    /// Before anything that makes objects for a step or a frame. `purpose` is a function's index, or one beyond those.
    #[inline]
    fn number_objects(&self, purpose: u64) {
        let context = self.runtime.context.borrow();
        self.heap.number_objects([context.sim.tick, context.calls, purpose]);
    }

    /// The first result, or the error's message.
    fn protected(&self, code: &mlua::Function, args: impl IntoLuaMulti) -> Result<mlua::Value, String> {
        match self.heap.run(|| self.xpcall.call((code, &self.note_stack, args))) {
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
            .map_err(|message| self.explainer().fault(&message, &self.calls.take(), place))
    }
}

impl Script for LuaScript {
    fn functions(&self) -> ScriptFunctions {
        self.functions.clone()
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
            Some(Param::Value(value)) => stack::build(&self.lua, value)
                .map_err(|_| self.explainer().fault("not enough memory", &[], &function.place)),
            None => Ok(mlua::Value::Nil),
        };
        let args = (arg(0)?, arg(1)?, arg(2)?);
        Ok(Rc::new(self.jit.run(&self.lua, &self.runtime.budget, || {
            self.run(&self.callable[function.index], args, &function.place)
        })?))
    }

    fn seal(&self, value: &ValueRef) -> bool {
        let _inside = self.gate.enter();
        freeze::seal(&self.lua, held(value))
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
        let built =
            stack::build(&self.lua, value).map_err(|_| self.explainer().problem("not enough memory", ""))?;
        freeze::seal(&self.lua, &built);
        Ok(Rc::new(built))
    }

    fn blend(&self, previous: &ValueRef, world: &ValueRef, alpha: f64) -> Result<ValueRef, Fault> {
        let _inside = self.gate.enter();
        self.number_objects(u64::MAX);
        let blended = self.run(
            &self.library.blend,
            (held(previous), held(world), alpha),
            &Place::new(&self.runtime.main, None),
        )?;
        freeze::seal(&self.lua, &blended);
        Ok(Rc::new(blended))
    }

    fn eval(&self, code: &str, world: &ValueRef) -> Result<ValueRef> {
        let _inside = self.gate.enter();
        self.number_objects(u64::MAX);
        let source = format!("local world = ... return {code}");
        let compiled = modules::compile(&self.lua, &self.compiler, &self.environment, "eval", &source);
        let result = compiled
            .map_err(|problem| problem.to_string())
            .and_then(|code| self.protected(&code, held(world)));
        Ok(Rc::new(result.map_err(|message| self.explainer().problem(&message, code))?))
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
        Ok(Box::new(found.map_err(|_| self.explainer().problem("not enough memory", ""))?))
    }

    fn collect_garbage(&self) {
        let _inside = self.gate.enter();
        let _ = self.lua.gc_collect();
    }

    fn memory(&self) -> usize {
        self.lua.used_memory()
    }
}
