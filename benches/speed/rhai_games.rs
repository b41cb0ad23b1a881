//! The games in Rhai, against another build.

use gamehost_engine::base::math;

use crate::asking::{GAMEHOST, baseline, write_keys};
use crate::report::{MS, figure, median};
use crate::{Bench, rows, seconds};

/// Each with enough ticks for its loading not to count.
const GAMES: [(&str, u32); 9] = [
    ("bouncing_ball", 40_000),
    ("breakout", 3000),
    ("flappy_bird", 5000),
    ("following_eyes", 15_000),
    ("pong", 8000),
    ("snake", 5000),
    ("space_invaders", 1000),
    ("tetris", 2500),
    ("slingshot/main", 1000),
];
const TARGET: f64 = 0.65;

pub fn rhai_games(bench: &Bench) {
    write_keys(bench, bench.size(40_000, 20));
    let mut ratios = Vec::new();
    for (game, ticks) in GAMES {
        let ticks = bench.size(ticks, 2);
        let args = format!("run scripts/{game}.rhai --headless --seed 1 --ticks {ticks} --input input.txt");
        let time =
            |program: &str| seconds(|| drop(rows(&mut bench.command(program, &args)))) / f64::from(ticks);
        let round = |_| (time(GAMEHOST), baseline().map(|(_, program)| time(&program)));
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..bench.size(7, 1)).map(round).unzip();
        figure(&format!("tick and draw of {game}"), &ours, MS);
        if let Some(theirs) = theirs.into_iter().collect::<Option<Vec<_>>>() {
            let ratio = median(&ours) / median(&theirs);
            println!("    against the baseline = {ratio:.2}x");
            ratios.push(ratio);
        }
    }
    if !ratios.is_empty() {
        let mean = math::pow(ratios.iter().product(), 1.0 / ratios.len() as f64);
        let verdict = if mean <= TARGET { "met" } else { "MISSED" };
        println!("  their geometric mean = {mean:.2}x, target {TARGET}x {verdict}");
    }
}
