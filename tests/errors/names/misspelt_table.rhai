fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {
    gxf::circle(1, 2, 3, colors::red);
}
