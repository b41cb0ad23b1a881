fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let y = PI * 2.0;
    world
}
fn draw(world) {}
