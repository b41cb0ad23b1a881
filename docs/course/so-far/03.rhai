fn init() {
    #{ sub: new_sub(320.0) }
}

fn tick(world, dt) {
    world.sub.y = world.sub.y + 40 * dt;
    world
}

fn draw(world) {
    draw_sea();
    draw_sub(world.sub.x, world.sub.y);
}

fn draw_sea() {
    // The water, the sky, and two banks of sand.
    gfx::gradient(0, 0, 640, 480, "#2a9fd6", "#0b1f4b");
    gfx::rect(0, 0, 640, 60, "#c9eeff");
    gfx::ellipse(150, 490, 300, 50, "#b08d57");
    gfx::ellipse(520, 495, 280, 45, "#d9b777");
}

fn draw_sub(x, y) {
    gfx::circle(x, y, 22, colors::gold);
    gfx::circle(x, y - 2, 11, colors::skyblue);
}

fn new_sub(x) {
    #{ x: x, y: 60.0, pearls: 0 }
}
