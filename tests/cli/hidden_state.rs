//! A top-level variable or table that a handler changes: the warning, and going back in time.

use serde_json::json;

use crate::client::Client;
use crate::support::{Outcome, Sandbox};

const REST: &str = "function init() return {} end function tick(w) return w end";

/// The first line of each warning.
#[track_caller]
fn warnings(outcome: Outcome) -> Vec<String> {
    let outcome = outcome.exits(0);
    outcome.stderr.lines().filter(|line| line.contains("warning")).map(str::to_owned).collect()
}

fn warning(place: &str, handler: &str, variable: &str) -> String {
    format!("{place}: warning: {handler} changes `{variable}`, which is outside the world")
}

const COUNTERS: [(&str, &str); 2] = [
    (
        "main.lua",
        "\nlocal frames = 0\nfunction init() return {} end function tick() return { x = frames } end
         function draw() frames += 1 end",
    ),
    (
        "main.rhai",
        "\nlet frames = 0;\nconst COUNT = || { frames += 1; };
         fn init() { #{} } fn tick(w) { w } fn draw() { let count = COUNT; count.call(); }",
    ),
];

#[test]
fn each_tool_warns_once_and_still_passes() {
    for (main, source) in COUNTERS {
        let sandbox = Sandbox::with(&[(main, source)]);
        let tests = format!("for i = 1, 3 do test('t' .. i, function() sim.load('{main}'):step(5) end) end");
        sandbox.write("a_test.lua", &tests).write("b_test.lua", &tests);
        for command in [
            format!("check {main}"),
            format!("run {main} --headless --ticks 9 --verify"),
            format!("playtest {main} --runs 4 --ticks 60"),
            "test a_test.lua".to_owned(),
            "test".to_owned(),
        ] {
            let found = warnings(sandbox.run(&command));
            let expected = warning(&format!("{main}:2"), "`draw`", "frames");
            assert!(found.len() == 1 && found[0].ends_with(&expected), "{command}: {found:?}");
        }
    }
}

#[test]
fn every_run_warns_but_a_packed_game_s() {
    for (main, source) in COUNTERS {
        let sandbox = Sandbox::with(&[(&format!("game/{main}"), source)]);
        let in_window = |mut command: std::process::Command| {
            warnings(Outcome::of(command.env("SDL_VIDEODRIVER", "dummy"))).len()
        };
        assert_eq!(in_window(sandbox.command("run game --ticks 5")), 1);
        assert_eq!(warnings(sandbox.run("run game --headless --ticks 5")).len(), 1);
        sandbox.run("pack game -o play").exits(0);
        assert_eq!(in_window(sandbox.program(sandbox.path("play"), "--ticks 5")), 0);
    }
}

#[test]
fn a_value_that_only_draw_reads_is_found() {
    let source = "local selected = 1
        function init() return {} end
        function tick(w) if clock.ticks() % 20 == 0 then selected += 1 end return w end
        function draw() gfx.text(selected, 10, 10, 30, colors.black) end";
    let found = warnings(Sandbox::with(&[("main.lua", source)]).run("check main.lua"));
    assert_eq!(found, [warning("main.lua:1", "`tick`", "selected")]);
}

#[test]
fn whatever_holds_the_state_is_named() {
    for (top, change, variable) in [
        ("local cache = {}", "cache.seen = true", "cache.seen"),
        ("local t = { a = { b = { 1 } } }", "t.a.b[1] = 2", "t.a.b[1]"),
        ("local queue = { 1, 2 }", "table.remove(queue)", "queue"),
        ("local t = {}", "setmetatable(t, {})", "t"),
        ("local bytes = buffer.create(4)", "buffer.writeu8(bytes, 0, 1)", "bytes"),
        ("local id = (function() local n = 0 return function() n += 1 end end)()", "id()", "n"),
        ("local go = coroutine.wrap(function() for i = 1, 999 do coroutine.yield() end end)", "go()", "go"),
        ("local words = string.gmatch('a b c', '%a')", "words()", "words"),
    ] {
        let sandbox =
            Sandbox::with(&[("main.lua", &format!("\n\n{top}\n{REST} function draw() {change} end"))]);
        assert_eq!(warnings(sandbox.run("check main.lua")), [warning("main.lua:3", "`draw`", variable)]);
    }
}

#[test]
fn a_modules_state_is_named_in_its_own_file() {
    let module = "-- Scores.\nlocal M = { total = 0 }\nlocal calls = 0
        function M.add() M.total += 1 calls += 1 end return M";
    let main = format!("local score = require('lib.score') {REST} function draw() score.add() end");
    let sandbox = Sandbox::with(&[("main.lua", &main), ("lib/score.lua", module)]);
    assert_eq!(
        warnings(sandbox.run("check main.lua")),
        [warning("lib/score.lua:2", "`draw`", "M.total"), warning("lib/score.lua:3", "`draw`", "calls")]
    );
}

#[test]
fn a_change_among_very_many_values_is_found_at_once() {
    let source = format!(
        "local rows = {{}} for i = 1, 5000 do rows[i] = table.create(100, 0) end
         {REST} function draw() rows[4999][7] = 1 end"
    );
    let found = warnings(Sandbox::with(&[("main.lua", &source)]).run("check main.lua"));
    assert_eq!(found, [warning("main.lua:1", "`draw`", "rows[4999][7]")]);
}

#[test]
fn constants_and_the_hosts_own_caches_give_no_warning() {
    let source = "local KINDS = { bat = { hp = 1 } } local built = 0 built += 1
        function init() return { kind = KINDS.bat } end
        function tick(w) built = built return with(w, { data = assets.json('a.json'), n = #KINDS }) end
        function draw() for _ in KINDS do end end";
    let sandbox = Sandbox::with(&[("main.lua", source), ("a.json", "[1]")]);
    assert_eq!(sandbox.run("check main.lua").exits(0).stderr, "");
}

const IDS: [(&str, &str); 2] = [
    (
        "main.lua",
        "local id = 0 function init() return { n = 0, seen = 0 } end function draw() end
         function tick(w)
           if clock.ticks() % 100 == 0 then id += 1 w = with(w, { n = id }) end
           return with(w, { seen = clock.ticks() == 50 and id or 0 })
         end",
    ),
    (
        "main.rhai",
        "let id = 0; const NEXT = |by| { id += by; id }; fn init() { #{ n: 0, seen: 0 } } fn draw() {}
         fn tick(w) {
           if clock::ticks() % 100 == 0 { w.n = call(NEXT, 1); }
           w.seen = if clock::ticks() == 50 { call(NEXT, 0) } else { 0 }; w
         }",
    ),
];

#[test]
fn a_seek_gives_the_world_that_was_played_or_names_what_stops_it() {
    for (main, source) in IDS {
        let sandbox = Sandbox::with(&[(main, source)]);
        let mut client = Client::start(&mut sandbox.command(&format!("run {main} --headless")));
        let last = client.call("step", json!({ "ticks": 240 }));
        // Tick 50 was played before anything had changed, and the keyframes on both sides of it agree.
        for tick in [201, 50] {
            let error = client.refused("seek", json!({ "tick": tick }));
            let message = error["message"].as_str().unwrap();
            assert!(message.starts_with(&format!("{main}:1: tick ")) && message.contains("`id`"), "{error}");
            assert_eq!(client.call("state", json!({})), last);
        }
        for (tick, n) in [(230, 2), (150, 1), (30, 0), (0, 0), (199, 1)] {
            assert_eq!(client.call("seek", json!({ "tick": tick }))["world"], json!({ "n": n, "seen": 0 }));
        }
        assert!(client.refused("step", json!({}))["message"].as_str().unwrap().contains("`id`"));
    }
}

#[test]
fn a_cache_is_harmless() {
    let source = "local cache = {}
        local function shape(n) cache[n] = cache[n] or { size = n * n } return cache[n] end
        function init() return { sum = 0 } end function draw() shape(-clock.ticks()) end
        function tick(w) local n = clock.ticks() return n < 40 and w or { sum = w.sum + n, last = shape(n % 7) } end";
    let sandbox =
        Sandbox::with(&[("main.lua", &source.replace("shape(-clock.ticks())", "")), ("drawn.lua", source)]);
    for main in ["main.lua", "drawn.lua"] {
        let mut client = Client::start(&mut sandbox.command(&format!("run {main} --headless")));
        let mut played = vec![client.call("state", json!({}))];
        played.extend((0..100).map(|_| client.call("step", json!({}))));
        client.call("reload", json!({}));
        played.extend((0..50).map(|_| client.call("step", json!({}))));
        for tick in [130, 99, 41, 5, 0, 100, 150, 39] {
            assert_eq!(client.call("seek", json!({ "tick": tick })), played[tick]);
        }
        assert_eq!(client.call("step", json!({ "ticks": 30 })), played[69]);
    }
}
