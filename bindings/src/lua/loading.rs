//! Starting a VM, and running a game's top level in it.

use std::rc::Rc;

use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::{Runtime, Script, ScriptFunctions};
use mlua::{Lua, Table};

use super::compiler::Compiler;
use super::constants::Constants;
use super::error_site::{self, ErrorSite};
use super::functions::Callables;
use super::heap::Heap;
use super::interrupt::Interrupts;
use super::slots::Gate;
use super::{LuaScript, builder, library, modules, naming, native, sites, stack};
use crate::api::Api;
use crate::{Collector, Native};

pub fn load(
    runtime: &Runtime,
    api: &Rc<Api>,
    native: Native,
    collector: Collector,
) -> Result<Box<dyn Script>, Fault> {
    let source = runtime.main_source()?;
    let broken = |error: mlua::Error| runtime.fault(None, Problem::new(format!("cannot start Lua: {error}")));
    let mut script = LuaScript::new(runtime, api, native, collector).map_err(broken)?;
    script.run_main(&source)?;
    script.finish_loading().map_err(broken)?;
    Ok(Box::new(script))
}

impl LuaScript {
    fn new(runtime: &Runtime, api: &Rc<Api>, native: Native, collector: Collector) -> mlua::Result<Self> {
        let runtime = Rc::new(runtime.clone());
        let lua = Lua::new();
        lua.set_app_data(stack::Bound::new(runtime.context.clone()));
        lua.set_app_data(native::Chunks::new(native));
        lua.set_app_data(sites::Files::default());
        builder::keep(&lua, stack::NEW_CLOSURES, lua.create_table()?)?;
        #[cfg(target_arch = "x86_64")]
        lua.enable_jit(false);
        let compiler = Compiler { api: api.clone(), counts_calls: runtime.counts_calls };

        let environment = lua.create_table()?;
        let inherited = lua.create_table_from([("__index", lua.globals())])?;
        inherited.set_readonly(true);
        environment.set_metatable(Some(inherited))?;
        let (note_error, site) = error_site::witness(&lua)?;
        let library = library::install(&lua, &runtime, api, &environment, compiler.clone(), &note_error)?;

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
            site,
            names: Rc::default(),
            named: None,
            constants: Constants::default(),
            thaws: false,
            last_worlds: Rc::default(),
            jit: native::Jit::default(),
            functions: ScriptFunctions::new(),
            tests: Vec::new(),
        })
    }

    fn run_main(&self, source: &str) -> Result<(), Fault> {
        let place = Place::new(&self.runtime.main, None);
        let _timing = self.runtime.budget.time();
        let code = modules::compile(&self.lua, &self.compiler, &self.environment, &place.file, source)
            .map_err(|problem| self.explainer().fault(&problem.to_string(), &ErrorSite::default(), &place))?;
        native::add_chunk(&self.lua, &code);
        self.run(&code, (), &place).map(drop)
    }

    /// Luau's quick ways to a built-in assume that no global changes. So they are off while the top level runs, and then
    /// lead to all that the game has not hidden with a name of its own.
    fn bind_built_ins(&mut self) -> mlua::Result<()> {
        let bind = stack::c_function(&self.lua, gamehost_luau::gamehost_bind_imports, None)?;
        let mut is_safe = true;
        for chunk in native::chunks(&self.lua) {
            for (name, is_hidden) in bind.call::<Table>(chunk)?.pairs::<String, bool>().flatten() {
                is_safe &= !(is_hidden && self.library.fast_calls.contains(&name));
                self.thaws |= name == "thaw" && !is_hidden;
            }
        }
        self.environment.set_safeenv(is_safe);
        Ok(())
    }

    /// Freezes the globals, lists what the host may call, and names what a world may hold.
    fn finish_loading(&mut self) -> mlua::Result<()> {
        self.environment.set_readonly(true);
        self.bind_built_ins()?;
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
        self.heap.finish_loading(&self.names);
        self.runtime.context.borrow_mut().loaded.names = self.names.clone();
        Ok(())
    }
}
