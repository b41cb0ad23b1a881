fn init() { #{ x: 1 } }
fn tick(world, dt) {
    map([1], |n| {
        n + world.y
    });
    world
}
fn draw(world) {}
