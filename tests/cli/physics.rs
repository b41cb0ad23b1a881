//! Physics across runs, against the limits, and in error messages.

use crate::support::Sandbox;

const SPACE: &str = "{ gravity = 900, bodies = { { id = 'floor', kind = 'static', x = 0, y = 100, w = 600, h = 20 }, \
                     { id = 'ball', x = 0, y = 40, r = 10, vx = 7, bounce = 0.4 } } }";

fn game(sandbox: &Sandbox, language: &str, init: &str, tick: &str) -> String {
    let source = match language {
        "lua" => format!("function init() {init} end\nfunction tick(w) {tick} end\nfunction draw() end"),
        _ => format!("fn init() {{ {init} }}\nfn tick(w) {{ {tick} }}\nfn draw() {{}}"),
    };
    sandbox.write(&format!("game.{language}"), source);
    format!("run game.{language} --headless")
}

#[test]
fn a_space_that_is_saved_to_disk_goes_on_as_if_it_had_not_been() {
    let sandbox = Sandbox::new();
    let tick = "w = physics.step(w) save.write('space', w) return w";
    let run = game(&sandbox, "lua", &format!("return save.read('space', {SPACE})"), tick);
    let play = |ticks: u32, folder: &str| {
        sandbox.run(&format!("{run} --ticks {ticks} --print-world --save-dir {folder}")).exits(0).world()
    };
    let in_parts = [18, 1, 1, 1, 39].map(|ticks| play(ticks, "parts"));
    assert_eq!(in_parts[4], play(60, "whole"));
}

#[test]
fn a_step_stops_when_the_time_is_up() {
    // Each of its 4,950 pairs compares a million corners, in each substep.
    let lua = "local points, bodies = {}, {} \
               for n = 1, 1000 do table.insert(points, vec.rotate(vec2(500, 0), n * math.pi / 500)) end \
               for n = 1, 100 do bodies[n] = { id = n, x = n, y = 0, points = points, spin = 50 } end \
               return { bodies = bodies }";
    let rhai = "let points = []; let bodies = []; \
                for n in 0..1000 { points.push(vec::rotate(vec2(500, 0), n * PI() / 500)); } \
                for n in 0..100 { bodies.push(#{ id: n, x: n, y: 0, points: points, spin: 50 }); } \
                #{ bodies: bodies }";
    let sandbox = Sandbox::new();
    for (language, init, tick) in [("lua", lua, "return physics.step(w)"), ("rhai", rhai, "physics::step(w)")]
    {
        let run = game(&sandbox, language, init, tick);
        let outcome = sandbox.run(&format!("{run} --ticks 1 --timeout-ms 1500")).exits(1);
        let outcome =
            outcome.says(&format!("game.{language}:2: the time taken by this code is over the limit"));
        assert!(!outcome.stderr.contains("cannot be stopped"));
    }
}

#[test]
fn bodies_that_rush_to_one_place_are_refused() {
    let sandbox = Sandbox::new();
    let init = "local bodies = {} for n = 1, 2500 do local x, y = n % 50 * 12, n // 50 * 12 \
                bodies[n] = { id = n, x = x, y = y, r = 2, vx = -x * 60, vy = -y * 60 } end return { bodies = bodies }";
    let run = game(&sandbox, "lua", init, "return physics.step(w)");
    sandbox
        .run(&format!("{run} --ticks 3 --timeout-ms 0"))
        .exits(1)
        .says("pairs of shapes that touch is over the limit");
}

#[test]
fn a_field_that_only_a_step_adds_is_explained() {
    let sandbox = Sandbox::new();
    let (lua, rhai) = (format!("return {SPACE}"), "#{ bodies: [#{ id: 1, x: 0, y: 0, r: 5 }] }");
    for (language, init, tick, reading) in [
        ("lua", &*lua, "return w.bodies[2].vy * 2", "`body.vy or 0`"),
        ("lua", &lua, "return #w.touching", "`space.touching or {}`"),
        ("rhai", rhai, "w.bodies[0].vx", "`body.get(\"vx\") ?? 0`"),
        ("rhai", rhai, "w.bodies[0].spin += 1; w", "`body.get(\"spin\") ?? 0`"),
        ("rhai", rhai, "w.contacts", "`space.get(\"contacts\") ?? []`"),
    ] {
        let run = game(&sandbox, language, init, tick);
        sandbox
            .run(&format!("{run} --ticks 1"))
            .exits(1)
            .says("until it is set or the space is stepped")
            .says(reading);
    }
    for (language, init, tick) in [
        (
            "lua",
            "return { bodies = {}, joints = { { anchor = vec2(0, 0) } } }",
            "return w.joints[1].anchor_a.x",
        ),
        ("rhai", "#{ bodies: [], joints: [#{ anchor: vec2(0, 0) }] }", "w.joints[0].anchor_a.x"),
    ] {
        let run = game(&sandbox, language, init, tick);
        sandbox.run(&format!("{run} --ticks 1")).exits(1).says("a joint's `anchor_a` is not there until");
    }
    let run = game(&sandbox, "lua", "return { x = 1 }", "return w.vx * 2");
    sandbox.run(&format!("{run} --ticks 1")).exits(1).says("did you mean `x`?");
}

#[test]
fn an_outline_has_its_full_colour() {
    let sandbox = Sandbox::new();
    let run = game(&sandbox, "lua", &format!("return {SPACE}"), "return w");
    sandbox.edit("game.lua", "draw()", "draw(w) gfx.physics(w)");
    sandbox.run(&format!("{run} --ticks 1 --screenshot a.png")).exits(0);
    let picture = image::open(sandbox.path("a.png")).unwrap().into_rgb8();
    assert_eq!(picture.get_pixel(150, 90).0, [0x2F, 0x9E, 0x44]);
}
