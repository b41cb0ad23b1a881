fn init() { #{ balls: [1], g: 2 } }
fn tick(world, dt) {
    world.balls = world.balls
        .filter(|b| {
            b > world.g
        });
    world
}
fn draw(world) {}
