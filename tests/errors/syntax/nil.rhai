fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let x = nil;
    world
}
fn draw(world) {}
