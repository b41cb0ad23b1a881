fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let n = [1, 2][2];
    world
}
fn draw(world) {}
