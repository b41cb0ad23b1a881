fn init() { #{ x: 1 } }
fn tick(world, dt) {
    throw "out of lives";
    world
}
fn draw(world) {}
