//! Rigid bodies and `collide.pairs`.

use gamehost_engine::base::math::vec2;
use gamehost_engine::sim::input::Event;
use gamehost_engine::sim::random::Random;

use crate::peer::love;
use crate::report::{MIB, MS, column, figure, mean, percentile, ratio};
use crate::steps::{in_turn, per_step};
use crate::{Bench, rows, seconds};

/// The bodies fall, and then lie in a heap.
const STEPS: u32 = 400;

pub fn physics(bench: &Bench) {
    let scene = |count: usize| {
        include_str!("../scenes/heap.lua").replace("COUNT = 1000", &format!("COUNT = {count}"))
    };
    let (mut ours, mut theirs, mut large) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..bench.size(3, 1) {
        // The two take turns, so that the machine's swings fall on both.
        let [mut few, mut many] = [1000, 10_000].map(|count| bench.start("heap.lua", &scene(count)));
        let turn = bench.size(20, 1);
        let (few, many) =
            in_turn(bench.size(STEPS / turn, 2), || per_step(&mut few, turn), || per_step(&mut many, turn));
        ours.push(mean(&few));
        large.push(mean(&many));
        if bench.is_full {
            theirs.push(mean(&column(&rows(&mut love(bench, &format!("heap {STEPS}"))), 1)));
        }
    }
    ratio("a step of a heap of 1,000 bodies, against Box2D", &ours, &theirs, MS, 0.9);
    ratio("the same with 10,000 bodies, against 1,000", &large, &ours, MS, 15.0);
    bench.files.write("heap.lua", scene(1000));
    let grown = bench.child(&format!("grow heap.lua {}", bench.size(7200, 2)));
    figure("peak memory after two minutes of 1,000 bodies", &column(&grown, 1), MIB);
    going_back(bench, &scene(1000));
    bench.files.write("turnover.lua", include_str!("../scenes/turnover.lua"));
    let memory = column(&bench.child(&format!("grow turnover.lua {}", bench.size("6000 60000", "2 4"))), 1);
    ratio(
        "peak memory after 60,000 ticks that each replace a body, against 6,000",
        &memory[1..],
        &memory[..1],
        MIB,
        1.2,
    );

    let [mut large, mut small] = [10_000, 1000].map(|count| {
        let game = format!(
            "function init()
              local side = math.sqrt({count}) * 12
              return list.map(list.range({count}), function() return {{ x = rand.range(0, side), y = rand.range(0, side), r = 5 }} end)
            end
            function tick(items) assert(#collide.pairs(items) > 0) return items end function draw() end"
        );
        bench.start("pairs.lua", &game)
    });
    let (large, small) = in_turn(bench.size(31, 1), || per_step(&mut large, 4), || per_step(&mut small, 4));
    ratio("collide.pairs of 10,000 circles, against 1,000", &large, &small, MS, 15.0);
}

fn going_back(bench: &Bench, heap: &str) {
    let (mut session, mut random) = (bench.start("heap.lua", heap), Random::new(1));
    per_step(&mut session, bench.size(7200, 14));
    let (mut steps, mut rollbacks) = (Vec::new(), Vec::new());
    for _ in 0..bench.size(48, 1) {
        // An odd number, so that the rounds begin at every distance from a keyframe.
        steps.push(per_step(&mut session, bench.size(13, 1)));
        rollbacks.push(seconds(|| {
            session.seek(session.tick() - 8).unwrap();
            // As when a player's input comes late, so that the future has to be made again.
            session.input(Event::Mouse(vec2(1.0, 1.0)));
            per_step(&mut session, 8);
        }));
    }
    ratio("back 8 ticks and on 8 in that heap, against one step", &rollbacks, &steps, MS, 11.0);

    let (end, mut steps, mut seeks) = (session.tick(), Vec::new(), Vec::new());
    for _ in 0..bench.size(60, 1) {
        let tick = end - 13 - random.index(bench.size(3600 - 13, 1)) as u64;
        seeks.push(seconds(|| session.seek(tick).unwrap()));
        steps.push(per_step(&mut session, 13));
    }
    ratio(
        "the slowest seek within a minute of it, against one step",
        &[percentile(&seeks, 1.0)],
        &steps,
        MS,
        240.0,
    );
}
