fn twice(x) { x * 2 }

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    twice(1, 2);
    world
}
fn draw(world) {}
