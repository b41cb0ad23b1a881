fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let ball = { x: 1, y: 2 };
    world
}
fn draw(world) {}
