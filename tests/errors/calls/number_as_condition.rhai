fn init() { #{ x: 1 } }
fn tick(world, dt) {
    if world.x { print(1); }
    world
}
fn draw(world) {}
