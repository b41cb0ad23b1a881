fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let x = world.score > 0 ? 1 : 2;
    world
}
fn draw(world) {}
