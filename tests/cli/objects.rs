//! Worlds that name code: instances, classes and functions, through seeks, saves, reloads and replays.

use std::process::Stdio;

use serde_json::json;

use crate::client::Client;
use crate::support::Sandbox;

/// Each gives `class(name, parent)`, whose result is called to make an instance and run its `init`. They are in the
/// styles of the common libraries.
const STYLES: [&str; 3] = [
    // A class is its instances' metatable, and its parent is its own.
    "local Base = {} Base.__index = Base
     function Base:__call(...) local o = setmetatable({}, self) o:init(...) return o end
     return function(_, parent)
       local class = { __call = Base.__call, super = parent } class.__index = class
       return setmetatable(class, parent or Base)
     end",
    // Methods go in a table of their own, and each instance holds its class.
    "return function(name, parent)
       local methods = setmetatable({}, parent and { __index = parent.methods }) methods.__index = methods
       local class = { name = name, methods = methods, children = setmetatable({}, { __mode = 'k' }) }
       if parent then parent.children[class] = true end
       return setmetatable(class, { __newindex = methods, __index = methods, __call = function(_, ...)
         local o = setmetatable({ class = class }, methods) o:init(...) return o
       end })
     end",
    // A class copies its parent, and the metatable is known only to a closure.
    "return function(_, parent)
       local class = parent and table.clone(parent) or {}
       local hidden = { __index = class }
       return setmetatable(class, { __call = function(_, ...) local o = setmetatable({}, hidden) o:init(...) return o end })
     end",
];

const GAME: &str = "local class = require('class')
    local Mover = class('Mover')
    function Mover:init(x) self.x = x end
    function Mover:speed() return 1 end
    function Mover:update() self.x += self:speed() end
    local Runner = class('Runner', Mover)
    function Runner:speed() return 10 end
    local function double(n) return n * 2 end
    local function chime(w) return with(w, { chimes = w.rule(w.chimes) }) end
    function init()
      timer.every(0.5, chime)
      return save.read('game', { movers = { Mover(0), Runner(0) }, next = Runner, rule = double, chimes = 1 })
    end
    function tick(frozen) local w = thaw(frozen) for _, mover in w.movers do mover:update() end return w end
    function on_key(w) save.write('game', w) return with(w, { movers = list.appended(w.movers, w.next(0)) }) end
    function draw(w) gfx.rect(w.movers[1]:speed(), 0, 1, 1, 0) end";

fn drive(sandbox: &Sandbox, main: &str) -> Client {
    let args = format!("run {main} --headless --verify --save-dir saves --record run.replay");
    Client::start(sandbox.command(&args).stderr(Stdio::null()))
}

fn places(state: &serde_json::Value) -> Vec<i64> {
    state["world"]["movers"].as_array().unwrap().iter().map(|mover| mover["x"].as_i64().unwrap()).collect()
}

#[test]
fn objects_live_through_seeks_saves_reloads_and_replays() {
    for style in STYLES {
        let sandbox = Sandbox::with(&[("class.lua", style), ("main.lua", GAME)]);
        let mut client = drive(&sandbox, "main.lua");
        let state = client.call("step", json!({ "ticks": 30 }));
        assert_eq!(places(&state), [30, 300]);
        let world = &state["world"];
        assert_eq!(
            [&world["next"], &world["rule"], &world["chimes"]],
            [&json!("main.lua:Runner"), &json!("main.lua:double"), &json!(2)]
        );
        client.call("input", json!({ "event": "press s" }));
        client.call("step", json!({ "ticks": 20 }));
        assert_eq!(client.call("seek", json!({ "tick": 30 })), state);
        assert_eq!(places(&client.call("seek", json!({ "tick": 50 }))), [50, 500, 200]);

        sandbox.edit("main.lua", "return 10", "return 100");
        sandbox.edit("main.lua", "n * 2", "n * 3");
        client.call("reload", json!({}));
        let last = client.call("step", json!({ "ticks": 10 }));
        assert_eq!((places(&last), &last["world"]["chimes"]), (vec![60, 1500, 1200], &json!(6)));
        client.call("quit", json!({}));
        assert!(client.process.end().success());
        assert_eq!(sandbox.run("replay run.replay --headless --print-world").exits(0).world(), last["world"]);
        assert_eq!(places(&drive(&sandbox, "main.lua").call("step", json!({}))), [31, 400]);
    }
}

#[test]
fn a_reload_that_removes_what_the_world_names_leaves_the_old_code_running() {
    let sandbox = Sandbox::with(&[("class.lua", STYLES[0]), ("main.lua", GAME)]);
    let mut client = drive(&sandbox, "main.lua");
    sandbox.edit("main.lua", "Runner", "Sprinter");
    let refusal = client.refused("reload", json!({}));
    assert!(
        refusal["message"].as_str().unwrap().contains("world.movers[2] names `main.lua:Runner`"),
        "{refusal}"
    );
    assert_eq!(places(&client.call("step", json!({}))), [1, 10]);
    sandbox.edit("main.lua", "local function double", "local Runner = Sprinter local function double");
    assert_eq!(client.call("reload", json!({}))["world"]["next"], "main.lua:Runner");
}

#[test]
fn a_save_that_names_missing_code_gives_the_default_and_is_left_whole() {
    let sandbox = Sandbox::with(&[("class.lua", STYLES[0]), ("main.lua", GAME), ("keys.txt", "5 press s")]);
    let run = |more: &str| {
        sandbox.run(&format!("run main.lua --headless --save-dir saves --print-world {more}")).exits(0)
    };
    run("--ticks 9 --input keys.txt");
    sandbox.edit("main.lua", "double", "twice");
    let outcome = run("--ticks 0").says("in the save \"game\", value.rule names `main.lua:double`");
    assert_eq!(outcome.world()["movers"][0]["x"], 0);
    sandbox.edit("main.lua", "twice", "double");
    assert_eq!(run("--ticks 0").world()["movers"][0]["x"], 4);
}

#[test]
fn a_rhai_world_holds_function_pointers() {
    let main = r#"import "bells" as bells;
        const RULES = #{ add: |n| n + 1 };
        fn double(n) { n * 2 }
        fn init() { bells::start(); save::read("game", #{ n: 1, rules: [double, RULES.add], rung: 0 }) }
        fn tick(w) { for rule in w.rules { w.n = rule.call(w.n); } save::write("game", w); w }
        fn draw() {}"#;
    let bells = "fn start() { timer::every(0, ring); } private fn ring(w) { w.rung += 1; w }";
    let sandbox = Sandbox::with(&[("main.rhai", main), ("bells.rhai", bells)]);
    let mut client = drive(&sandbox, "main.rhai");
    assert_eq!(
        client.call("step", json!({ "ticks": 2 }))["world"],
        json!({ "n": 7, "rules": ["double", "RULES.add"], "rung": 2 })
    );
    sandbox.edit("main.rhai", "n + 1", "n + 100");
    client.call("reload", json!({}));
    assert_eq!(client.call("step", json!({}))["world"]["n"], 114);
    client.call("quit", json!({}));
    assert!(client.process.end().success());
    assert_eq!(sandbox.run("replay run.replay --headless --print-world").exits(0).world()["n"], 114);
    assert_eq!(drive(&sandbox, "main.rhai").call("step", json!({}))["world"]["n"], 328);
}

#[test]
fn a_reload_in_a_tween_or_a_cutscene_goes_on() {
    let lua = "local function say(w, text) return with(w, { said = text .. '?' }) end
        function init()
          tween.to({ 'x' }, 60, 1)
          sequence.start({ { tween = { 'y' }, to = 120, seconds = 1 }, { call = say, data = 'hi' } })
          return { x = 0, y = 0 }
        end
        function tick(w) return w end function draw() end";
    let rhai = r#"fn say(w, text) { w.said = text + '?'; w }
        fn init() {
          tween::to(["x"], 60, 1);
          sequence::start([#{ tween: ["y"], to: 120, seconds: 1 }, #{ "call": say, data: "hi" }]);
          #{ x: 0, y: 0 }
        }
        fn tick(w) { w } fn draw() {}"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::with(&[(main, source)]);
        let mut client = drive(&sandbox, main);
        client.call("step", json!({ "ticks": 50 }));
        client.call("seek", json!({ "tick": 15 }));
        sandbox.edit(main, "say", "tell");
        assert!(client.refused("reload", json!({})).to_string().contains("say`"));
        sandbox.write(main, source.replace('?', "!"));
        client.call("reload", json!({}));
        assert_eq!(client.call("step", json!({ "ticks": 15 }))["world"], json!({ "x": 30, "y": 60 }));
        let end = json!({ "x": 60, "y": 120, "said": "hi!" });
        assert_eq!(client.call("step", json!({ "ticks": 30 }))["world"], end);
        client.call("quit", json!({}));
        assert!(client.process.end().success());
        assert_eq!(sandbox.run("replay run.replay --headless --print-world").exits(0).world(), end);
    }
}

#[test]
fn a_game_keeps_its_own_use_of_a_newer_name() {
    let lua = "tween = tween or {} function tween.half(n) return n / 2 end
        if not sequence then sequence = { 1, 2 } end
        physics = physics or {} physics.gravity = 9
        bit = bit or {} bit.mask = 3
        function init() return { tween.half(8), #sequence, physics.gravity, bit.mask } end
        function tick(w) return w end function draw() end";
    let rhai = r#"import "own" as tween; const sequence = [1, 2]; const physics = 9;
        fn init() { [tween::half(8), sequence.len(), physics, tween::to()] } fn tick(w) { w } fn draw() {}"#;
    let sandbox = Sandbox::with(&[
        ("a.lua", lua),
        ("a.rhai", rhai),
        ("own.rhai", "fn half(n) { n / 2 } fn to() { 3 }"),
    ]);
    for main in ["a.lua", "a.rhai"] {
        assert_eq!(
            sandbox.run(&format!("run {main} --headless --ticks 1 --print-world")).exits(0).world(),
            json!([4, 2, 9, 3])
        );
    }
}
