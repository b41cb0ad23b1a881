fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let n = vec2(3, 4).length();
    world
}
fn draw(world) {}
