// Snake. Every apple makes you longer and faster. Every fifth leaves a golden one, which does not wait.

const config = #{
    title: "Snake",
    id: "gamehost-snake",
    width: 640,
    height: 480,
    background: 0x10261c,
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
    tempo: 108,
    tracks: [
        #{ notes: "o4 l8 d4fg a4gf e4fe d4r4 d4fg a4>c<a gfec d4r4", duty: 0.25, volume: 0.2 },
        #{ notes: "o2 l4 [d a]2 [c g]2 [d a]2 c g d2", wave: "triangle", volume: 0.5 },
    ],
};

const FIELD = #{ x: 0, y: 0, w: 22, h: 15 };
const CELL = 28;
const DIRECTIONS = #{ left: vec2(-1, 0), right: vec2(1, 0), up: vec2(0, -1), down: vec2(0, 1) };
const GOLDEN_MOVES = 30;
const WHITE = 0xf3fbe9;
const DIM = 0x8fb89b;
const RED = 0xff5a5f;
const GOLD = 0xffd23f;
const GRASS = 0x1d4030;
const LIGHT_GRASS = 0x224836;
const HEAD = 0xb6f25c;
const TAIL = 0x2fb58b;
const CENTER = #{ align: "center" };

// Rules

fn init(phase) {
    #{
        phase: phase ?? "title",
        body: [vec2(5, 12), vec2(4, 12), vec2(3, 12)], // head first
        heading: DIRECTIONS.right,
        turns: [],
        wait: 30,
        apple: vec2(16, 12),
        golden: #{ cell: vec2(0, 0), moves: 0 },
        score: 0,
        best: save::read("best", 0),
    }
}

fn steps_per_move(length) {
    max(9 - length / 6, 4)
}

// The first free cell from a random place on. Trying at random until one is free might never end.
fn free_cell(taken) {
    let count = FIELD.w * FIELD.h;
    let start = rand::int(0, count - 1);
    for place in start..start + count {
        let cell = vec2(place % FIELD.w, place % count / FIELD.w);
        if cell !in taken {
            return cell;
        }
    }
}

// Turns queue up, so that two quick presses make a U-turn rather than a crash.
fn queued(turns, heading, turn) {
    let is_sideways = vec::dot(turns.get(-1) ?? heading, turn) == 0.0;
    if is_sideways && turns.len() < 2 { turns + [turn] } else { turns }
}

fn finish(world) {
    sound::play(#{ preset: "hit" });
    fx::flash(colors::alpha(RED, 0.4), 0.3);
    camera::shake(10, 0.35);
    if world.score > world.best {
        save::write("best", world.score);
    }
    world + #{ phase: "over" }
}

fn eat_apple(world) {
    sound::play(#{ preset: "coin" });
    camera::shake(2, 0.1);
    world.score += 10;
    let apple = free_cell(world.body);
    if apple == () {
        return finish(world);
    }
    let cell = if world.body.len() % 5 == 3 { free_cell(world.body + [apple]) };
    if cell != () {
        world.golden = #{ cell: cell, moves: GOLDEN_MOVES };
    }
    world + #{ apple: apple }
}

fn eat_golden(world) {
    sound::play(#{ preset: "powerup" });
    fx::flash(colors::alpha(GOLD, 0.3), 0.25);
    world.score += 50;
    world.golden.moves = 0;
    world
}

fn advance(world) {
    let heading = world.turns.get(0) ?? world.heading;
    let head = world.body[0] + heading;
    let rest = if head == world.apple { world.body } else { world.body.extract(0, world.body.len() - 1) };
    if !collide::contains(FIELD, head) || head in rest {
        return finish(world);
    }
    world.body = [head] + rest;
    world.heading = heading;
    world.turns.shift();
    world.wait = steps_per_move(world.body.len());
    world.golden.moves = max(world.golden.moves - 1, 0);
    if world.golden.moves > 0 && head == world.golden.cell {
        world = eat_golden(world);
    }
    if head == world.apple { eat_apple(world) } else { world }
}

fn tick(world) {
    if world.phase != "play" {
        return world;
    }
    if world.wait > 1 { world + #{ wait: world.wait - 1 } } else { advance(world) }
}

fn on_action(world, action) {
    if action == "start" && world.phase != "play" {
        sound::music(SONG);
        app::restart("play");
    } else if action in DIRECTIONS && world.phase == "play" {
        world.turns = queued(world.turns, world.heading, DIRECTIONS[action]);
    }
    world
}

fn check_world(world) {
    let head = world.body[0];
    if !collide::contains(FIELD, head) {
        throw "the snake left the field";
    }
    if world.body.index_of(head, 1) >= 0 {
        throw "the snake crossed itself";
    }
    if world.phase != "over" && world.apple in world.body {
        throw "the apple is under the snake";
    }
}

// Drawing

fn middle(cell) {
    vec2(26, 66) + cell * CELL
}

fn draw_field() {
    gfx::rect(12, 52, FIELD.w * CELL, FIELD.h * CELL, GRASS);
    for row in 0..FIELD.h {
        for column in range(row % 2, FIELD.w, 2) {
            gfx::rect(12 + column * CELL, 52 + row * CELL, CELL, CELL, LIGHT_GRASS);
        }
    }
}

fn draw_apple(at, color) {
    gfx::circle(at.x, at.y + 1, 10 + sin(clock::seconds() * 6), color);
    gfx::circle(at.x - 4, at.y - 2, 2.5, "#ffffff90");
    gfx::polygon([at + vec2(0, -7), at + vec2(2, -14), at + vec2(9, -14), at + vec2(6, -8)], HEAD);
}

fn draw_snake(body, heading) {
    for index in range(body.len() - 1, 0, -1) {
        let from = middle(body[index]);
        let to = middle(body[index - 1]);
        let color = colors::mix(HEAD, TAIL, index.to_float() / body.len());
        let radius = min(6 + body.len() - index, 11);
        gfx::circle(from.x, from.y, radius, color);
        gfx::line(from.x, from.y, to.x, to.y, color, radius * 2);
    }
    let head = middle(body[0]);
    gfx::circle(head.x, head.y, 13, HEAD);
    for side in [-6, 6] {
        let eye = head + heading * 3 + vec2(heading.y, heading.x) * side;
        gfx::circle(eye.x, eye.y, 4.5, WHITE);
        gfx::circle(eye.x + heading.x * 1.5, eye.y + heading.y * 1.5, 2.5, config.background);
    }
}

fn draw_banner(heading, message) {
    gfx::rect(110, 140, 420, 200, colors::alpha(config.background, 0.94));
    gfx::rect_outline(110, 140, 420, 200, TAIL, 2);
    gfx::text(heading, 320, 160, 56, HEAD, CENTER);
    gfx::text(message, 320, 240, 18, DIM, CENTER);
    gfx::text("Tap, or press space", 320, 288, 22, GOLD, CENTER);
}

fn draw(world) {
    draw_field();
    draw_apple(middle(world.apple), RED);
    if world.golden.moves > 0 {
        let at = middle(world.golden.cell);
        gfx::circle(at.x, at.y, 12 + world.golden.moves / 2.0, colors::alpha(GOLD, 0.2));
        draw_apple(at, GOLD);
    }
    draw_snake(world.body, world.heading);
    gfx::text(world.score, 320, 8, 30, WHITE, CENTER);
    gfx::text(`LENGTH ${world.body.len()}`, 14, 18, 16, DIM);
    gfx::text(`BEST ${max(world.best, world.score)}`, 626, 18, 16, DIM, #{ align: "right" });
    let verdict = if world.score > world.best { "NEW BEST!" } else { "GAME OVER" };
    switch world.phase {
        "title" => draw_banner("SNAKE", "Arrows or WASD to turn"),
        "over" => draw_banner(verdict, `You scored ${world.score}`),
    }
}
