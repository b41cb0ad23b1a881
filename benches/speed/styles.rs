//! One step, written in each of the ways that the manual teaches.

use crate::Bench;
use crate::report::{MS, ratio};
use crate::steps::per_step;

const WRITTEN_OUT: &str = "return { x = x, y = y, dx = dx, dy = dy }";
const MAPPED: &str = "return with(world, { balls = list.map(world.balls, moved) })";
const IN_PLACE: &str = "world = thaw(world) for _, ball in ipairs(world.balls) do MOVE end return world";
const MOVE: &str = "ball.x, ball.y = ball.x + ball.dx * DT, ball.y + ball.dy * DT
    if ball.x < 0 or ball.x > 624 then ball.dx = -ball.dx end
    if ball.y < 0 or ball.y > 464 then ball.dy = -ball.dy end";

pub fn styles(bench: &Bench) {
    let plain = include_str!("../scenes/balls.lua");
    assert!(plain.contains(WRITTEN_OUT) && plain.contains(MAPPED));
    let objects = plain
        .replace(MAPPED, &IN_PLACE.replace("MOVE", "ball:move()"))
        .replace(
            "function init()",
            &format!(
                "local Ball = {{}} Ball.__index = Ball function Ball.move(ball) {MOVE} end function init()"
            ),
        )
        .replace(
            "return { balls = balls }",
            "for _, ball in balls do setmetatable(ball, Ball) end return { balls = balls }",
        );
    let games = [
        plain.to_owned(),
        plain.replace(WRITTEN_OUT, "return with(ball, { x = x, y = y, dx = dx, dy = dy })"),
        plain.replace(MAPPED, &IN_PLACE.replace("MOVE", MOVE)),
        objects,
        plain.replace(MAPPED, &IN_PLACE.replace("MOVE", "move(ball)")).replace("function init()", &format!("function move(ball) {MOVE} end function init()")),
        plain.replace(WRITTEN_OUT, "if dx == ball.dx and dy == ball.dy then return with(ball, { x = x, y = y }) end return with(ball, { dx = dx, dy = dy, x = x, y = y })"),
    ];
    let (mut sessions, mut times) =
        (games.map(|game| bench.start("style.lua", &game)), [(); 6].map(|()| Vec::new()));
    for _ in 0..bench.size(15, 1) {
        // Enough steps that each round holds its share of collections.
        sessions
            .iter_mut()
            .zip(&mut times)
            .for_each(|(session, times)| times.push(per_step(session, bench.size(100, 1))));
    }
    ratio("10,000 entities moved with `with`, against tables written out", &times[1], &times[0], MS, 1.4);
    ratio("the same, mostly with two of their four fields", &times[5], &times[0], MS, 1.4);
    ratio("the same with `thaw` and changes in place", &times[2], &times[0], MS, 1.4);
    ratio("the same as objects with a method, against plain tables", &times[3], &times[2], MS, 1.2);
    ratio("the same, against plain tables that are passed to a function", &times[3], &times[4], MS, 1.2);
}
