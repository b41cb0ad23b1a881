fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let y = math::sin(1.0);
    world
}
fn draw(world) {}
