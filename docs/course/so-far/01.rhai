fn init() {
    #{}
}

fn tick(world, dt) {
    world
}

fn draw(world) {
    gfx::circle(320, 240, 20, colors::gold);
}
