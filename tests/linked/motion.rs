//! Where particles and the camera put things, frame by frame.

use gamehost_engine::game::{GameCode, Moment};

use crate::scripted::{start, written_in};
use crate::support::Sandbox;

/// The middle of what is not black, at each of `ticks` steps.
fn track(game: &GameCode, mut now: Moment, ticks: usize) -> Vec<Option<(f64, f64)>> {
    let mut step = || {
        now = game.step(&now, &[], &mut |_, _| {}).unwrap_or_else(|fault| panic!("{fault}")).0;
        let (mut x, mut y, mut weight) = (0.0, 0.0, 0.0);
        for (column, row, pixel) in game.picture(&now).unwrap().enumerate_pixels() {
            let share = f64::from(pixel[0]);
            (x, y, weight) =
                (x + (f64::from(column) + 0.5) * share, y + (f64::from(row) + 0.5) * share, weight + share);
        }
        (weight > 0.0).then(|| (x / weight, y / weight))
    };
    (0..ticks).map(|_| step()).collect()
}

fn emitting(language: &str, in_init: &str, in_draw: &str) -> Vec<Option<(f64, f64)>> {
    let [in_init, in_draw] = [in_init, in_draw].map(|code| written_in(language, code));
    let source = if language == "lua" {
        format!("config = {{ width = 120, height = 90, background = 0 }}
            function init() {in_init}; return {{}} end function tick(w) return w end function draw() {in_draw} end")
    } else {
        format!(
            "const config = #{{ width: 120, height: 90, background: 0 }};
            fn init() {{ {in_init}; #{{}} }} fn tick(w) {{ w }} fn draw() {{ {in_draw} }}"
        )
    };
    let sandbox = Sandbox::new();
    let (game, first) = start(&sandbox, language, &source);
    track(&game, first, 70)
}

#[test]
fn a_particle_follows_its_formula_and_dies_on_time() {
    const ALL: &str = "gfx.particles()";
    let emit = |more: &str| {
        format!("fx.emit(10, 10, #{{ count: 1, angle: 0, speed: 100, colors: 0xffffff, {more} }})")
    };
    for language in ["lua", "rhai"] {
        // 1 - 1/e of the way to where drag would stop it.
        for (more, wanted) in [("gravity: 200", (60.0, 35.0)), ("drag: 2", (10.0 + 50.0 * 0.632_12, 10.0))] {
            let places = emitting(language, &emit(more), ALL);
            let (x, y) = places[29].unwrap();
            assert!((x - wanted.0).abs() < 0.2 && (y - wanted.1).abs() < 0.2, "{more}: {x}, {y}");
        }
        let lasts = |in_init: &str, in_draw| emitting(language, in_init, in_draw).iter().flatten().count();
        assert_eq!(lasts(&emit("life: 0.51"), ALL), 30);
        assert_eq!(
            [ALL, "gfx.particles(\"a\")"].map(|call| lasts(&emit("life: 0.51, group: \"a\""), call)),
            [0, 30]
        );
        assert_eq!(lasts(&format!("{}; fx.clear()", emit("life: 1")), ALL), 0);
        assert_eq!(lasts(&format!("{}; clock.set_paused(true)", emit("life: 0.1")), ALL), 70);
    }
}

#[test]
fn particles_take_nothing_from_rand_and_replay() {
    let game = "function init() return {} end function draw() gfx.particles() end
        function tick() fx.emit(300, 200, { count = { 1, 9 } }) return { rand.float() } end";
    let sandbox = Sandbox::with(&[("with.lua", game), ("without.lua", &game.replace("fx.emit", "select"))]);
    let run = |name: &str| {
        let flags = format!(
            "--headless --ticks 90 --seed 3 --print-world --record {name}.replay --screenshot {name}.png"
        );
        sandbox.run(&format!("run {name}.lua {flags}")).exits(0).world()
    };
    assert_eq!(run("with"), run("without"));
    sandbox.run("replay with.replay --headless --screenshot again.png").exits(0);
    let [live, again, empty] =
        ["with", "again", "without"].map(|name| std::fs::read(sandbox.path(&format!("{name}.png"))).unwrap());
    assert!(live == again && live != empty);
}

#[test]
fn what_the_camera_follows_at_a_steady_speed_holds_still() {
    for speed in [43.0, -17.0, 60.0, 131.0] {
        let source = format!(
            "config = {{ pixel_art = true, width = 160, height = 40, background = 0 }}
            function init() camera.jump(0, 0) return 0 end
            function tick(x, dt) camera.follow(x + {speed} * dt, 0, 0.15) return x + {speed} * dt end
            function draw(x) gfx.rect(x, 0, 8, 8, colors.white) end"
        );
        let sandbox = Sandbox::new();
        let (game, first) = start(&sandbox, "lua", &source);
        let places = track(&game, first, 240);
        assert!(places[120].is_some() && places[120..].iter().all(|place| *place == places[120]), "{speed}");
    }
}
