fn init() { #{ x: 1 } }
fn tick(world, dt) {
    clock::set_rate(0);
    world
}
fn draw(world) {}
