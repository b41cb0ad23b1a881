fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let n = sqrt(world.x);
    world
}
fn draw(world) {}
