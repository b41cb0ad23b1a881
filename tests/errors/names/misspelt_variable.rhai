const SPEED = 3;

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let x = SPEDE * dt;
    world
}
fn draw(world) {}
