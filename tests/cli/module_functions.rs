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
fn a_rhai_world_names_the_file_only_where_others_have_that_name() {
    let module = "fn who() { \"NAME\" } fn only_NAME() {} fn all() { [who, only_NAME] }";
    let main = r#"import "a" as a; import "b" as b; fn who() { "m" }
        fn init() { #{ all: a::all() + [who] } } fn tick(w) { w.got = call(w.all[0]); w } fn draw() {}"#;
    let mut live = Live::of(game("rhai", main, module), "main.rhai");
    assert_eq!(live.step(1)["all"], json!(["a.rhai:who", "only_a", "main.rhai:who"]));
    live.sandbox.edit("b.rhai", "fn who", "fn whom");
    live.edit("w.all[0])", "w.all[0]) + call(w.all[2])");
    assert_eq!(live.step(1)["got"], "am");
    live.sandbox.edit("a.rhai", "[who, ", "[");
    live.sandbox.edit("a.rhai", "fn who", "fn whose");
    let refusal = live.client.refused("reload", json!({})).to_string();
    assert!(refusal.contains("names `a.rhai:who`, which the code does not have"), "{refusal}");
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
    let sandbox = Sandbox::with(&[
        ("a.rhai", "fn who() { 1 } const FROM_A = [who, || who()]; fn run(f) { f.call() }"),
        ("b.rhai", "fn who() { 2 } const FROM_B = FROM_A.map(|f| f.call());"),
        (
            "main.rhai",
            r#"const X = 3; import "a" as a; import "b" as b; fn x() { X + global::X } const GOT = FROM_B + [a::run(x)];
            fn init() { GOT } fn tick(w) { w } fn draw() {}"#,
        ),
    ]);
    assert_eq!(sandbox.run("run --headless --ticks 0 --print-world").world(), json!([1, 1, 6]));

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
    run("global::OEN").exits(1).says("main.rhai:2").says("did you mean `ONE`?");
    run("global::LIST.push(1)").exits(1).says("a constant cannot change");
    run("hidden_a").exits(1).says("Variable not found: hidden_a");
}

#[test]
fn a_rhai_closure_reads_a_global_when_it_runs() {
    let main = "const MOVES = #{ walk: |x| x + global::SPEED }; const SPEED = 3; const ALL = [1, 2];
        fn init() { [call(MOVES.walk, 1), global::ALL.map(|x| x + global::ALL[0]), MOVES.walk] }
        fn tick(w) { w } fn draw() {}";
    let world = Sandbox::with(&[("main.rhai", main)]).run("run --headless --ticks 0 --print-world").world();
    assert_eq!(world, json!([4, [2, 3], "MOVES.walk"]));
}

#[test]
fn a_rhai_pointer_finds_a_built_in_function_where_no_own_one_fits() {
    let main = r#"import "a" as a; fn sign(x, y) { 0 } fn to_string(thing, n) { "x" }
        fn init() { let n = -3; [call(Fn("sign"), n), n, [1, 2].map(Fn("to_string"))] } fn tick(w) { w } fn draw() {}"#;
    let world = game("rhai", main, "").run("run --headless --ticks 0 --print-world").world();
    assert_eq!(world, json!([-1, -3, ["1", "2"]]));
}

/// Rhai keeps functions in an order that differs from run to run.
#[test]
fn a_rhai_timer_always_calls_the_overload_with_the_most_parameters() {
    let module = "private fn ring(w) { 1 } private fn ring(w, data) { data } fn start() { timer::after(0.01, ring, 100); }";
    let main = r#"import "a" as a; fn init() { a::start(); 0 } fn tick(w) { w } fn draw() {}"#;
    let sandbox = game("rhai", main, module);
    for _ in 0..12 {
        assert_eq!(sandbox.run("run --headless --ticks 2 --print-world").world(), 100);
    }
}

#[test]
fn a_rhai_save_with_only_a_name_runs_the_function_of_the_file_that_calls_it() {
    let module = "fn who() { \"NAME\" } fn run(f) { f.call() }";
    let main = r#"import "a" as a; fn who() { "m" } fn init() { a::run(save::read("game")) } fn tick(w) { w } fn draw() {}"#;
    let sandbox = game("rhai", main, module);
    sandbox.write(
        "saves/game.save.json",
        r#"{"format": "gamehost-save", "version": 2, "name": "game", "value": {"code": "who"}}"#,
    );
    assert_eq!(sandbox.run("run --headless --ticks 0 --save-dir saves --print-world").world(), "a");
}

#[test]
fn a_rhai_profile_and_why_name_each_functions_own_file() {
    let module = "fn who() { let total = 0; for n in 0..20000 { total += n; } total }\nfn get() { who }\nfn other() { || 1 }";
    let main = r#"import "a" as a; fn init() { #{ f: a::get(), g: a::other() } } fn tick(w) { call(w.f); w } fn draw() {}"#;
    let sandbox = game("rhai", main, module);
    sandbox.run("run main.rhai --headless --ticks 20 --profile").says("tick (main.rhai)").says("who (a.rhai");
    sandbox.run("why main.rhai world.f").says("in get (a.rhai:2)");
}

#[test]
fn a_constant_in_the_rhai_console_is_not_the_games() {
    let main = "const K = 1; fn k() { global::K } fn init() { 0 } fn tick(w) { k() } fn draw() {}";
    let mut live = Live::new("main.rhai", main);
    assert_eq!(live.eval("k(); const K = 9; K + 1"), 10);
    assert_eq!(live.step(1), 1);
}
