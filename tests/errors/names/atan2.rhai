fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let y = atan2(1.0, 2.0);
    world
}
fn draw(world) {}
