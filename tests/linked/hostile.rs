//! NaN, infinite and enormous arguments to every function of the API, as its description lists them.

use gamehost_bindings::api::{Access, Api, ApiFunction, Body, Parameter};
use gamehost_engine::base::math::vec2;
use gamehost_engine::game::{GameCode, Moment};
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::replay::{Origin, Replay};
use gamehost_host::desktop::Desktop;
use gamehost_host::replay_files;

use crate::scripted::{start, written_in};
use crate::support::Sandbox;

/// As sums, because a number that is written out is checked when the file loads.
const NUMBERS: [&str; 11] = [
    "(0.0 / 0.0)",
    "(1.0 / 0.0)",
    "(-1.0 / 0.0)",
    "(1.7e308 + 0)",
    "(-1.7e308 + 0)",
    "(3e38 + 0)",
    "(5e-324 + 0)",
    "0",
    "(2147483648 + 0)",
    "(9007199254740992 + 0)",
    "(-9223372036854775807 + 0)",
];

const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="2" columns="2">
    <image source="halves.png" width="16" height="8"/></tileset>
    <layer id="1" name="ground" width="2" height="2"><data encoding="csv">0,0,1,2</data></layer></map>"#;

const SHEET: &str = r#"{"meta": {"image": "halves.png", "frameTags": [{"name": "a", "from": 0, "to": 0}]},
    "frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100}]}"#;

/// Drawn after each call, so that a transform, a camera or an effect is put to use.
const SCENE: [&str; 7] = [
    "gfx.particles()",
    "gfx.rect(1, 1, 9, 9, 255)",
    "gfx.circle(9, 9, 5, 255)",
    "gfx.line(0, 0, 9, 20, 255)",
    r#"gfx.text("ab", 2, 2, 9, 255)"#,
    r#"gfx.sprite("halves.png", 3, 3)"#,
    r#"gfx.map("level.tmx")"#,
];

/// Forms of an argument, with `@` for each number. With 1 there, the first form is a sound one.
fn forms(function: &ApiFunction, parameter: &Parameter) -> &'static [&'static str] {
    const LAYER: &str = r#"assets.map("level.tmx").layers.ground"#;
    const BOX: &str = "#{ x: @, y: @, w: @, h: @ }";
    match (function.name, parameter.name, parameter.kind) {
        (_, "player", _) => &["@"],
        ("gfx.sprite" | "gfx.sprites", "options", _) => &[
            "#{ scale: @ }",
            "#{ size: @, border: @ }",
            "#{ size: 9, border: [@, 1, @, 2], flash: 255 }",
            "#{ size: [@, 9], border: 2, outline: 255 }",
            "#{ outline: #{ thickness: @ } }",
            "#{ rotation: @ }",
            "#{ origin: [@, @] }",
            "#{ src: [@, @, @, @] }",
            "#{ src: [0, 0, @, @] }",
            "#{ frame: @, frame_size: 8 }",
            "#{ frame_size: @ }",
            "#{ tint: @ }",
            "#{ time: @ }",
            "#{ frame: @ }",
        ],
        ("gfx.text" | "gfx.text_size", "options", _) => &[
            r#"#{ wrap: @, align: "right" }"#,
            "#{ reveal: @, spacing: [@, @] }",
            "#{ outline: #{ thickness: @ }, smooth: false }",
            "#{ shadow: #{ offset: @ }, outline: 255 }",
        ],
        ("gfx.rect" | "gfx.rect_outline", "options", _) => &["#{ radius: @ }"],
        ("gfx.layer", ..) => &["#{ opacity: @ }", r#"#{ name: "a", size: @ }"#],
        ("gfx.shader", "path", _) => &[r#""blur""#],
        ("gfx.shader", ..) => &["#{ radius: @ }"],
        ("gfx.mesh", "vertices", _) => &["[[@, 0, 255, @, @], [9, @], [0, 9]]"],
        ("gfx.sprites", "items", _) => {
            &["[#{ x: @, y: @, scale: @, rotation: @ }]", "[#{ x: 1, y: 1, frame: @ }]"]
        }
        ("gfx.pixels", "grid", _) => &["grid.make(2, 2, @)", "#{ width: @, height: @, cells: [0] }"],
        ("gfx.pixels", "palette", _) => &["[255, @]"],
        ("fx.emit", "options", _) => &[
            "#{ life: @, speed: @, angle: @, spread: @, gravity: @, drag: @, sizes: @ }",
            "#{ count: @ }",
            "#{ speed: @, gravity: vec2(@, 1), angle: [0, @] }",
            r#"#{ spin: @, sizes: [@, 1], sprite: "halves.png" }"#,
        ],
        (_, "direction", "string") => &[r#""radial""#],
        ("gfx.mesh", "image", _) | ("gfx.sprites", "path", _) => &[r#""halves.png""#],
        ("gfx.map", "options", _) => &["#{ x: @, y: @ }"],
        ("sound.music", "options", _) => &["#{ volume: @ }", "#{ fade: @ }", "#{ tempo: @ }"],
        ("sound.play" | "sound.set" | "sound.tone", "options", _) => {
            &["#{ volume: @ }", "#{ pitch: @ }", "#{ pan: @ }", "#{ at: vec2(@, 1) }", "#{ lowpass: @ }"]
        }
        ("grid.neighbors", "options", _) => &["#{ diagonal: true }"],
        ("grid.path", "options", _) => &["#{ walls: [@] }"],
        ("gfx.sprite" | "assets.image_size", "path", _) => &[r#""halves.png""#, r#""sheet.json""#],
        ("gfx.map", ..) => &[r#""level.tmx""#, LAYER],
        ("assets.map", "level", _) => &["@"],
        ("assets.csv", ..) => &[r#""a.csv""#],
        ("noise.at", "options", _) => &["#{ seed: @ }", "#{ octaves: @ }"],
        ("assets.map", ..) => &[r#""level.tmx""#],
        ("sound.play", ..) => &[r#""beep.wav""#, r#"#{ preset: "hit", seed: @ }"#, "[@, @, @, @]"],
        ("sound.recipe", ..) => &["#{ hz: @, hold: @, slide: @ }", "[@, @, @, @]"],
        ("sound.music", ..) => &[r#""beep.wav""#, r#"#{ tempo: @, tracks: [#{ notes: "c", pan: @ }] }"#],
        ("sound.filter", "filter", _) => &["#{ echo: @, reverb: @, echo_time: @ }", "#{ lowpass: @ }"],
        ("input.axis", ..) => &[r#""pad_left_x""#],
        ("timer.after" | "timer.every" | "systems.attach", "f", _) => &[r#""keep""#, "keep"],
        ("tween.to", "path", _) => &[r#"["moved", #{ id: @ }]"#, r#"["moved", @]"#],
        ("tween.to", "value", _) => &["@", "vec2(@, 1)", "#{ x: @ }"],
        ("ui.box" | "ui.focus", "value", _) => &["true", "@"],
        ("tween.to", "options", _) => &["#{ delay: @ }"],
        ("sequence.start", "steps", _) => &[
            "[#{ wait: @ }]",
            r#"[#{ wait: 0 }, #{ tween: ["moved", @], to: @, seconds: @ }]"#,
            r#"[#{ wait: 0 }, #{ all: [#{ set: ["moved", @], to: @ }, #{ wait: @ }] }]"#,
        ],
        ("sequence.start", "options", _) => &["#{ looping: true }"],
        (_, "menu", _) => &[
            r#"#{ id: "m", x: @, y: @, width: @, height: @, items: [#{ id: 1, button: @ }] }"#,
            r#"#{ id: @, items: [#{ id: 1, slider: "a", value: @, max: @ }, #{ slider: "b", value: 1, min: -(@), step: @ }] }"#,
            r#"#{ id: "m", items: [#{ grid: @, items: [#{ id: 1, field: "a", max_length: @, width: @, height: @ }] }] }"#,
            r#"#{ id: "m", items: [#{ id: 1, label: "a b", size: @ }, #{ image: "halves.png", frame: @ - 1, width: @ }] }"#,
            r#"#{ id: "m", title: "a", items: [#{ id: 1, toggle: "a" }], theme: #{ size: @, radius: @, padding: @ } }"#,
            r#"#{ id: "m", items: [#{ id: 1, choice: "a", options: [@] }], theme: #{ image: "halves.png", border: @ } }"#,
        ],
        (_, "scene", _) => &[r#""stage""#],
        ("scene.replace" | "scene.push" | "scene.pop", "options", _) => &["#{ fade: @ }", "#{ color: @ }"],
        (_, "space", _) => &[
            "#{ gravity: @, bodies: [#{ id: 1, x: 0, y: 0, r: 5 }, #{ id: 2, x: 0, y: 1, w: 9, h: 9 }] }",
            "#{ bodies: [#{ id: 1, x: @, y: @, w: @, h: @, angle: @ }, #{ id: 2, x: 0, y: 0, r: @, length: @ }] }",
            "#{ bodies: [#{ id: 1, x: 0, y: 0, r: 5, vx: @, spin: @, bullet: true }, #{ id: 2, x: 9, y: 0, r: 5 }] }",
            "#{ bodies: [#{ id: 1, x: 0, y: 0, r: 5, density: @ }, #{ id: @, x: 1, y: 0, r: 5, gravity_scale: @ }] }",
            "#{ bodies: [#{ id: 1, x: 0, y: 0, r: 5, friction: @, bounce: @, damping: @ }, #{ id: 2, x: 1, y: 0, r: 5 }] }",
            "#{ bodies: [#{ id: 1, x: 0, y: 0, points: [0, 0, @, 0, 9, 9, 0, @] }] }",
            r#"#{ bodies: [#{ id: 1, x: 4, y: @, r: 5, vy: @ }], tiles: assets.map("level.tmx").layers.ground }"#,
            r#"#{ bodies: [#{ id: 1, x: 0, y: 0, r: 5 }, #{ id: 2, x: 9, y: 0, r: 5 }], joints: [
                #{ id: 1, kind: "wheel", a: 1, b: 2, axis: vec2(@, 0), motor: @, force: @, limits: [0, @] },
                #{ id: 2, kind: "spring", a: 1, b: 2, length: @, damping: @ }] }"#,
        ],
        (_, "body", _) => {
            &["#{ id: 1, x: @, y: @, r: @ }", "#{ id: 1, x: 0, y: 0, w: 4, h: 4, density: @, vx: @ }"]
        }
        (_, "object", _) => &[BOX, "#{ x: 0, y: 0, w: 4, h: 4, rotation: @, points: [@, 0, 4, 4, 0, @] }"],
        ("collide.pairs", ..) => &["[#{ x: @, y: @, w: @, h: @ }, #{ x: 0, y: @, r: @ }]"],
        (_, "area", "box|vec2") => &[BOX, "vec2(@, @)"],
        ("assets.slices", "frame", _) => &["@ - 1"],
        (_, "action", _) | ("input.bind", ..) => &[r#""a""#],
        (_, "bus", _) => &[r#""music""#],
        (_, "path", "string") => &[r#""sheet.json""#],
        (_, "path", "list") => &[r#"["x"]"#, "[@, @]"],
        ("fx.cycle", "colors", _) => &["[@, 255, 3]"],
        (_, "mode", _) => &[r#""add""#],
        (_, "wave", _) => &[r#""saw""#],
        (_, "rows", _) => &[r#"["ab"]"#],
        (_, "layer", _) => &[LAYER],
        (_, "g", "map") => &["grid.make(3, 3, 0)", "#{ width: @, height: @, cells: [0] }", LAYER],
        (_, "obstacles", _) => &["[#{ x: @, y: @, w: @, h: @ }]", "[#{ x: 0, y: 0, w: @, h: @ }]", LAYER],
        (_, _, "string") => &[r#""a""#],
        (_, _, "boolean") => &["false"],
        (_, _, "function") => &["CALLBACK"],
        (_, _, "box") => &[BOX, "#{ x: 0, y: 0, w: @, h: @ }", "#{ x: @, y: @, w: 4, h: 4 }"],
        (_, _, "vec2" | "map|vec2") => &["vec2(@, @)", "vec2(-(@), 2)", "#{ x: @, y: @ }"],
        (_, _, "vec2|list") => &["vec2(@, @)", "#{ x: @, y: @ }", "[vec2(@, 2), #{ x: 1, y: @, tile: @ }]"],
        (_, _, "list") => &["[@, @, 0, 9, -(@), 5]"],
        (_, _, "any" | "map" | "map|list" | "map|list|vec2") => &[BOX, "@"],
        _ => &["@"],
    }
}

/// A sound call, and then hostile ones: in each form of each argument, and in all of them at once.
fn calls(function: &ApiFunction) -> Vec<String> {
    let all: Vec<_> = function.parameters.iter().map(|parameter| forms(function, parameter)).collect();
    let call = |args: Vec<String>| format!("{}({})", function.name, args.join(", "));
    let filled = |number: &str| all.iter().map(|forms| forms[0].replace('@', number)).collect::<Vec<_>>();
    let mut calls = vec![call(filled("1"))];
    for number in NUMBERS {
        calls.push(call(filled(number)));
        for (place, form) in
            all.iter().enumerate().flat_map(|(place, forms)| forms.iter().map(move |form| (place, form)))
        {
            let mut args = filled(if form.contains('@') { "1" } else { number });
            args[place] = form.replace('@', number);
            if form.starts_with("#{ time") || *form == "#{ frame: @ }" {
                args[0] = r#""sheet.json""#.to_owned();
            }
            calls.push(call(args));
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    calls.retain(|call| seen.insert(call.clone()));
    calls
}

/// The mouse's x chooses a call, which is made in both `tick` and `draw`. The world is its result, or its error.
/// With a y of 1, `draw` does not catch errors.
fn game_making(language: &str, calls: &[String]) -> String {
    let lines = |codes: &[String], line: fn(usize, String) -> String| -> String {
        codes.iter().enumerate().map(|(place, code)| line(place, written_in(language, code))).collect()
    };
    let scene = lines(&SCENE.map(str::to_owned), |_, code| format!("{code};\n"));
    if language == "lua" {
        let cases = lines(calls, |place, code| format!("[{place}] = function() return {code} end,\n"));
        return format!(
            "config = {{ width = 32, height = 24, actions = {{ a = 'a' }}, pause_menu = true }}
            stage = {{ enter = function(world) return world end }}
            local cases = {{ {cases} }}
            local function perform() return cases[input.mouse().x]() end
            function keep(world) return world end
            function init() return {{}} end
            function tick()
                -- `save.read` refuses a default that a world could not hold.
                local ok, result = pcall(function() return save.read('none', (perform())) end)
                return {{ ok = ok, result = result, moved = {{ 0.5, 0.5 }} }}
            end
            function draw()
                gfx.push()
                if input.mouse().y == 1 then perform() else pcall(perform) end
                pcall(function() {scene} end)
                pcall(gfx.pop)
            end"
        );
    }
    let cases = lines(calls, |place, code| format!("{place} => {code},\n"));
    format!(
        "import \"stage\" as stage;
        const config = #{{ width: 32, height: 24, actions: #{{ a: \"a\" }}, pause_menu: true }};
        fn perform() {{ switch input::mouse().x.to_int() {{ {cases} }} }}
        fn keep(world) {{ world }}
        fn init() {{ #{{}} }}
        fn tick() {{
            try {{ return #{{ ok: true, result: perform(), moved: [0.5, 0.5] }}; }} catch (e) {{ return #{{ ok: false, result: `${{e}}` }}; }}
        }}
        fn draw() {{
            gfx::push();
            if input::mouse().y == 1 {{ perform(); }} else {{ try {{ perform(); }} catch {{}} }}
            try {{ {scene} }} catch {{}}
            try {{ gfx::pop(); }} catch {{}}
        }}"
    )
}

fn survives_a_replay_file(sandbox: &Sandbox, game: &GameCode, now: &Moment) {
    let origin = Origin::State { world: game.value(&now.world).unwrap(), state: now.sim.clone() };
    let path = sandbox.path("state.replay");
    replay_files::write(&Desktop, &path, &Replay { end: now.sim.tick, ..Replay::new(game, origin) }).unwrap();
    let Origin::State { world, state } = replay_files::read(&Desktop, &path).unwrap().origin else {
        panic!("it lost its state")
    };
    assert_eq!((world, state), (game.value(&now.world).unwrap(), now.sim.clone()));
}

fn nothing_breaks(language: &str) {
    let sandbox = Sandbox::new();
    sandbox
        .copy("tests/scenarios/games/data", ".")
        .write("a.csv", "a,b\n1,2")
        .write("level.tmx", MAP)
        .write("sheet.json", SHEET)
        .write("stage.rhai", "fn enter(world) { world }");
    let mut unsound = Vec::new();
    for area in Api::built_in().areas() {
        let functions = area.functions.iter().filter(|function| {
            function.access != Access::Tests && (language == "lua" || !matches!(function.body, Body::LuaOnly))
        });
        let cases: Vec<_> = functions
            .flat_map(|function| (0..).zip(calls(function)).map(move |(n, call)| (function, n == 0, call)))
            .collect();
        let calls: Vec<_> = cases.iter().map(|(.., call)| call.clone()).collect();
        if calls.is_empty() {
            continue;
        }
        let (game, mut now) = start(&sandbox, language, &game_making(language, &calls));
        for (place, (function, is_sound, call)) in cases.iter().enumerate() {
            println!("{call}");
            let must_draw = *is_sound && function.access == Access::Draws;
            let choice = Event::Mouse(vec2(place as f32, f32::from(u8::from(must_draw))));
            now = game.step(&now, &[choice], &mut |_, _| {}).unwrap_or_else(|fault| panic!("{fault}")).0;
            game.picture(&now).unwrap_or_else(|fault| panic!("{fault}"));

            // Without this, a test whose every call was refused for some dull reason would pass.
            let world = game.value(&now.world).unwrap();
            let must_work = *is_sound && !must_draw;
            let was_refused = world.get("ok") == Some(&false.into());
            unsound.extend((must_work && was_refused).then(|| format!("{call}: {world}")));
            if function.access == Access::Changes && !was_refused {
                survives_a_replay_file(&sandbox, &game, &now);
            }
        }
    }
    assert!(unsound.is_empty(), "give these sound forms: {unsound:#?}");
}

#[test]
fn no_number_breaks_the_host_from_lua() {
    nothing_breaks("lua");
}

#[test]
fn no_number_breaks_the_host_from_rhai() {
    nothing_breaks("rhai");
}
