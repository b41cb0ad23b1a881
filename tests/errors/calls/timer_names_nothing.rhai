fn init() {
    timer::after(1, "boom");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
