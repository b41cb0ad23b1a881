fn init() { #{ x: 1 } }
fn tick(world, dt) {
    print("x", world.x);
    world
}
fn draw(world) {}
