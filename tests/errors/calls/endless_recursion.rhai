fn dig(n) {
    1 + dig(n + 1)
}

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    dig(1);
    world
}
fn draw(world) {}
