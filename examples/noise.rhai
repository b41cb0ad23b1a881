// Shows noise: clouds that change shape, and hills without end. Left and Right travel, and Space makes new hills.

const config = #{ width: 320, height: 240, scale: 2, background: 0x6fb7e8 };

fn init() {
    #{ x: 0.0, seed: 1 }
}

fn tick(world) {
    world.x += input::vector("left", "right", "up", "down").x * 2;
    if input::pressed("space") { world.seed += 1; }
    world
}

fn hills(x, level, seed, color) {
    for column in 0..320 {
        let top = level - 60 * noise::at((x + column) / 120.0, #{ seed: seed, octaves: 4 });
        gfx::rect(column, top, 1, 240 - top, color);
    }
}

fn draw(world) {
    // Time is the third coordinate.
    for y in range(0, 120, 8) {
        for x in range(0, 320, 8) {
            let cloud = noise::at(x / 90.0, y / 40.0, clock::seconds() / 8, #{ octaves: 2 });
            gfx::rect(x, y, 8, 8, colors::alpha(colors::white, clamp(cloud * 2, 0, 1)));
        }
    }
    hills(world.x / 3, 130, -world.seed, 0x5a7fa8);
    hills(world.x, 185, world.seed, colors::darkgreen);
}
