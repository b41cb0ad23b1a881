fn init() { #{ x: 1 } }
fn tick(world, dt) {
    world.x += 1;
}
fn draw(world) {}
