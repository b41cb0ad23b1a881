fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let n = world.x / 0;
    world
}
fn draw(world) {}
