fn init() {
    timer::after(-1, "tick");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
