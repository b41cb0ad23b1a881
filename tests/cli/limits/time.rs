//! A handler's time.

use super::*;

const TOO_SLOW: &str = "the time taken by this code is over the limit of 50 ms";

#[test]
fn lua_cannot_outlast_its_time() {
    for code in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "string.find(string.rep('a', 5000), string.rep('a*', 30) .. 'b')",
        "string.gsub(string.rep('a', 5000), string.rep('a-', 30) .. 'b', '')",
        "table.sort({ 1, 2, 3 }, function() while true do end end)",
        "local long = string.rep('a', 1e6) local items = table.create(1e6, long .. 'a') \
         for i = 1, 1e6, 2 do items[i] = long end table.sort(items)",
        "while true do table.move({}, 1, 2 ^ 31 - 2, 2) end",
        "local function split() pcall(split) pcall(split) end split()",
    ] {
        ticking(code).is_refused("lua", QUICKLY, TOO_SLOW);
    }
}

#[test]
fn rhai_cannot_outlast_its_time() {
    for code in [
        "loop {}",
        "loop { try { loop {} } catch {} }",
        "let n = 0; try { loop { n += 1; } } catch {}",
        "let items = [1, 2, 3]; items.sort(|a, b| { loop {} });",
        "map([1], |n| { loop {} });",
    ] {
        ticking(code).is_refused("rhai", QUICKLY, TOO_SLOW);
    }
    ticking("sleep(1000);").is_refused("rhai", QUICKLY, "a game cannot `sleep`");
}

#[test]
fn the_top_level_draw_and_timers_are_timed_too() {
    both_refused(["while true do end", "loop {}"].map(starting), QUICKLY, TOO_SLOW);
    both_refused(["while true do end", "loop {}"].map(drawing), QUICKLY, TOO_SLOW);
    let timers = [
        Game {
            top: "function f(w) for _ = 1, 1e6 do end return w end",
            ..ticking("for _ = 1, 100 do timer.every(1e-9, 'f') end")
        },
        Game {
            top: "fn f(w) { for i in 0..1000 { w += []; } w }",
            ..ticking(r#"for i in 0..100 { timer::every(1e-9, "f"); }"#)
        },
    ];
    both_refused(timers, "--ticks 2 --timeout-ms 50", TOO_SLOW);
}

#[test]
fn a_search_that_could_take_hours_is_refused() {
    const SETUP: &str = "local text = string.rep('a', 1e7) local needle = string.rep('a', 1e6) .. 'b' \
                         local set = '[' .. string.rep('b', 1e6) .. 'a]*c'";
    for search in [
        "find(needle)",
        "find(needle, 1, true)",
        "split(needle)",
        "match(set)",
        "gmatch(set)()",
        "gsub(set, '')",
    ] {
        ticking(&format!("{SETUP} text:{search}")).is_refused(
            "lua",
            UNTIMED,
            ":3: the text's length times the pattern's is over the limit of 10000000000",
        );
    }
    ticking("string.find({})").is_refused("lua", UNTIMED, ":3: invalid argument #1 to 'find'");
}

#[test]
fn an_operation_that_cannot_be_stopped_ends_the_process() {
    let sort = r#"let s = ""; s.pad(50000000, 'a'); let a = []; a.pad(1000000, s); a.sort();"#;
    let message = "over the limit of 1000 ms, in one operation that cannot be stopped";
    ticking(sort).is_refused("rhai", "--ticks 1 --timeout-ms 1000", message);
}

#[test]
fn loading_an_asset_is_not_the_handlers_time_but_failing_to_again_and_again_is() {
    let sandbox = Sandbox::new();
    image::GrayImage::new(8192, 8192).save(sandbox.path("large.png")).unwrap();
    let whole = std::fs::read(sandbox.path("large.png")).unwrap();
    sandbox.write("game/large.png", &whole).write("game/cut.png", &whole[..100]);
    for (language, call, retries) in [
        ("lua", "assets.image_size('large.png')", "while true do pcall(assets.image_size, 'cut.png') end"),
        (
            "rhai",
            r#"assets::image_size("large.png");"#,
            r#"loop { try { assets::image_size("cut.png"); } catch {} }"#,
        ),
    ] {
        let code = format!("{call} print(1);");
        ticking(&code).run_in(&sandbox, language, "--ticks 1 --timeout-ms 100").exits(0);
        ticking(retries).run_in(&sandbox, language, QUICKLY).exits(1).says(TOO_SLOW);
    }
}
