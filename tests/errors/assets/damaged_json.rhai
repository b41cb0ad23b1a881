fn init() {
    assets::json("lib/damaged.json");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
