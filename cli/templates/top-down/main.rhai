// Fight past the slimes, find the key, and leave by the door.
// Leave the game running, change a number or a wall, and save: it goes on from where it was.

const config = #{
    title: "Cellar",
    id: "template-00000000", // Saves are kept under this, so keep it once the game has players.
    background: "#2b2840",
    pause_menu: true,
    actions: #{
        left: ["left", "a", "pad_stick_left"],
        right: ["right", "d", "pad_stick_right"],
        up: ["up", "w", "pad_stick_up"],
        down: ["down", "s", "pad_stick_down"],
        swing: ["space", "pad_a"],
        again: ["enter", "pad_b"],
    },
};

const HERO_SPEED = 170.0;
const SLIME_SPEED = 85.0;
const SWING_TIME = 0.25;
const REACH = 34;
const TILE = 40;

// # is a wall, s a slime, P the start, K the key and D the door. Restart to see a slime that you add.
const LEVEL = grid::parse([
    "################",
    "#.....#.....s..#",
    "#.P...#........#",
    "#.....#..##..K.#",
    "#........##....#",
    "#.....#......s.#",
    "##..######..####",
    "#......#.......#",
    "#...s..#..s....#",
    "#.s.........##.#",
    "#......#..s....D",
    "################",
]);

// The middle of each place where the level has this letter.
fn places_of(letter) {
    let places = [];
    for y in 0..LEVEL.height {
        for x in 0..LEVEL.width {
            if grid::get(LEVEL, x, y) == letter { places.push(vec2(x + 0.5, y + 0.5) * TILE); }
        }
    }
    places
}

fn box_at(pos, size) {
    #{ x: pos.x - size / 2.0, y: pos.y - size / 2.0, w: size, h: size }
}

const KEY = places_of("K")[0];
const DOOR = places_of("D")[0];
const WALLS = map(places_of("#") + [DOOR], |pos| box_at(pos, TILE));

// The world is everything that changes. Handlers get a copy of it, and return the next one.
fn init() {
    #{
        hero: #{ pos: places_of("P")[0], facing: vec2(1, 0), hearts: 3, swing: 0.0, safe: 0.0 },
        slimes: places_of("s"),
        has_key: false,
        ending: "",
    }
}

// Where the hero or a slime ends up, after sliding along any wall in the way.
fn walked(pos, step) {
    let to = collide::move(box_at(pos, 24), step, WALLS);
    vec2(to.x + 12, to.y + 12)
}

fn moved_hero(hero, dt) {
    let way = input::vector("left", "right", "up", "down");
    if vec::length(way) > 0 { hero.facing = vec::normalize(way); }
    hero.pos = walked(hero.pos, way * HERO_SPEED * dt);
    hero.safe = max(hero.safe - dt, 0.0);
    hero.swing = max(hero.swing - dt, 0.0);
    if input::pressed("swing") && hero.swing == 0 {
        hero.swing = SWING_TIME;
        sound::tone(900, 0.06, "noise", #{ volume: 0.3 });
    }
    hero
}

// A slime waits until no wall hides the hero.
fn moved_slime(slime, hero, dt) {
    if collide::raycast(slime, hero.pos, WALLS) != () { return slime; }
    walked(slime, vec::normalize(hero.pos - slime) * SLIME_SPEED * dt)
}

fn hurt(hero) {
    hero.hearts -= 1;
    hero.safe = 1.2;
    sound::play(#{ preset: "hit" });
    camera::shake(8, 0.3);
    hero
}

fn tick(world, dt) {
    if world.ending != "" {
        if input::pressed("again") { app::restart(); }
        return world;
    }
    let hero = moved_hero(world.hero, dt);

    let survivors = [];
    for slime in world.slimes {
        if hero.swing > 0 && vec::distance(slime, hero.pos + hero.facing * 22) < REACH {
            sound::play(#{ preset: "explosion" }, #{ volume: 0.4, pitch: 2 });
            fx::emit(slime.x, slime.y, #{ count: 24, speed: [40, 160], life: 0.5, sizes: [9, 0], colors: ["#6fdc6f"] });
        } else {
            if hero.safe == 0 && vec::distance(slime, hero.pos) < 22 { hero = hurt(hero); }
            survivors.push(moved_slime(slime, hero, dt));
        }
    }
    world.hero = hero;
    world.slimes = survivors;

    if !world.has_key && vec::distance(hero.pos, KEY) < 28 {
        world.has_key = true;
        sound::play(#{ preset: "coin" });
    }
    if hero.hearts == 0 {
        world.ending = "The slimes got you";
    } else if world.has_key && vec::distance(hero.pos, DOOR) < TILE {
        world.ending = "You escaped!";
        sound::play(#{ preset: "powerup" });
    }
    world
}

fn draw_level() {
    for y in 0..LEVEL.height {
        for x in range(y % 2, LEVEL.width, 2) {
            gfx::rect(x * TILE, y * TILE, TILE, TILE, "#302d48");
        }
    }
    for wall in WALLS {
        gfx::rect(wall.x, wall.y, TILE, TILE, "#454166");
        gfx::rect(wall.x + 1, wall.y + 1, TILE - 2, TILE - 9, "#67628f", #{ radius: 4 });
    }
    gfx::rect(DOOR.x - 18, DOOR.y - 19, 36, 38, "#a8683a", #{ radius: 6 });
    gfx::circle(DOOR.x - 8, DOOR.y, 4, colors::gold);
}

fn draw_key(x, y) {
    gfx::circle_outline(x - 8, y, 7, colors::gold, 3);
    gfx::polyline([x - 2, y, x + 13, y, x + 13, y + 7], colors::gold, 3);
}

fn draw_creature(pos, facing, color) {
    let wobble = sin(clock::seconds() * 7 + pos.x / 20);
    gfx::ellipse(pos.x, pos.y + 12, 13, 5, "#00000050");
    gfx::ellipse(pos.x, pos.y, 14 + wobble, 13 - wobble, color);
    for side in [-5, 5] {
        gfx::circle(pos.x + side + facing.x * 4, pos.y - 2 + facing.y * 3, 2.5, "#1b1830");
    }
}

fn draw_hero(hero) {
    let sweep = if hero.swing > 0 { 1.3 - 2.6 * hero.swing / SWING_TIME } else { 0.9 };
    let tip = hero.pos + vec::rotate(hero.facing, sweep) * (if hero.swing > 0 { REACH + 12 } else { 28 });
    gfx::line(hero.pos.x, hero.pos.y, tip.x, tip.y, "#dfe8f5", 4);
    let is_blinking = hero.safe % 0.2 > 0.1;
    draw_creature(hero.pos, hero.facing, if is_blinking { colors::white } else { "#ffb347" });
}

fn draw(world) {
    draw_level();
    if !world.has_key { draw_key(KEY.x, KEY.y + 3 * sin(clock::seconds() * 4)); }
    for slime in world.slimes {
        draw_creature(slime, vec::normalize(world.hero.pos - slime), "#6fdc6f");
    }
    draw_hero(world.hero);
    gfx::particles();

    gfx::screen();
    let centred = #{ align: "center", outline: "#1b1830" };
    for n in 1..=world.hero.hearts {
        gfx::text("♥", n * 32, 0, 30, "#ff5a76", centred);
    }
    if world.has_key { draw_key(144, 17); }
    if world.ending != "" {
        gfx::rect(0, 160, 640, 140, "#1b1830d0");
        gfx::text(world.ending, 320, 178, 48, colors::gold, centred);
        gfx::text("Enter to play again", 320, 248, 22, colors::white, centred);
    } else {
        let hint = if world.has_key { "Now the door!" } else { "Arrow keys walk. Space swings" };
        gfx::text(hint, 320, 445, 20, colors::white, centred);
    }
}
