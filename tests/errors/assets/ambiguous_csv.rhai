fn init() {
    assets::csv("lib/thousands.csv");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
