fn init() { #{ x: 1 } }
fn tick(world, dt) {
    gfx::clear(colors::red);
    world
}
fn draw(world) {}
