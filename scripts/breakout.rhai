// Breakout. Clear the wall with three balls. Silver bricks take two hits, and gifts widen the paddle.

const config = #{
    title: "Breakout",
    id: "gamehost-breakout",
    width: 640,
    height: 480,
    background: 0x1b1230,
    smooth: true,
    pause_menu: true,
    actions: #{
        left: ["left", "a", "pad_left", "pad_stick_left"],
        right: ["right", "d", "pad_right", "pad_stick_right"],
        up: ["up", "w", "pad_up", "pad_stick_up"],
        down: ["down", "s", "pad_down", "pad_stick_down"],
        start: ["space", "enter", "mouse_left", "pad_a"],
    },
};

const SONG = #{
    tempo: 132,
    tracks: [
        #{ notes: "o4 l8 [a>cea ec<a>c<]2 [fa>cf c<afa]2 [gb>dg d<bgb]2 [eg+b>e< bg+eg+]2", duty: 0.25, volume: 0.2 },
        #{ notes: "o2 l4 [a]8 [f]8 [g]8 [e]8", wave: "triangle", volume: 0.5 },
    ],
};

const LEFT = 8.0;
const RIGHT = 632.0;
const TOP = 48.0;
const WALL_TOP = 88.0;
const BRICK_W = 52.0;
const BRICK_H = 22.0;
const RADIUS = 6.0;
const PADDLE_SPEED = 520.0;
const NARROW = 84.0;
const WIDE = 148.0;
const TOP_SPEED = 600.0;
const WHITE = 0xfff6ee;
const DIM = 0xa596c9;
const FRAME = 0x3d2c66;
const GOLD = 0xffd23f;
const CENTER = #{ align: "center" };

// What each letter of a wall is, and what a hit leaves in its place.
const BRICKS = #{
    r: #{ color: 0xff4d6d, points: 50, leaves: "." },
    o: #{ color: 0xff8c42, points: 40, leaves: "." },
    y: #{ color: 0xffd23f, points: 30, leaves: "." },
    g: #{ color: 0x3ddc97, points: 20, leaves: "." },
    b: #{ color: 0x4cb5ff, points: 10, leaves: "." },
    S: #{ color: 0xd5d9e8, points: 10, leaves: "s" },
    s: #{ color: 0x7f859e, points: 60, leaves: "." },
};

const WALLS = [
    ["rrrrrrrrrrrr", "oooooooooooo", "yyyyyyyyyyyy", "gggggggggggg", "bbbbbbbbbbbb"],
    [".....rr.....", "....oooo....", "...yySSyy...", "..gggSSggg..", ".bbbbbbbbbb.", "SS..SSSS..SS"],
    ["r.r.r..r.r.r", "oSoSo..oSoSo", "yyyyy..yyyyy", "g.g.gSSg.g.g", "bbbbbbbbbbbb", ".SS..SS..SS."],
];

// Rules

fn wall_for(level) {
    grid::parse(WALLS[(level - 1) % WALLS.len()])
}

// Until it is launched, the ball rides on the paddle.
fn resting_ball(paddle, level) {
    let speed = min(310.0 + 40.0 * level, TOP_SPEED);
    #{ id: "resting", x: paddle.x + paddle.w / 2.0, y: paddle.y - RADIUS, dx: 0.0, dy: 0.0, speed: speed }
}

fn init(phase) {
    let paddle = #{ x: 278.0, y: 440.0, w: NARROW, h: 12.0 };
    #{
        phase: phase ?? "title",
        paddle: paddle,
        ball: resting_ball(paddle, 1),
        wall: wall_for(1),
        gifts: [],
        bursts: [],
        level: 1,
        lives: 3,
        score: 0,
        best: save::read("best", 0),
    }
}

fn slide(paddle, distance) {
    paddle + #{ x: clamp(paddle.x + distance, LEFT, RIGHT - paddle.w) }
}

fn resized(paddle, width) {
    slide(paddle + #{ w: width }, (paddle.w - width) / 2.0)
}

// Sends the ball up, at `angle` from the vertical.
fn launch(ball, angle) {
    sound::tone(262, 0.06);
    ball + #{ id: "flying", dx: ball.speed * sin(angle), dy: -ball.speed * cos(angle) }
}

// Each return is faster, and flatter the further it is from the paddle's middle.
fn rebound(ball, paddle) {
    let angle = clamp((ball.x - paddle.x) / paddle.w * 2.0 - 1.0, -1, 1);
    launch(ball + #{ speed: min(ball.speed + 5.0, TOP_SPEED) }, angle)
}

fn fly(ball, dt) {
    let x = ball.x + ball.dx * dt;
    let y = ball.y + ball.dy * dt;
    let dx = if x < LEFT + RADIUS || x > RIGHT - RADIUS { -ball.dx } else { ball.dx };
    let dy = if y < TOP + RADIUS { -ball.dy } else { ball.dy };
    if dx != ball.dx || dy != ball.dy {
        sound::tone(196, 0.03);
    }
    ball + #{ x: clamp(x, LEFT + RADIUS, RIGHT - RADIUS), y: max(y, TOP + RADIUS), dx: dx, dy: dy }
}

fn cell_at(x, y) {
    #{ x: floor((x - LEFT) / BRICK_W).to_int(), y: floor((y - WALL_TOP) / BRICK_H).to_int() }
}

fn brick_in(wall, cell) {
    BRICKS.get(grid::get(wall, cell.x, cell.y) ?? ".")
}

fn strike(world, cell, turn) {
    let brick = brick_in(world.wall, cell);
    let at = vec2(LEFT + (cell.x + 0.5) * BRICK_W, WALL_TOP + (cell.y + 0.5) * BRICK_H);
    sound::tone(400 + 8 * brick.points, 0.07, "triangle");
    camera::shake(2.5, 0.12);
    world.ball += turn;
    world.wall = grid::set(world.wall, cell.x, cell.y, brick.leaves);
    if rand::chance(0.1) {
        world.gifts.push(#{ x: at.x - 14.0, y: at.y, w: 28.0, h: 14.0 });
    }
    world.bursts.push(#{ at: at, color: brick.color, born: clock::ticks() });
    world.score += brick.points;
    if is_cleared(world.wall) { next_level(world) } else { world }
}

fn is_cleared(wall) {
    wall.cells.all(|letter| letter == ".")
}

fn next_level(world) {
    sound::play(#{ preset: "powerup" });
    fx::flash(colors::alpha(WHITE, 0.6), 0.4);
    let level = world.level + 1;
    world + #{ level: level, wall: wall_for(level), ball: resting_ball(world.paddle, level) }
}

// Only two cells matter: those just ahead of the ball along each axis.
fn find_hit(wall, ball) {
    let ahead = cell_at(ball.x, ball.y + sign(ball.dy) * RADIUS);
    let beside = cell_at(ball.x + sign(ball.dx) * RADIUS, ball.y);
    if brick_in(wall, ahead) != () {
        #{ cell: ahead, turn: #{ dy: -ball.dy } }
    } else if brick_in(wall, beside) != () {
        #{ cell: beside, turn: #{ dx: -ball.dx } }
    }
}

fn drop_gifts(gifts, paddle, dt) {
    let falling = [];
    for gift in gifts {
        if collide::overlaps(gift, paddle) {
            sound::play(#{ preset: "coin" });
            paddle = resized(paddle, min(paddle.w + 16.0, WIDE));
        } else if gift.y < config.height {
            falling.push(gift + #{ y: gift.y + 140.0 * dt });
        }
    }
    #{ gifts: falling, paddle: paddle }
}

fn lose_ball(world) {
    sound::play(#{ preset: "explosion" });
    fx::flash(colors::alpha(BRICKS.r.color, 0.4), 0.3);
    camera::shake(10, 0.35);
    world.lives -= 1;
    if world.lives == 0 && world.score > world.best {
        save::write("best", world.score);
    }
    let paddle = resized(world.paddle, NARROW);
    world + #{
        phase: if world.lives > 0 { "play" } else { "over" },
        paddle: paddle,
        ball: resting_ball(paddle, world.level),
        gifts: [],
        bursts: [],
    }
}

fn tick(world, dt) {
    if world.phase != "play" {
        return world;
    }
    let steered = slide(world.paddle, input::vector("left", "right", "up", "down").x * PADDLE_SPEED * dt);
    world += drop_gifts(world.gifts, steered, dt);
    world.bursts.retain(|burst| clock::ticks() - burst.born < 30);
    let ball = if world.ball.id == "resting" {
        resting_ball(world.paddle, world.level)
    } else {
        fly(world.ball, dt)
    };
    if ball.dy > 0.0 && collide::circle_box(vec2(ball.x, ball.y), RADIUS, world.paddle) {
        ball = rebound(ball, world.paddle);
    }
    world.ball = ball;
    if ball.y > config.height + RADIUS {
        return lose_ball(world);
    }
    let hit = find_hit(world.wall, ball);
    if hit == () { world } else { strike(world, hit.cell, hit.turn) }
}

fn on_action(world, action) {
    if action == "start" && world.phase != "play" {
        sound::music(SONG);
        app::restart("play");
    } else if action in ["start", "up"] && world.phase == "play" && world.ball.id == "resting" {
        world.ball = launch(world.ball, rand::range(-0.6, 0.6));
    }
    world
}

fn check_world(world) {
    if world.ball.x < LEFT || world.ball.x > RIGHT || world.ball.y < TOP {
        throw "the ball left the court";
    }
    if world.ball.id != "resting" && abs(world.ball.dy) <= 100.0 {
        throw "the ball is stuck going sideways";
    }
    if (world.phase == "over") != (world.lives == 0) {
        throw "the game ended at the wrong time";
    }
}

// Drawing

fn draw_block(x, y, w, h, color) {
    gfx::rect(x, y, w, h, color);
    gfx::rect(x, y, w, 3, "#ffffff50");
    gfx::rect(x, y + h - 3, w, 3, "#00000040");
}

fn draw_wall(wall) {
    for (letter, index) in wall.cells {
        if letter != "." {
            let x = LEFT + index % wall.width * BRICK_W;
            let y = WALL_TOP + index / wall.width * BRICK_H;
            draw_block(x + 1, y + 1, BRICK_W - 2, BRICK_H - 2, BRICKS[letter].color);
        }
    }
}

// The chips of a burst are not in the world: where each one is follows from the burst's age.
fn draw_burst(burst) {
    let age = (clock::ticks() - burst.born) / 30.0;
    for chip in 1..=9 {
        let at = burst.at + vec::rotate(vec2(30 + chip % 3 * 14, 0), chip * 0.7) * age;
        gfx::rect(at.x - 3, at.y - 3 + 50 * age * age, 6, 6, colors::alpha(burst.color, 1 - age));
    }
}

fn draw_ball(ball) {
    for back in 1..=5 {
        let x = ball.x - ball.dx * back / 80.0;
        let y = ball.y - ball.dy * back / 80.0;
        gfx::circle(x, y, RADIUS - back * 0.7, colors::alpha(WHITE, 0.15));
    }
    gfx::circle(ball.x, ball.y, RADIUS, WHITE);
}

fn draw_status(score, best, level, lives) {
    gfx::rect_outline(LEFT - 20, TOP - 60, RIGHT - LEFT + 40, 600, FRAME, 20);
    gfx::rect(-20, -20, 680, TOP + 20, FRAME);
    gfx::text(score, 320, 6, 30, WHITE, CENTER);
    gfx::text(`LEVEL ${level}`, 16, 15, 16, DIM);
    gfx::text(`BEST ${max(best, score)}`, 624, 15, 16, DIM, #{ align: "right" });
    for life in 1..=lives {
        gfx::circle(106 + life * 18, 24, RADIUS, GOLD);
    }
}

fn draw_banner(heading, message) {
    gfx::rect(110, 226, 420, 186, colors::alpha(config.background, 0.94));
    gfx::rect_outline(110, 226, 420, 186, FRAME, 3);
    gfx::text(heading, 320, 242, 56, WHITE, CENTER);
    gfx::text(message, 320, 320, 18, DIM, CENTER);
    gfx::text("Tap, or press space", 320, 362, 22, GOLD, CENTER);
}

fn draw(world) {
    draw_wall(world.wall);
    for burst in world.bursts {
        draw_burst(burst);
    }
    for gift in world.gifts {
        draw_block(gift.x, gift.y, gift.w, gift.h, BRICKS.g.color);
        gfx::text("↔", gift.x + gift.w / 2.0, gift.y - 4, 18, config.background, CENTER);
    }
    draw_block(world.paddle.x, world.paddle.y, world.paddle.w, world.paddle.h, 0xb79cff);
    draw_ball(world.ball);
    draw_status(world.score, world.best, world.level, world.lives);
    let verdict = if world.score > world.best { "NEW BEST!" } else { "GAME OVER" };
    switch world.phase {
        "title" => draw_banner("BREAKOUT", "← → or A D to move"),
        "over" => draw_banner(verdict, `You scored ${world.score}`),
        "play" if world.ball.id == "resting" => gfx::text("Space to launch", 320, 340, 18, DIM, CENTER),
    }
}
