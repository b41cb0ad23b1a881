fn init() {
    assets::map("lib/two.ldtk", "Cave");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
