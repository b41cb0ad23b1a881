// Shows a Tiled map: its objects, solid and one-way tiles, and taking coins. Arrows move, and Space jumps.

const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };

const MAP = "assets/level.tmx";

fn init() {
    let map = assets::map(MAP);
    let start = map.objects.find(|object| object.name == "start");
    #{ hero: #{ x: start.x, y: start.y, w: 10, h: 14 }, vy: 0.0, coins: map.layers.coins }
}

fn tick(world, dt) {
    let vx = input::vector("left", "right", "up", "down").x * 100;
    world.vy += 800 * dt;
    let moved = collide::move(world.hero, vec2(vx, world.vy) * dt, assets::map(MAP).layers.ground);
    if moved.floor || moved.ceiling { world.vy = 0.0; }
    if moved.floor && input::pressed("space") { world.vy = -300.0; }

    world.hero += #{ x: clamp(moved.x, 0, 310), y: moved.y };
    world.coins = tiles::set(world.coins, tiles::find(world.coins, world.hero), 0);
    world
}

fn draw(world) {
    gfx::map(MAP, #{ layer: "scenery" });
    gfx::map(MAP, #{ layer: "ground" });
    gfx::map(world.coins);
    gfx::sprite("assets/hero.json", world.hero.x - 7, world.hero.y - 5);
    let caption = "Arrows move, Space jumps. Coins left: " + tiles::find(world.coins).len();
    gfx::text(caption, 10, 10, 8, colors::black, #{ font: "assets/pixel.ttf" });
}
