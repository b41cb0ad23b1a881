fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    if world.score > 0 and dt > 0.0 { print(1); }
    world
}
fn draw(world) {}
