fn init() { #{ x: 1 } }
fn tick(world, dt) {
    print("hello);
    world
}
fn draw(world) {}
