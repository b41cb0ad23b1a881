//! Rigid bodies and `collide.pairs`.

use crate::peer::love;
use crate::report::{MIB, MS, column, figure, mean, ratio};
use crate::steps::{in_turn, per_step};
use crate::{Bench, rows};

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
    ratio("a step of a heap of 1,000 bodies, against Box2D", &ours, &theirs, MS, 1.5);
    ratio("the same with 10,000 bodies, against 1,000", &large, &ours, MS, 15.0);
    bench.files.write("heap.lua", scene(1000));
    let grown = bench.child(&format!("grow heap.lua {}", bench.size(7200, 2)));
    figure("peak memory after two minutes of 1,000 bodies", &column(&grown, 1), MIB);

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
