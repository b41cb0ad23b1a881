// Run, jump and gather coins on the way to the flag.
// Leave the game running, change a number or the level, and save: it goes on from where it was.

const config = #{
    title: "Hop",
    id: "template-00000000", // Saves are kept under this, so keep it once the game has players.
    pause_menu: true,
    actions: #{
        left: ["left", "a", "pad_stick_left"],
        right: ["right", "d", "pad_stick_right"],
        jump: ["space", "up", "w", "pad_a"],
    },
};

const RUN_SPEED = 270.0;
const JUMP_SPEED = 720.0;
const GRAVITY = 2000.0;
const GRACE = 0.1; // A jump still counts this many seconds too early or too late.
const TILE = 40;

// # is ground, ^ spikes, o a coin, P the start and F the flag. Restart to see a coin that you add.
const LEVEL = grid::parse([
    "..............................................",
    "..............................................",
    "..............................................",
    "........................o.o...................",
    ".......................#####.........o........",
    "..........o.o.......o...............###.......",
    ".........#####.....###..........o.............",
    "......o........................###..........F.",
    ".....###........o.........o...............####",
    ".P.........^^..###.......###.^^.......^^.#####",
    "##################...###########...###########",
    "##################...###########...###########",
]);

// A box for each place where the level has this letter.
fn boxes_of(letter) {
    let boxes = [];
    for y in 0..LEVEL.height {
        for x in 0..LEVEL.width {
            if grid::get(LEVEL, x, y) == letter {
                boxes.push(#{ x: x * TILE, y: y * TILE, w: TILE, h: TILE });
            }
        }
    }
    boxes
}

const GROUND = boxes_of("#");
const SPIKES = boxes_of("^");
const START = boxes_of("P")[0];
const FLAG = boxes_of("F")[0];

fn new_hero() {
    #{ x: START.x, y: START.y, w: 26, h: 30, dx: 0.0, dy: 0.0, facing: 1, in_air: 0.0, wants_jump: 0.0 }
}

// The world is everything that changes. Handlers get a copy of it, and return the next one.
fn init() {
    #{ hero: new_hero(), coins: boxes_of("o"), score: 0, won: false }
}

fn middle(box) {
    vec2(box.x + box.w / 2.0, box.y + box.h / 2.0)
}

fn moved(hero, dt) {
    let way = 0;
    if input::down("left") { way -= 1; }
    if input::down("right") { way += 1; }
    if way != 0 { hero.facing = way; }
    hero.dx = lerp(hero.dx, way * RUN_SPEED, 0.25);

    hero.wants_jump = if input::pressed("jump") { GRACE } else { max(hero.wants_jump - dt, 0.0) };
    if hero.wants_jump > 0 && hero.in_air < GRACE {
        hero.dy = -JUMP_SPEED;
        hero.wants_jump = 0.0;
        hero.in_air = GRACE;
        sound::play(#{ preset: "jump" }, #{ volume: 0.5 });
    }
    // Letting go on the way up makes a smaller jump.
    let is_cut_short = hero.dy < 0 && !input::down("jump");
    hero.dy += GRAVITY * (if is_cut_short { 3 } else { 1 }) * dt;

    let to = collide::move(hero, vec2(hero.dx, hero.dy) * dt, GROUND);
    hero.x = clamp(to.x, 0, LEVEL.width * TILE - hero.w);
    hero.y = to.y;
    hero.in_air = if to.floor { 0.0 } else { hero.in_air + dt };
    if to.floor || to.ceiling { hero.dy = 0.0; }
    hero
}

fn is_hurt(hero) {
    for spikes in SPIKES {
        // Only their lower half hurts, which feels fair.
        let points = #{ x: spikes.x + 6, y: spikes.y + TILE / 2, w: TILE - 12, h: TILE / 2 };
        if collide::overlaps(hero, points) { return true; }
    }
    hero.y > LEVEL.height * TILE
}

fn tick(world, dt) {
    if world.won {
        if input::pressed("jump") { app::restart(); }
        return world;
    }
    let hero = moved(world.hero, dt);
    world.hero = hero;

    let index = world.coins.index_of(|box| collide::overlaps(box, hero));
    if index >= 0 {
        let coin = world.coins.remove(index);
        world.score += 1;
        sound::play(#{ preset: "coin" });
        fx::emit(middle(coin).x, middle(coin).y, #{ speed: [60, 160], life: 0.4, colors: [colors::gold] });
    }
    if is_hurt(world.hero) {
        world.hero = new_hero();
        sound::play(#{ preset: "hit" });
        camera::shake(8, 0.3);
    }
    if collide::overlaps(world.hero, FLAG) {
        world.won = true;
        sound::play(#{ preset: "powerup" });
        fx::emit(FLAG.x, FLAG.y, #{ count: 80, speed: [100, 350], gravity: 400, life: 1.5 });
    }

    camera::bounds(0, 0, LEVEL.width * TILE, LEVEL.height * TILE);
    camera::follow(world.hero.x + world.hero.facing * 50, world.hero.y, 0.25);
    world
}

fn draw_sky() {
    gfx::gradient(0, 0, 640, 480, "#58b4f0", "#e2f4ff");
    gfx::circle(530, 80, 38, "#fff6c9");
    // The hills slide more slowly than the level, so they look far away.
    let slide = camera::position().x * 0.3 % 300;
    for n in 0..=3 {
        gfx::ellipse(n * 300 - slide, 480, 190, 230, "#b3dfd2");
        gfx::ellipse(n * 300 - slide + 150, 480, 170, 160, "#93d0b4");
    }
}

fn draw_level() {
    for box in GROUND {
        gfx::rect(box.x, box.y, TILE, TILE, "#8a5a44");
        gfx::rect(box.x + 8 + box.x % 17, box.y + 24, 8, 5, "#74493a", #{ radius: 2 });
        if grid::get(LEVEL, box.x / TILE, box.y / TILE - 1) != "#" { gfx::rect(box.x, box.y, TILE, 12, "#58b947"); }
    }
    for box in SPIKES {
        let x = box.x;
        let y = box.y + TILE;
        gfx::polygon([x, y, x + 10, y - 24, x + 20, y, x + 30, y - 24, x + 40, y], "#55607a");
    }
    gfx::rect(FLAG.x + 8, FLAG.y - 40, 4, 80, colors::white);
    gfx::polygon([FLAG.x + 12, FLAG.y - 40, FLAG.x + 48, FLAG.y - 26, FLAG.x + 12, FLAG.y - 12], colors::red);
}

fn draw_hero(hero) {
    let stretch = min(abs(hero.dy) / 120, 6.0);
    gfx::rect(hero.x + stretch / 2, hero.y - stretch, hero.w - stretch, hero.h + stretch, "#f0558a", #{ radius: 9 });
    for side in [-5, 5] {
        let x = middle(hero).x + side + hero.facing * 3;
        gfx::circle(x, hero.y + 10 - stretch, 4.5, colors::white);
        gfx::circle(x + hero.facing * 1.5, hero.y + 10 - stretch, 2, colors::black);
    }
}

fn draw(world) {
    gfx::screen();
    draw_sky();
    gfx::camera();
    draw_level();
    for coin in world.coins {
        let width = 2 + 8 * abs(sin(clock::seconds() * 3 + coin.x));
        gfx::ellipse(middle(coin).x, middle(coin).y, width + 2, 12, "#d98e04");
        gfx::ellipse(middle(coin).x, middle(coin).y, width, 10, colors::gold);
    }
    draw_hero(world.hero);
    gfx::particles();

    gfx::screen();
    let centred = #{ align: "center", outline: "#27406b" };
    let total = world.score + world.coins.len();
    gfx::text(`Coins: ${world.score} of ${total}`, 16, 12, 24, colors::white, #{ outline: "#27406b" });
    if world.won {
        gfx::text("You made it!", 320, 150, 56, colors::gold, centred);
        gfx::text("Space to play again", 320, 225, 22, colors::white, centred);
    } else if world.score == 0 {
        gfx::text("Arrow keys run. Space jumps", 320, 430, 22, colors::white, centred);
    }
}
