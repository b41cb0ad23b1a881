fn init() { #{ x: 1 } }
fn tick(world, dt) {
    clock::set_scale(0);
    world
}
fn draw(world) {}
