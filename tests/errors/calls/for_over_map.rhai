fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    for item in world { print(item); }
    world
}
fn draw(world) {}
