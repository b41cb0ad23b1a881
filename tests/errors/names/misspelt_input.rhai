fn init() { #{ x: 1 } }
fn tick(world, dt) {
    input::down("spcae");
    world
}
fn draw(world) {}
