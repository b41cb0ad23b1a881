let speed = 3;

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let x = speed * dt;
    world
}
fn draw(world) {}
