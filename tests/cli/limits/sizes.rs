//! How much a game may draw, schedule, play and save, and how large its files may be.

use super::*;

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

/// Lua has a shorter path for an image that is drawn again.
#[test]
fn a_repeated_sprite_is_checked_as_the_first_is() {
    let sandbox = Sandbox::new();
    sandbox.copy("benches/scenes/sprite.png", "game/a.png");
    let first = "for x = 1, 3 do gfx.sprite('a.png', x, 0) end";
    for (tick, again, message) in [
        ("", "while true do gfx.sprite('a.png', -99, 0) end", "draw calls in one frame is over the limit"),
        ("", "while true do gfx.sprite('a.png', 9, 9) end", "in one frame is over the limit"),
        ("", "gfx.sprite('a.png', 0 / 0, 0)", "`gfx.sprite`: "),
        ("", "gfx.sprite('a.png', '1', 0)", "`gfx.sprite`: "),
        ("", "gfx.sprite('b.png', 0, 0)", "b.png"),
        ("if clock.ticks() == 2 then gfx.sprite('a.png', 0, 0) end", "", "works only in `draw`"),
    ] {
        let game = Game { top: "", tick, draw: &format!("{first} {again}") };
        game.run_in(&sandbox, "lua", "--ticks 3 --timeout-ms 0").exits(1).says(message);
    }
}

#[test]
fn a_layers_changes_are_bounded() {
    let sandbox = Sandbox::new();
    sandbox.copy("benches/scenes/sprite.png", "game/a.png");
    let map = format!(
        r#"<map orientation="orthogonal" width="256" height="257" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>
        <layer name="l" width="256" height="257"><data encoding="csv">{}</data></layer></map>"#,
        ["1"; 256 * 257].join(",")
    );
    sandbox.write("game/a.tmx", map);
    let lua = "local l, points = assets.map('a.tmx').layers.l, {} \
               for n = 0, LAST do points[n + 1] = vec2(n % 256, n // 256) * 16 end";
    let at_once = format!("{lua} l = tiles.set(l, points, 0)");
    let in_two = format!(
        "{lua} l = tiles.set(tiles.set(l, {{ table.remove(points), table.remove(points) }}, 0), points, 0)"
    );
    let rhai = r#"let l = assets::map("a.tmx").layers.l;
                  for n in 0..=LAST { l = tiles::set(l, vec2(n % 256, n / 256) * 16, 0); }"#;
    for (language, tick) in [("lua", &*at_once), ("lua", &in_two), ("rhai", rhai)] {
        let run = |last| ticking(&tick.replace("LAST", last)).run_in(&sandbox, language, UNTIMED);
        run("65535").exits(0);
        run("65536").exits(1).says("the number of changed tiles is over the limit of 65536");
    }
}

#[test]
fn timers_and_systems_are_bounded() {
    let timers = ["while true do timer.after(9, 'tick') end", r#"loop { timer::after(9, "tick"); }"#];
    both_refused(timers.map(ticking), UNTIMED, "the number of timers is over the limit of 10000");
    let systems = ["while true do systems.attach('tick') end", r#"loop { systems::attach("tick"); }"#];
    both_refused(systems.map(ticking), UNTIMED, "the number of systems is over the limit of 1000");
    let data =
        ["timer.after(9, 'tick', list.range(3e5))", r#"timer::after(9, "tick", list::range(300000));"#];
    both_refused(data.map(ticking), "--ticks 9 --timeout-ms 0", "tweens is over the limit of 1000000 values");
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
fn sounds_are_bounded_in_a_step_and_not_over_time() {
    let endless = ["while true do sound.tone(440, 9) end", "loop { sound::tone(440, 9); }"];
    both_refused(endless.map(ticking), UNTIMED, "is over the limit of 4096");
    let past_the_voices =
        ["for _ = 1, 100 do sound.tone(440, 9) end", "for i in 0..100 { sound::tone(440, 9); }"];
    for (language, tick) in ["lua", "rhai"].into_iter().zip(past_the_voices) {
        ticking(tick).run_in(&Sandbox::new(), language, "--ticks 60").exits(0);
    }
}

#[test]
fn saves_are_bounded() {
    let large = [
        "save.write('a', string.rep('a', 17e6))",
        r#"let s = ""; s.pad(17000000, 'a'); save::write("a", s);"#,
    ];
    both_refused(large.map(ticking), UNTIMED, "the save's size is over the limit of 16 MiB");
    let many = [
        "for i = 1, 1001 do save.write('s' .. i, 1) end",
        r#"for i in 0..1001 { save::write("s" + i, 1); }"#,
    ];
    both_refused(many.map(ticking), UNTIMED, "the number of saves is over the limit of 1000");
}

#[test]
fn input_files_replays_stored_saves_and_packs_have_a_largest_size() {
    for language in ["lua", "rhai"] {
        let sandbox = Sandbox::new();
        sandbox.write_hollow("huge", 257);
        let game = Game::default();
        game.run_in(&sandbox, language, "--ticks 1 --input huge")
            .exits(2)
            .says("huge: the file's size is over the limit of 64 MiB");
        capped(&sandbox, "replay huge --headless")
            .exits(2)
            .says("huge: the file's size is over the limit of 256 MiB");

        sandbox.write_hollow("saves/a.save.json", 17);
        game.run_in(&sandbox, language, "--ticks 1 --save-dir saves")
            .exits(0)
            .says("a.save.json: the file's size is over the limit of 16 MiB");
        assert!(sandbox.path("saves/a.save.json").exists());

        (0..9).for_each(|number| sandbox.write_hollow(&format!("game/{number}.wav"), 250));
        capped(&sandbox, "pack game -o play")
            .exits(2)
            .says("the files to pack is over the limit of 2048 MiB");
    }
}
