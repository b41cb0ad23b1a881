//! The API's description, against the files that are made from it and against the real VMs.

use std::collections::BTreeSet;

use gamehost_bindings::api::{Api, ApiFunction, Body, METHODS};
use gamehost_bindings::generate;

use crate::support::{Sandbox, project};

/// Luau's own globals that the sandbox keeps, or replaces under the same name.
const LUAU: &str = "_G _VERSION __gamehost __gamehost_locals __gamehost_tiles load loadstring bit \
    assert bit32 buffer collectgarbage coroutine debug error getmetatable integer ipairs math \
    next os pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring \
    type typeof unpack utf8 xpcall";

fn is_lua_only(function: &ApiFunction) -> bool {
    matches!(function.body, Body::LuaOnly)
}

#[test]
fn the_generated_files_are_fresh() {
    let files = generate::files();
    for (path, text) in &files {
        let found = std::fs::read_to_string(project(path)).unwrap_or_default();
        assert!(found == *text, "{path} is stale: run `make generate`");
    }
    let pages = files.iter().filter(|(path, _)| path.starts_with("docs/reference/")).count();
    assert_eq!(project("docs/reference").read_dir().unwrap().count(), pages, "run `make generate`");
}

#[test]
fn only_updating_and_what_rhai_has_built_in_are_lua_only() {
    let api = Api::built_in();
    let elsewhere =
        api.areas().iter().filter(|area| area.title != "Updating").flat_map(|area| &area.functions);
    let names: Vec<_> =
        elsewhere.filter(|function| is_lua_only(function)).map(|function| function.name).collect();
    assert_eq!(names, ["list.map", "list.filter", "list.find", "list.joined"]);
    let test = r#"test("built in", || {
        expect::eq(map([1, 2], |n| n * 2), [2, 4]);
        expect::eq(filter([1, 2], |n| n > 1), [2]);
        expect::eq(find([1, 2], |n| n > 1), 2);
        expect::eq([1] + [2], [1, 2]);
    });"#;
    Sandbox::new().write("a_test.rhai", test).run("test").exits(0).says("1 passed");
}

fn sandbox_with_a_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("scripts/bouncing_ball.lua", "ball.lua");
    sandbox
}

#[test]
fn lua_has_every_described_function_and_no_other() {
    let test = r#"
        local function walk(prefix, t)
          for name, value in next, t do
            if type(value) == "function" then print("has " .. prefix .. name) end
            if type(value) == "table" and prefix == "" and name ~= "_G" then walk(name .. ".", value) end
          end
        end
        test("walk", function()
          walk("", getmetatable(_G).__index)
          walk("game.", getmetatable(sim.load("ball.lua")).__index)
        end)"#;
    let outcome = sandbox_with_a_game().write("a_test.lua", test).run("test").exits(0);
    let is_luau = |name: &&str| LUAU.split_whitespace().any(|own| name.split('.').next() == Some(own));
    let found = outcome.stdout.lines().filter_map(|line| line.trim().strip_prefix("has "));
    let found: BTreeSet<_> = found.filter(|name| !is_luau(name)).collect();
    let described: BTreeSet<_> = Api::built_in().functions().map(|function| function.name).collect();
    let odd: Vec<_> = found.symmetric_difference(&described).collect();
    assert!(odd.is_empty(), "described or in the VM, but not both: {odd:?}");
}

/// Rhai cannot list its functions, so each is called with `()` for every argument. One that is there succeeds or
/// refuses an argument. One that has a name but no body says "too many arguments".
#[test]
fn rhai_has_every_described_function_but_the_lua_only() {
    let probe = |function: &ApiFunction| {
        let (table, name) = function.split_name();
        let mut arguments = vec!["()"; function.parameters.len()];
        let path = if table == METHODS {
            arguments[0] = r#"sim::load("ball.lua")"#;
            name.to_owned()
        } else {
            function.name.replace('.', "::")
        };
        format!("test(\"probe\", || {{ {path}({}); }});", arguments.join(", "))
    };
    let sandbox = sandbox_with_a_game();
    for function in Api::built_in().functions() {
        sandbox.write(&format!("{}_test.rhai", function.name), probe(function));
    }
    sandbox.write("control.invented_test.rhai", r#"test("probe", || { gfx::invented(()); });"#);
    let outcome = sandbox.run("test").exits(1);
    let output = outcome.stdout + outcome.stderr.as_str();
    let error_of = |name: &str| {
        let place = format!("{name}_test.rhai:1: ");
        output.lines().find_map(|line| line.trim().trim_start_matches("./").strip_prefix(&place))
    };
    let has = |name: &str| {
        error_of(name)
            .is_none_or(|error| error.starts_with(&format!("`{name}`")) && !error.contains("too many"))
    };
    assert!(!has("control.invented"), "{output}");
    for function in Api::built_in().functions() {
        assert_eq!(
            has(function.name),
            !is_lua_only(function),
            "{}: {:?}",
            function.name,
            error_of(function.name)
        );
    }
}
