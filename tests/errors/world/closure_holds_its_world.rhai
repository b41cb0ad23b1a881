fn init() {
    let world = #{ score: 0 };
    let read = || world.score;
    world.read = read;
    world
}
fn tick(world, dt) { world }
fn draw(world) {}
