fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {
    gfx::circle(0.0 / 0.0, 2, 3, colors::red);
}
