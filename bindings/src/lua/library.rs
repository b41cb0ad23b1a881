//! Fills a VM's globals with the API, and takes away what would break determinism or the sandbox.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{LazyLock, Once};

use gamehost_engine::base::color::NAMED;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::Runtime;
use gamehost_engine::game::context::Phase;
use mlua::{Function, Lua, LuaString, Table, Value};

use super::compiler::{Compiler, HELPERS};
use super::helper::{bytecode, helper, run};
use super::outline::KEEP_LOCALS;
use super::seeding::{self, Readings};
use super::{chunks, modules, native, searches, slots, stack};
use crate::api::{self, Api, Body};

/// `vector` goes because its third part would be lost on a reload.
pub const REMOVED: [&str; 6] = ["os", "getfenv", "setfenv", "gcinfo", "newproxy", "vector"];

/// Whether stock Luau, or our stand-in for a part of it, has this global.
pub fn has_global(name: &str) -> bool {
    REMOVED.contains(&name)
        || ["require", "collectgarbage", "load", "loadstring", "bit", KEEP_LOCALS, HELPERS].contains(&name)
        || Lua::new().globals().contains_key(name).unwrap_or(true)
}

/// Keeps the results of a function of a path, and perhaps of a part of that file. They come frozen.
const CACHING: &str = "local read, has_parts = ...
    local cache, parts = {}, {}
    return function(path, part)
        if part == nil or not has_parts then
            if cache[path] == nil then cache[path or cache] = read(path) end
            return cache[path]
        end
        local known = parts[path] and parts[path][part]
        if known == nil then
            known = read(path, part)
            parts[path] = parts[path] or {}
            parts[path][part] = known
        end
        return known
    end";

/// What the script object needs from the library.
pub struct Library {
    pub blend: Function,
    pub set_all: Function,
    /// A list of functions, each of which gives a file's top-level locals.
    pub locals: Table,
    /// What each module returned, by file.
    pub modules: Table,
    /// A list of `{name, body}`.
    pub tests: Table,
    pub clock_readings: Rc<RefCell<Readings>>,
    /// Stock Luau's globals, and `vec2`. It calls these without looking them up.
    pub fast_calls: Vec<String>,
}

/// Installs everything in `lua`'s globals, which end up read-only. Games run in `environment`, above them.
pub fn install(
    lua: &Lua,
    runtime: &Rc<Runtime>,
    api: &Rc<Api>,
    environment: &Table,
    compiler: Compiler,
    note_error: &Function,
) -> mlua::Result<Library> {
    static LIBRARY: LazyLock<[Vec<u8>; 7]> = LazyLock::new(|| gamehost_stdlib::LIBRARY.map(bytecode));
    static TESTING: LazyLock<Vec<u8>> = LazyLock::new(|| bytecode(gamehost_stdlib::TESTING));

    static FLAGS: Once = Once::new();
    // Without this, `table.move` over a huge, empty range cannot be interrupted.
    FLAGS.call_once(|| _ = Lua::set_fflag("LuauTableMoveTimeoutFix", true));

    let is_test = runtime.context.borrow().harness.is_some();
    let globals = lua.globals();
    let stock = globals.pairs::<String, Value>().flatten().map(|(name, _)| name);
    let fast_calls = stock.chain(["vec2".to_owned()]).collect();
    REMOVED.iter().try_for_each(|name| globals.raw_remove(*name))?;
    globals.raw_set("_G", environment)?;
    globals.raw_set("_VERSION", gamehost_luau::VERSION)?;
    globals.set_safeenv(true);

    install_shared(lua, api, is_test)?;
    searches::bound(lua)?;
    let host = helpers(lua, runtime, api)?;
    let clock_readings = seeding::add_to(lua, &host, runtime)?;
    host.raw_set("environment", environment)?;
    host.raw_set("note_error", note_error)?;
    define(lua, "__gamehost.with", stack::c_function(lua, gamehost_luau::gamehost_with_fields, None)?)?;
    define(lua, "__gamehost.changes", stack::c_function(lua, gamehost_luau::gamehost_changes, None)?)?;
    host.raw_set("compile", chunks::compiler(lua, compiler.clone(), environment)?)?;
    let locals = lua.create_table()?;
    globals.raw_set(KEEP_LOCALS, keeper_of_locals(lua, runtime, locals.clone())?)?;
    host.raw_set("find_module", modules::finder(lua, runtime.clone(), environment, compiler)?)?;
    if is_test {
        host.raw_set("load_game", lookup(lua, "sim.load")?)?;
        host.raw_set("game_methods", globals.raw_get::<Table>(api::METHODS)?)?;
        guard_names(lua, api, api::METHODS, &globals.raw_get(api::METHODS)?)?;
        globals.raw_remove(api::METHODS)?;
    }

    for part in LIBRARY.iter().chain(is_test.then(|| &*TESTING)) {
        let part = run(lua, part, ())?;
        native::add_chunk(lua, &part);
        let functions: Table = part.call(&host)?;
        functions.for_each(|name: String, function: Function| define(lua, &name, function))?;
    }
    if let Some(metatable) = lua.type_metatable::<mlua::Vector>() {
        metatable.set_readonly(false);
        metatable.raw_set("__tostring", lookup(lua, "host.vec2_text")?)?;
        metatable.set_readonly(true);
    }
    let set_all = lookup(lua, "host.set_all")?;
    host.raw_set("built_in", lua.create_table_from([("bit", globals.raw_get::<Table>("bit")?)])?)?;
    globals.raw_get::<Table>("bit")?.set_readonly(true);
    globals.raw_remove("host")?;
    lock(lua, api)?;
    Ok(Library {
        blend: lookup(lua, "blend")?,
        set_all,
        locals,
        modules: host.raw_get("modules")?,
        tests: host.raw_get("tests")?,
        clock_readings,
        fast_calls,
    })
}

fn keeper_of_locals(lua: &Lua, runtime: &Runtime, locals: Table) -> mlua::Result<Function> {
    let context = runtime.context.clone();
    lua.create_function(
        move |_, getter: Function| {
            if context.borrow().phase == Phase::Load { locals.raw_push(getter) } else { Ok(()) }
        },
    )
}

fn define(lua: &Lua, name: &str, value: impl mlua::IntoLua) -> mlua::Result<()> {
    let globals = lua.globals();
    let Some((table, name)) = name.split_once('.') else { return globals.raw_set(name, value) };
    if !globals.contains_key(table)? {
        globals.raw_set(table, lua.create_table()?)?;
    }
    globals.raw_get::<Table>(table)?.raw_set(name, value)
}

fn lookup(lua: &Lua, name: &str) -> mlua::Result<Function> {
    match name.split_once('.') {
        Some((table, name)) => lua.globals().raw_get::<Table>(table)?.raw_get(name),
        None => lua.globals().raw_get(name),
    }
}

fn install_shared(lua: &Lua, api: &Api, is_test: bool) -> mlua::Result<()> {
    static CACHING_BYTECODE: LazyLock<Vec<u8>> = LazyLock::new(|| bytecode(CACHING));
    for function in
        api.available(is_test).filter(|function| matches!(function.body, Body::Shared(_) | Body::Added(_)))
    {
        let mut bound = stack::bind(lua, function)?;
        if function.cached {
            bound = run(lua, &CACHING_BYTECODE, (bound, function.parameters.len() == 2))?;
        }
        define(lua, function.name, bound)?;
    }
    NAMED.iter().try_for_each(|(name, color)| define(lua, &format!("colors.{name}"), *color))
}

/// What the Luau half of the library gets from this half. Its files declare the types.
fn helpers(lua: &Lua, runtime: &Rc<Runtime>, api: &Rc<Api>) -> mlua::Result<Table> {
    let host = lua.create_table()?;
    let known = api.clone();
    let mismatch = move |lua: &Lua, (name, place, expected, value): (String, usize, String, Value)| {
        let function = known.function(&name);
        let problem = slots::inspect(lua, &value, |value| Ok(value.mismatch(&expected)))?;
        Err::<(), _>(function.explain(function.blame(place - 1, problem)))
    };
    host.raw_set("mismatch", helper(lua, mismatch)?)?;
    let known = api.clone();
    let fail = move |_: &Lua, (name, message, hint): (String, LuaString, String)| {
        Err::<(), _>(known.function(&name).explain(Problem::new(message.to_string_lossy()).hint(hint)))
    };
    host.raw_set("fail", helper(lua, fail)?)?;
    let known = api.clone();
    let too_many = move |_: &Lua, name: String| Err::<(), _>(known.function(&name).too_many_arguments());
    host.raw_set("too_many", helper(lua, too_many)?)?;
    let check_failure = |lua: &Lua, (failure, text): (Option<LuaString>, Value)| {
        let failure = failure.map(|failure| failure.to_string_lossy());
        slots::inspect(lua, &text, |text| {
            api::check_failure(Api::built_in().function("expect.fails"), failure.as_deref(), text)
        })
    };
    host.raw_set("check_failure", helper(lua, check_failure)?)?;

    let known = api.clone();
    let context = runtime.context.clone();
    let random_index = move |_: &Lua, (name, length): (String, usize)| {
        let mut context = context.borrow_mut();
        known.function(&name).check_phase(context.phase)?;
        Ok(context.sim.random.index(length) + 1)
    };
    host.raw_set("random_index", helper(lua, random_index)?)?;
    let context = runtime.context.clone();
    host.raw_set(
        "print",
        helper(lua, move |_, line: LuaString| context.borrow_mut().outbox.print(line.to_string_lossy()))?,
    )?;
    let context = runtime.context.clone();
    host.raw_set("is_loading", lua.create_function(move |_, ()| Ok(context.borrow().phase == Phase::Load))?)?;

    for (name, function) in [("vec2", "vec2"), ("random_float", "rand.float"), ("random_int", "rand.int")] {
        host.raw_set(name, lookup(lua, function)?)?;
    }
    let natives: [(_, mlua::ffi::lua_CFunction); 6] = [
        ("clone", gamehost_luau::gamehost_clone),
        ("writable", gamehost_luau::gamehost_writable),
        ("thaw", gamehost_luau::gamehost_thaw),
        ("holds_twice", gamehost_luau::gamehost_holds_twice),
        ("blend", gamehost_luau::gamehost_blend),
        ("is_class", stack::is_class),
    ];
    for (name, function) in natives {
        host.raw_set(name, stack::c_function(lua, function, None)?)?;
    }
    let with_or = |lua: &Lua, otherwise| stack::c_function(lua, gamehost_luau::gamehost_with, otherwise);
    host.raw_set("with_or", lua.create_function(with_or)?)?;
    host.raw_set("shared", lua.create_function(|lua, name: String| Ok(lookup(lua, &name).ok()))?)?;
    host.raw_set("modules", lua.create_table()?)?;
    host.raw_set("tests", lua.create_table()?)?;
    Ok(host)
}

/// Makes a misspelt member an error where it is written, instead of a nil that fails somewhere else.
fn guard_names(lua: &Lua, api: &Rc<Api>, name: &'static str, table: &Table) -> mlua::Result<()> {
    let api = api.clone();
    let unknown = helper(lua, move |_, (_, key): (Value, Value)| {
        Err::<(), _>(api.unknown_member(name, &key.to_string().unwrap_or_default()))
    })?;
    let metatable = lua.create_table_from([("__index", unknown)])?;
    metatable.set_readonly(true);
    table.set_metatable(Some(metatable))
}

/// Luau's fast paths assume that nothing global changes.
fn lock(lua: &Lua, api: &Rc<Api>) -> mlua::Result<()> {
    let globals = lua.globals();
    for &name in api.tables() {
        if let Some(table) = globals.raw_get::<Option<Table>>(name)? {
            guard_names(lua, api, name, &table)?;
        }
    }
    globals.for_each(|name: String, value: Value| {
        if let Some(table) = value.as_table().filter(|_| name != "_G") {
            table.set_readonly(true);
        }
        Ok(())
    })?;
    if let Some(metatable) = lua.type_metatable::<LuaString>() {
        metatable.set_readonly(true);
    }
    globals.set_readonly(true);
    Ok(())
}
