fn init() { #{ speed: 1 } }
fn tick(world, dt) {
    let x = world.speeed + 1;
    world
}
fn draw(world) {}
