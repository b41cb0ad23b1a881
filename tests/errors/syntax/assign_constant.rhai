const SPEED = 3;

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    SPEED = 4;
    world
}
fn draw(world) {}
