fn init() { #{} }
fn tick(world, dt) {
    if true {
        return world;
}
fn draw(world) {}
