const START = #{ x: 1 };

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    START.x = 3;
    world
}
fn draw(world) {}
