fn init() {
    assets::map("lib/two.ldtk", 3);
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
