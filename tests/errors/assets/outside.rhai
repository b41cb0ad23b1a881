fn init() {
    assets::text("../notes.txt");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
