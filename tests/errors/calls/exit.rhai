fn init() { #{ x: 1 } }
fn tick(world, dt) {
    exit(0);
    world
}
fn draw(world) {}
