//! Memory, and the depth and sharing that would exhaust it.

use super::*;

const TOO_LARGE: &str = "the script's memory is over the limit of 1024 MiB";

#[test]
fn one_huge_allocation_is_refused() {
    for code in ["string.rep('a', 2 ^ 30 - 1)", "table.create(2 ^ 26, 1)", "buffer.create(2 ^ 30)"] {
        ticking(code).is_refused("lua", UNTIMED, TOO_LARGE);
    }
    for code in [
        "let a = []; a.pad(2000000000, 0);",
        r#"let s = ""; s.pad(2000000000, 'a');"#,
        "blob(2000000000);",
        "blob(100000000).to_array();",
        r#"let s = ""; s.pad(100000, 'a'); s.replace("a", s + "");"#,
        r#"let s = ""; s.pad(70000000, 'a'); s.to_chars();"#,
        r#"let s = ""; s.pad(20000000, 'a'); s.split("a");"#,
        "grid::make(1024, 1024, [#{ a: 1 }, #{ a: 1 }, #{ a: 1 }]);",
    ] {
        ticking(code).is_refused("rhai", UNTIMED, TOO_LARGE);
    }
}

#[test]
fn memory_that_grows_in_a_step_is_refused() {
    let codes = [
        "local kept = {} while true do table.insert(kept, buffer.create(2 ^ 28)) end",
        "let kept = []; loop { kept.push(blob(300000000)); }",
    ];
    both_refused(codes.map(ticking), UNTIMED, TOO_LARGE);
}

#[test]
fn memory_is_checked_between_the_calls_of_one_rhai_statement() {
    let grids = "grid::make(1000, 1000, 0), ".repeat(100);
    ticking(&format!("let kept = [{grids} tiles::at()]; world = kept.len();"))
        .is_refused("rhai", UNTIMED, TOO_LARGE);
}

#[test]
fn memory_that_grows_across_steps_is_refused() {
    let games = [
        Game { top: "local kept = {}", ..ticking("table.insert(kept, buffer.create(2 ^ 28))") },
        ticking(r#"let s = world.get(0); if s == () { s = ""; s.pad(20000000, 'a'); } world.push(s);"#),
    ];
    both_refused(games, "--ticks 100 --timeout-ms 0", TOO_LARGE);
}

#[test]
fn endless_garbage_meets_a_limit_and_the_world_is_kept() {
    let flags = "--ticks 1 --timeout-ms 300 --print-world";
    for (language, tick, limit) in [
        (
            "lua",
            "world = { 1 } while true do local _ = { table.create(999), {} } end",
            "over the limit of 300 ms",
        ),
        (
            "lua",
            "local t, n = {}, 0 while true do n += 1 t['k' .. n] = 1 t['k' .. n] = nil end",
            "over the limit of 300 ms",
        ),
        ("rhai", "world = [1]; loop { let a = []; a.pad(999, 0); }", "over the limit of 300 ms"),
    ] {
        let outcome = ticking(tick).run_in(&Sandbox::new(), language, flags).exits(1).says(limit);
        assert_eq!(outcome.stdout, "[]\n");
    }
    let weak =
        "local t = setmetatable({}, { __mode = 'v' }) while true do t[#t + 1] = buffer.create(2 ^ 26) end";
    ticking(weak).is_refused("lua", UNTIMED, TOO_LARGE);
}

#[test]
fn a_handler_may_make_and_drop_several_gibibytes() {
    for (language, tick) in [
        ("lua", "for _ = 1, 4096 do buffer.create(2 ^ 20) end"),
        // Each removed key is kept until its place is used again.
        (
            "lua",
            "local t = {} for _ = 1, 4096 do local key = buffer.create(2 ^ 20) t[key] = 1 t[key] = nil end",
        ),
        ("rhai", "for i in 0..4096 { let bytes = blob(1048576, 1); }"),
    ] {
        ticking(tick).run_in(&Sandbox::new(), language, UNTIMED).exits(0);
    }
}

#[test]
fn a_cache_in_a_weak_table_does_not_fill_the_memory() {
    let top = "local cache = setmetatable({}, { __mode = 'v' })";
    let game = Game { top, ..ticking("cache[clock.ticks()] = buffer.create(2 ^ 23)") };
    game.run_in(&Sandbox::new(), "lua", "--ticks 300 --timeout-ms 0").exits(0);
}

/// How far it got would depend on the garbage.
#[test]
fn catching_the_error_does_not_let_a_handler_go_on() {
    let lua =
        "pcall(function() local kept = {} while true do table.insert(kept, buffer.create(2 ^ 28)) end end)";
    let rhai = "try { let kept = []; loop { kept.push(blob(300000000)); } } catch {}";
    both_refused([lua, rhai].map(ticking), UNTIMED, TOO_LARGE);
}

#[test]
fn what_is_printed_is_bounded() {
    let lines = ["while true do print(1) end", "loop { print(1); }"];
    both_refused(lines.map(ticking), UNTIMED, "in one step is over the limit of 100000");
    let repeated = [
        "print(table.create(100, string.rep('a', 1e6)), string.rep('a', 7e7))",
        r#"let s = ""; s.pad(1000000, 'a'); let a = []; a.pad(1000000, s); print(a);"#,
    ];
    both_refused(repeated.map(ticking), UNTIMED, "over the limit of 64 MiB");
}

#[test]
fn the_depth_of_calls_is_bounded() {
    const TOO_DEEP: &str = "the depth of calls is over the limit";
    for body in ["return 1 + f()", "return coroutine.wrap(f)()", "string.gsub('a', '.', f)"] {
        let top = format!("function f() {body} end");
        Game { top: &top, ..ticking("f()") }.is_refused("lua", UNTIMED, TOO_DEEP);
    }
    for top in
        ["fn f() { 1 + f() }", "fn f() { [1].map(|n| f()) }", "fn f() { list::fold([1], 0, |a, b| f()) }"]
    {
        Game { top, ..ticking("f();") }.is_refused("rhai", UNTIMED, TOO_DEEP);
    }
    let nested = format!("print({}1{});", "(".repeat(5000), ")".repeat(5000));
    both_refused([nested.as_str(); 2].map(ticking), UNTIMED, "syntax error");
}

#[test]
fn a_chain_of_closures_is_refused_before_it_overflows_the_stack() {
    for code in [
        "let a = 0; loop { let b = a; a = || b; }",
        "let a = 0; loop { try { let b = #{ next: a }; a = [1, || b]; } catch {} }",
    ] {
        ticking(code).is_refused("rhai", UNTIMED, "the depth of a value is over the limit of 10000");
    }
    let captures_itself = "let f = 0; f = || f; let kept = []; for i in 0..200000 { kept.push([i]); }";
    ticking(captures_itself).run_in(&Sandbox::new(), "rhai", UNTIMED).exits(0);
    ticking("local a while true do local b = a a = function() return b end end")
        .is_refused("lua", UNTIMED, TOO_LARGE);
}

#[test]
fn a_rhai_world_may_be_200_deep_and_a_lua_one_deeper() {
    let deepening = ["world = { world }", "world = [world];"];
    for (language, tick) in ["lua", "rhai"].into_iter().zip(deepening) {
        let outcome = ticking(tick).run_in(&Sandbox::new(), language, "--ticks 199 --print-world").exits(0);
        assert_eq!(outcome.stdout.trim(), format!("{}{}", "[".repeat(200), "]".repeat(200)));
    }
    ticking(deepening[1]).is_refused("rhai", "--ticks 200", "is over the limit of 200");
    ticking("for i in 0..500 { world = [world]; }").is_refused("rhai", UNTIMED, "is over the limit of 200");
    let deep = ticking("for _ = 1, 1e5 do world = { world } end");
    deep.run_in(&Sandbox::new(), "lua", "--timeout-ms 0 --ticks 2 --print-world").exits(0).says("@deep");
}

#[test]
fn rhai_closures_that_share_what_they_captured_meet_the_limit_at_once() {
    let doubling = "let f = || 1; for i in 0..60 { let a = f; let b = f; f = || [a, b]; } world = #{ f: f };";
    ticking(doubling).is_refused("rhai", UNTIMED, "is over the limit of");
}
