//! Past a limit, a script gets an error that names it, and the host neither hangs nor runs out of memory.

use serde_json::json;

use crate::support::{Outcome, Sandbox};

/// 6 GiB of address space and two minutes of a core, so that a limit that breaks fails its test and not the machine.
const CAPS: &str = "ulimit -v 6291456; ulimit -t 120";
const QUICKLY: &str = "--ticks 1 --timeout-ms 50";
const UNTIMED: &str = "--ticks 1 --timeout-ms 0";

/// `top` is on line 1, `tick`'s body on line 3, and `draw`'s on line 5.
#[derive(Default)]
struct Game<'a> {
    top: &'a str,
    tick: &'a str,
    draw: &'a str,
}

fn ticking(tick: &str) -> Game<'_> {
    Game { tick, ..Game::default() }
}

fn drawing(draw: &str) -> Game<'_> {
    Game { draw, ..Game::default() }
}

fn starting(top: &str) -> Game<'_> {
    Game { top, ..Game::default() }
}

impl Game<'_> {
    fn run_in(&self, sandbox: &Sandbox, language: &str, flags: &str) -> Outcome {
        let Self { top, tick, draw } = self;
        let source = match language {
            "lua" => format!(
                "{top}\nfunction init() return {{}} end\nfunction tick(world) {tick} return world end\n\n\
                 function draw() {draw} end"
            ),
            _ => format!(
                "{top}\nfn init() {{ [] }}\nfn tick(world) {{ {tick} world }}\n\nfn draw() {{ {draw} }}"
            ),
        };
        println!("{}", source.chars().take(400).collect::<String>());
        sandbox.write(&format!("game/main.{language}"), source);
        let args = format!("run game/main.{language} --headless {flags}");
        Outcome::of(&mut if cfg!(target_os = "linux") {
            sandbox.command_after(CAPS, &args)
        } else {
            sandbox.command(&args)
        })
    }

    #[track_caller]
    fn is_refused(&self, language: &str, flags: &str, message: &str) {
        let outcome = self.run_in(&Sandbox::new(), language, flags).exits(1).says(message);
        assert!(outcome.stderr.starts_with(&format!("game/main.{language}:")), "{}", outcome.stderr);
    }
}

#[track_caller]
fn both_refused([lua, rhai]: [Game<'_>; 2], flags: &str, message: &str) {
    lua.is_refused("lua", flags, message);
    rhai.is_refused("rhai", flags, message);
}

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
fn memory_that_grows_across_steps_is_refused() {
    let games = [
        Game { top: "local kept = {}", ..ticking("table.insert(kept, buffer.create(2 ^ 28))") },
        ticking(r#"let s = world.get(0); if s == () { s = ""; s.pad(20000000, 'a'); } world.push(s);"#),
    ];
    both_refused(games, "--ticks 100 --timeout-ms 0", TOO_LARGE);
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
fn a_world_may_be_200_deep_and_no_more() {
    let deepening = ["world = { world }", "world = [world];"];
    for (language, tick) in ["lua", "rhai"].into_iter().zip(deepening) {
        let outcome = ticking(tick).run_in(&Sandbox::new(), language, "--ticks 199 --print-world").exits(0);
        assert_eq!(outcome.stdout.trim(), format!("{}{}", "[".repeat(200), "]".repeat(200)));
    }
    both_refused(deepening.map(ticking), "--ticks 200", "is over the limit of 200");
    let at_once = ["for _ = 1, 1e5 do world = { world } end", "for i in 0..500 { world = [world]; }"];
    both_refused(at_once.map(ticking), UNTIMED, "is over the limit of 200");
}

#[test]
fn a_world_that_shares_a_table_many_times_plays_but_is_not_written_out() {
    const DOUBLING: &str = "for _ = 1, 100 do world = { world, world } end";
    const TOO_MANY: &str = "written out in full, is over the limit of 20000000 values";
    ticking(DOUBLING).run_in(&Sandbox::new(), "lua", UNTIMED).exits(0);
    for flag in ["--print-world", "--verify"] {
        ticking(DOUBLING).is_refused("lua", &format!("{UNTIMED} {flag}"), TOO_MANY);
    }
    for call in ["save.write('a', world)", "timer.after(1, 'tick', world)", "app.restart(world)"] {
        ticking(&format!("{DOUBLING} {call}")).is_refused("lua", UNTIMED, TOO_MANY);
    }
    let long_keys = "world = table.create(1e5, { [string.rep('a', 1e6)] = 1 })";
    ticking(long_keys).is_refused("lua", &format!("{UNTIMED} --print-world"), TOO_MANY);
    ticking(&format!("{DOUBLING} print(world)")).run_in(&Sandbox::new(), "lua", UNTIMED).exits(0).says("...");
    // Rhai has no sharing, so there each appearance takes memory.
    ticking("world = [blob(1000000)]; for i in 0..100 { world = [world, world]; }")
        .is_refused("rhai", UNTIMED, TOO_LARGE);
}

#[test]
fn drawing_is_bounded() {
    let sizes = ["config = { width = 8193 }", "const config = #{ width: 8193 };"];
    both_refused(sizes.map(starting), UNTIMED, "the window's size is over the limit of 8192 pixels");
    let calls = ["while true do gfx.rect(-9, -9, 1, 1, 0) end", "loop { gfx::rect(-9, -9, 1, 1, 0); }"];
    both_refused(calls.map(drawing), UNTIMED, "draw calls in one frame is over the limit of 2000000");
    let screens = [
        "while true do gfx.rect(0, 0, 640, 480, '#00000088') end",
        r##"loop { gfx::rect(0, 0, 640, 480, "#00000088"); }"##,
    ];
    both_refused(screens.map(drawing), UNTIMED, "the area painted in one frame is over the limit");
    let pushes = ["while true do gfx.push() end", "loop { gfx::push(); }"];
    both_refused(pushes.map(drawing), UNTIMED, "the depth of `push` is over the limit of 1024");
    let long = [
        "gfx.text(string.rep('a', 100001), 0, 0, 9, 0)",
        r#"let s = ""; s.pad(100001, 'a'); gfx::text(s, 0, 0, 9, 0);"#,
    ];
    both_refused(long.map(drawing), UNTIMED, "the text's length is over the limit of 100000 bytes");
    let large = ["gfx.text('a', 0, 0, 5000, 0)", r#"gfx::text("a", 0, 0, 5000, 0);"#];
    both_refused(large.map(drawing), UNTIMED, "the text's size is over the limit of 4096");
}

#[test]
fn timers_and_systems_are_bounded() {
    let timers = ["while true do timer.after(9, 'tick') end", r#"loop { timer::after(9, "tick"); }"#];
    both_refused(timers.map(ticking), UNTIMED, "the number of timers is over the limit of 10000");
    let systems = ["while true do systems.attach('tick') end", r#"loop { systems::attach("tick"); }"#];
    both_refused(systems.map(ticking), UNTIMED, "the number of systems is over the limit of 1000");
    let data =
        ["timer.after(9, 'tick', list.range(3e5))", r#"timer::after(9, "tick", list::range(300000));"#];
    both_refused(
        data.map(ticking),
        "--ticks 9 --timeout-ms 0",
        "systems is over the limit of 1000000 values",
    );
}

#[test]
fn scripts_images_and_maps_have_a_largest_size() {
    let padding = " ".repeat(8 << 20);
    both_refused(
        [padding.as_str(); 2].map(starting),
        UNTIMED,
        "the script's size is over the limit of 8 MiB",
    );

    let sandbox = Sandbox::new();
    sandbox.write(
        "game/huge.tmx",
        r#"<map version="1.10" orientation="orthogonal" width="50000" height="50000" tilewidth="8" tileheight="8">
           <layer id="1" name="a" width="50000" height="50000"><data encoding="csv">0</data></layer></map>"#,
    );
    image::GrayImage::new(8193, 1).save(sandbox.path("game/wide.png")).unwrap();
    for (language, separator) in [("lua", "."), ("rhai", "::")] {
        for (function, file) in [("image_size", "wide.png"), ("map", "huge.tmx")] {
            let call = format!("assets{separator}{function}(\"{file}\");");
            ticking(&call)
                .run_in(&sandbox, language, UNTIMED)
                .exits(1)
                .says(":3: ")
                .says(file)
                .says("over the limit");
        }
    }
}

#[test]
fn no_path_leaves_the_games_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("outside.lua", "").write("outside.rhai", "").write("outside", "{}");
    let absolute = sandbox.path("outside").display().to_string();
    for path in ["../outside", "lib/../../outside", "..\\outside", &absolute].map(|path| json!(path)) {
        let calls = [
            ("lua", format!("require({path})")),
            ("lua", format!("assets.text({path})")),
            ("lua", format!("config = {{ icon = {path} }}")),
            ("rhai", format!("import {path} as other;")),
            ("rhai", format!("assets::json({path});")),
            ("rhai", format!("assets::map({path});")),
        ];
        for (language, top) in calls {
            starting(&top).run_in(&sandbox, language, UNTIMED).exits(1).says("is outside the game's folder");
        }
        let sound = format!("sound.play({path})");
        ticking(&sound).run_in(&sandbox, "lua", UNTIMED).exits(1).says("is outside the game's folder");
    }
}

#[test]
fn a_saves_name_stays_in_the_save_folder() {
    let sandbox = Sandbox::new();
    let game = Game { top: "config = { id = '../../id' }", ..ticking("save.write('../../name', 1)") };
    game.run_in(&sandbox, "lua", "--ticks 1 --save-dir a/b/saves").exits(0);
    let count = |folder| sandbox.path(folder).read_dir().unwrap().count();
    assert_eq!([count("."), count("a"), count("a/b"), count("a/b/saves")], [2, 1, 1, 1]);
}

#[cfg(unix)]
#[test]
fn an_authors_symlink_is_followed() {
    let sandbox = Sandbox::new();
    sandbox.write("common/word.txt", "linked").write("game/.keep", "");
    std::os::unix::fs::symlink(sandbox.path("common"), sandbox.path("game/lib")).unwrap();
    let game = ticking("world = assets.text('lib/word.txt')");
    assert_eq!(game.run_in(&sandbox, "lua", "--ticks 1 --print-world").exits(0).world(), "linked");
}
