//! A function stays its own file's wherever it is taken, though other files have one of its name.

use serde_json::json;

use crate::graphs::Live;
use crate::support::Sandbox;

/// With `NAME` for the module's name.
const LUA_MODULE: &str = r#"local M = {}
local function who(n) return "NAME" .. n end
local function ring(w) return with(w, { rung = w.rung .. "NAME" }) end
function M.start() timer.after(0.01, ring) return who end
function M.run(all) return table.concat(list.map(all, function(f) return f(1) end)) end
return M"#;

const LUA_MAIN: &str = r#"local a, b = require("a"), require("b")
local function who(n) return "m" .. n end
local function ring(w) return with(w, { rung = w.rung .. "m" }) end
function init()
  local all = { a.start(), b.start(), who }
  timer.after(0.01, ring)
  return save.read("game") or { all = all, rung = "" }
end
function tick(w)
  w = with(w, { got = { a.run(w.all), b.run(w.all), w.all[1](2) .. w.all[2](2) } })
  save.write("game", w)
  return w
end
function draw() end"#;

const RHAI_MODULE: &str = r#"fn who(n) { "NAME" + n }
private fn ring(w) { w.rung += "NAME"; w }
fn start() { timer::after(0.01, ring); who }
fn run(all) { let text = ""; for f in all { text += f.call(1); } text }"#;

const RHAI_MAIN: &str = r#"import "a" as a; import "b" as b;
fn who(n) { "m" + n }
fn ring(w) { w.rung += "m"; w }
fn init() {
  let all = [a::start(), b::start(), Fn("who")];
  timer::after(0.01, ring);
  save::read("game") ?? #{ all: all, rung: "" }
}
fn tick(w) {
  w.got = [a::run(w.all), b::run(w.all), call(w.all[0], 2) + call(w.all[1], 2)];
  save::write("game", w);
  w
}
fn draw() {}"#;

fn game(extension: &str, main: &str, module: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[(&format!("main.{extension}"), main)]);
    for name in ["a", "b"] {
        sandbox.write(&format!("{name}.{extension}"), module.replace("NAME", name));
    }
    sandbox
}

#[test]
fn in_a_world_a_timer_and_a_save_and_through_a_reload() {
    for (extension, main, module) in [("lua", LUA_MAIN, LUA_MODULE), ("rhai", RHAI_MAIN, RHAI_MODULE)] {
        let name = format!("main.{extension}");
        let mut live = Live::of(game(extension, main, module), &name);
        let world = live.step(3);
        assert_eq!((&world["got"], &world["rung"]), (&json!(["a1b1m1", "a1b1m1", "a2b2"]), &json!("abm")));
        live.sandbox.edit(&format!("b.{extension}"), "\"b\"", "\"B\"");
        live.edit("\"m\"", "\"M\"");
        let edited = json!(["a1B1M1", "a1B1M1", "a2B2"]);
        assert_eq!(live.step(1)["got"], edited);
        let (sandbox, _) = live.end();
        assert_eq!(Live::of(sandbox, &name).step(1)["got"], edited);
    }
}

#[test]
fn a_rhai_world_names_the_file_only_where_others_have_that_name_and_outlives_them() {
    let module = "fn who() { \"NAME\" } fn only_NAME() {} fn all() { [who, only_NAME] }";
    let main = r#"import "a" as a; import "b" as b; fn who() { "m" }
        fn init() { #{ all: a::all() + [who] } } fn tick(w) { w.got = call(w.all[0]); w } fn draw() {}"#;
    let mut live = Live::of(game("rhai", main, module), "main.rhai");
    assert_eq!(live.step(1)["all"], json!(["a.rhai:who", "only_a", "who"]));
    live.sandbox.edit("b.rhai", "fn who", "fn whom");
    live.edit("[who]", "[]");
    live.edit("fn who", "fn whose");
    assert_eq!(live.step(1)["got"], "a");
}

#[test]
fn a_curried_rhai_function_keeps_its_file_in_a_save() {
    let module = "fn who(n) { \"NAME\" + n } fn curried() { who.curry(7) }";
    let main = r#"import "a" as a; import "b" as b; fn who(n) { "m" + n }
        fn init() { save::read("game") ?? #{ all: [a::curried(), b::curried(), Fn("who").curry(8)] } }
        fn tick(w) { w.got = map(w.all, |f| f.call()); save::write("game", w); w } fn draw() {}"#;
    let mut live = Live::of(game("rhai", main, module), "main.rhai");
    assert_eq!(live.step(2)["got"], json!(["a7", "b7", "m8"]));
    assert_eq!(Live::of(live.end().0, "main.rhai").step(1)["got"], json!(["a7", "b7", "m8"]));
}

#[test]
fn a_rhai_name_that_its_maker_lacks_means_the_function_of_the_file_that_calls_it() {
    let module = "fn who() { \"NAME\" } fn run(f) { f.call() }";
    let main = r#"import "a" as a; import "b" as b; fn init() { #{ f: Fn("who") } }
        fn tick(w) { w.got = a::run(w.f) + b::run(w.f); w } fn draw() {}"#;
    let mut live = Live::of(game("rhai", main, module), "main.rhai");
    assert_eq!(live.step(2)["got"], "ab");
    live.end();
}

#[test]
fn a_rhai_top_level_can_call_what_a_module_hands_it() {
    let module = "fn who() { \"NAME\" } fn all() { [who, || who()] }";
    let main = r#"import "a" as a; import "b" as b; fn who() { "m" }
        const GOT = (a::all() + b::all() + [who]).map(|f| f.call() + who());
        fn init() { #{ got: GOT } } fn tick(w) { w } fn draw() {}"#;
    let world = game("rhai", main, module).run("run main.rhai --headless --ticks 0 --print-world").world();
    assert_eq!(world["got"], json!(["am", "am", "bm", "bm", "mm"]));
}

#[test]
fn a_rhai_error_names_the_function_and_its_file_as_they_are_written() {
    let module = "fn get() { fail }\nfn fail(n) {\n  throw \"NAME\";\n}";
    let main =
        "import \"a\" as a; fn fail(n) {}\nfn init() { a::get().call(ARGS) } fn tick(w) { w } fn draw() {}";
    for (args, parts) in [
        ("1", ["a.rhai:3", "in fail"]),
        ("1, 2", ["main.rhai:2", "no function `fail` that takes (i64, i64)"]),
    ] {
        let run = game("rhai", &main.replace("ARGS", args), module).run("run main.rhai --headless --ticks 0");
        let run = run.exits(1).says(parts[0]).says(parts[1]);
        assert!(!run.stderr.contains("gamehost_"), "{}", run.stderr);
    }
}

#[test]
fn rhai_sees_a_constant_as_global_from_anywhere_and_no_other_files_variable() {
    let module =
        "const LIST = [2]; export let hidden_NAME = 0; fn get() { || global::LIST[0] + global::ONE }";
    let run = |value: &str| {
        let main = format!(
            r#"import "a" as a; const ONE = 1; fn hiding(ONE) {{ global::ONE }} const EARLY = hiding(5);
            fn init() {{ #{{ got: {value} }} }} fn tick(w) {{ w }} fn draw() {{}}"#
        );
        game("rhai", &main, module).run("run main.rhai --headless --ticks 0 --print-world")
    };
    assert_eq!(run("[hiding(5), EARLY, a::get().call()]").world()["got"], json!([1, 1, 3]));
    assert_eq!(run("a::get()").world()["got"], json!({ "@closure": "a.rhai:get/function" }));
    run("global::OEN").exits(1).says("main.rhai:2").says("did you mean `ONE`?");
    run("global::LIST.push(1)").exits(1).says("a constant cannot change");
    run("{ global::ONE = 2; }").exits(1).says("Cannot modify constant global::ONE");
    run("global::global::ONE").exits(1).says("main.rhai:2");
    run("hidden_a").exits(1).says("Variable not found: hidden_a");
}
