//! Finding and compiling a game's Lua files.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use gamehost_engine::assets::normalized;
use gamehost_engine::base::problem::{Problem, Result, hidden_extension_hint, nearest, quoted};
use gamehost_engine::game::Runtime;
use gamehost_engine::game::context::Phase;
use gamehost_engine::value::Written;
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Table, Value};

use super::compiler::{Compiled, Compiler};
use super::helper::helper;
use super::{errors, native, outline, sites, slots, syntax};

const ENDINGS: [&str; 4] = [".lua", ".luau", "/init.lua", "/init.luau"];

/// An error is in the form that Luau's own take: `file:line: message`.
pub fn compile(
    lua: &Lua,
    compiler: &Compiler,
    environment: &Table,
    file: &str,
    source: &str,
) -> Result<Function> {
    let (chunk, functions) =
        compile_as_is(lua, compiler, environment, file, source, &outline::keeping_locals(source))?;
    sites::add_file(lua, file, &chunk, functions);
    Ok(chunk)
}

/// `compiled` has the same lines as `source`.
pub fn compile_as_is(
    lua: &Lua,
    compiler: &Compiler,
    environment: &Table,
    file: &str,
    source: &str,
    compiled: &str,
) -> Result<(Function, Vec<Written>)> {
    // Luau would take it for the end of the file.
    if let Some((before, _)) = source.split_once('\0') {
        let line = before.matches('\n').count() + 1;
        return Err(Problem::new(format!("{file}:{line}: this line has a NUL character"))
            .hint("delete it, or write `\\0` in a string"));
    }
    let Compiled { bytecode, functions } = compiler
        .compile(compiled.as_bytes())
        .map_err(|error| syntax::syntax_error(compiler, file, source, error))?;
    let chunk = lua.load(bytecode).set_name(format!("={file}")).set_mode(ChunkMode::Binary);
    chunk
        .set_environment(environment.clone())
        .into_function()
        .map(|chunk| (chunk, functions))
        .map_err(|error| Problem::new(error.to_string()))
}

/// `require`'s name for a module's file, with dots.
pub fn name_of(file: &str) -> String {
    ENDINGS.iter().rev().find_map(|ending| file.strip_suffix(ending)).unwrap_or(file).replace('/', ".")
}

/// The function that gives `require` a module's file and its code.
pub fn finder(
    lua: &Lua,
    runtime: Rc<Runtime>,
    environment: &Table,
    compiler: Compiler,
) -> mlua::Result<Function> {
    let environment = environment.clone();
    let found: RefCell<HashMap<String, Function>> = RefCell::default();
    helper(lua, move |lua, name: Value| {
        let name = slots::inspect(lua, &name, |name| name.text().map(str::to_owned))
            .map_err(|problem| problem.within("`require`").hint("write `require(\"enemies\")`"))?;
        let is_loading = runtime.context.borrow().phase == Phase::Load;
        let files = candidates(&name).map_err(|problem| problem.within("`require`"))?;
        for file in &files {
            if let Some(code) = found.borrow().get(file) {
                return Ok((file.clone(), Some(code.clone())));
            }
            if is_loading
                && let Some(source) =
                    runtime.source(file).map_err(|fault| errors::in_lua_form(file, &fault))?
            {
                let code = compile(lua, &compiler, &environment, file, &source)?;
                native::add_chunk(lua, &code);
                found.borrow_mut().insert(file.clone(), code.clone());
                return Ok((file.clone(), Some(code)));
            }
        }
        if name == "bit" {
            return Ok((name, None));
        }
        Err(if is_loading { missing(&runtime, &name, &files[0]) } else { too_late(&name) })
    })
}

fn candidates(name: &str) -> Result<Vec<String>> {
    let is_path = name.contains(['/', '\\']);
    let stem = if is_path { name.trim_end_matches(".lua").to_owned() } else { name.replace('.', "/") };
    let stem = normalized(&stem)?;
    Ok(ENDINGS.iter().map(|ending| format!("{stem}{ending}")).collect())
}

fn missing(runtime: &Runtime, name: &str, file: &str) -> Problem {
    let files = runtime.assets.source().list();
    let modules: Vec<_> = files
        .iter()
        .filter(|file| file.contains(".lua") && **file != runtime.main)
        .map(|file| name_of(file))
        .collect();
    let problem = Problem::new(format!("there is no module {}: looked for {file}", quoted(name)));
    if let Some(hint) = hidden_extension_hint(file, &files) {
        return problem.hint(hint);
    }
    match nearest(&name_of(file), modules.iter().map(String::as_str)) {
        Some(near) => problem.hint(format!("did you mean \"{near}\"?")),
        None => problem.hint("module names start at the folder of the game's main file"),
    }
}

fn too_late(name: &str) -> Problem {
    Problem::new(format!("the module {} was not required while the game loaded", quoted(name)))
        .hint("move this `require` to the top of the file")
}
