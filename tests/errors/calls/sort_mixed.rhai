fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let items = [1, 2.5];
    items.sort();
    world
}
fn draw(world) {}
