fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let x = rand::float(10, 20);
    world
}
fn draw(world) {}
