// Grab the coins. Every coin wakes another mine.
// Leave the game running, change a number or a colour, and save: it goes on from where it was.

const config = #{
    title: "Greed",
    id: "template-00000000", // Saves are kept under this, so keep it once the game has players.
    width: 640,
    height: 480,
    background: "#14182b",
    pause_menu: true,
    actions: #{
        left: ["left", "a", "pad_stick_left"],
        right: ["right", "d", "pad_stick_right"],
        up: ["up", "w", "pad_stick_up"],
        down: ["down", "s", "pad_stick_down"],
        again: ["space", "pad_a"],
    },
};

const RADIUS = 12.0;
const THRUST = 2000.0;
const DRAG = 5.0;
const MINE_SPEED = 170.0;

// The world is everything that changes. Handlers get a copy of it, and return the next one.
fn init() {
    #{
        ship: #{ pos: vec2(160, 240), speed: vec2(0, 0) },
        coin: vec2(320, 240),
        mines: [],
        score: 0,
        crashed: false,
    }
}

// Moves a ship or a mine, and bounces it off the walls.
fn moved(pos, speed, dt) {
    let to = pos + speed * dt;
    let inside = vec2(clamp(to.x, RADIUS, config.width - RADIUS), clamp(to.y, RADIUS, config.height - RADIUS));
    let across = if inside.x == to.x { speed.x } else { -speed.x };
    let down = if inside.y == to.y { speed.y } else { -speed.y };
    #{ pos: inside, speed: vec2(across, down) }
}

fn collect(world) {
    sound::play(#{ preset: "coin" }, #{ pitch: 1 + world.score / 20.0 });
    camera::shake(3, 0.1);
    // The mine starts on the far side, so there is time to see it coming.
    let side = if world.ship.pos.x < config.width / 2 { config.width - RADIUS } else { RADIUS };
    let start = vec2(side, world.coin.y);
    let heading = vec::rotate(vec::normalize(world.coin - start), rand::range(-0.8, 0.8));
    world.mines.push(#{ pos: start, speed: heading * MINE_SPEED });
    world.coin = vec2(rand::range(40, config.width - 40), rand::range(70, config.height - 40));
    world.score += 1;
    world
}

fn crash(world) {
    sound::play(#{ preset: "explosion" });
    camera::shake(14, 0.4);
    fx::flash(colors::red, 0.3);
    save::write("best", max(world.score, save::read("best", 0)));
    world + #{ crashed: true }
}

fn tick(world, dt) {
    if world.crashed {
        if input::pressed("again") {
            app::restart();
        }
        return world;
    }
    let push = input::vector("left", "right", "up", "down") * THRUST - world.ship.speed * DRAG;
    world.ship = moved(world.ship.pos, world.ship.speed + push * dt, dt);
    world.mines = map(world.mines, |mine| moved(mine.pos, mine.speed, dt));
    for mine in world.mines {
        if vec::distance(mine.pos, world.ship.pos) < RADIUS * 1.6 {
            return crash(world);
        }
    }
    if vec::distance(world.coin, world.ship.pos) < RADIUS * 2.2 {
        return collect(world);
    }
    world
}

fn draw_comet(body, color) {
    for behind in range(5, -1, -1) {
        let at = body.pos - body.speed * (0.025 * behind);
        gfx::circle(at.x, at.y, RADIUS - behind * 1.5, colors::alpha(color, 1.0 / (1 + 2 * behind)));
    }
}

fn draw(world) {
    let glow = 17 + 3 * sin(clock::seconds() * 6);
    gfx::circle(world.coin.x, world.coin.y, glow, colors::alpha(colors::gold, 0.2));
    gfx::circle(world.coin.x, world.coin.y, 9, colors::gold);
    for mine in world.mines {
        draw_comet(mine, colors::red);
    }
    draw_comet(world.ship, if world.crashed { colors::gray } else { colors::skyblue });

    let middle = config.width / 2;
    let centred = #{ align: "center" };
    gfx::text(world.score, middle, 12, 40, colors::raywhite, centred);
    if world.crashed {
        gfx::text("Best: " + save::read("best", 0), middle, 180, 48, colors::gold, centred);
        gfx::text("Space to play again", middle, 245, 22, colors::raywhite, centred);
    } else if world.score == 0 {
        gfx::text("Arrow keys or WASD: grab the coin", middle, 400, 22, colors::lightgray, centred);
    }
}
