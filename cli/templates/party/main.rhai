// Paint more of the floor than your friends. Up to four play, and bots take the empty seats.
// A friend joins with W, A, S and D, with a pad, or by the link that `gamehost run --host` prints.

const config = #{
    title: "Splat",
    id: "template-00000000", // Saves are kept under this, so keep it once the game has players.
    background: "#1c1b2e",
    pause_menu: true,
    smooth: true, // Online, a blob glides to its right place when its player's keys arrive late.
    players: 4,
    actions: #{
        left: ["pad_stick_left"],
        right: ["pad_stick_right"],
        up: ["pad_stick_up"],
        down: ["pad_stick_down"],
        dash: ["pad_a"],
    },
    keyboards: [
        #{ left: "left", right: "right", up: "up", down: "down", dash: "space" },
        #{ left: "a", right: "d", up: "w", down: "s", dash: "e" },
    ],
};

const ROUND_SECONDS = 30.0;
const SPEED = 190.0;
const DASH_SPEED = 750.0;
const RADIUS = 16;
const TILE = 40;
const COLUMNS = 16;
const ROWS = 11;
// Players count from 1 and lists from 0, so a player's colour is `COLORS[player - 1]`.
const COLORS = ["#ff5d8f", "#4cc9f0", "#ffd23f", "#7ae582"];
const STARTS = [vec2(60, 60), vec2(580, 380), vec2(580, 60), vec2(60, 380)];

// The world is everything that changes. Handlers get a copy of it, and return the next one.
fn init() {
    #{
        blobs: map(STARTS, |pos| #{ pos: pos, speed: vec2(0, 0), rest: 0.0, goal: pos }),
        floor: grid::make(COLUMNS, ROWS, 0), // Each cell has the number of the player who painted it.
        time: ROUND_SECONDS,
    }
}

fn is_bot(player) {
    player !in players::list()
}

// The game never asks where a player is. A sofa and a network both give input by player.
fn moved(blob, player, dt) {
    let way = input::vector("left", "right", "up", "down", player);
    if is_bot(player) {
        if vec::distance(blob.pos, blob.goal) < TILE {
            blob.goal = vec2(rand::range(0, COLUMNS), rand::range(0, ROWS)) * TILE;
        }
        way = vec::normalize(blob.goal - blob.pos) * 0.8;
    }
    blob.speed = lerp(blob.speed, way * SPEED, 0.1);
    blob.rest = max(blob.rest - dt, 0.0);
    if input::pressed("dash", player) && blob.rest == 0 {
        blob.speed = vec::normalize(blob.speed) * DASH_SPEED;
        blob.rest = 1.0;
        sound::play(#{ preset: "jump" }, #{ volume: 0.5 });
        fx::emit(blob.pos.x, blob.pos.y, #{ count: 20, speed: [40, 160], life: 0.4, sizes: [10, 0] });
    }
    let to = blob.pos + blob.speed * dt;
    blob.pos = vec2(clamp(to.x, RADIUS, COLUMNS * TILE - RADIUS), clamp(to.y, RADIUS, ROWS * TILE - RADIUS));
    blob
}

// Blobs that run into each other bounce apart.
fn bumped(blobs) {
    for a in 0..blobs.len() {
        for b in a + 1..blobs.len() {
            let apart = vec::normalize(blobs[b].pos - blobs[a].pos);
            let closing = vec::dot(blobs[a].speed - blobs[b].speed, apart);
            if closing > 0 && vec::distance(blobs[a].pos, blobs[b].pos) < RADIUS * 2 {
                blobs[a].speed -= apart * (closing + 100);
                blobs[b].speed += apart * (closing + 100);
                sound::tone(180, 0.08, "triangle");
            }
        }
    }
    blobs
}

fn tick(world, dt) {
    world.time -= dt;
    if world.time <= 0 {
        // Everyone gets a moment to see who won.
        if world.time < -1.5 && input::pressed("dash") { app::restart(); }
        return world;
    }
    for player in 1..=world.blobs.len() {
        let blob = moved(world.blobs[player - 1], player, dt);
        world.floor = grid::set(world.floor, blob.pos.x.to_int() / TILE, blob.pos.y.to_int() / TILE, player);
        world.blobs[player - 1] = blob;
    }
    world.blobs = bumped(world.blobs);
    world
}

fn name_of(player) {
    if is_bot(player) { `Bot ${player}` } else { players::name(player) }
}

fn scores_of(floor) {
    let scores = [0, 0, 0, 0];
    for player in floor.cells {
        if player > 0 { scores[player - 1] += 1; }
    }
    scores
}

fn draw_floor(floor) {
    for y in 0..ROWS {
        for x in 0..COLUMNS {
            let player = grid::get(floor, x, y);
            let color = if player > 0 { colors::mix(COLORS[player - 1], config.background, 0.45) } else { "#292840" };
            gfx::rect(x * TILE + 2, y * TILE + 2, TILE - 4, TILE - 4, color, #{ radius: 8 });
        }
    }
}

fn draw_blob(blob, player) {
    let x = blob.pos.x;
    let y = blob.pos.y;
    let look = vec::normalize(blob.speed) * 4;
    // A white ring marks those who play at this machine.
    gfx::circle(x, y, RADIUS + 3, if player in players::here() { colors::white } else { config.background });
    gfx::circle(x, y, RADIUS, COLORS[player - 1]);
    gfx::circle(x - 5 + look.x, y - 2 + look.y, 3, config.background);
    gfx::circle(x + 5 + look.x, y - 2 + look.y, 3, config.background);
}

fn draw_result(scores, time) {
    let best = scores.reduce(|most, score| max(most, score), 0);
    let winner = scores.index_of(best) + 1;
    let is_draw = scores.index_of(best, winner) >= 0;
    gfx::rect(0, 150, 640, 140, "#1c1b2ee0");
    let result = if is_draw { "A draw!" } else { `${name_of(winner)} wins!` };
    gfx::text(result, 320, 168, 48, colors::white, #{ align: "center" });
    if time < -1.5 { gfx::text("Space to play again", 320, 238, 22, colors::lightgray, #{ align: "center" }); }
}

fn draw(world) {
    draw_floor(world.floor);
    gfx::particles();
    let scores = scores_of(world.floor);
    let centred = #{ align: "center", outline: config.background };
    for (blob, index) in world.blobs {
        let player = index + 1;
        draw_blob(blob, player);
        gfx::text(`${name_of(player)}: ${scores[index]}`, player * 160 - 80, 448, 18, COLORS[index], centred);
    }
    if world.time <= 0 {
        draw_result(scores, world.time);
    } else {
        gfx::text(ceiling(world.time).to_int(), 320, 4, 32, colors::white, centred);
    }
    if world.time > ROUND_SECONDS - 4 {
        gfx::text("Paint the floor!\nArrows and Space, or WASD and E", 320, 190, 24, colors::white, centred);
    }
}
