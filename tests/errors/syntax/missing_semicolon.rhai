fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let x = 1
    let y = 2;
    world
}
fn draw(world) {}
