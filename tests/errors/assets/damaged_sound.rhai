fn init() { #{ x: 1 } }
fn tick(world, dt) {
    sound::play("lib/damaged.wav");
    world
}
fn draw(world) {}
