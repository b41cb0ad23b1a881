fn init() {
    timer::every(0.0 / 0.0, "tick");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
