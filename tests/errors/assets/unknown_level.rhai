fn init() {
    assets::map("lib/two.ldtk", "Yrad");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
