fn init() {
    assets::map("lib/damaged.tmx");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
