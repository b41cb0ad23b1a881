// Pong. Score as many goals as you can before the computer gets five. It plays better after each of yours.
// A second player takes its paddle, with I and K, a pad or a link, and then the first to five wins.

const config = #{
    title: "Pong",
    id: "gamehost-pong",
    width: 640,
    height: 480,
    background: 0x0d1326,
    smooth: true,
    players: 2,
    pause_menu: true,
    actions: #{
        left: ["left", "a", "pad_left", "pad_stick_left"],
        right: ["right", "d", "pad_right", "pad_stick_right"],
        up: ["up", "w", "pad_up", "pad_stick_up"],
        down: ["down", "s", "pad_down", "pad_stick_down"],
        start: ["space", "enter", "mouse_left", "pad_a"],
    },
    keyboards: [#{}, #{ up: "i", down: "k" }],
};

const SONG = #{
    tempo: 100,
    tracks: [
        #{ notes: "o4 l8 [r4 e r b r e r]2 [r4 d r a r d r]2", duty: 0.25, volume: 0.2 },
        #{ notes: "o2 l8 [e e r e]4 [d d r d]4", wave: "triangle", volume: 0.5 },
    ],
};

const TOP = 16.0;
const BOTTOM = 464.0;
const RADIUS = 8.0;
const PLAYER_SPEED = 420.0;
const TOP_SPEED = 780.0;
const GOALS_TO_LOSE = 5;
const BLUE = 0x3fd8ff;
const PINK = 0xff5c93;
const WHITE = 0xf4f7ff;
const DIM = 0x8d9ac4;
const LINES = 0x232e52;
const CENTER = #{ align: "center" };

// Rules

// A new `id` tells smoothing that this is another ball, so it is not drawn sliding back to the middle.
fn serve(id, dx) {
    #{ id: id, x: 320.0, y: 240.0, dx: dx, dy: rand::range(-140, 140), wait: 0.8 }
}

fn init(phase) {
    #{
        phase: phase ?? "title",
        versus: false,
        player: #{ x: 28.0, y: 200.0, w: 12.0, h: 80.0 },
        rival: #{ x: 600.0, y: 200.0, w: 12.0, h: 80.0 },
        ball: serve(0, -300.0),
        aim: 0.0,
        trail: [],
        score: 0,
        conceded: 0,
        best: save::read("best", 0),
    }
}

fn slide(paddle, distance) {
    paddle + #{ y: clamp(paddle.y + distance, TOP, BOTTOM - paddle.h) }
}

// With `()` for the player, anyone steers.
fn steer(paddle, player, dt) {
    slide(paddle, input::vector("left", "right", "up", "down", player).y * PLAYER_SPEED * dt)
}

// The computer tries to meet the ball `aim` pixels from its middle, so that its returns have an angle.
fn chase(paddle, ball, aim, reach) {
    let target = if ball.dx > 0.0 { ball.y + aim } else { 240.0 };
    slide(paddle, clamp(target - paddle.y - paddle.h / 2.0, -reach, reach))
}

fn fly(ball, dt) {
    if ball.wait > 0.0 {
        return ball + #{ wait: ball.wait - dt };
    }
    ball.x += ball.dx * dt;
    ball.y += ball.dy * dt;
    if ball.y < TOP + RADIUS || ball.y > BOTTOM - RADIUS {
        sound::tone(220, 0.04);
        ball.y = clamp(ball.y, TOP + RADIUS, BOTTOM - RADIUS);
        ball.dy = -ball.dy;
    }
    ball
}

// Each return is faster, and steeper the further it is from the paddle's middle.
fn rebound(ball, paddle) {
    let speed = min(abs(ball.dx) + 28.0, TOP_SPEED);
    let slope = (ball.y - paddle.y - paddle.h / 2.0) / 48.0;
    sound::tone(if ball.dx < 0.0 { 440 } else { 330 }, 0.06);
    camera::shake(speed / 200.0, 0.12);
    ball + #{ dx: if ball.dx < 0.0 { speed } else { -speed }, dy: speed * slope }
}

fn is_decided(world) {
    world.conceded == GOALS_TO_LOSE || (world.versus && world.score == GOALS_TO_LOSE)
}

fn scored(world) {
    sound::play(#{ preset: "powerup" });
    fx::flash(colors::alpha(BLUE, 0.35), 0.3);
    let score = world.score + 1;
    let speed = min(300.0 + 15.0 * score, TOP_SPEED);
    world += #{ score: score, ball: serve(world.ball.id + 1, speed), trail: [] };
    if is_decided(world) { world + #{ phase: "over" } } else { world }
}

fn conceded(world) {
    sound::play(#{ preset: "explosion" });
    fx::flash(colors::alpha(PINK, 0.35), 0.3);
    camera::shake(10, 0.35);
    world += #{ conceded: world.conceded + 1, ball: serve(world.ball.id + 1, -300.0), trail: [] };
    if !is_decided(world) {
        return world;
    }
    if world.score > world.best && !world.versus {
        save::write("best", world.score);
    }
    world + #{ phase: "over" }
}

fn remember(trail, ball) {
    trail.push(vec2(ball.x, ball.y));
    trail.chop(10);
    trail
}

fn tick(world, dt) {
    if world.phase != "play" {
        return world;
    }
    if world.versus {
        world.player = steer(world.player, 1, dt);
        world.rival = steer(world.rival, 2, dt);
    } else {
        world.player = steer(world.player, (), dt);
        world.rival = chase(world.rival, world.ball, world.aim, (160.0 + 30.0 * world.score) * dt);
    }
    world.trail = remember(world.trail, world.ball);
    world.ball = fly(world.ball, dt);
    let paddle = if world.ball.dx < 0.0 { world.player } else { world.rival };
    if collide::circle_box(vec2(world.ball.x, world.ball.y), RADIUS, paddle) {
        world.ball = rebound(world.ball, paddle);
        world.aim = rand::range(-28, 28);
    }
    if world.ball.x > config.width + RADIUS {
        scored(world)
    } else if world.ball.x < -RADIUS {
        conceded(world)
    } else {
        world
    }
}

// The score starts again when the computer hands its paddle over, or takes it back.
fn change_sides(world) {
    let versus = players::list().len() == 2;
    if versus == world.versus {
        return world;
    }
    let phase = if world.phase == "play" { "play" } else { "title" };
    let ball = serve(world.ball.id + 1, -300.0);
    world + #{ versus: versus, phase: phase, score: 0, conceded: 0, ball: ball, trail: [] }
}

fn on_join(world) {
    change_sides(world)
}

fn on_leave(world) {
    change_sides(world)
}

fn on_action(world, action) {
    if action == "start" && world.phase != "play" {
        sound::music(SONG);
        app::restart("play");
    }
    world
}

fn check_world(world) {
    if world.ball.y < TOP || world.ball.y > BOTTOM {
        throw "the ball went through a wall";
    }
    if abs(world.ball.dx) > TOP_SPEED {
        throw "the ball is fast enough to jump over a paddle";
    }
    if (world.phase == "over") != is_decided(world) {
        throw "the match ended at the wrong time";
    }
}

// Drawing

fn draw_court() {
    gfx::rect(-20, TOP - 6, 680, 6, DIM);
    gfx::rect(-20, BOTTOM, 680, 6, DIM);
    gfx::circle_outline(320, 240, 70, LINES, 4);
    for y in range(TOP + 8.0, BOTTOM - 16.0, 32.0) {
        gfx::rect(318, y, 4, 16, LINES);
    }
}

fn draw_paddle(paddle, color) {
    let haze = colors::alpha(color, 0.07);
    for glow in [3, 6, 9] {
        gfx::rect(paddle.x - glow, paddle.y - glow, paddle.w + 2 * glow, paddle.h + 2 * glow, haze);
    }
    gfx::rect(paddle.x, paddle.y, paddle.w, paddle.h, color);
}

fn draw_ball(ball, trail) {
    let color = if ball.dx > 0.0 { BLUE } else { PINK };
    for (point, index) in trail {
        gfx::circle(point.x, point.y, RADIUS * (index + 1) / 10.0, colors::alpha(color, (index + 1) / 25.0));
    }
    gfx::circle(ball.x, ball.y, RADIUS, WHITE);
}

fn draw_banner(heading, message) {
    gfx::rect(110, 140, 420, 200, colors::alpha(config.background, 0.94));
    gfx::rect_outline(110, 140, 420, 200, BLUE, 2);
    gfx::text(heading, 320, 160, 56, WHITE, CENTER);
    gfx::text(message, 320, 240, 18, DIM, CENTER);
    gfx::text("Tap, or press space", 320, 288, 22, PINK, CENTER);
}

fn draw(world) {
    draw_court();
    gfx::text(world.score, 250, 32, 64, BLUE, CENTER);
    gfx::text(world.conceded, 390, 32, 64, PINK, CENTER);
    let left = if world.versus { players::name(1) } else { `BEST ${max(world.best, world.score)}` };
    let right = if world.versus { players::name(2) } else { `OF ${GOALS_TO_LOSE}` };
    gfx::text(left, 250, 106, 14, DIM, CENTER);
    gfx::text(right, 390, 106, 14, DIM, CENTER);
    draw_paddle(world.player, BLUE);
    draw_paddle(world.rival, PINK);
    let verdict = if world.score > world.best { "NEW BEST!" } else { "GAME OVER" };
    switch world.phase {
        "play" => draw_ball(world.ball, world.trail),
        "title" => draw_banner("PONG", "↑ ↓ or W S to move. I K for a friend"),
        "over" if world.versus => draw_banner("GAME OVER", `${if world.score > world.conceded { left } else { right }} wins`),
        "over" => draw_banner(verdict, `You scored ${world.score}`),
    }
}
