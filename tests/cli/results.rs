//! Ordinary code whose obvious meaning is easy for a host to get wrong.

use serde_json::{Value as Json, json};

use crate::client::Client;
use crate::support::Sandbox;

const LUA: &str = "function tick(w) return w end function draw() end\n";
const RHAI: &str = "fn tick(w) { w } fn draw() {}\n";

#[track_caller]
fn world_of(files: &[(&str, &str)], flags: &str) -> Json {
    let outcome =
        Sandbox::with(files).run(&format!("run {} --headless --print-world {flags}", files[0].0)).exits(0);
    assert_eq!(outcome.stderr, "", "{files:?}");
    outcome.world()
}

#[track_caller]
fn lua(init: &str, flags: &str) -> Json {
    world_of(&[("main.lua", &format!("{LUA}function init() {init} end"))], &format!("--ticks 1 {flags}"))
}

#[test]
fn with_removes_a_field_that_is_given_nil() {
    let many: String = (1..=40).map(|number| format!("f{number} = nil, ")).collect();
    for changed in [
        "return with(w, { target = nil })",
        "return with(w, { target = find() })",
        "return with(w, { hp = 3, target = (function() end)() })",
        "return with(w, { target = w.missing, absent = nil })",
        "local key = 'target' return with(w, { [key] = find() })",
        "return with(w, w.hp > 0 and { target = nil } or {})",
        "return with(w, if w.hp < 0 then {} else { target = nil })",
        "local changes = { target = find() } changes.hp = 3 return with(w, changes)",
        "local changes if w.hp > 0 then changes = { target = nil } end return with(w, changes or {})",
        "local set = with return set(w, { target = nil })",
        "return assert(load('return with(..., { target = nil })', 'c', 't', { with = with }))(w)",
        &format!("return with(w, {{ {many} target = nil }})"),
    ] {
        let init = format!("local w = {{ hp = 3, target = 'orc' }} local function find() end {changed}");
        assert_eq!(lua(&init, ""), json!({ "hp": 3 }), "{changed}");
    }
    assert_eq!(lua("return with({ 1, 2, 3 }, { [3] = nil, [1] = 9 })", ""), json!([9, 2]));
}

#[test]
fn with_keeps_a_field_that_the_changes_only_lack() {
    for changed in [
        "return with(w, without({ target = 'bat' }, 'target'))",
        "local changes = { target = 'bat' } changes.target = nil return with(w, changes)",
        "local changes = { target = nil } changes.target = 'orc' return with(w, changes)",
        "local kept = { target = nil } return without(with(with(w, kept), { kept = kept }), 'kept')",
    ] {
        assert_eq!(
            lua(&format!("local w = {{ target = 'orc' }} {changed}"), ""),
            json!({ "target": "orc" }),
            "{changed}"
        );
    }
}

#[test]
fn a_name_that_any_file_takes_is_the_game_s_own_in_every_file() {
    let user = "return function() return { with({ a = 1 }, { b = nil, c = 2 }), vec2(1, 2), math.floor(1.5), lerp(1, 2, 3, 4) } end";
    let main = format!(
        "{LUA}local use = require('user')
         function with(t, changes, ...) return {{ changes, getmetatable(changes) == nil, select('#', ...) }} end
         function vec2(x, y) return x + y end function lerp(a, b, c, d) return d end
         _G.math = {{ floor = function() return 'own' end }}
         print('loaded') function init() return use() end"
    );
    let outcome = Sandbox::with(&[("main.lua", &main), ("user.lua", user)])
        .run("run --headless --ticks 0 --print-world");
    assert_eq!(outcome.world(), json!([[{ "c": 2 }, true, 0], 3, "own", 4]));
    assert_eq!(outcome.stderr, "loaded\n");
}

#[test]
fn a_number_given_to_randomseed_decides_the_stream_and_the_clock_does_not() {
    let roll = "return { math.random(1e9) }";
    let twice =
        "math.randomseed(42) local a = math.random(1e9) math.randomseed(42) return { a, math.random(1e9) }";
    let first = lua(twice, "--seed 1");
    assert_eq!((&first[1], &first), (&first[0], &lua(twice, "--seed 2")));
    let with_top = |top: &str, init: &str, seed: u32| {
        let source = format!("{LUA}{top}\nfunction init()\n{init}\n{roll} end");
        world_of(&[("main.lua", &source)], &format!("--ticks 0 --seed {seed}"))[0].clone()
    };
    for (top, init) in [
        ("math.randomseed(42)", ""),
        ("", "rand.seed(42)"),
        ("local started = os.time()", "math.randomseed('42')"),
        ("", "local started = os.clock()\nmath.randomseed(42)"),
        ("", "local started = os.clock() math.randomseed(42)"),
        ("local SEED = 42", "math.randomseed(SEED or os.time())"),
    ] {
        assert_eq!(with_top(top, init, 5), first[0], "{top} {init}");
    }
    for (top, init) in [
        ("math.randomseed(os.time())", ""),
        ("", "math.randomseed(os.time())"),
        ("", "math.randomseed(os.time() + os.clock() * 1000 + 12345)"),
        ("", "local seed = os.clock()\nmath.randomseed(seed)"),
        ("local SEED = os.time()", "math.randomseed(SEED)"),
        ("", "math.randomseed()"),
    ] {
        for seed in [1, 2] {
            assert_eq!(with_top(top, init, seed), with_top("", "", seed), "{top} {init}");
        }
    }
    for top in ["-- math.randomseed(os.time())", "local started = os.time()"] {
        assert_eq!(with_top(top, "math.randomseed(0)", 1), with_top("", "rand.seed(0)", 2), "{top}");
    }
    assert_ne!(with_top("", "", 1), with_top("", "", 2));
}

#[test]
fn rhai_compares_infinity_nan_and_tiny_numbers_as_lua_does() {
    let cases = [
        "5.0 < inf",
        "5 < inf",
        "inf > 5",
        "-inf < 5.0",
        "inf == inf",
        "inf >= inf",
        "inf != 1.0",
        "inf != -inf",
        "1e-20 > 0.0",
        "1e-20 > 0",
        "1e-20 != 0.0",
        "1e-200 < 2e-200",
        "-1e-20 < 0.0",
        "nan != nan",
        "!(nan == nan)",
        "!(nan < 1.0)",
        "!(nan >= 1.0)",
        "0.0 == -0.0",
        "[inf] == [inf]",
        "inf in [1.0, inf]",
        "!(1e-20 in [0.0])",
        "#{ a: inf } == #{ a: inf }",
        "0.1 + 0.2 == 0.3",
        "1 == 1.0",
        "1 + 1 < 3 == true",
        "\"a\" < \"b\"",
        "'a' == \"a\"",
        "() == ()",
        "1 != ()",
        "\"1\" != 1",
        "vec2(1, 2) == vec2(1, 2)",
        "true != false",
    ];
    let source =
        format!("{RHAI}fn init() {{ let inf = 1.0 / 0.0; let nan = 0.0 / 0.0; [{}] }}", cases.join(", "));
    let world = world_of(&[("main.rhai", &source)], "--ticks 1");
    for (place, case) in cases.into_iter().enumerate() {
        assert_eq!(world[place], true, "{case}");
    }
}

#[test]
fn a_rhai_constant_that_is_put_in_a_list_or_a_map_can_be_replaced_there() {
    let init = r#"const N = 1; const TEXT = "a"; const AT = vec2(1, 2); const F = |x| x + 1;
        fn init() {
            let list = [];
            for turn in 0..2 { list.push(N); list.push(TEXT); list.push(AT); list.push(F); }
            list += [N];
            for i in 0..list.len() { list[i] = F.call(N); }
            let map = #{} + #{ a: N };
            map += #{ b: N };
            map.set("c", N);
            map.a += 1; map.b = 3; map.c = switch N { 1 => 4, _ => 0 };
            [list, map]
        }"#;
    let world = world_of(&[("main.rhai", &format!("{RHAI}{init}"))], "--ticks 1");
    assert_eq!(world, json!([vec![2; 9], { "a": 2, "b": 3, "c": 4 }]));
}

#[test]
fn a_layer_with_thousands_of_changes_is_the_same_however_they_were_made() {
    let map = json!({
        "orientation": "orthogonal", "width": 100, "height": 30, "tilewidth": 1, "tileheight": 1,
        "tilesets": [{ "firstgid": 1, "image": "a.png", "tilewidth": 1, "tileheight": 1, "tilecount": 1, "columns": 1 }],
        "layers": [{ "type": "tilelayer", "name": "l", "width": 100, "height": 30, "data": vec![1; 3000] }],
    });
    // `stored` is such a layer as an earlier release saved it.
    let lua = "local function at(n) return vec2(n % 100, n // 100) end
        local function set(layer, from, to, by, tile)
            for n = from, to, by do layer = tiles.set(layer, at(n), tile) end
            return layer
        end
        function init()
            local whole, points, stored = assets.map('a.tmj').layers.l, {}, {}
            for n = 0, 1999 do points[n + 1], stored[`{n % 100},{n // 100}`] = at(n), 0 end
            local dug = set(whole, 0, 1999, 1, 0)
            return {
                same = { dug, set(whole, 1999, 0, -1, 0), tiles.set(whole, points, 0),
                    set(set(dug, 2000, 2999, 1, 0), 2000, 2999, 1, 1), tiles.set(with(whole, { changes = stored }), at(0), 0) },
                refilled = set(dug, 1, 1999, 1, 1).changes,
                seen = { #tiles.find(dug), tiles.at(dug, at(1999)), tiles.at(dug, at(2000)) },
            }
        end";
    let rhai = r#"fn at(n) { vec2(n % 100, n / 100) }
        fn put(layer, places, tile) { for n in places { layer = tiles::set(layer, at(n), tile); } layer }
        fn init() {
            let whole = assets::map("a.tmj").layers.l;
            let points = [];
            let stored = whole;
            stored.changes = #{};
            for n in 0..2000 { points.push(at(n)); stored.changes[`${n % 100},${n / 100}`] = 0; }
            let dug = put(whole, 0..2000, 0);
            #{
                same: [dug, put(whole, range(1999, -1, -1), 0), tiles::set(whole, points, 0),
                    put(put(dug, 2000..3000, 0), 2000..3000, 1), tiles::set(stored, at(0), 0)],
                refilled: put(dug, 1..2000, 1).changes,
                seen: [tiles::find(dug).len(), tiles::at(dug, at(1999)), tiles::at(dug, at(2000))],
            }
        }"#;
    let worlds =
        [("main.lua", format!("{LUA}{lua}")), ("main.rhai", format!("{RHAI}{rhai}"))].map(|(name, code)| {
            let sandbox = Sandbox::with(&[(name, &code), ("a.tmj", &map.to_string())]);
            image::RgbaImage::new(1, 1).save(sandbox.path("a.png")).unwrap();
            sandbox
                .run(&format!("run {name} --headless --ticks 1 --print-world --timeout-ms 0"))
                .exits(0)
                .world()
        });
    assert_eq!(worlds[0], worlds[1]);
    let same = worlds[0]["same"].as_array().unwrap();
    assert!(same.len() == 5 && same.iter().all(|layer| *layer == same[0]));
    assert_eq!(same[0]["changes"]["64..127,0..63"]["96..103,16..23"]["99,19"], 0);
    assert_eq!(worlds[0]["refilled"], json!({ "0,0": 0 }));
    assert_eq!(worlds[0]["seen"], json!([1000, 0, 1]));
}

#[test]
fn a_table_that_only_a_module_reads_is_no_misspelt_config() {
    let main = format!("configs = {{ width = 3 }}\n{LUA}init = require('start')");
    let files = [("main.lua", &*main), ("start.lua", "return function() return configs.width end")];
    assert_eq!(world_of(&files, "--ticks 1"), 3);
}

#[test]
fn a_chain_of_tweens_timers_or_sequences_keeps_time_with_a_repeating_timer() {
    let lua = "function lap(w, name) return with_in(w, { name }, w[name] + 1) end
        function tweened(w, name) tween.to({ 'x' }, 1, 0.22, { done = tweened, data = name }) return lap(w, name) end
        function timed(w, name) timer.after(0.22, timed, name) return lap(w, name) end
        function called(w, name) sequence.start({ { wait = 0.22 }, { call = called, data = name } }) return lap(w, name) end
        function init()
          timer.every(0.22, lap, 'every')
          return called(timed(tweened({ x = 0, every = 1, tween = 0, after = 0, sequence = 0 }, 'tween'), 'after'), 'sequence')
        end";
    let rhai = r#"fn lap(w, name) { w[name] += 1; w }
        fn tweened(w, name) { tween::to(["x"], 1, 0.22, #{ done: "tweened", data: name }); lap(w, name) }
        fn timed(w, name) { timer::after(0.22, "timed", name); lap(w, name) }
        fn called(w, name) { sequence::start([#{ wait: 0.22 }, #{ call: Fn("called"), data: name }]); lap(w, name) }
        fn init() {
          timer::every(0.22, "lap", "every");
          called(timed(tweened(#{ x: 0, every: 1, tween: 0, after: 0, sequence: 0 }, "tween"), "after"), "sequence")
        }"#;
    for (main, source) in [("main.lua", [LUA, lua].concat()), ("main.rhai", [RHAI, rhai].concat())] {
        let sandbox = Sandbox::with(&[(main, &source)]);
        let mut client = Client::start(&mut sandbox.command("run --headless --record a.replay"));
        client.call("step", json!({ "ticks": 100 }));
        client.call("reload", json!({}));
        let world = &client.call("step", json!({ "ticks": 3500 }))["world"];
        client.call("quit", json!({}));
        client.process.end();
        assert_eq!(
            ["every", "tween", "after", "sequence"].map(|name| world[name].as_u64()),
            [Some(1 + 272); 4],
            "{main}"
        );
        assert_eq!(&sandbox.run("replay a.replay --headless --print-world").exits(0).world(), world);
    }
}

#[test]
fn a_chain_that_is_quicker_than_the_steps_does_not_shorten_what_follows() {
    let source = "function finish(w) return { ended = clock.ticks() } end
        function again(w) if clock.ticks() < 100 then timer.after(0, again) else timer.after(1, finish) end return w end
        function init() timer.after(0, again) return {} end";
    assert_eq!(world_of(&[("main.lua", &[LUA, source].concat())], "--ticks 200")["ended"], 159);
}

const SORTED_LEVELS: &str = "local LEVELS = { 3, 1, 2 }
    function init() table.sort(LEVELS) return { levels = LEVELS, coins = { a = true, b = true } } end
    function tick(w) return with(w, { coins = without(w.coins, 'a') }) end function draw() end";

#[test]
fn init_can_write_a_top_level_table_every_time_that_it_runs() {
    let sandbox = Sandbox::with(&[("main.lua", SORTED_LEVELS)]);
    let mut client = Client::start(&mut sandbox.command("run --headless"));
    for _ in 0..2 {
        client.call("step", json!({}));
        sandbox.write("main.lua", sandbox.read("main.lua") + "\n-- More.");
        assert_eq!(
            client.call("reload", json!({}))["world"],
            json!({ "levels": [1, 2, 3], "coins": { "b": true } })
        );
        client.call("input", json!({ "event": "restart" }));
        assert_eq!(client.call("step", json!({}))["world"]["coins"], json!({ "a": true, "b": true }));
        let write = client.refused("eval", json!({ "code": "table.insert(world.levels, 1)" }));
        assert!(write["message"].as_str().unwrap().contains("frozen"), "{write}");
    }
}

#[test]
fn a_top_level_table_is_frozen_only_from_the_step_that_puts_it_in_the_world() {
    let source = "local T = { n = 0 } function init() return {} end function draw() end
        function tick(w) if clock.ticks() <= 30 then T.n = 0 end return if clock.ticks() == 30 then { t = T } else w end";
    let sandbox = Sandbox::with(&[("main.lua", source)]);
    let mut client = Client::start(&mut sandbox.command("run --headless --verify"));
    client.call("step", json!({ "ticks": 60 }));
    for (tick, is_frozen) in [(5, false), (50, true), (29, false), (30, true)] {
        client.call("seek", json!({ "tick": tick }));
        assert_eq!(
            client.call("eval", json!({ "code": "{ table.isfrozen(T), world.t == T }" })),
            json!([is_frozen, is_frozen])
        );
    }
}

#[test]
fn a_reload_says_when_only_a_restart_will_show_an_edit() {
    let lua = "function lap(w) return w end function init() timer.every(1, lap) return { hero = { speed = 220 }, n = 0 } end";
    let rhai = r#"fn lap(w) { w } fn init() { timer::every(1, "lap"); #{ hero: #{ speed: 220 }, n: 0 } }"#;
    for (main, source) in [("main.lua", [LUA, lua].concat()), ("main.rhai", [RHAI, rhai].concat())] {
        for (from, to, notice) in [
            ("220", "300", Some("`init` now gives `world.hero.speed` 300, where it gave 220")),
            ("every(1", "every(2", Some("`init` now starts other timers")),
            ("n = 0", "n = 0, added = 1", None),
            ("draw()", "draw( )", None),
        ] {
            let sandbox = Sandbox::with(&[(main, &source)]);
            let log = std::fs::File::create(sandbox.path("log.txt")).unwrap();
            let mut client = Client::start(sandbox.command(&format!("run {main} --headless")).stderr(log));
            sandbox.write(main, source.replace(from, to));
            assert_eq!(client.call("reload", json!({}))["world"]["hero"]["speed"], 220);
            let said = sandbox.read("log.txt");
            match notice {
                Some(notice) => assert!(
                    said.starts_with(&format!("{main}:2: {notice}")) && said.contains("restart"),
                    "{said}"
                ),
                None => assert_eq!(said, ""),
            }
        }
    }
}

#[test]
fn a_rhai_switch_knows_a_character_that_has_been_in_the_world() {
    let source = r##"fn kind(c) {
          switch c { '#' => "wall", '"' | 'é' => { "mark" } // Two.
            'x' if c == 'x' => "cross", 'y' | "y" => "both", _ => "floor" }
        }
        fn init() { let cells = ['#', '"', 'é', 'x', 'y', '.']; #{ cells: cells, before: cells.map(kind) } }
        fn tick(w) { w.after = w.cells.map(kind); w.parsed = kind(grid::get(grid::parse(["#."]), 0, 0)); w } fn draw() {}"##;
    let world = world_of(&[("main.rhai", source)], "--ticks 1");
    let kinds = json!(["wall", "mark", "mark", "cross", "both", "floor"]);
    assert_eq!([&world["before"], &world["after"], &world["parsed"]], [&kinds, &kinds, &json!("wall")]);
}

#[test]
fn a_rhai_game_cannot_see_the_order_of_its_functions() {
    let source = format!("{RHAI}fn init() {{ get_fn_metadata_list() }}");
    Sandbox::with(&[("main.rhai", &source)]).run("check").exits(1).says("main.rhai:2").says("is_def_fn");
}
