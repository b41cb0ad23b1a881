fn init() { #{ x: 1 } }
fn tick(world, dt) {
    while world.x > 0 {}
    world
}
fn draw(world) {}
