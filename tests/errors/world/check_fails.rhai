fn init() { #{ x: 1 } }
fn tick(world, dt) {
    world.x -= 1;
    world
}
fn draw(world) {}
fn check_world(world) {
    if world.x < 0 { return "x is negative"; }
}
