fn init() {
    timer::after(1, |world| world);
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
