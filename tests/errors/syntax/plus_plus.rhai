fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    world.score++;
    world
}
fn draw(world) {}
