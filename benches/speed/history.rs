//! Seeking, and the memory that it takes.

use gamehost_engine::sim::input::{Actions, Event};
use gamehost_engine::sim::random::Random;

use crate::report::{MIB, MS, column, figure, median, percentile, ratio};
use crate::{Bench, peak_memory, seconds, session};

const GAMES: [&str; 8] = [
    "bouncing_ball",
    "following_eyes",
    "pong",
    "breakout",
    "snake",
    "space_invaders",
    "tetris",
    "flappy_bird",
];
const PLAY: [&str; 7] =
    ["press space", "down left", "up left", "down right", "up right", "press up", "press down"];

/// At each tick of `marks`, prints the mean time of a step so far, and the peak memory.
pub fn child_grow(game: &str, marks: &[&str]) {
    let (mut session, mut spent) = (session(game), 0.0);
    for mark in marks.iter().map(|mark| mark.parse::<u64>().unwrap()) {
        spent += seconds(|| (session.tick()..mark).for_each(|_| drop(session.step().unwrap())));
        println!("{} {}", spent / mark as f64, peak_memory(std::process::id()));
    }
}

pub fn history(bench: &Bench) {
    let seek_ball = |_| {
        let mut ball = session(bench.files.path("scripts/bouncing_ball.lua"));
        seconds(|| ball.seek(10_800).unwrap())
    };
    let times: Vec<_> = (0..bench.size(9, 1)).map(seek_ball).collect();
    figure("seeking the Lua ball to three minutes", &times, MS);
    println!("    {:.0}x real time, target 12000x", 180.0 / median(&times));

    for language in ["lua", "rhai"] {
        let slowest: Vec<_> =
            GAMES.iter().map(|game| slowest_seek(bench, &format!("scripts/{game}.{language}"))).collect();
        figure(
            &format!("the slowest seek within a minute, over the eight games in {language} (target 16.7)"),
            &slowest,
            MS,
        );
    }

    let memory = column(
        &bench.child(&format!("grow {} {}", bench.balls(10_000, "sprites"), bench.size("3600 36000", "2 4"))),
        1,
    );
    ratio(
        "memory with 10,000 moving entities after ten minutes, against one",
        &memory[1..],
        &memory[..1],
        MIB,
        1.5,
    );
}

/// Plays for three minutes, and then seeks to random ticks of the last one, drawing each.
fn slowest_seek(bench: &Bench, game: &str) -> f64 {
    let (mut session, mut random, ticks) =
        (session(bench.files.path(game)), Random::new(1), bench.size(10_800, 60));
    for _ in 0..ticks {
        let events = Event::parse(PLAY[random.index(PLAY.len())], &Actions::new()).unwrap();
        session.schedule(
            events
                .into_iter()
                .map(|event| (session.tick() + 1, event))
                .filter(|(tick, _)| tick % 8 == 0)
                .collect::<Vec<_>>(),
        );
        session.step().unwrap();
    }
    let seek = |_| {
        let tick = ticks - random.index(bench.size(3600, 60)) as u64;
        seconds(|| drop(session.seek(tick).and_then(|()| session.game().picture(session.now())).unwrap()))
    };
    percentile(&(0..bench.size(200, 2)).map(seek).collect::<Vec<_>>(), 1.0)
}
