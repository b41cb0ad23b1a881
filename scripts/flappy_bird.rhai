// Flappy bird. Flap through the gaps, which get narrower and come faster.

const config = #{
    title: "Flappy bird",
    id: "gamehost-flappy-bird",
    width: 640,
    height: 480,
    background: 0x5ab8e8,
    smooth: true,
    pause_menu: true,
    actions: #{
        flap: ["space", "up", "w", "mouse_left", "pad_a", "pad_up", "pad_stick_up"],
        start: ["space", "enter", "mouse_left", "pad_a"],
    },
};

const SONG = #{
    tempo: 116,
    tracks: [
        #{ notes: "o5 l8 c4eg a4g4 e4dc d2 c4eg a4>c4< gede c2", duty: 0.25, volume: 0.2 },
        #{ notes: "o3 l4 cgcg ce<g>d cgfa g<g>c2", wave: "triangle", volume: 0.5 },
    ],
};

const GROUND = 424.0;
const RADIUS = 13.0;
const GRAVITY = 1400.0;
const FLAP_SPEED = 410.0;
const PIPE_WIDTH = 64.0;
const PIPE_SPACING = 230.0;
const BEHIND = 170.0; // how much of the view is behind the bird
const WHITE = 0xffffff;
const INK = 0x23364d;
const YELLOW = 0xffd23f;
const ORANGE = 0xff7b39;
const GREEN = 0x4cbb5e;
const CENTER = #{ align: "center" };

// Rules

// Pipes stand still and the bird flies past them. `y` is the middle of the gap.
fn new_pipe(id, last_y) {
    let y = rand::range(max(last_y - 120.0, 110.0), min(last_y + 120.0, GROUND - 110.0));
    #{ id: id, x: 250.0 + id * PIPE_SPACING, y: y, gap: max(162 - 2 * id, 112) }
}

fn init(phase) {
    #{
        phase: phase ?? "title",
        bird: #{ x: 0.0, y: 220.0, dy: -FLAP_SPEED },
        pipes: [new_pipe(1, 220.0)],
        score: 0,
        best: save::read("best", 0),
    }
}

fn fly(bird, speed, dt) {
    let dy = bird.dy + GRAVITY * dt;
    #{ x: bird.x + speed * dt, y: clamp(bird.y + dy * dt, RADIUS, GROUND - RADIUS), dy: dy }
}

// Adds a pipe before it comes into view, and forgets those that have left it.
fn pipes_near(pipes, x) {
    let last = pipes[-1];
    if last.x < x + config.width - BEHIND {
        pipes.push(new_pipe(last.id + 1, last.y));
    }
    pipes.filter(|pipe| pipe.x + 2.0 * PIPE_WIDTH > x - BEHIND)
}

fn halves(pipe) {
    [
        #{ x: pipe.x, y: pipe.y - pipe.gap / 2.0 - GROUND, w: PIPE_WIDTH, h: GROUND },
        #{ x: pipe.x, y: pipe.y + pipe.gap / 2.0, w: PIPE_WIDTH, h: GROUND },
    ]
}

fn touches(bird, pipe) {
    halves(pipe).some(|half| collide::circle_box(vec2(bird.x, bird.y), RADIUS, half))
}

// The bird drops for a moment first, so that a late flap does not start a new game.
fn crash(world) {
    sound::play(#{ preset: "hit" });
    fx::flash(colors::alpha(WHITE, 0.8), 0.25);
    camera::shake(10, 0.35);
    timer::after(0.8, "game_over");
    if world.score > world.best {
        save::write("best", world.score);
    }
    world + #{ phase: "crashed" }
}

fn game_over(world) {
    world + #{ phase: "over" }
}

fn tick(world, dt) {
    if world.phase == "crashed" {
        return world + #{ bird: fly(world.bird, 0.0, dt) };
    } else if world.phase != "play" {
        return world;
    }
    let score = world.score;
    world.bird = fly(world.bird, min(150 + 3 * score, 230), dt);
    world.pipes = pipes_near(world.pipes, world.bird.x);
    let next_pipe = world.pipes.find(|pipe| pipe.id > score);
    if world.bird.y >= GROUND - RADIUS || touches(world.bird, next_pipe) {
        return crash(world);
    } else if world.bird.x - RADIUS > next_pipe.x + PIPE_WIDTH {
        sound::play(#{ preset: "coin" });
        world.score += 1;
    }
    world
}

fn on_action(world, action) {
    if action == "start" && world.phase in ["title", "over"] {
        sound::music(SONG);
        app::restart("play");
    } else if action == "flap" && world.phase == "play" {
        sound::play(#{ preset: "jump" });
        world.bird.dy = -FLAP_SPEED;
    }
    world
}

fn check_world(world) {
    if world.pipes.len() > 5 {
        throw "old pipes are piling up";
    }
    let last = world.pipes[-1];
    if last.y - last.gap / 2.0 <= 0.0 || last.y + last.gap / 2.0 >= GROUND {
        throw "a gap is out of reach";
    }
}

// Drawing

// Calls `draw_one` every `spacing` pixels across the view. Far things get a smaller `scroll`.
fn repeat_across(scroll, spacing, draw_one) {
    for index in (to_int(scroll / spacing) - 1)..=(to_int((scroll + config.width) / spacing) + 1) {
        draw_one.call(index * spacing - scroll, abs(index));
    }
}

fn draw_cloud(x, index) {
    let y = 70 + index * 53 % 120;
    gfx::circle(x, y, 26, 0xeef9ff);
    gfx::circle(x - 30, y + 10, 16, 0xeef9ff);
    gfx::circle(x + 30, y + 8, 18, 0xeef9ff);
    gfx::rect(x - 30, y + 10, 60, 16, 0xeef9ff);
}

fn draw_hill(x, index) {
    gfx::circle(x, 440 + index * 17 % 40, 130, 0x8fd6c4);
}

fn draw_bush(x, index) {
    gfx::circle(x, 424 + index * 7 % 16, 40, 0x69c793);
}

fn draw_turf(x, index) {
    gfx::rect(x, GROUND + 3, 20, 12, 0x8fe06a);
}

fn draw_tube(x, y, w, h) {
    gfx::rect(x, y, w, h, GREEN);
    gfx::rect(x + 8, y, 8, h, 0x9be37f);
    gfx::rect(x + w - 16, y, 16, h, 0x359a52);
    gfx::rect_outline(x, y, w, h, INK, 3);
}

fn draw_pipe(pipe) {
    for half in halves(pipe) {
        draw_tube(half.x + 3, half.y, half.w - 6, half.h);
    }
    draw_tube(pipe.x - 2, pipe.y - pipe.gap / 2.0 - 26, PIPE_WIDTH + 4, 26);
    draw_tube(pipe.x - 2, pipe.y + pipe.gap / 2.0, PIPE_WIDTH + 4, 26);
}

fn draw_bird(bird) {
    gfx::push();
    gfx::translate(BEHIND, bird.y);
    gfx::rotate(clamp(bird.dy / 700.0, -0.4, 1.3));
    gfx::polygon([-10, 4, -26, -1, -23, -10, -10, -5], INK);
    gfx::circle(0, 0, RADIUS + 4, INK);
    gfx::circle(0, 0, RADIUS + 1.5, YELLOW);
    gfx::polygon([10, -2, 26, 3, 10, 9], ORANGE);
    let wing = clamp(2 - bird.dy / 50.0, -5, 9);
    gfx::polygon([0, 2, -4, 8, -17, wing + 3, -17, wing - 3, -5, -3], 0xf5a623);
    gfx::circle(6, -5, 5.5, WHITE);
    gfx::circle(8, -5, 2.5, INK);
    gfx::pop();
}

fn draw_banner(heading, message) {
    gfx::rect(220, 140, 380, 180, colors::alpha(INK, 0.94));
    gfx::text(heading, 410, 160, 46, YELLOW, CENTER);
    gfx::text(message, 410, 228, 18, 0xbfdcf0, CENTER);
    gfx::text("Tap, or press space", 410, 270, 22, WHITE, CENTER);
}

fn draw(world) {
    for band in 1..=12 {
        gfx::rect(-20, band * 32, 680, 40, colors::mix(config.background, 0xdff6f5, band / 12.0));
    }
    repeat_across(world.bird.x * 0.1, 210.0, draw_cloud);
    repeat_across(world.bird.x * 0.25, 170.0, draw_hill);
    repeat_across(world.bird.x * 0.5, 56.0, draw_bush);
    gfx::push();
    gfx::translate(BEHIND - world.bird.x, 0);
    for pipe in world.pipes {
        draw_pipe(pipe);
    }
    gfx::pop();
    gfx::rect(-20, GROUND, 680, 80, 0xe9cf94);
    gfx::rect(-20, GROUND, 680, 15, GREEN);
    gfx::rect(-20, GROUND, 680, 3, INK);
    repeat_across(world.bird.x, 40.0, draw_turf);
    draw_bird(world.bird);
    gfx::text(world.score, 323, 23, 56, INK, CENTER);
    gfx::text(world.score, 320, 20, 56, WHITE, CENTER);
    gfx::text(`BEST ${max(world.best, world.score)}`, 320, 450, 16, 0x8a6b35, CENTER);
    let verdict = if world.score > world.best { "NEW BEST!" } else { "GAME OVER" };
    switch world.phase {
        "title" => draw_banner("FLAPPY BIRD", "Space, ↑ or W to flap"),
        "over" => draw_banner(verdict, `You scored ${world.score}`),
    }
}
