fn mover(world) { world }

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    moove(world);
    world
}
fn draw(world) {}
