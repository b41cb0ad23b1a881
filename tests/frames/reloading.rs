//! Editing a game while it runs.

use std::fs;

use gamehost_host::run::RunOptions;
use serde_json::json;

use crate::player::{Player, play};
use crate::support::Sandbox;
use crate::witnesses::{WITNESSES, either, with_witnesses};

fn reloaded(player: &mut Player<'_>, times: u32) {
    player.until("a reload", |player| player.world()["reloads"] == times);
}

#[test]
fn three_saves_by_rename_are_three_reloads() {
    with_witnesses(|player, folder, main| {
        for save in 1..=3 {
            let text = fs::read_to_string(folder.path(main)).unwrap();
            folder.write("main.tmp", text.replace(&format!("w.x + {save}"), &format!("w.x + {}", save + 1)));
            fs::rename(folder.path("main.tmp"), folder.path(main)).unwrap();
            reloaded(player, save);
        }
        player.frames(120);
        assert_eq!(player.world()["reloads"], 3);
        assert!(player.world()["x"].as_u64().unwrap() >= 4 * 119);
    });
}

#[test]
fn a_file_that_is_emptied_and_then_written_reloads_once_with_no_error() {
    with_witnesses(|player, folder, main| {
        player.frames(10);
        let text = fs::read_to_string(folder.path(main)).unwrap();
        folder.write(main, "");
        player.frames(3);
        assert!(player.run().banner.is_none());
        folder.write(main, text.replace("0xff0000", "0x0000ff"));
        reloaded(player, 1);
        assert_eq!((player.pixel(1, 1), player.world()["x"].as_u64()), ([0, 0, 255], Some(player.tick())));
        assert!(player.run().banner.is_none() && player.run().status.fault().is_none());
    });
}

#[test]
fn saving_nothing_or_the_same_bytes_is_no_reload() {
    with_witnesses(|player, folder, main| {
        player.frames(600);
        folder.edit(main, "One", "One");
        player.frames(120);
        assert_eq!(player.world()["reloads"], 0);
    });
}

#[test]
fn no_reload_ignores_a_save() {
    let (main, source) = WITNESSES[0];
    let folder = Sandbox::with(&[(main, source)]);
    play(&folder, main, RunOptions { no_reload: true, ..RunOptions::default() }, |player| {
        folder.edit(main, "One", "Two");
        player.frames(120);
        assert_eq!(player.world()["reloads"], 0);
    });
}

#[test]
fn a_deleted_file_leaves_the_old_code_running_until_it_is_back() {
    with_witnesses(|player, folder, main| {
        let text = fs::read_to_string(folder.path(main)).unwrap();
        fs::remove_file(folder.path(main)).unwrap();
        player.frames(120);
        assert_eq!(player.world()["x"], 120);
        assert!(player.run().banner.as_ref().unwrap().contains("no such file"));
        folder.write(main, text);
        reloaded(player, 1);
        assert!(player.run().banner.is_none());
    });
}

#[test]
fn new_fields_of_init_are_added_and_the_rest_is_kept() {
    with_witnesses(|player, folder, main| {
        player.input("press a");
        player.frames(10);
        player.until("the clock to hold", |player| player.tick() == 11);
        let (mut expected, state) = (player.world(), player.session().now().sim.clone());
        let new_init = either(
            main,
            "{ lives = rand.int(3, 3), deep = { a = sound.tone(1, 1) * 0 }, x = 999",
            "#{ lives: rand::int(3, 3), deep: #{ a: sound::tone(1, 1) * 0 }, x: 999",
        );
        folder.edit(main, either(main, "{ x = 0", "#{ x: 0"), new_init);
        reloaded(player, 1);
        (expected["lives"], expected["deep"], expected["reloads"]) = (json!(3), json!({ "a": 0 }), json!(1));
        assert_eq!(player.world(), expected);
        assert_eq!((&player.session().now().sim, player.machine.borrow().sounds), (&state, 1));

        folder.edit(main, either(main, "{ a =", "#{ a:"), either(main, "{ b = 2, a =", "#{ b: 2, a:"));
        reloaded(player, 2);
        assert_eq!(player.world()["deep"], json!({ "a": 0, "b": 2 }));
    });
}

#[test]
fn a_field_that_the_game_removed_does_not_come_back() {
    let source = "function init() return { shield = 1, reloads = 0 } end function tick(w) return without(w, 'shield') end
        function on_reload(w) return with(w, { reloads = w.reloads + 1 }) end function draw() end";
    let folder = Sandbox::with(&[("main.lua", source)]);
    play(&folder, "main.lua", RunOptions::default(), |player| {
        player.until("a step", |player| player.tick() == 1);
        folder.edit("main.lua", "shield = 1", "shield = 2");
        reloaded(player, 1);
        assert_eq!(player.world(), json!({ "reloads": 1 }));
    });
}

#[test]
fn changed_config_applies_at_once() {
    with_witnesses(|player, folder, main| {
        folder.edit(
            main,
            "\"One\"",
            either(
                main,
                "'Two', tick_rate = 10, background = 0x00ff00",
                "\"Two\", tick_rate: 10, background: 0x00ff00",
            ),
        );
        reloaded(player, 1);
        let before = player.tick();
        player.frames(61);
        assert_eq!((player.tick() - before, player.pixel(60, 40)), (10, [0, 255, 0]));
        assert_eq!(player.machine.borrow().title, "Two");
    });
}

#[test]
fn a_runtime_error_keeps_the_world_and_the_next_save_resumes() {
    with_witnesses(|player, folder, main| {
        folder.edit(
            main,
            "w.x + 1",
            either(main, "w.x < 5 and w.x + 1 or w.oops.x", "if w.x < 5 { w.x + 1 } else { w.oops.x }"),
        );
        reloaded(player, 1);
        player.frames(60);
        let fault = player.run().status.fault().cloned().unwrap();
        assert!(
            fault.line == Some(8)
                && fault.source_line.as_ref().unwrap().contains("w.oops.x")
                && !fault.stack.is_empty(),
            "{fault}"
        );
        assert!(player.machine.borrow().has_overlay && player.world()["x"] == 5);
        assert_eq!(fs::read_dir(folder.path("saves/crashes")).unwrap().count(), 1);

        folder.edit(main, "w.oops.x", "w.x + 100");
        reloaded(player, 2);
        player.frames(2);
        assert!(player.run().status.fault().is_none());
        assert_eq!(player.world()["x"], 5 + 100 * (player.tick() - 5));
        assert!(player.tick() > 5);
    });
}

#[test]
fn a_passed_limit_keeps_the_world_and_the_next_save_resumes() {
    for (lua, rhai) in [
        ("(function() while true do end end)()", "loop {}"),
        ("#string.rep('a', 2 ^ 30 - 1)", "blob(2000000000).len()"),
        ("tick(w)", "tick(w)"),
    ] {
        with_witnesses(|player, folder, main| {
            player.frames(5);
            let excess = either(main, lua, rhai);
            folder.edit(main, "w.x + 1", &format!("w.x + 0 + {excess}"));
            reloaded(player, 1);
            player.frames(3);
            let fault = player.run().status.fault().cloned().unwrap();
            assert!(fault.problem.message.contains("over the limit"), "{fault}");
            assert!(player.tick() >= 5 && player.world()["x"] == player.tick());

            folder.edit(main, &format!("0 + {excess}"), "100");
            reloaded(player, 2);
            player.frames(2);
            assert!(player.run().status.fault().is_none() && player.world()["x"].as_i64() > Some(100));
        });
    }
}

#[test]
fn a_failing_on_reload_leaves_the_old_code_under_a_banner() {
    with_witnesses(|player, folder, main| {
        let text = fs::read_to_string(folder.path(main)).unwrap();
        folder.write(
            main,
            text.replace("0xff0000", "0")
                .replace(either(main, "w.reloads + 1", "w.reloads += 1"), "w.no.such()"),
        );
        player.until("a banner", |player| player.run().banner.is_some());
        player.frames(10);
        assert!(
            player.pixel(1, 1) == [255, 0, 0] && player.tick() >= 10 && player.machine.borrow().has_overlay
        );
    });
}

#[test]
fn a_game_that_is_broken_from_the_start_waits_for_a_save() {
    for (main, source) in WITNESSES {
        let folder = Sandbox::with(&[(main, "this is ( no game")]);
        play(&folder, main, RunOptions::default(), |player| {
            player.frames(60);
            assert!(player.run().session.is_none() && player.machine.borrow().has_overlay);
            folder.write(main, source);
            player.until("a start", |player| player.run().session.is_some());
            assert!(player.run().status.fault().is_none());
        });
    }
}

const MODULAR: [[(&str, &str); 2]; 2] = [
    [
        (
            "game/main.lua",
            "local rules = require('lib.rules')
             function init() timer.every(0, 'rules.count') systems.attach('age') return { speed = 0, count = 0, age = 0 } end
             function age(w) return with(w, { age = w.age + 1 }) end
             function tick(w) return with(w, { speed = rules.speed() }) end function draw() end",
        ),
        ("elsewhere/rules.lua", "return { speed = function() return 1 end, count = function(w) return with(w, { count = w.count + 1 }) end }"),
    ],
    [
        (
            "game/main.rhai",
            r#"import "lib/rules" as rules;
             fn init() { timer::every(0, "rules.count"); systems::attach("age"); #{ speed: 0, count: 0, age: 0 } }
             fn age(w) { w.age += 1; w }
             fn tick(w) { w.speed = rules::speed(); w } fn draw() {}"#,
        ),
        ("elsewhere/rules.rhai", "fn speed() { return 1 } fn count(w) { w.count += 1; w }"),
    ],
];

#[cfg(unix)]
fn with_symlinked_module(test: impl Fn(&mut Player<'_>, &Sandbox, &str)) {
    for files @ [(main, _), (module, _)] in MODULAR {
        let folder = Sandbox::with(&files);
        std::os::unix::fs::symlink(folder.path("elsewhere"), folder.path("game/lib")).unwrap();
        play(&folder, main, RunOptions::default(), |player| test(player, &folder, module));
    }
}

#[cfg(unix)]
#[test]
fn a_broken_module_in_a_symlinked_folder_is_still_watched() {
    with_symlinked_module(|player, folder, module| {
        folder.edit(module, "return 1", "return ) 1");
        player.until("a banner", |player| {
            player.run().banner.as_ref().is_some_and(|banner| banner.contains("lib/rules"))
        });
        player.frames(5);
        assert_eq!(player.world()["speed"], 1);
        folder.edit(module, "return ) 1", "return 2");
        player.until("the banner to go", |player| player.run().banner.is_none());
        player.frames(5);
        assert_eq!(player.world(), json!({ "speed": 2, "count": player.tick(), "age": player.tick() }));
    });
}

#[cfg(unix)]
#[test]
fn a_timer_whose_function_is_gone_is_dropped_and_the_rest_go_on() {
    with_symlinked_module(|player, folder, module| {
        let main = module.replace("elsewhere/rules", "game/main");
        player.frames(5);
        folder.edit(&main, "rules.count", "age");
        player.until("a reload", |player| player.session().reloads().count() == 1);
        folder.edit(
            module,
            either(module, "count = function", "fn count"),
            either(module, "other = function", "fn other"),
        );
        player.until("a reload", |player| player.session().game().defines("rules.other"));
        let counted = player.tick();
        player.frames(5);
        assert!(player.tick() > counted);
        assert_eq!(player.world(), json!({ "speed": 1, "count": counted, "age": player.tick() }));
    });
}

fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(8, 8, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn map(tile: u32) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="a.png" width="8" height="8"/></tileset>
        <layer id="1" name="l" width="1" height="1"><data encoding="csv">{tile}</data></layer></map>"#
    )
}

#[test]
fn assets_reload_and_a_half_written_one_keeps_its_old_form() {
    let lua = "function init() return 0 end function tick() return assets.json('a.json').n end
        function draw() gfx.sprite('a.png', 0, 0) gfx.map('a.tmx', { x = 8 }) end";
    let rhai = r#"fn init() { 0 } fn tick() { assets::json("a.json").n }
        fn draw() { gfx::sprite("a.png", 0, 0); gfx::map("a.tmx", #{ x: 8 }); }"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let folder = Sandbox::with(&[(main, source), ("a.json", r#"{"n": 1}"#), ("a.tmx", &map(1))]);
        folder.write("a.png", png([255, 0, 0]));
        play(&folder, main, RunOptions::default(), |player| {
            let shown = |player: &Player<'_>| (player.pixel(1, 1), player.pixel(9, 1));
            player.frames(2);
            folder.write("a.png", &png([0, 0, 255])[..45]);
            player.until("a banner", |player| player.run().banner.is_some());
            assert_eq!(shown(player), ([255, 0, 0], [255, 0, 0]));
            folder.write("a.png", png([0, 0, 255]));
            player.until("the new picture", |player| shown(player) == ([0, 0, 255], [0, 0, 255]));
            assert!(player.run().banner.is_none());

            folder.write("a.tmx", &map(0)[..map(0).len() - 30]);
            player.until("a banner", |player| player.run().banner.is_some());
            assert_eq!(player.pixel(9, 1), [0, 0, 255]);
            folder.write("a.tmx", map(0));
            player.until("the new map", |player| player.pixel(9, 1) == [245; 3]);

            folder.write("a.json", r#"{"n": 2}"#);
            player.frames(60);
            assert!(player.world() == 2 && player.run().status.fault().is_none());
        });
    }
}

#[test]
fn a_saved_shader_is_used_and_a_broken_one_leaves_the_old_running() {
    let game = "function init() return {} end function tick(w) return w end
        function draw() gfx.shader('fx.glsl') gfx.rect(0, 0, 9, 9, 0) end";
    let shader = "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {\n return vec4(1, 0, 0, 1);\n}";
    let folder = Sandbox::with(&[("main.lua", game), ("fx.glsl", shader)]);
    play(&folder, "main.lua", RunOptions::default(), |player| {
        folder.edit("fx.glsl", "1, 0, 0", "0, 1, 0");
        player.until("the new shader", |player| player.pixel(1, 1) == [0, 255, 0]);
        folder.edit("fx.glsl", "0, 1, 0", "0, oops, 0");
        player.until("a banner", |player| player.run().banner.is_some());
        player.frames(10);
        assert!(player.run().banner.as_ref().is_some_and(|banner| banner.to_string().contains("fx.glsl:2:")));
        assert_eq!(player.session().game().picture(player.session().now()).unwrap()[(1, 1)].0, [0, 255, 0]);
        folder.edit("fx.glsl", "oops, 0", "0, 1");
        player.until("the mended shader", |player| {
            player.run().banner.is_none() && player.pixel(1, 1) == [0, 0, 255]
        });
    });
}

#[test]
fn a_fix_for_a_dropped_field_goes_on_from_the_last_world_that_had_it() {
    let lua = "function init() return { x = 0, y = 7 } end function draw(w) gfx.circle(w.x, w.y, 2, 0) end
        function tick(w) if w.x == 9 then return --[[slip]]{ x = 10 } end return with(w, { x = w.x + 1 }) end";
    let rhai = "fn init() { #{ x: 0, y: 7 } } fn draw(w) { gfx::circle(w.x, w.y, 2, 0); }
        fn tick(w) { if w.x == 9 { return /*slip*/#{ x: 10 }; } w.x += 1; w }";
    for (main, source, slip, fix) in
        [("main.lua", lua, "--[[slip]]{", "{ y = w.y,"), ("main.rhai", rhai, "/*slip*/", "w + ")]
    {
        let folder = Sandbox::with(&[(main, source)]);
        play(&folder, main, RunOptions::default(), |player| {
            player.frames(20);
            let fault = player.run().status.fault().unwrap().to_string();
            assert!(fault.contains("`tick` dropped `y` from `world` in tick 10"), "{fault}");
            folder.edit(main, slip, fix);
            player.until("the fix", |player| player.run().status.fault().is_none());
            player.frames(20);
            assert_eq!(player.world(), json!({ "x": player.tick(), "y": 7 }));
            assert!(player.tick() > 20);
        });
    }
}
