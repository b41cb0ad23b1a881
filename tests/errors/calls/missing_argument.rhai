fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {
    gfx::circle(1, 2, colors::red);
}
