fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let mut x = 1;
    world
}
fn draw(world) {}
