fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let ball = #{ default: 1 };
    world
}
fn draw(world) {}
