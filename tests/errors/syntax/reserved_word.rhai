fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let new = 1;
    world
}
fn draw(world) {}
