// Shows an LDtk project: two levels side by side, an integer grid, and entities with a field. Arrows move, and Space jumps.

const config = #{ width: 320, height: 240, scale: 2, pixel_art: true };

const PROJECT = "assets/world.ldtk";

fn init() {
    let level = assets::map(PROJECT);
    let start = level.objects.find(|object| object.name == "Start");
    #{ level: level.name, hero: #{ x: start.x, y: start.y, w: start.w, h: start.h }, vy: 0.0, taken: #{}, gold: 0 }
}

fn coins(world) {
    assets::map(PROJECT, world.level).objects.filter(|object| object.name == "Coin" && object.id !in world.taken)
}

// A level is a box in its world, and what is in it is measured from its own top-left.
fn travel(world, level) {
    let middle = vec2(level.x + world.hero.x + 5, level.y + world.hero.y + 7);
    for neighbor in level.neighbors {
        let other = assets::map(PROJECT, neighbor.level);
        if collide::contains(other, middle) {
            world.level = other.name;
            world.hero += #{ x: world.hero.x + level.x - other.x, y: world.hero.y + level.y - other.y };
            break;
        }
    }
    world
}

fn tick(world, dt) {
    let level = assets::map(PROJECT, world.level);
    let vx = input::vector("left", "right", "up", "down").x * 100;
    world.vy += 800 * dt;
    let moved = collide::move(world.hero, vec2(vx, world.vy) * dt, level.layers.Ground);
    if moved.floor || moved.ceiling { world.vy = 0.0; }
    if moved.floor && input::pressed("space") { world.vy = -300.0; }
    world.hero += #{ x: moved.x, y: moved.y };

    for coin in coins(world) {
        if collide::overlaps(coin, world.hero) {
            world.taken[coin.id] = true;
            world.gold += coin.properties.worth;
        }
    }
    travel(world, level)
}

fn draw(world) {
    gfx::map(PROJECT, #{ level: world.level });
    for coin in coins(world) {
        gfx::sprite(coin.sprite.path, coin.x, coin.y, #{ src: coin.sprite.src });
    }
    gfx::sprite("assets/hero.json", world.hero.x - 7, world.hero.y - 5);
    gfx::text(`${world.level}. Gold: ${world.gold}`, 20, 4, 8, colors::white, #{ font: "assets/pixel.ttf" });
}
