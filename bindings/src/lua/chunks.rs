//! Code that is not in a file: `load`'s, and the console's.

use gamehost_engine::base::limits::{self, SCRIPT_BYTES};
use gamehost_engine::base::problem::{Result, shortened};
use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, LuaString, Table};

use super::compiler::{Compiler, HELPERS, SyntaxError};
use super::error_site::ErrorSite;
use super::{LuaScript, builder, modules, stack};

/// What `load` compiles with. It takes only text, since bytecode is not checked.
pub fn compiler(lua: &Lua, compiler: Compiler, globals: &Table) -> mlua::Result<Function> {
    let keep_text = stack::c_function(lua, gamehost_luau::gamehost_keep_text, None)?;
    let loader = Loader { compiler, keep_text, globals: globals.clone() };
    let (again, blanks_of) = (loader.clone(), stack::c_function(lua, gamehost_luau::gamehost_blanks, None)?);
    let load_blanks = lua.create_function(move |lua, source: LuaString| {
        blanks_of.call::<Table>(again.load(lua, &source, &source, None)?.map_err(mlua::Error::runtime)?)
    })?;
    builder::keep(lua, builder::LOAD_BLANKS, load_blanks)?;
    lua.create_function(move |lua, (source, name, environment): (LuaString, LuaString, mlua::Value)| {
        let loaded = loader.load(lua, &source, &name, environment.as_table())?;
        Ok((loaded.clone().ok(), loaded.err()))
    })
}

#[derive(Clone)]
struct Loader {
    compiler: Compiler,
    /// A world that holds one of a chunk's functions is stored with that.
    keep_text: Function,
    globals: Table,
}

impl Loader {
    /// The chunk, or why it does not compile.
    fn load(
        &self,
        lua: &Lua,
        source: &LuaString,
        name: &LuaString,
        environment: Option<&Table>,
    ) -> mlua::Result<Result<Function, String>> {
        let name = shortened(
            name.to_string_lossy()
                .trim_start_matches(['=', '@'])
                .split(['\r', '\n', '\0'])
                .next()
                .unwrap_or_default(),
            40,
        );
        let compiled = limits::check_bytes("the chunk's size", source.as_bytes().len() as u64, SCRIPT_BYTES)
            .map_err(|problem| problem.to_string())
            .and_then(|()| {
                let explain =
                    |SyntaxError { line, message }| format!("[string \"{name}\"]:{line}: {message}");
                self.compiler.compile_plainly(&source.as_bytes()).map_err(explain)
            });
        let bytecode = match compiled {
            Ok(compiled) => compiled.bytecode,
            Err(why) => return Ok(Err(why)),
        };
        let environment = match environment.filter(|own| **own != self.globals) {
            // The compiled code needs its helpers there too.
            Some(own) => {
                let proxy = lua.create_table_from([(HELPERS, lua.globals().raw_get::<Table>(HELPERS)?)])?;
                proxy.set_metatable(Some(lua.create_table_from([("__index", own), ("__newindex", own)])?))?;
                proxy
            }
            None => self.globals.clone(),
        };
        let chunk = lua
            .load(bytecode)
            .set_name(name)
            .set_mode(ChunkMode::Binary)
            .set_environment(environment)
            .into_function()?;
        self.keep_text.call::<()>((&chunk, source)).and(Ok(Ok(chunk)))
    }
}

impl LuaScript {
    /// What the console sees: the main file's locals, then the globals, then other files' locals.
    pub(super) fn console_scope(&self) -> mlua::Result<Table> {
        let scope = self.lua.create_table()?;
        scope.set_metatable(Some(self.lua.create_table_from([("__index", &self.environment)])?))?;
        for (file, locals) in self.locals() {
            for (name, value) in locals.pairs::<LuaString, mlua::Value>().flatten() {
                if file == self.runtime.main || scope.get::<mlua::Value>(&name)?.is_nil() {
                    scope.raw_set(name, value)?;
                }
            }
        }
        scope.set_readonly(true);
        Ok(scope)
    }

    pub(super) fn compile_in(&self, scope: &Table, source: &str) -> Result<Function> {
        let compiled = modules::compile_as_is(&self.lua, &self.compiler, scope, "eval", source, source);
        compiled
            .map(|(code, _)| code)
            .map_err(|problem| self.explainer().problem(&problem.to_string(), &ErrorSite::default()))
    }

    pub(super) fn run_expression(&self, code: &Function, args: impl IntoLuaMulti) -> Result<mlua::Value> {
        self.protected(code, args).map_err(|message| self.explainer().problem(&message, &self.site.take()))
    }
}
