//! The cost of a step, with no window.

use gamehost_engine::draw::Rasterizer;
use gamehost_engine::timeline::Session;

use crate::report::{MIB, MS, US, column, figure, ratio};
use crate::{Bench, rows, seconds};

const RHAI_BALLS: &str = include_str!("../scenes/balls.rhai");

pub fn per_step(session: &mut Session, steps: u32) -> f64 {
    seconds(|| (0..steps).for_each(|_| drop(session.step().unwrap()))) / f64::from(steps)
}

/// Runs two measurements in turn.
pub fn in_turn(
    rounds: u32,
    mut first: impl FnMut() -> f64,
    mut second: impl FnMut() -> f64,
) -> (Vec<f64>, Vec<f64>) {
    (0..rounds).map(|_| (first(), second())).unzip()
}

pub fn steps(bench: &Bench) {
    rhai_against_bare(bench);
    one_field(bench);
    let grown = |count| {
        bench.child(&format!("grow {} {}", bench.balls(count, "sprites"), bench.size(300, 2))).remove(0)
    };
    let (large, small): (Vec<_>, Vec<_>) =
        (0..bench.size(3, 1)).map(|_| (grown(100_000), grown(10_000))).unzip();
    ratio(
        "a step of 100,000 moving entities, against 10,000",
        &column(&large, 0),
        &column(&small, 0),
        MS,
        12.0,
    );
    ratio("peak memory for the same", &column(&large, 1), &column(&small, 1), MIB, 12.0);
    map_size(bench, "orthogonal");
    map_size(bench, "isometric");
}

pub fn objects(bench: &Bench) {
    let scene = |count: usize, is_graph: bool| {
        let scene =
            include_str!("../scenes/objects.lua").replace("COUNT = 10000", &format!("COUNT = {count}"));
        scene.replace("IS_GRAPH = false", &format!("IS_GRAPH = {is_graph}"))
    };
    let (count, rounds) = (bench.size(10_000, 100), bench.size(9, 1));
    let compare = |what: &str, [first, second]: [String; 2], steps: u32, target: f64| {
        let [mut first, mut second] = [first, second].map(|source| bench.start("objects.lua", &source));
        let steps = bench.size(steps, 1);
        let (first, second) =
            in_turn(rounds, || per_step(&mut first, steps), || per_step(&mut second, steps));
        ratio(what, &first, &second, MS, target);
    };
    let what =
        "a thawed step of 10,000 objects that each have a parent and a closure, against a tree of them";
    compare(what, [scene(count, true), scene(count, false)], 200, 3.0);
    compare("the same for 100,000, against 10,000", [scene(10 * count, true), scene(count, true)], 60, 12.0);
}

fn rhai_against_bare(bench: &Bench) {
    let (mut hosted, mut bare) = (bench.start("balls.rhai", RHAI_BALLS), bare_rhai(RHAI_BALLS));
    let (ours, theirs) = in_turn(bench.size(61, 1), || per_step(&mut hosted, 1), || seconds(&mut bare));
    ratio("a Rhai step of 10,000 entities, against a bare engine", &ours, &theirs, MS, 1.05);
}

fn bare_rhai(source: &str) -> impl FnMut() + use<> {
    let engine = rhai::Engine::new();
    let script = engine.compile(source).unwrap();
    let mut world: rhai::Dynamic = engine.call_fn(&mut rhai::Scope::new(), &script, "init", ()).unwrap();
    move || {
        world = engine.call_fn(&mut rhai::Scope::new(), &script, "tick", (world.take(), 1.0 / 60.0)).unwrap()
    }
}

fn one_field(bench: &Bench) {
    let mut worlds = [100_000, 100].map(|count| {
        let scene = std::fs::read_to_string(bench.files.path(&bench.balls(count, "sprites"))).unwrap();
        bench.start(
            "still.lua",
            &scene.replace("balls = list.map(world.balls, moved)", "time = clock.ticks()"),
        )
    });
    let ([large, small], steps) = (&mut worlds, bench.size(50_000, 20));
    let (large, small) = in_turn(bench.size(21, 1), || per_step(large, steps), || per_step(small, steps));
    ratio("a step that changes one field of 100,000 entities, against 100", &large, &small, US, 2.0);
}

fn map_size(bench: &Bench, orientation: &str) {
    let [large, small] = [1000, 100].map(|side| {
        let (map, middle) = (bench.map(side, orientation), side * 8);
        let game = format!("function init() camera.jump({middle}, {middle}) return 0 end function tick() return 0 end function draw() gfx.map('{map}') end");
        bench.start("map.lua", &game)
    });
    let per_frame = |session: &Session| {
        let (mut rasterizer, frames) = (Rasterizer::default(), bench.size(100, 1));
        let mut frame = || {
            session.game().draw(session.now(), 0.0, 1.0).unwrap();
            rasterizer.picture(&session.game().painter().frame());
        };
        frame();
        seconds(|| (0..frames).for_each(|_| frame())) / f64::from(frames)
    };
    let (large, small) = in_turn(bench.size(21, 1), || per_frame(&large), || per_frame(&small));
    ratio(&format!("a frame of a 1000x1000 {orientation} map, against 100x100"), &large, &small, MS, 1.1);
}

pub fn script_tests(bench: &Bench) {
    let lua = "test('N', function() local game = sim.load('scripts/bouncing_ball.lua') game:step(60) expect.near(game:world().x, 240) end)\n";
    let rhai = "test(\"N\", || { let game = sim::load(\"scripts/bouncing_ball.rhai\"); game.step(60); expect::near(game.world().x, 240); });\n";
    for (file, test) in [("a_test.lua", lua), ("a_test.rhai", rhai)] {
        bench.files.write(
            file,
            (0..bench.size(100, 2)).map(|number| test.replace('N', &number.to_string())).collect::<String>(),
        );
        let run = |_| {
            seconds(|| {
                drop(rows(&mut bench.command(env!("CARGO_BIN_EXE_gamehost"), &format!("test {file}"))))
            })
        };
        figure(
            &format!("100 tests of 60 steps in {file}"),
            &(0..bench.size(5, 1)).map(run).collect::<Vec<_>>(),
            MS,
        );
    }
}
