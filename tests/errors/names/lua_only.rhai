fn init() { #{ x: 1 } }
fn tick(world, dt) {
    list::map([1], |n| n);
    world
}
fn draw(world) {}
