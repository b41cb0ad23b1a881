fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {
    gfx::sprite("lib/Damaged.PNG", 0, 0);
}
