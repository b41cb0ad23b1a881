//! Code that runs, and does not do what it says.

use crate::support::Sandbox;

/// A case may define its own `init`, which replaces this one.
const LUA: &str =
    "init = function() return { x = 1 } end function tick(w) return w end function draw() end\n";
const RHAI: &str = "fn init() { #{ x: 1 } } fn tick(w) { w } fn draw() {}\n";

fn warnings(language: &str, code: &str) -> String {
    let (main, start) = (format!("main.{language}"), if language == "lua" { LUA } else { RHAI });
    Sandbox::new().write(&main, [start, code].concat()).run("check").exits(0).stderr
}

#[test]
fn check_warns_once_with_the_line() {
    for (language, code, expected) in [
        (
            "lua",
            "function on_key(w) vec.length(w) return w end",
            ":2: warning: the result of `vec.length` is not used",
        ),
        ("rhai", "fn on_key(w) { vec::length(w); w }", ":2: warning: the result of `vec.length` is not used"),
        (
            "lua",
            "local C = { 1, 0.5, 0 } function unused() return rgb(unpack(C)) end",
            ":2: warning: `rgb` takes parts",
        ),
        ("rhai", "fn on_key(w, k) { switch k { \"a\" | \"B\" => \"X\", _ => 1 }; w }", "never given \"B\""),
        (
            "lua",
            "function unused() return input.pressed('f1') end",
            ":2: warning: \"f1\" is a development key",
        ),
        (
            "lua",
            "local function move(w) return with(w, { x = math.min(w.x + 1, 9) }) end function on_key(w) move(w) return w end",
            ":2: warning: `move` changes a copy, and its result is not used",
        ),
        (
            "lua",
            "function on_key(w) fall(w) return w end
             function fall(w) w = thaw(w) for _, ball in ipairs(w.balls) do ball.y += 1 end return w end",
            ":2: warning: `fall` changes a copy, and its result is not used",
        ),
        ("lua", "function on_join(w) return w end", ":2: warning: `on_join` will never be called"),
        ("rhai", "fn on_join(w) { w }", ":2: warning: `on_join` will never be called"),
        ("rhai", "fn unused() { input::pressed(\"f1\") }", ":2: warning: \"f1\" is a development key"),
        ("lua", "config = { actions = { help = 'f1' } }", "the action `help`: \"f1\" is a development key"),
        (
            "lua",
            "config = { actions = { a = 'a' } } function tick(w) config.actions.a = 'b' return w end",
            "`input.bind(",
        ),
        (
            "lua",
            "function init() local w = { hero = {} } w.hero.world = w return w end
             function tick(w) return with(w, { paused = true }) end",
            "`tick` returned a copy of the world, whose parts still point to the old one",
        ),
    ] {
        let found = warnings(language, code);
        assert!(found.contains(expected) && found.matches("warning").count() == 1, "{code}: {found}");
    }
}

#[test]
fn sound_code_has_none() {
    for (language, code) in [
        ("lua", "function context() end function on_key(w, k) k = k:upper() if k == 'A' then end return w end"),
        ("lua", "local function with() end with() list.map({}, print) function unused() return input.down('f4') end"),
        ("lua", "function thaw() end function on_key(w) thaw(w) return w end"),
        (
            "lua",
            "local RED = { 1 } function init() return { g = grid.make(2, 2, { n = 0 }), a = thaw(RED), b = { RED } } end
             function tick(w) w = thaw(w) w.g.cells[1].n += 1 w.a[1] += 1 return w end",
        ),
        (
            "lua",
            "function init() local w = { hero = {} } w.hero.world = w return w end
             function tick(w) return w.game and w or { game = w } end",
        ),
        ("lua", "function jump() end\nlocal moves = { jump } -- The first is kept.\nfunction jump() end"),
        ("lua", "local M = {} M.onstart = function(self) return self._onstart end"),
        ("rhai", "fn longer(a) { list::appended(a, 1); } fn on_key(w, k) { k.make_upper(); if k == \"A\" {} w }"),
    ] {
        assert_eq!(warnings(language, code), "", "{code}");
    }
}

#[test]
fn a_lua_function_that_may_do_more_than_copy_may_be_called_for_that() {
    for body in [
        "sound.play('coin')",
        "print(w.x)",
        "assert(w.x)",
        "math.random()",
        "local _ = rand.shuffled({ 1, 2 })",
        "w.x = 2",
        "w.part:move()",
        "calls += 1",
        "total = 1",
        "other()",
        "for _, ball in w.balls do ball.y = 0 end",
        "if w.y then w = thaw(w) end w.x = 2",
        "local copy = thaw(w) for _ = 1, 2 do copy.x = 2 copy = w end",
        "local copy = thaw(w) copy = w copy.x = 2",
        "return with(w, {}) end move = print local function spare(w)",
    ] {
        let code = format!(
            "local calls = 0 function other() end local function move(w) {body} return with(w, {{ x = 1 }}) end
             function unused(w) move(w) return w.y end"
        );
        assert_eq!(warnings("lua", &code), "", "{code}");
    }
}

#[test]
fn what_failed_code_printed_comes_before_its_error() {
    let lua = format!("{LUA}function tick(w) print('seen') return w.y + 1 end");
    let rhai = RHAI.replace("{ w }", "{ print(\"seen\"); w.y }");
    let sandbox =
        Sandbox::with(&[("a.lua", &lua), ("a.rhai", &rhai), ("top.lua", "print('seen') error('x')")]);
    for main in ["a.lua", "a.rhai", "top.lua"] {
        let outcome = sandbox.run(&format!("run {main} --headless --ticks 1 --print-world")).exits(1);
        assert!(outcome.stderr.starts_with(&format!("seen\n{main}:")), "{}", outcome.stderr);
        sandbox.write("a_test.lua", format!("test('t', function() sim.load('{main}'):step() end)"));
        sandbox.run("test").exits(1).says("     seen\n");
    }
}
