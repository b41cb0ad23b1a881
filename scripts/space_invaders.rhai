// Space invaders. Shoot the fleet before it lands. The fewer are left, the faster they march.

const config = #{
    title: "Space invaders",
    id: "gamehost-space-invaders",
    width: 640,
    height: 480,
    background: 0x090b1c,
    smooth: true,
    pause_menu: true,
    actions: #{
        left: ["left", "a", "pad_left", "pad_stick_left"],
        right: ["right", "d", "pad_right", "pad_stick_right"],
        fire: ["space", "up", "w", "pad_a"],
        start: ["space", "enter", "mouse_left", "pad_a"],
    },
};

const LEFT = 12.0;
const RIGHT = 628.0;
const GROUND = 460.0;
const COLUMNS = 9;
const ROWS = 5;
const SPACING = vec2(48, 34);
const SHIELD_TOP = 372.0;
const BLOCK = 10.0;
const SHIP_SPEED = 260.0;
const SHOT_SPEED = 520.0;
const SAUCER_SPEED = 130.0;
const RELOAD_STEPS = 26;
const SAFE_STEPS = 100;
const MARCH_NOTES = [98, 87, 78, 73];
const WHITE = 0xf2f3ff;
const DIM = 0x8b92c0;
const GREEN = 0x53f09b;
const RED = 0xff5470;
const GOLD = 0xffd23f;
const ROW_COLORS = [0xff6bd6, 0xb583ff, 0x7d9bff, 0x3fd8ff, 0x5df2d6];
const CENTER = #{ align: "center" };

const SHIELDS = [
    "........####...........####..........####...........####........",
    ".......######.........######........######.........######.......",
    ".......######.........######........######.........######.......",
    ".......##..##.........##..##........##..##.........##..##.......",
];

// Rules

// An alien is only its column and row. Where it is follows from where the fleet is.
fn new_wave(wave) {
    let aliens = list::range(0, COLUMNS * ROWS - 1).map(|place| vec2(place % COLUMNS, place / COLUMNS));
    let fleet = #{ at: vec2(104, min(70 + 16 * wave, 166)), way: 1, wait: 40, beat: 0 };
    #{ wave: wave, aliens: aliens, fleet: fleet, shields: grid::parse(SHIELDS), shots: [], bombs: [] }
}

fn init(phase) {
    timer::every(18, "send_saucer");
    new_wave(1) + #{
        phase: phase ?? "title",
        ship: #{ x: 303.0, y: 432.0, w: 33.0, h: 21.0, reload: 15, safe: 0 },
        saucer: #{ id: 0, x: 700.0, y: 52.0, w: 39.0, h: 15.0 },
        bursts: [],
        lives: 3,
        score: 0,
        best: save::read("best", 0),
    }
}

fn send_saucer(world) {
    if world.phase == "play" {
        world.saucer += #{ id: clock::ticks(), x: -60.0 };
    }
    world
}

fn alien_box(corner, alien) {
    #{ x: corner.x + alien.x * SPACING.x, y: corner.y + alien.y * SPACING.y, w: 33.0, h: 24.0 }
}

fn burst_at(box, color) {
    #{ at: vec2(box.x + box.w / 2.0, box.y + box.h / 2.0), color: color, born: clock::ticks() }
}

fn steer(ship, dt) {
    let way = if input::down("right") { 1 } else { 0 } - if input::down("left") { 1 } else { 0 };
    let x = clamp(ship.x + way * SHIP_SPEED * dt, LEFT, RIGHT - ship.w);
    ship + #{ x: x, reload: max(ship.reload - 1, 0), safe: max(ship.safe - 1, 0) }
}

fn fire(world) {
    sound::play(#{ preset: "laser" });
    world.shots.push(#{ id: clock::ticks(), x: world.ship.x + 15.0, y: world.ship.y, w: 3.0, h: 12.0 });
    world.ship.reload = RELOAD_STEPS;
    world
}

fn march(fleet, aliens, wave) {
    sound::tone(MARCH_NOTES[fleet.beat % 4], 0.08, "triangle");
    let ahead = fleet.at + vec2(10 * fleet.way, 0);
    let is_at_edge = aliens.some(|alien| {
        let x = ahead.x + alien.x * SPACING.x;
        x < LEFT || x + 33.0 > RIGHT
    });
    #{
        at: if is_at_edge { fleet.at + vec2(0, 16) } else { ahead },
        way: if is_at_edge { -fleet.way } else { fleet.way },
        wait: 3 + aliens.len() * 3 / (3 + wave),
        beat: fleet.beat + 1,
    }
}

// Aliens are listed row by row, so the last in a column is the one with a clear drop.
fn new_bomb(corner, aliens) {
    let column = rand::pick(aliens).x;
    let box = alien_box(corner, aliens.filter(|alien| alien.x == column)[-1]);
    #{ id: clock::ticks(), x: box.x + 15.0, y: box.y + box.h, w: 3.0, h: 12.0 }
}

// Moves shots or bombs, and gives those still flying. One that meets a shield takes a block of it away.
// It is called as a method of the shields, which it gets as `this` with no copy made.
fn filter_missiles(missiles, dy) {
    let flying = [];
    for missile in missiles {
        missile.y += dy;
        let column = floor((missile.x + 1.0) / BLOCK).to_int();
        let row = floor((missile.y + 6.0 - SHIELD_TOP) / BLOCK).to_int();
        if grid::get(this, column, row) == "#" {
            this = grid::set(this, column, row, ".");
        } else if missile.y > 40.0 && missile.y + missile.h < GROUND {
            flying.push(missile);
        }
    }
    flying
}

// Only the alien in the shot's own column and row can be hit, so there is no need to try them all.
fn alien_hit(corner, aliens, shot) {
    let cell = vec2(floor((shot.x + shot.w - corner.x) / SPACING.x), floor((shot.y - corner.y) / SPACING.y));
    if collide::overlaps(shot, alien_box(corner, cell)) { aliens.index_of(cell) } else { -1 }
}

fn score_hit(world, shot, points, burst) {
    camera::shake(points / 20.0, 0.12);
    world.shots.retain(|other| other.id != shot.id);
    world.bursts.push(burst);
    world.score += points;
    world
}

fn shoot_alien(world, shot, index) {
    sound::play(#{ preset: "hit" });
    let alien = world.aliens.remove(index);
    let burst = burst_at(alien_box(world.fleet.at, alien), ROW_COLORS[alien.y.to_int()]);
    score_hit(world, shot, 10 * (ROWS - alien.y.to_int()), burst)
}

fn shoot_saucer(world, shot) {
    sound::play(#{ preset: "coin" });
    let burst = burst_at(world.saucer, RED);
    world.saucer += #{ id: 0, x: 700.0 };
    score_hit(world, shot, 200, burst)
}

// The banner comes a moment later, so that one more shot does not start a new game.
fn lose_lives(world, count) {
    sound::play(#{ preset: "explosion" });
    fx::flash(colors::alpha(RED, 0.4), 0.3);
    camera::shake(12, 0.4);
    world.ship.safe = SAFE_STEPS;
    world += #{ lives: world.lives - count, bursts: [burst_at(world.ship, GREEN)], bombs: [], shots: [] };
    if world.lives > 0 {
        return world;
    } else if world.score > world.best {
        save::write("best", world.score);
    }
    timer::after(1, "game_over");
    world + #{ phase: "lost" }
}

fn game_over(world) {
    world + #{ phase: "over" }
}

// A method of the world, which it changes as `this` with no copy made.
fn move_all(dt) {
    this.ship = steer(this.ship, dt);
    this.shots = this.shields.filter_missiles(this.shots, -SHOT_SPEED * dt);
    this.bombs = this.shields.filter_missiles(this.bombs, min(150 + 20 * this.wave, 330) * dt);
    if rand::chance(min(0.012 + 0.006 * this.wave, 0.06)) {
        this.bombs.push(new_bomb(this.fleet.at, this.aliens));
    }
    this.fleet.wait -= 1;
    if this.fleet.wait <= 0 {
        this.fleet = march(this.fleet, this.aliens, this.wave);
    }
    this.saucer.x = min(this.saucer.x + SAUCER_SPEED * dt, 700.0);
    this.bursts.retain(|burst| clock::ticks() - burst.born < 24);
}

fn is_bombed(ship, bombs) {
    ship.safe == 0 && bombs.some(|bomb| collide::overlaps(bomb, ship))
}

fn tick(world, dt) {
    if world.phase != "play" {
        return world;
    }
    world.move_all(dt);
    for shot in world.shots {
        let index = alien_hit(world.fleet.at, world.aliens, shot);
        if index >= 0 {
            world = shoot_alien(world, shot, index);
        } else if collide::overlaps(shot, world.saucer) {
            world = shoot_saucer(world, shot);
        }
    }
    if world.aliens.is_empty() {
        sound::play(#{ preset: "powerup" });
        fx::flash(colors::alpha(GREEN, 0.4), 0.4);
        return world + new_wave(world.wave + 1);
    } else if alien_box(world.fleet.at, world.aliens[-1]).y + 24.0 > world.ship.y {
        return lose_lives(world, world.lives);
    } else if is_bombed(world.ship, world.bombs) {
        return lose_lives(world, 1);
    }
    if input::down("fire") && world.ship.reload == 0 { fire(world) } else { world }
}

fn on_action(world, action) {
    if action == "start" && world.phase in ["title", "over"] {
        sound::tone(660, 0.1, "triangle");
        app::restart("play");
    }
    world
}

fn check_world(world) {
    if world.aliens.is_empty() {
        throw "no wave followed the last";
    }
    if world.shots.len() + world.bombs.len() >= 30 {
        throw "spent missiles are piling up";
    }
    if (world.lives == 0) != (world.phase in ["lost", "over"]) {
        throw "the lives are miscounted";
    }
}

// Drawing

// Turns rows of text into one bar for each run of `#`, once, while the game loads.
fn picture(rows) {
    let bars = [];
    for (row, y) in rows {
        let x = 0;
        for run in row.split('.') {
            if run != "" {
                bars.push(#{ x: x * 3, y: y * 3, w: run.len() * 3 });
            }
            x += run.len() + 1;
        }
    }
    bars
}

const BODIES = [
    picture(["#....#....#", ".#########.", ".###...###.", ".###.#.###.", ".###...###.", "..#######.."]),
    picture(["...#####...", ".#########.", "##..###..##", "###..#..###", "###########", ".#########."]),
    picture(["##.......##", ".#########.", ".##..#..##.", "###########", "####...####", ".#########."]),
];
const LEGS = [picture(["..#..#..#..", ".##..#..##."]), picture(["..#..#..#..", "..##...##.."])];
const SHIP = picture([
    ".....#.....", "....###....", "....#.#....", "#..#####..#", "#.#######.#", "###########", "##..###..##",
]);
const SAUCER = picture([".....###.....", "....#####....", ".###########.", "##.##.#.##.##", "..#########.."]);

fn draw_picture(bars, x, y, color) {
    for bar in bars {
        gfx::rect(x + bar.x, y + bar.y, bar.w, 3, color);
    }
}

fn draw_stars() {
    for star in 1..=40 {
        let y = (star * star * 37 + clock::seconds() * (4 + star % 3 * 4)) % GROUND;
        gfx::rect(star * 151 % 640, y, 2, 2, colors::alpha(WHITE, 0.15 + star % 3 * 0.15));
    }
}

fn draw_fleet(fleet, aliens) {
    for alien in aliens {
        let box = alien_box(fleet.at, alien);
        let row = alien.y.to_int();
        draw_picture(BODIES[(row + 1) / 2], box.x, box.y, ROW_COLORS[row]);
        draw_picture(LEGS[fleet.beat % 2], box.x, box.y + 18, ROW_COLORS[row]);
    }
}

fn draw_shields(shields) {
    for (block, index) in shields.cells {
        if block == "#" {
            let y = SHIELD_TOP + index / shields.width * BLOCK;
            gfx::rect(index % shields.width * BLOCK, y, BLOCK - 1, BLOCK - 1, 0x2fa872);
        }
    }
}

fn draw_missiles(missiles, color) {
    for missile in missiles {
        gfx::rect(missile.x - 2, missile.y - 2, missile.w + 4, missile.h + 4, colors::alpha(color, 0.25));
        gfx::rect(missile.x, missile.y, missile.w, missile.h, color);
    }
}

// The sparks of a burst are not in the world: where each one is follows from the burst's age.
fn draw_burst(burst) {
    let age = min((clock::ticks() - burst.born) / 24.0, 1.0);
    for spark in 1..=12 {
        let at = burst.at + vec::rotate(vec2(20 + spark % 2 * 16, 0), spark * 0.52) * ease::quad_out(age);
        gfx::rect(at.x - 2, at.y - 2, 4, 4, colors::alpha(burst.color, 1 - age));
    }
}

fn draw_status(score, best, wave, lives) {
    let hearts = "";
    hearts.pad(lives, '♥');
    gfx::rect(-20, GROUND, 680, 40, 0x1c2347);
    gfx::text(score, 320, 6, 30, WHITE, CENTER);
    gfx::text(`WAVE ${wave}`, 14, 15, 16, DIM);
    gfx::text(hearts, 110, 13, 18, RED);
    gfx::text(`BEST ${max(best, score)}`, 626, 15, 16, DIM, #{ align: "right" });
}

fn draw_banner(heading, message) {
    gfx::rect(90, 180, 460, 180, config.background);
    gfx::rect_outline(90, 180, 460, 180, GREEN, 2);
    gfx::text(heading, 320, 200, 46, WHITE, CENTER);
    gfx::text(message, 320, 268, 18, DIM, CENTER);
    gfx::text("Tap, or press space", 320, 310, 22, GOLD, CENTER);
}

fn draw(world) {
    draw_stars();
    draw_shields(world.shields);
    draw_fleet(world.fleet, world.aliens);
    draw_picture(SAUCER, world.saucer.x, world.saucer.y, RED);
    if world.lives > 0 && world.ship.safe % 12 < 6 {
        draw_picture(SHIP, world.ship.x, world.ship.y, GREEN);
    }
    draw_missiles(world.shots, WHITE);
    draw_missiles(world.bombs, GOLD);
    for burst in world.bursts {
        draw_burst(burst);
    }
    draw_status(world.score, world.best, world.wave, world.lives);
    let verdict = if world.score > world.best { "NEW BEST!" } else { "GAME OVER" };
    switch world.phase {
        "title" => draw_banner("SPACE INVADERS", "← → or A D to move, space to fire"),
        "over" => draw_banner(verdict, `You scored ${world.score}`),
    }
}
