fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {
    gfx::rect("fill", 1, 2, 3, 4);
}
