//! Code that is not in a file: `load`'s, and the console's.

use gamehost_engine::base::limits::{self, SCRIPT_BYTES};
use gamehost_engine::base::problem::shortened;
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaString, Table};

use super::compiler::{Compiler, HELPERS, SyntaxError};

/// What `load` compiles with. It takes only text, since bytecode is not checked.
pub fn compiler(lua: &Lua, compiler: Compiler, globals: &Table) -> mlua::Result<Function> {
    let globals = globals.clone();
    lua.create_function(move |lua, (source, name, environment): (LuaString, LuaString, mlua::Value)| {
        let name = shortened(
            name.to_string_lossy().trim_start_matches(['=', '@']).lines().next().unwrap_or_default(),
            40,
        );
        let bytecode = limits::check_bytes("the chunk's size", source.as_bytes().len() as u64, SCRIPT_BYTES)
            .map_err(|problem| problem.to_string())
            .and_then(|()| {
                let explain =
                    |SyntaxError { line, message }| format!("[string \"{name}\"]:{line}: {message}");
                compiler.compile(&source.as_bytes()).map_err(explain)
            });
        let bytecode = match bytecode {
            Ok(bytecode) => bytecode,
            Err(why) => return Ok((None, Some(why))),
        };
        // Luau would take the mark on a world's table to mean that its globals never change.
        let (real, proxy) = (environment.as_table().unwrap_or(&globals), lua.create_table()?);
        proxy.raw_set(HELPERS, lua.globals().raw_get::<Table>(HELPERS)?)?;
        proxy.set_metatable(Some(lua.create_table_from([("__index", real), ("__newindex", real)])?))?;
        let chunk = lua.load(bytecode).set_name(name).set_mode(ChunkMode::Binary).set_environment(proxy);
        Ok((Some(chunk.into_function()?), None))
    })
}

/// What the console sees: the main file's locals, then the globals, then other files' locals.
pub fn console_scope(
    lua: &Lua,
    globals: &Table,
    main: &str,
    locals: Vec<(String, Table)>,
) -> mlua::Result<Table> {
    let (scope, inherited) = (lua.create_table()?, lua.create_table_from([("__index", globals)])?);
    scope.set_metatable(Some(inherited))?;
    for (file, locals) in locals {
        for (name, value) in locals.pairs::<LuaString, mlua::Value>().flatten() {
            if file == main || scope.get::<mlua::Value>(&name)?.is_nil() {
                scope.raw_set(name, value)?;
            }
        }
    }
    scope.set_readonly(true);
    Ok(scope)
}
