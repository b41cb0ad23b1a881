fn boom(world) {
    world.ball.x
}

fn init() {
    timer::after(0, "boom");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
