//! The library's own Luau, and Rust code that it calls.

use std::sync::LazyLock;

use gamehost_engine::base::problem::Result;
use mlua::chunk::{ChunkMode, Compiler};
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue};

use super::LIBRARY_CHUNK;

/// Raises a helper's failure as a plain string, which is what a script's `pcall` expects to get.
const RAISING: &str = "local attempt = ...
    local function check(ok, ...) if not ok then error(..., 0) end return ... end
    return function(...) return check(attempt(...)) end";

pub fn bytecode(source: &str) -> Vec<u8> {
    Compiler::new().set_optimization_level(2).compile(source).expect("the standard library compiles")
}

pub fn run(lua: &Lua, bytecode: &[u8], args: impl IntoLuaMulti) -> mlua::Result<Function> {
    lua.load(bytecode).set_name(LIBRARY_CHUNK).set_mode(ChunkMode::Binary).call(args)
}

/// A Lua function from Rust code that reports problems.
pub fn helper<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    body: impl Fn(&Lua, A) -> Result<R> + 'static,
) -> mlua::Result<Function> {
    static BYTECODE: LazyLock<Vec<u8>> = LazyLock::new(|| bytecode(RAISING));
    let attempt = lua.create_function(move |lua, args: A| -> mlua::Result<MultiValue> {
        match body(lua, args) {
            Ok(results) => (true, results).into_lua_multi(lua),
            Err(problem) => (false, problem.to_string()).into_lua_multi(lua),
        }
    })?;
    run(lua, &BYTECODE, attempt)
}
