const LEVELS = [1, 2];

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    LEVELS.push(3);
    world
}
fn draw(world) {}
