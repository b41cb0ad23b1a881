fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let n = world.items.length;
    world
}
fn draw(world) {}
