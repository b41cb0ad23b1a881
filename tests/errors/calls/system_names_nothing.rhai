fn init() {
    systems::attach("gravity");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
