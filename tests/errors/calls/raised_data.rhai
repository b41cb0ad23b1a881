fn init() { #{ x: 1 } }
fn tick(world, dt) {
    throw #{ code: 3 };
    world
}
fn draw(world) {}
