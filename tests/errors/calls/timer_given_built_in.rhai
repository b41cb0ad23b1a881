fn init() {
    timer::after(1, Fn("abs"));
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
